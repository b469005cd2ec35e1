// The files that matches write as they go. Neither is touched before there is something to write,
// or a match that is refused would cost the file's old content.
#pragma once

#include <map>
#include <mutex>

#include "arena/match.h"
#include "arena/player_spec.h"
#include "base/io/files.h"

namespace btz {

struct Entrant {
  PlayerSpec spec;
  Contestant contestant;
};

class PgnFile {
 public:
  explicit PgnFile(fs::path path) : path_(std::move(path)) {}

  /// `players` are the match's first and second.
  void add(const Game& game, const MatchGame& played, const std::array<const Entrant*, 2>& players);

 private:
  /// An engine goes by its own name, unless the user gave one or another player has that too.
  const std::string& nameOf(const PlayerSpec& spec, const std::string& idName, bool shared);

  fs::path path_;
  std::optional<File> file_;
  int games_ = 0;
  /// By label.
  std::map<std::string, std::string> names_;
};

/// Every line that goes to an external engine or comes from one.
class EngineLog {
 public:
  explicit EngineLog(fs::path path) : path_(std::move(path)) {}

  /// It must not outlive the log.
  TrafficObserver observerFor(const std::string& label);

 private:
  fs::path path_;
  std::mutex mutex_;
  std::optional<File> file_;
  Stopwatch watch_;
};

}  // namespace btz
