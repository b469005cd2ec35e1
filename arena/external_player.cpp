#include "arena/external_player.h"

#include <cmath>
#include <map>

#include "base/input_error.h"
#include "base/system/subprocess.h"
#include "base/system/text_file.h"
#include "base/text.h"
#include "core/notation.h"

namespace btz {
namespace {

constexpr double kSecondsToStart = 20;
/// An engine that has not answered "ugi" by then is asked "uci" as well.
constexpr double kSecondsForUgi = 1;
/// An engine that says more than this before it is ready is not going to stop.
constexpr int kMostGreetingLines = 100'000;
constexpr const char* kVariantOption = "UCI_Variant";
/// How long an engine may overrun its time for a move, and how long it may think if only nodes or
/// depth limit it.
constexpr double kGraceSeconds = 5;
constexpr double kUntimedSeconds = 60;

std::string goCommand(const Limits& limits, bool uci) {
  const auto milliseconds = [](double seconds) { return std::lround(1000 * seconds); };
  std::string command = "go";
  if (limits.nodes) command += fmt::format(" nodes {}", *limits.nodes);
  if (limits.depth) command += fmt::format(" depth {}", *limits.depth);
  if (limits.clocks) {
    const auto [white, black] = *limits.clocks;
    command += fmt::format(" {0}time {2} {1}time {3} {0}inc {4} {1}inc {5}", uci ? "w" : "p1",
                           uci ? "b" : "p2", std::max(1L, milliseconds(white.seconds)),
                           std::max(1L, milliseconds(black.seconds)), milliseconds(white.increment),
                           milliseconds(black.increment));
  } else if (limits.seconds != kForever) {
    command += fmt::format(" movetime {}", std::max(1L, milliseconds(limits.seconds)));
  }
  return command;
}

/// Takes the depth and the score from the words of an `info` line about the best move.
void readInfo(std::span<const std::string> info, MoveResult& result) {
  // All that follows "string" is free text.
  info = {info.begin(), std::ranges::find(info, "string")};
  const auto numberAfter = [&](std::string_view name) -> std::optional<int> {
    const auto at = std::ranges::find(info, name);
    if (info.end() - at < 2) return std::nullopt;
    const std::optional<double> number = parseNumber(at[1]);
    return number ? std::optional(static_cast<int>(std::clamp(*number, -1e9, 1e9))) : std::nullopt;
  };
  if (numberAfter("multipv").value_or(1) != 1) return;
  result.depth = numberAfter("depth").value_or(result.depth);
  if (const std::optional<int> moves = numberAfter("mate")) {
    const auto plies = static_cast<std::uint8_t>(
        std::min<int>(UINT8_MAX, *moves > 0 ? 2 * *moves - 1 : -2 * *moves));
    result.variations = {{.outlook = *moves > 0 ? Outlook::winIn(plies) : Outlook::lossIn(plies)}};
  } else if (const std::optional<int> centipawns = numberAfter("cp")) {
    result.variations = {{.centipawns = *centipawns}};
  }
}

class ExternalPlayer final : public Player {
 public:
  using Observer = std::function<void(bool sent, std::string_view line)>;

  ExternalPlayer(Game game, std::string command, OptionList options,
                 const std::atomic<bool>* interrupt, Observer observe)
      : game_(std::move(game)),
        command_(std::move(command)),
        options_(std::move(options)),
        interrupt_(interrupt),
        observe_(std::move(observe)) {
    launch();
  }

  [[nodiscard]] bool running() const { return process_ != nullptr; }

  [[nodiscard]] std::string idName() const override { return idName_; }

  void newGame(int /*slot*/, std::uint64_t /*seed*/) override {
    if (!process_ && !launch()) return;
    ask(uci_ ? "ucinewgame\nisready" : "uginewgame\nisready", "readyok", kSecondsToStart);
  }

  void think(std::span<MoveRequest> requests, const Limits& limits,
             const Deadline& /*deadline*/) override {
    for (MoveRequest& request : requests) request.result = askForMove(*request.line, limits);
  }

 private:
  void send(const std::string& lines) {
    for (const std::string& line : split(lines, '\n')) observe_(true, line);
    process_->writeLine(lines);
  }

  std::optional<std::string> receive(const Deadline& deadline) {
    std::optional<std::string> line = process_->readLine(deadline);
    if (line) observe_(false, *line);
    return line;
  }

  bool launch() {
    stalled_ = false;
    process_ = std::make_unique<Subprocess>(command_);
    if (!greet("ugi", kSecondsForUgi) && !greet("uci", kSecondsToStart)) {
      process_.reset();
      return false;
    }
    bool toldVariant = isGiven(kVariantOption);
    if (uci_ && !toldVariant && declared_.contains(lowerCase(kVariantOption))) {
      // Otherwise the engine would play chess, and lose every game by an illegal move.
      if (std::ranges::count(words(declared_[lowerCase(kVariantOption)]), game_.name()) == 0) {
        throw InputError(
            "{} does not list {} among its variants; name the match's game with --game, or the "
            "variant with ,option.{}=NAME",
            inQuotes(command_), game_.name(), kVariantOption);
      }
      setOption(kVariantOption, game_.name());
      toldVariant = true;
    }
    knowsStart_ = toldVariant || game_.name() == kDefaultGame;
    for (const auto& [name, value] : options_) setOption(name, value);
    return true;
  }

