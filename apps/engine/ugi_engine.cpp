#include "apps/engine/ugi_engine.h"

#include <iostream>
#include <utility>

#include "base/input_error.h"
#include "base/machine.h"
#include "base/scope_exit.h"
#include "base/text.h"
#include "core/notation.h"

namespace btz {
namespace {

/// This is over a hundred times the length of the longest game's moves.
constexpr std::size_t kLongestLine = 1 << 20;

/// Like getline, but it keeps no more than one character past the limit.
bool readLine(std::istream& input, std::string& line) {
  line.clear();
  for (std::streambuf& buffer = *input.rdbuf();;) {
    const int letter = buffer.sbumpc();
    if (letter == std::char_traits<char>::eof()) return !line.empty();
    if (letter == '\n') return true;
    if (line.size() <= kLongestLine) line += static_cast<char>(letter);
  }
}

/// Splits at the first `keyword`, which goes to neither side.
std::pair<std::span<const std::string>, std::span<const std::string>> splitAt(
    std::span<const std::string> arguments, std::string_view keyword) {
  const std::size_t index = std::ranges::find(arguments, keyword, lowerCase) - arguments.begin();
  return {arguments.first(index), arguments.subspan(std::min(index + 1, arguments.size()))};
}

/// UCI's convention: a forced end counts in moves of one side, and is negative for a loss.
std::string scoreText(const Variation& variation) {
  const Outlook outlook = variation.outlook;
  if (signOf(outlook.verdict) == 0) return fmt::format("cp {}", variation.centipawns);
  return fmt::format("mate {}", (outlook.won() ? 1 : -1) * outlook.winnersMoves());
}

}  // namespace

UgiEngine::UgiEngine(Game game, std::string name, MakePlayer makePlayer, std::ostream& output)
    : game_(std::move(game)),
      name_(std::move(name)),
      makePlayer_(std::move(makePlayer)),
      output_(output),
      line_(game_.start()) {
  // Under `ulimit -v`, a default that did not fit would end the engine before it could be changed.
  // A change needs room for the old player and the new.
  const double megabytes = std::clamp<double>(reservableBytes(1) / 3e6, 1, options_.hashMegabytes);
  options_.hashMegabytes = playerOptions_.hashMegabytes = static_cast<int>(megabytes);
  enqueue([this] { createPlayer(playerOptions_); });
  searcher_.wait();
}

void UgiEngine::run(std::istream& input) {
  const ScopeExit leaveNoSearchRunning([this] { stopSearch(); });
  for (std::string text; readLine(input, text);) {
    if (text.size() > kLongestLine) {
      send(fmt::format("info string a line is over the limit of {} characters", kLongestLine));
      // The command still counts, as one whose arguments make no sense.
      const std::vector<std::string> start = words(lowerCase(text));
      if (start.empty() || (start[0] != "position" && start[0] != "go")) continue;
      text = start[0] + " ...";
    }
    // PowerShell begins what it pipes with a byte order mark.
    if (text.starts_with("\xef\xbb\xbf")) text.erase(0, 3);
    const std::vector<std::string> parts = words(text);
    if (parts.empty()) continue;
    const std::string command = lowerCase(parts[0]);
    if (command == "quit") {
      stopSearch();
      break;
    }
    try {
      handle(command, std::span(parts).subspan(1));
    } catch (const InputError& error) {
      send(fmt::format("info string {}", error.what()));
    }
  }
  if (heldSearch_) stopSearch();
  searcher_.wait();
}

void UgiEngine::handle(const std::string& command, Arguments arguments) {
  if (command == "ugi" || command == "uci") {
    identify(command);
  } else if (command == "isready") {
    if (searchesPending_ == 0) searcher_.wait();
    send("readyok");
  } else if (command == "stop") {
    stopSearch();
  } else if (command == "ponderhit") {
    ponderHit();
  } else if (command == "setoption") {
    setOption(arguments);
  } else if (command == "uginewgame" || command == "ucinewgame") {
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

void UgiEngine::identify(const std::string& protocol) {
  send(fmt::format("id name {}\nid author the btzero authors\nid game {}\n{}\n{}ok", name_,
                   game_.name(), EngineOptions::declarations(), protocol));
}

void UgiEngine::setOption(Arguments arguments) {
  const auto [name, value] = splitAt(splitAt(arguments, "name").second, "value");
  const std::pair change(joined(name, " "), joined(value, " "));
  options_.set(change.first, change.second);
  enqueue([this, change] {
    // Start from the player's options, since `options_` may hold an earlier change that failed.
    EngineOptions options = playerOptions_;
    options.set(change.first, change.second);
    try {
      createPlayer(options);
      playerOptions_ = options;
    } catch (const std::bad_alloc&) {
      send(fmt::format("info string there is no room for a Hash of {} MB", options.hashMegabytes));
    } catch (const InputError& error) {
      send(fmt::format("info string {}", error.what()));
    }
  });
}

void UgiEngine::createPlayer(const EngineOptions& options) {
  player_ = makePlayer_(options);
  // A net's first answer is slow, and that must not come out of a move's time.
  const Line start(game_.start());
  MoveRequest request{.slot = 0, .line = &start};
  player_->think({&request, 1}, {.nodes = 2}, {});
  player_->newGame(0, 0);
}

void UgiEngine::setPosition(Arguments arguments) {
  positionRefused_ = true;
  const auto [origin, moves] = splitAt(arguments, "moves");
  const std::string kind = origin.empty() ? "" : lowerCase(origin[0]);
  const std::string fen = origin.empty() ? "" : joined(origin.subspan(1), " ");
  const bool isStart = kind == "startpos" && fen.empty();
  if (!isStart && kind != "fen") throw InputError("position takes startpos or fen FEN, then moves");
  line_ = Line(isStart ? game_.start() : parseFen(game_, fen));
  illegalMove_ = true;
  for (const std::string& move : moves) line_.play(game_, parseMove(game_, line_.position(), move));
  illegalMove_ = positionRefused_ = false;
}

Result UgiEngine::result() const {
  const Result byTheRules = game_.result(line_.position());
  const bool forfeit = byTheRules == Result::Unfinished && illegalMove_;
  return forfeit ? winFor(opponent(line_.position().mover)) : byTheRules;
}

void UgiEngine::query(Arguments arguments) {
  const std::string question = lowerCase(joined(arguments, " "));
  if (question == "p1turn") {
    send(fmt::format("response {}", line_.position().mover == Side::White));
  } else if (question == "gameover") {
    send(fmt::format("response {}", result() != Result::Unfinished));
  } else if (question == "result") {
    constexpr std::array kResults{"none", "p1win", "p2win", "draw"};
    send(fmt::format("response {}", kResults[static_cast<int>(result())]));
  } else {
    throw InputError("query takes p1turn, gameover or result, not {}", inQuotes(question));
  }
}

UgiEngine::SearchJob UgiEngine::searchJob(Arguments arguments) const {
  const Position& position = line_.position();
  SearchJob job{
      .line = line_,
      .command = parseGo(arguments, position.mover, options_.overheadMilliseconds / 1000.0),
      .options = options_};
  for (const std::string& text : job.command.searchMoves) {
    const std::optional<Action> action = findMove(game_, position, text);
    if (!action) {
      job.command.warnings.push_back(fmt::format("{} is not a legal move", inQuotes(text)));
    } else if (std::ranges::count(job.searchMoves, *action) == 0) {
      job.searchMoves.push_back(*action);
    }
  }
  if (positionRefused_) {
    job.refusal = "the last position was refused";
  } else if (result() != Result::Unfinished) {
    job.refusal = "the game is over";
  } else if (job.searchMoves.empty() && !job.command.searchMoves.empty()) {
    job.refusal = "none of the searchmoves is legal";
  }
  job.command.infinite = job.command.infinite && job.refusal.empty();
  return job;
}

void UgiEngine::go(Arguments arguments) {
  const SearchJob job = searchJob(arguments);
  for (const std::string& warning : job.command.warnings) send("info string " + warning);
  const bool held = job.command.infinite || job.command.ponder;
  const auto control = std::make_shared<SearchControl>(held);
  ++searchesPending_;
  enqueue([this, job, control] {
    const ScopeExit endTheTimer([&] { control->stop(); });
    const std::string answer = think(job, control->stopped());
    control->waitForRelease();
    --searchesPending_;
    send(answer);
  });
  while (!controls_.empty() && controls_.front()->stopped()) controls_.pop_front();
  controls_.push_back(control);
  if (held) heldSearch_ = job.command;
}

void UgiEngine::ponderHit() {
  if (!heldSearch_ || !heldSearch_->ponder)
    throw InputError("ponderhit needs a go ponder before it");
  if (heldSearch_->infinite) return;
  timer_.start([control = controls_.back(), end = now() + heldSearch_->limits.seconds] {
    control->stopAfter(end - now());
  });
  controls_.back()->release();
  heldSearch_.reset();
}

std::string UgiEngine::think(const SearchJob& job, const std::atomic<bool>& stop) {
  if (!job.refusal.empty()) return fmt::format("info string {}\nbestmove none", job.refusal);
  const Line& line = job.line;
  const auto variations = static_cast<std::size_t>(job.options.multiPv);
  const Stopwatch watch;
  const auto infoLines = [&](const MoveResult& result) {
    std::string text;
    for (int rank = 0; const Variation& variation : result.variations) {
      text += fmt::format("info depth {}{} score {} nodes {} time {:.0f} pv {}\n", result.depth,
                          variations > 1 ? fmt::format(" multipv {}", ++rank) : "",
                          scoreText(variation), result.nodes, 1000 * watch.seconds(),
                          lineText(game_, line.position(), variation.line));
    }
    return text;
  };
  MoveRequest request{
      .slot = 0,
      .line = &line,
      .variations = variations,
      .onProgress = [&](const MoveResult& soFar) { send(std::string(trimmed(infoLines(soFar)))); },
      .searchMoves = job.searchMoves};
  Limits limits = job.command.limits;
  if (job.command.ponder) limits.seconds = kForever;
  try {
    player_->think({&request, 1}, limits, {.flag = &stop});
  } catch (const InputError& error) {
    // A custom game's fault. The search was left in the middle of a simulation.
    player_->newGame(0, 0);
    return fmt::format("info string {}\nbestmove none", error.what());
  }
  const MoveResult& result = request.result;
  std::string answer = fmt::format("{}bestmove {}", infoLines(result),
                                   moveText(game_, line.position().mover, result.action));
  if (job.options.ponder && !result.variations.empty() && result.variations[0].line.size() > 1) {
    const Side replier = game_.after(line.position(), result.action).mover;
    answer += " ponder " + moveText(game_, replier, result.variations[0].line[1]);
  }
  return answer;
}

void UgiEngine::stopSearch() {
  for (const auto& control : std::exchange(controls_, {})) control->stop();
  heldSearch_.reset();
}

void UgiEngine::enqueue(std::function<void()> job) {
  if (heldSearch_) stopSearch();
  searcher_.start(std::move(job));
}

void UgiEngine::send(const std::string& lines) {
  const std::scoped_lock lock(outputMutex_);
  output_ << lines + '\n' << std::flush;
}

}  // namespace btz
