#include "engine/ugi_engine.h"

#include <iostream>

#include "base/input_error.h"
#include "base/scope_exit.h"
#include "base/text.h"
#include "core/notation.h"

namespace btz {
namespace {

struct SpinOption {
  const char* name;
  long long initial;
  long long least;
  long long most;

  [[nodiscard]] std::string declaration() const {
    return fmt::format("option name {} type spin default {} min {} max {}", name, initial, least,
                       most);
  }

  [[nodiscard]] long long parse(const std::string& text) const {
    const long long number = parseInteger(text).value_or(least - 1);
    if (number < least || number > most) {
      throw InputError("{} must be a whole number from {} to {}, not {}", name, least, most,
                       inQuotes(text));
    }
    return number;
  }
};

constexpr SpinOption kHash{.name = "Hash", .initial = 1024, .least = 1, .most = 65536};
constexpr SpinOption kMoveOverhead{.name = "MoveOverhead", .initial = 5, .least = 0, .most = 5000};

/// Splits at the first `keyword`, which goes to neither side.
std::pair<std::span<const std::string>, std::span<const std::string>> splitAt(
    std::span<const std::string> arguments, std::string_view keyword) {
  const std::size_t index = std::ranges::find(arguments, keyword, lowerCase) - arguments.begin();
  return {arguments.first(index), arguments.subspan(std::min(index + 1, arguments.size()))};
}

/// UCI's convention: a forced end counts in moves of one side, and is negative for a loss.
std::string scoreText(const Thought& thought) {
  if (!thought.outlook.decided()) return fmt::format("cp {}", thought.centipawns);
  return fmt::format("mate {}",
                     (thought.outlook.won() ? 1 : -1) * ((thought.outlook.plies + 1) / 2));
}

}  // namespace

UgiEngine::UgiEngine(Game game, std::string name, MakePlayer makePlayer, std::ostream& output)
    : game_(std::move(game)),
      name_(std::move(name)),
      makePlayer_(std::move(makePlayer)),
      output_(output),
      overheadSeconds_(kMoveOverhead.initial / 1000.0),
      line_(game_.start()) {
  enqueue([this] { createPlayer(kHash.initial); });
  searcher_.wait();
}

void UgiEngine::run(std::istream& input) {
  const ScopeExit leaveNoSearchRunning([this] { stopSearch(); });
  for (std::string text; std::getline(input, text);) {
    const std::vector<std::string> parts = words(text);
    if (parts.empty()) continue;
    const std::string command = lowerCase(parts[0]);
    if (command == "quit") {
      stopSearch();
      break;
    }
    try {
      obey(command, std::span(parts).subspan(1));
    } catch (const InputError& error) {
      say(fmt::format("info string {}", error.what()));
    }
  }
  if (searchIsInfinite_) stopSearch();
  searcher_.wait();
}

void UgiEngine::obey(const std::string& command, Arguments arguments) {
  if (command == "ugi") {
    introduce();
  } else if (command == "isready") {
    if (searchesPending_ == 0) searcher_.wait();
    say("readyok");
  } else if (command == "stop") {
    stopSearch();
  } else if (command == "setoption") {
    setOption(arguments);
  } else if (command == "uginewgame") {
    enqueue([this] { player_->newGame(0, 0); });
    setPosition(std::array<std::string, 1>{"startpos"});
  } else if (command == "position") {
    setPosition(arguments);
  } else if (command == "query") {
    query(arguments);
  } else if (command == "go") {
    go(arguments);
  } else {
    throw InputError("unknown command {}", inQuotes(command));
  }
}

void UgiEngine::introduce() {
  say(fmt::format("id name {}\nid author the btzero authors\n{}\n{}\nugiok", name_,
                  kHash.declaration(), kMoveOverhead.declaration()));
}

void UgiEngine::setOption(Arguments arguments) {
  const auto [nameWords, valueWords] = splitAt(splitAt(arguments, "name").second, "value");
  const std::string name = lowerCase(joined(nameWords, ""));
  const std::string value = joined(valueWords, " ");
  if (name == lowerCase(kHash.name)) {
    enqueue([this, megabytes = kHash.parse(value)] {
      try {
        createPlayer(megabytes);
      } catch (const std::bad_alloc&) {
        say(fmt::format("info string there is no room for a Hash of {} MB", megabytes));
      }
    });
  } else if (name == lowerCase(kMoveOverhead.name)) {
    overheadSeconds_ = static_cast<double>(kMoveOverhead.parse(value)) / 1000;
  } else {
    throw InputError("unknown option {}", inQuotes(joined(nameWords, " ")));
  }
}

void UgiEngine::createPlayer(std::size_t megabytes) {
  player_ = makePlayer_(megabytes << 20);
  // A net's first answer is slow, and that must not come out of a move's time.
  const Line start(game_.start());
  Turn turn{.table = 0, .line = &start};
  player_->think({&turn, 1}, {.nodes = 2}, {});
  player_->newGame(0, 0);
}

void UgiEngine::setPosition(Arguments arguments) {
  const auto [origin, moves] = splitAt(arguments, "moves");
  const std::string kind = origin.empty() ? "" : lowerCase(origin[0]);
  const std::string fen = origin.empty() ? "" : joined(origin.subspan(1), " ");
  const bool isStart = (kind == "startpos" && fen.empty()) || (kind == "fen" && fen == "startpos");
  if (!isStart && kind != "fen") throw InputError("position takes startpos or fen FEN, then moves");
  line_ = Line(isStart ? game_.start() : parseFen(game_, fen));
  moverCheated_ = true;
  for (const std::string& move : moves) line_.play(game_, parseMove(game_, line_.position(), move));
  moverCheated_ = false;
}

std::optional<Side> UgiEngine::winner() const {
  const std::optional<Side> byTheRules = game_.winner(line_.position());
  return !byTheRules && moverCheated_ ? opponent(line_.position().mover) : byTheRules;
}

void UgiEngine::query(Arguments arguments) {
  const std::string question = lowerCase(joined(arguments, " "));
  const std::optional<Side> side = winner();
  if (question == "p1turn") {
    say(fmt::format("response {}", line_.position().mover == Side::White));
  } else if (question == "gameover") {
    say(fmt::format("response {}", side.has_value()));
  } else if (question == "result") {
    say(side ? fmt::format("response p{}win", *side == Side::White ? 1 : 2) : "response none");
  } else {
    throw InputError("query takes p1turn, gameover or result, not {}", inQuotes(question));
  }
}

void UgiEngine::go(Arguments arguments) {
  const GoCommand command = parseGo(arguments, line_.position().mover, overheadSeconds_);
  if (winner()) {
    enqueue([this] { say("info string the game is over\nbestmove none"); });
    return;
  }
  // First, so that stopping an endless search does not stop this one with it.
  if (searchIsInfinite_) stopSearch();
  ++searchesPending_;
  enqueue([this, line = line_, command, stop = stop_] { think(line, command, *stop); });
  searchIsInfinite_ = command.infinite;
}

void UgiEngine::think(const Line& line, const GoCommand& command, const std::atomic<bool>& stop) {
  const Stopwatch watch;
  Turn turn{.table = 0, .line = &line};
  player_->think({&turn, 1}, command.limits, {.flag = &stop});
  const Thought& thought = turn.thought;
  const std::string info = fmt::format(
      "info depth {} score {} nodes {} time {:.0f} pv {}", thought.depth, scoreText(thought),
      thought.nodes, 1000 * watch.seconds(), lineText(game_, line.position(), thought.line));
  if (thought.outOfMemory) say("info string the search ended with its tree full; raise Hash");
  if (command.infinite) stop.wait(false);
  --searchesPending_;
  say(fmt::format("{}\nbestmove {}", info, moveText(game_, line.position().mover, thought.action)));
}

void UgiEngine::stopSearch() {
  *stop_ = true;
  stop_->notify_all();
  stop_ = std::make_shared<std::atomic<bool>>(false);
  searchIsInfinite_ = false;
}

void UgiEngine::enqueue(std::function<void()> job) {
  if (searchIsInfinite_) stopSearch();
  searcher_.start(std::move(job));
}

void UgiEngine::say(const std::string& lines) {
  const std::scoped_lock lock(outputMutex_);
  output_ << lines + '\n' << std::flush;
}

}  // namespace btz
