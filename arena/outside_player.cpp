#include <cmath>

#include "arena/players.h"
#include "arena/subprocess.h"
#include "base/input_error.h"
#include "base/text.h"
#include "core/notation.h"

namespace btz {
namespace {

constexpr double kSecondsToStart = 20;
/// Past its time for a move; or in all, when it is limited by nodes or depth.
constexpr double kGraceSeconds = 5;
constexpr double kUntimedSeconds = 60;

std::string goCommand(const Limits& limits) {
  std::string command = "go";
  if (limits.nodes) command += fmt::format(" nodes {}", *limits.nodes);
  if (limits.depth) command += fmt::format(" depth {}", *limits.depth);
  if (limits.seconds != kForever) {
    command += fmt::format(" movetime {}", std::max(1L, std::lround(1000 * limits.seconds)));
  }
  return command;
}

class OutsidePlayer final : public Player {
 public:
  OutsidePlayer(Game game, std::string command)
      : game_(std::move(game)), command_(std::move(command)) {
    if (!launch()) throw InputError("{} did not answer ugi with ugiok", inQuotes(command_));
  }

  void newGame(int /*table*/, std::uint64_t /*seed*/) override {
    if (process_ || launch()) ask("uginewgame\nisready", "readyok", kSecondsToStart);
  }

  void think(std::span<Turn> turns, const Limits& limits, const Cutoff& /*cutoff*/) override {
    for (Turn& turn : turns) turn.thought = askForMove(*turn.line, limits);
  }

 private:
  bool launch() {
    process_ = std::make_unique<Subprocess>(command_);
    return !ask("ugi", "ugiok", kSecondsToStart).empty();
  }

  /// The words of the first line that starts with `answer`. Without one, the process is ended.
  std::vector<std::string> ask(const std::string& question, std::string_view answer,
                               double seconds) {
    if (!process_) return {};
    process_->writeLine(question);
    const Cutoff patience{.at = now() + seconds};
    while (const auto line = process_->readLine(patience)) {
      if (auto reply = words(*line); !reply.empty() && reply[0] == answer) return reply;
    }
    process_.reset();
    return {};
  }

  Thought askForMove(const Line& line, const Limits& limits) {
    std::string position = line.start() == game_.start()
                               ? "position startpos"
                               : "position fen " + toFen(game_, line.start());
    if (!line.actions().empty())
      position += " moves " + lineText(game_, line.start(), line.actions());
    const double seconds =
        limits.seconds == kForever ? kUntimedSeconds : limits.seconds + kGraceSeconds;
    const auto reply = ask(position + '\n' + goCommand(limits), "bestmove", seconds);
    if (reply.empty()) return {.forfeit = inQuotes(command_) + " ended or stopped answering"};
    try {
      return {.action = parseMove(game_, line.position(), reply.size() > 1 ? reply[1] : "")};
    } catch (const InputError& error) {
      return {.forfeit = inQuotes(command_) + ": " + error.what()};
    }
  }

  Game game_;
  std::string command_;
  std::unique_ptr<Subprocess> process_;
};

}  // namespace

PlayerFactory outsidePlayer(const Game& game, std::string command) {
  return [game, command = std::move(command)](int /*tables*/) {
    return std::make_unique<OutsidePlayer>(game, command);
  };
}

}  // namespace btz
