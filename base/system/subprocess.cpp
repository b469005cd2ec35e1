#include "base/system/subprocess.h"

#include <array>
#include <csignal>
#include <system_error>
#include <utility>

#include <unistd.h>
#include <uv.h>

#include "base/scope_exit.h"

namespace btz {
namespace {

constexpr std::size_t kLongestLine = 1 << 20;
constexpr std::uint64_t kPollMilliseconds = 50;
constexpr double kSecondsToExit = 0.2;
constexpr double kSecondsToDie = 5;

template <class Handle>
uv_handle_t* asHandle(Handle& handle) {
  return reinterpret_cast<uv_handle_t*>(&handle);
}
uv_stream_t* asStream(uv_pipe_t& pipe) { return reinterpret_cast<uv_stream_t*>(&pipe); }

void check(int status, const std::string& attempt) {
  if (status < 0) throw std::system_error(-status, std::generic_category(), "cannot " + attempt);
}

}  // namespace

struct Subprocess::EventLoop {
  EventLoop() {
    check(uv_loop_init(&loop), "make an event loop");
    loop.data = this;
    uv_pipe_init(&loop, &input, 0);
    uv_pipe_init(&loop, &output, 0);
    // Wakes the loop, so that a deadline is noticed.
    uv_timer_init(&loop, &poll);
    uv_timer_start(
        &poll, [](uv_timer_t* timer) { uv_stop(timer->loop); }, kPollMilliseconds,
        kPollMilliseconds);
  }
  EventLoop(const EventLoop&) = delete;
  EventLoop& operator=(const EventLoop&) = delete;

  ~EventLoop() {
    const auto close = [](uv_handle_t* handle, void* /*unused*/) {
      if (uv_is_closing(handle) == 0) uv_close(handle, nullptr);
    };
    uv_walk(&loop, close, nullptr);
    uv_run(&loop, UV_RUN_DEFAULT);
    uv_loop_close(&loop);
  }

  static void lendBuffer(uv_handle_t* pipe, std::size_t /*wanted*/, uv_buf_t* lent) {
    auto& buffer = static_cast<EventLoop*>(pipe->loop->data)->buffer;
    *lent = uv_buf_init(buffer.data(), buffer.size());
  }

  static void onRead(uv_stream_t* pipe, ssize_t size, const uv_buf_t* read) {
    if (size > 0) static_cast<EventLoop*>(pipe->loop->data)->received.append(read->base, size);
    if (size < 0) uv_read_stop(pipe);
  }

  uv_loop_t loop{};
  uv_process_t process{};
  uv_pipe_t input{};
  uv_pipe_t output{};
  uv_timer_t poll{};
  std::array<char, 4096> buffer{};
  /// What has come since the buffer last held no whole line. The first `taken` bytes have been
  /// read.
  std::string received;
  std::size_t taken = 0;
};

Subprocess::Subprocess(const std::string& command) : loop_(std::make_unique<EventLoop>()) {
  std::signal(SIGPIPE, SIG_IGN);
  // Real pipes: libuv would make sockets, which a child cannot open as /dev/stdin.
  std::array<uv_file, 2> toChild{};
  check(uv_pipe(toChild.data(), 0, UV_NONBLOCK_PIPE), "make a pipe");
  const ScopeExit closeChildInput([&] { ::close(toChild[0]); });
  uv_pipe_open(&loop_->input, toChild[1]);
  std::array<uv_file, 2> fromChild{};
  check(uv_pipe(fromChild.data(), UV_NONBLOCK_PIPE, 0), "make a pipe");
  const ScopeExit closeChildOutput([&] { ::close(fromChild[1]); });
  uv_pipe_open(&loop_->output, fromChild[0]);

  const auto inherited = [](int file) { return uv_stdio_container_t{UV_INHERIT_FD, {.fd = file}}; };
  std::array streams{inherited(toChild[0]), inherited(fromChild[1]), inherited(STDERR_FILENO)};
  std::array<std::string, 3> words{"sh", "-c", command};
  std::array<char*, 4> arguments{words[0].data(), words[1].data(), words[2].data(), nullptr};
  // Detached, it leads a process group, which can be killed as a whole.
  const uv_process_options_t options{.file = "/bin/sh",
                                     .args = arguments.data(),
                                     .flags = UV_PROCESS_DETACHED,
                                     .stdio_count = streams.size(),
                                     .stdio = streams.data()};
  check(uv_spawn(&loop_->loop, &loop_->process, &options), "start " + command);
  uv_read_start(asStream(loop_->output), EventLoop::lendBuffer, EventLoop::onRead);
}

Subprocess::~Subprocess() {
  uv_close(asHandle(loop_->input), nullptr);
  // A moment to leave by itself: its output closes when it does.
  for (const Deadline grace{.at = now() + kSecondsToExit}; readLine(grace);) {
  }
  uv_read_stop(asStream(loop_->output));
  uv_kill(-loop_->process.pid, SIGKILL);
  // One that runs as another user cannot be killed.
  const Deadline patience{.at = now() + kSecondsToDie};
  while (uv_is_active(asHandle(loop_->process)) != 0 && !patience.reached()) {
    uv_run(&loop_->loop, UV_RUN_ONCE);
  }
}

void Subprocess::writeLine(const std::string& line) {
  std::string text = line + '\n';
  const uv_buf_t bytes = uv_buf_init(text.data(), text.size());
  uv_try_write(asStream(loop_->input), &bytes, 1);
}

bool Subprocess::ended() const { return uv_is_active(asHandle(loop_->output)) == 0; }

std::optional<std::string> Subprocess::readLine(const Deadline& deadline) {
  std::string& received = loop_->received;
  std::size_t end = received.find('\n', loop_->taken);
  while (end == std::string::npos) {
    received.erase(0, std::exchange(loop_->taken, 0));
    if (ended() || deadline.reached() || received.size() > kLongestLine) return std::nullopt;
    const std::size_t searched = received.size();
    uv_run(&loop_->loop, UV_RUN_ONCE);
    end = received.find('\n', searched);
  }
  const std::size_t start = std::exchange(loop_->taken, end + 1);
  return received.substr(start, end - start);
}

}  // namespace btz