  [[nodiscard]] bool isGiven(const std::string& name) const {
    return std::ranges::any_of(
        options_, [&](const auto& option) { return lowerCase(option.first) == lowerCase(name); });
  }

  bool greet(const std::string& greeting, double seconds) {
    constexpr std::string_view kOption = "option name ";
    constexpr std::string_view kIdName = "id name ";
    constexpr std::string_view kIdGame = "id game ";
    send(greeting);
    const Deadline timeout{.at = now() + seconds, .flag = interrupt_};
    for (int count = 0; count < kMostGreetingLines; ++count) {
      const std::optional<std::string> line = receive(timeout);
      if (!line) break;
      const std::string spaced = joined(words(*line), " ");
      const std::string said = lowerCase(spaced);
      if (said.starts_with(kIdName)) idName_ = decodeText(spaced.substr(kIdName.size(), 200));
      if (said.starts_with(kIdGame)) requireGame(said.substr(kIdGame.size()));
      uci_ = said == "uciok";
      if (uci_ || said == "ugiok") return true;
      if (!said.starts_with(kOption)) continue;
      const std::string name = said.substr(kOption.size(), said.find(" type ") - kOption.size());
      if (isGiven(name) || name == lowerCase(kVariantOption)) declared_[name] = said;
    }
    return false;
  }

  /// Our own engine says which game it plays.
  void requireGame(const std::string& played) const {
    if (played == game_.name()) return;
    throw InputError("{} plays {}, but this match is of {}; name the match's game with --game",
                     inQuotes(command_), inQuotes(played), game_.name());
  }

  void setOption(const std::string& name, const std::string& value) {
    if (!declared_.contains(lowerCase(name))) {
      throw InputError("{} has no option {}", inQuotes(command_), inQuotes(name));
    }
    send(fmt::format("setoption name {} value {}", name, value));
  }

  /// The words of the first line that starts with `answer`. Without one, the process is ended.
  /// `result` gets what the `info` lines before it say.
  std::vector<std::string> ask(const std::string& question, std::string_view answer, double seconds,
                               MoveResult* result = nullptr) {
    if (!process_) return {};
    send(question);
    const Deadline timeout{.at = now() + seconds, .flag = interrupt_};
    while (const auto line = receive(timeout)) {
      std::vector<std::string> reply = words(*line);
      if (reply.empty()) continue;
      if (reply[0] == answer) return reply;
      if (reply[0] == "info" && result != nullptr) readInfo(reply, *result);
    }
    stalled_ = !process_->ended();
    process_.reset();
    return {};
  }

  MoveResult askForMove(const Line& line, const Limits& limits) {
    std::string position = knowsStart_ && line.start() == game_.start()
                               ? "position startpos"
                               : "position fen " + toFen(game_, line.start());
    if (!line.actions().empty())
      position += " moves " + lineText(game_, line.start(), line.actions());
    const double allowed = limits.clocks
                               ? (*limits.clocks)[static_cast<int>(line.position().mover)].seconds
                               : limits.seconds;
    const double seconds = allowed == kForever ? kUntimedSeconds : allowed + kGraceSeconds;
    using enum Forfeit::Kind;
    MoveResult result;
    const auto reply = ask(position + '\n' + goCommand(limits, uci_), "bestmove", seconds, &result);
    if (reply.empty()) {
      return {.forfeit = stalled_ ? Forfeit{Stalled, "it stopped answering"}
                                  : Forfeit{Disconnected, "it ended"}};
    }
    try {
      result.action = parseMove(game_, line.position(), reply.size() > 1 ? reply[1] : "");
    } catch (const InputError& error) {
      result.forfeit = {.kind = IllegalMove, .cause = error.what()};
    }
    return result;
  }

  Game game_;
  std::string command_;
  OptionList options_;
  const std::atomic<bool>* interrupt_;
  Observer observe_;
  std::unique_ptr<Subprocess> process_;
  std::string idName_;
  /// The last process was still running when it was given up.
  bool stalled_ = false;
  bool uci_ = false;
  /// The engine takes "startpos" to mean this game's start.
  bool knowsStart_ = false;
  /// The engine's declaration of each option that we may set, by its name, both in lower case.
  std::map<std::string, std::string> declared_;
};

}  // namespace

PlayerFactory externalPlayer(const Game& game, std::string command, OptionList options,
                             const std::atomic<bool>* interrupt, TrafficObserver observe) {
  // Once the engine has run, a failure to start only forfeits games, so that a tournament goes on.
  const auto hasRun = std::make_shared<std::atomic<bool>>(false);
  const auto made = std::make_shared<std::atomic<int>>(0);
  return [=, command = std::move(command), options = std::move(options),
          observe = std::move(observe)](int /*slots*/) {
    auto player = std::make_unique<ExternalPlayer>(
        game, command, options, interrupt,
        [observe, process = (*made)++](bool sent, std::string_view line) {
          if (observe) observe(process, sent, line);
        });
    if (player->running()) *hasRun = true;
    if (!*hasRun && !Deadline{.flag = interrupt}.flagged()) {
      throw InputError("{} did not answer ugi or uci", inQuotes(command));
    }
    return player;
  };
}

}  // namespace btz
