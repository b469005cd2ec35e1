#include "base/task_thread.h"

#include <system_error>
#include <utility>

#include <sys/resource.h>

namespace btz {

TaskThread::TaskThread() {
  const auto run = [](void* self) -> void* {
    static_cast<TaskThread*>(self)->serve();
    return nullptr;
  };
  pthread_attr_t attributes;
  ::pthread_attr_init(&attributes);
  ::pthread_attr_setstacksize(&attributes, kStackBytes);
  const int error = ::pthread_create(&thread_, &attributes, run, this);
  ::pthread_attr_destroy(&attributes);
  if (error != 0) throw std::system_error(error, std::generic_category(), "cannot start a thread");
}

TaskThread::~TaskThread() {
  {
    const std::scoped_lock lock(mutex_);
    closing_ = true;
  }
  changed_.notify_all();
  ::pthread_join(thread_, nullptr);
}

void TaskThread::start(std::function<void()> job) {
  {
    const std::scoped_lock lock(mutex_);
    jobs_.push_back(std::move(job));
  }
  changed_.notify_all();
}

void TaskThread::wait() {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [this] { return jobs_.empty(); });
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

void TaskThread::serve() {
  threadsLogFile = makersLogFile_;
  std::unique_lock lock(mutex_);
  for (;;) {
    changed_.wait(lock, [this] { return !jobs_.empty() || closing_; });
    if (jobs_.empty()) return;
    const std::function<void()> job = std::move(jobs_.front());
    lock.unlock();
    try {
      job();
    } catch (...) {
      failure_ = std::current_exception();
    }
    lock.lock();
    jobs_.pop_front();
    changed_.notify_all();
  }
}

void runWithEnoughStack(const std::function<void()>& job) {
  if (rlimit stack{};
      ::getrlimit(RLIMIT_STACK, &stack) == 0 && stack.rlim_cur >= TaskThread::kStackBytes) {
    job();
    return;
  }
  TaskThread thread;
  thread.start(job);
  thread.wait();
}

}  // namespace btz
