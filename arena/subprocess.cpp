#include "arena/subprocess.h"

#include <array>
#include <csignal>
#include <mutex>
#include <system_error>

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

// POSIX leaves it to the program to declare this.
extern char** environ;  // NOLINT(readability-redundant-declaration)

namespace btz {
namespace {

constexpr std::size_t kLongestLine = 1 << 20;
constexpr int kPollMilliseconds = 50;

struct Pipe {
  int readEnd;
  int writeEnd;
};

Pipe openPipe() {
  std::array<int, 2> ends{};
  if (::pipe(ends.data()) != 0) throw std::system_error(errno, std::generic_category(), "pipe");
  for (const int end : ends) ::fcntl(end, F_SETFD, FD_CLOEXEC);
  return {.readEnd = ends[0], .writeEnd = ends[1]};
}

}  // namespace

Subprocess::Subprocess(const std::string& command) {
  // One at a time, or a child could inherit another's pipe before it is marked, and keep it open.
  static std::mutex spawning;
  const std::scoped_lock lock(spawning);
  std::signal(SIGPIPE, SIG_IGN);
  const Pipe toChild = openPipe();
  const Pipe fromChild = openPipe();
  input_ = toChild.writeEnd;
  output_ = fromChild.readEnd;
  ::fcntl(input_, F_SETFL, O_NONBLOCK);

  posix_spawn_file_actions_t actions;
  ::posix_spawn_file_actions_init(&actions);
  ::posix_spawn_file_actions_adddup2(&actions, toChild.readEnd, STDIN_FILENO);
  ::posix_spawn_file_actions_adddup2(&actions, fromChild.writeEnd, STDOUT_FILENO);
  posix_spawnattr_t attributes;
  ::posix_spawnattr_init(&attributes);
  ::posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  std::array<std::string, 3> texts{"sh", "-c", command};
  const std::array<char*, 4> arguments{texts[0].data(), texts[1].data(), texts[2].data(), nullptr};
  const int error =
      ::posix_spawn(&process_, "/bin/sh", &actions, &attributes, arguments.data(), environ);
  ::posix_spawnattr_destroy(&attributes);
  ::posix_spawn_file_actions_destroy(&actions);
  ::close(toChild.readEnd);
  ::close(fromChild.writeEnd);
  if (error != 0) {
    ::close(input_);
    ::close(output_);
    throw std::system_error(error, std::generic_category(), "cannot start " + command);
  }
}

Subprocess::~Subprocess() {
  ::close(input_);
  // A moment to leave by itself: its output closes when it does.
  for (const Cutoff grace{.at = now() + 0.2}; readLine(grace);) {
  }
  ::close(output_);
  ::kill(-process_, SIGKILL);
  ::waitpid(process_, nullptr, 0);
}

void Subprocess::writeLine(const std::string& line) const {
  const std::string text = line + '\n';
  [[maybe_unused]] const ssize_t written = ::write(input_, text.data(), text.size());
}

std::optional<std::string> Subprocess::readLine(const Cutoff& cutoff) {
  while (unread_.find('\n') == std::string::npos) {
    if (cutoff.reached() || unread_.size() > kLongestLine) return std::nullopt;
    pollfd waiting{.fd = output_, .events = POLLIN, .revents = 0};
    if (::poll(&waiting, 1, kPollMilliseconds) <= 0) continue;
    std::array<char, 4096> piece;
    const ssize_t size = ::read(output_, piece.data(), piece.size());
    if (size <= 0) return std::nullopt;
    unread_.append(piece.data(), size);
  }
  std::string line = unread_.substr(0, unread_.find('\n'));
  unread_.erase(0, line.size() + 1);
  return line;
}

}  // namespace btz
