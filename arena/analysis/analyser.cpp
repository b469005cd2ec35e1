#include "arena/analysis/analyser.h"

#include <tuple>

namespace btz {
namespace {

Judgement judge(float loss) {
  if (loss >= 0.3F) return Judgement::Blunder;
  if (loss >= 0.15F) return Judgement::Mistake;
  return loss >= 0.07F ? Judgement::Inaccuracy : Judgement::Sound;
}

}  // namespace

const char* nameOf(Judgement judgement) {
  return std::array{"", "inaccuracy", "mistake", "blunder"}[static_cast<int>(judgement)];
}

const char* markOf(Judgement judgement) {
  return std::array{"", "?!", "?", "??"}[static_cast<int>(judgement)];
}

Analyser::Analyser(const Game& game, std::shared_ptr<const Net> net, std::uint32_t nodes)
    : game_(game),
      net_(std::move(net)),
      evaluator_(net_->evaluator(1)),
      nodes_(nodes),
      search_(game, {}, 2UL * nodes + 64) {}

Analyser::Evaluation Analyser::think(std::uint32_t nodes, const Deadline& deadline) {
  if (game_.isOver(search_.position())) {
    const Outlook outlook = game_.outlook(search_.position());
    return {outlook.value(), outlook, {}};
  }
  search_.begin(nodes);
  runSearches(std::array{&search_}, *evaluator_, deadline);
  return {search_.value(), search_.outlook(), search_.strongestMoves(1)[0].line};
}

void Analyser::playOut(Position position, std::vector<Action>& line) {
  for (const Action action : line) position = game_.after(position, action);
  for (search_.reset(position); game_.outlook(search_.position()).decided();
       search_.play(line.back())) {
    const Evaluation evaluation = think(1, {});
    if (evaluation.line.empty()) return;
    line.push_back(evaluation.line[0]);
  }
}

std::vector<ExaminedMove> Analyser::examine(const Position& position, const Deadline& deadline) {
  EvalRequest request;
  request.position = position;
  request.actions = game_.legalActions(position);
  if (request.actions.empty()) return {};
  evaluator_->evaluate(std::array{&request});

  search_.reset(position);
  const bool decided = think(nodes_, deadline).outlook.decided();
  const std::vector<RootMove> searched = search_.strongestMoves(kMaxLegalActions);
  const auto nodesEach =
      static_cast<std::uint32_t>(nodes_ / request.actions.size() / (decided ? 1 : 16) + 1);
  std::vector<ExaminedMove> moves;
  for (const Action action : request.actions) {
    const auto found = std::ranges::find(searched, action, &RootMove::action);
    const RootMove unseen{action, 0, Value(0), Outlook::open(), {}};
    moves.push_back({found == searched.end() ? unseen : *found, request.priors[moves.size()]});
    ExaminedMove& move = moves.back();
    if (move.outlook.decided() || (move.visits > 0 && !decided)) continue;
    const Position next = game_.after(position, action);
    search_.reset(next);
    const Evaluation reply = think(nodesEach, deadline);
    move.value = forMover(forWhite(reply.value, next.mover), position.mover);
    move.outlook = reply.outlook.onePlyEarlier(next.mover, position.mover);
    move.line = reply.line;
    move.line.insert(move.line.begin(), action);
  }
  for (ExaminedMove& move : moves) playOut(position, move.line);
  std::ranges::stable_sort(moves, std::greater(), [&](const ExaminedMove& move) {
    // Unless the position is decided, in the search's own order.
    const auto placesFromLast =
        searched.end() - std::ranges::find(searched, move.action, &RootMove::action);
    return std::tuple(move.outlook.merit(), decided || move.visits == 0 ? 0 : placesFromLast,
                      move.value.expected());
  });
  return moves;
}

Review Analyser::review(const Line& line, const Deadline& deadline) {
  std::size_t positionsLeft = line.actions().size() + 1;
  const auto thinkInShare = [&] {
    const double share = (deadline.at - now()) / static_cast<double>(positionsLeft--);
    return think(nodes_, {.at = now() + share, .flag = deadline.flag});
  };
  search_.reset(line.start());
  Evaluation before = thinkInShare();
  Review review{.start = forWhite(before.value, line.start().mover), .moves = {}};
  for (const Action action : line.actions()) {
    const Side mover = search_.position().mover;
    search_.play(action);
    const Position& next = search_.position();
    const Evaluation after = thinkInShare();
    const WhiteValue value = forWhite(after.value, next.mover);
    const Action best = before.line[0];
    const float fall = before.value.chanceToWin() - forMover(value, mover).chanceToWin();
    // After the best move, a fall is only the search seeing further.
    const float loss = action == best ? 0 : std::max(fall, 0.0F);
    review.moves.push_back({action, mover, value, after.outlook.onePlyEarlier(next.mover, mover),
                            best, loss, judge(loss)});
    before = after;
  }
  return review;
}

}  // namespace btz
