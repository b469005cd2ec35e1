#include "nn/batching_net.h"

#include <algorithm>
#include <future>
#include <vector>

#include "base/task_thread.h"

namespace btz {
namespace {

/// One for all nets that are alive at a time, since cuDNN keeps its plans for each thread, and a
/// run has a new net every generation.
std::shared_ptr<TaskThread> inferenceThread() {
  static std::mutex mutex;
  static std::weak_ptr<TaskThread> current;
  const std::scoped_lock lock(mutex);
  std::shared_ptr<TaskThread> thread = current.lock();
  if (!thread) current = thread = std::make_shared<TaskThread>();
  return thread;
}

class BatchServer {
 public:
  explicit BatchServer(std::shared_ptr<const Net> net) : net_(std::move(net)) {}

  void addClient(int slots) {
    const std::scoped_lock lock(mutex_);
    ++clients_;
    slotsWanted_ = std::max(slotsWanted_, slots);
  }

  void removeClient() {
    const std::scoped_lock lock(mutex_);
    --clients_;
  }

  /// `serve` must follow, once for each call.
  std::future<void> submit(std::span<EvalRequest* const> requests) {
    const std::scoped_lock lock(mutex_);
    return waiting_.emplace_back(Submission{requests, {}}).answered.get_future();
  }

  /// Runs on the inference thread. An earlier call may already have served all that was waiting.
  void serve() {
    std::unique_lock lock(mutex_);
    // At most half of the clients, so that the others can fill the next batch meanwhile.
    while (!waiting_.empty() && std::ssize(next_.submissions) < std::max(1, clients_ / 2)) {
      next_.submissions.push_back(std::move(waiting_.front()));
      waiting_.pop_front();
    }
    const int slots = slotsWanted_;
    const bool moreWait = !waiting_.empty();
    lock.unlock();

    // A device is given its next batch before the last one's answers are handed out.
    next_.start(*net_, slots);
    running_.finish();
    if (moreWait && net_->isAsynchronous()) {
      std::swap(next_, running_);
    } else {
      next_.finish();
    }
  }

 private:
  struct Submission {
    std::span<EvalRequest* const> requests;
    std::promise<void> answered;
  };

  struct JoinedBatch {
    std::vector<Submission> submissions;
    std::vector<EvalRequest*> requests;
    std::unique_ptr<Evaluator> evaluator;
    int slots = 0;
    std::exception_ptr failure;

    void start(const Net& net, int slotsWanted) try {
      if (submissions.empty()) return;
      if (slotsWanted > slots) evaluator = net.evaluator(slotsWanted);
      slots = slotsWanted;
      requests.clear();
      for (const Submission& submission : submissions) {
        requests.insert(requests.end(), submission.requests.begin(), submission.requests.end());
      }
      evaluator->submit(requests);
    } catch (...) {
      failure = std::current_exception();
    }

    void finish() {
      try {
        if (!submissions.empty() && !failure) evaluator->await();
      } catch (...) {
        failure = std::current_exception();
      }
      for (Submission& submission : submissions) {
        failure ? submission.answered.set_exception(failure) : submission.answered.set_value();
      }
      submissions.clear();
      failure = nullptr;
    }
  };

  std::shared_ptr<const Net> net_;
  std::mutex mutex_;
  std::deque<Submission> waiting_;
  int clients_ = 0;
  int slotsWanted_ = 1;

  // Only the inference thread touches these.
  JoinedBatch next_;
  JoinedBatch running_;
};

class BatchClient final : public Evaluator {
 public:
  BatchClient(std::shared_ptr<BatchServer> server, TaskThread& thread, int slots)
      : server_(std::move(server)), thread_(thread) {
    server_->addClient(slots);
  }
  BatchClient(const BatchClient&) = delete;
  BatchClient& operator=(const BatchClient&) = delete;

  ~BatchClient() override {
    if (answered_.valid()) answered_.wait();
    server_->removeClient();
  }

  void evaluate(std::span<EvalRequest* const> batch) override {
    submit(batch);
    await();
  }
  void submit(std::span<EvalRequest* const> batch) override {
    answered_ = server_->submit(batch);
    // A task with nothing left to do may outlive the net.
    thread_.start([server = server_] { server->serve(); });
  }
  void await() override { answered_.get(); }

 private:
  std::shared_ptr<BatchServer> server_;
  TaskThread& thread_;
  std::future<void> answered_;
};

class BatchingNet final : public Net {
 public:
  explicit BatchingNet(std::shared_ptr<const Net> net)
      : batchSize_(2 * net->preferredBatchSize()),
        server_(std::make_shared<BatchServer>(std::move(net))) {}

  [[nodiscard]] std::unique_ptr<Evaluator> evaluator(int slots) const override {
    return std::make_unique<BatchClient>(server_, *thread_, slots);
  }
  [[nodiscard]] int preferredBatchSize() const override { return batchSize_; }
  [[nodiscard]] bool isAsynchronous() const override { return true; }

 private:
  int batchSize_;
  std::shared_ptr<BatchServer> server_;
  std::shared_ptr<TaskThread> thread_ = inferenceThread();
};

}  // namespace

std::shared_ptr<const Net> batchingNet(std::shared_ptr<const Net> net) {
  return std::make_shared<BatchingNet>(std::move(net));
}

}  // namespace btz
