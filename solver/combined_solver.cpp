#include "solver/combined_solver.h"

namespace btz {
namespace {

constexpr std::size_t kMostDistanceBytes = 8 << 20;
/// The solver gets this many positions in its first turn, and twice as many in each next one.
constexpr std::uint64_t kFirstTurn = 1 << 14;
/// A short win is within six moves a side, and in Breakthrough seldom takes more positions.
constexpr int kShortPlies = 12;
constexpr std::uint64_t kShortPositions = 1 << 20;
/// The search for longer wins gets 1 position for this many of the solver's, so it costs little.
constexpr std::uint64_t kLongShare = 32;

}  // namespace

CombinedSolver::CombinedSolver(Game game, Solver::Options options) : game_(std::move(game)) {
  const std::size_t distanceBytes = std::min(options.tableBytes / 8, kMostDistanceBytes);
  options.tableBytes -= distanceBytes;
  solver_ = Solver::create(game_, options);
  distances_ = DistanceSearch::create(game_, distanceBytes);
}

Outlook CombinedSolver::measure(const Position& position, std::uint64_t shortPositions,
                                std::uint64_t longPositions, const Deadline& deadline) {
  Outlook outlook = distances_->measure(position, kShortPlies, {shortPositions, deadline});
  if (!outlook.decided())
    outlook = distances_->measure(position, UINT8_MAX, {longPositions, deadline});
  measured_ = distances_->positions();
  return outlook;
}

CombinedSolver::Proof CombinedSolver::prove(const Position& position, const Deadline& deadline) {
  for (std::uint64_t turn = kFirstTurn;; turn *= 2) {
    const Outlook distance =
        measure(position, turn < kShortPositions ? turn : 0, turn / kLongShare, deadline);
    if (distance.decided()) return {{.verdict = distance.verdict}, distance};
    const Solver::Proof proof = solver_->prove(position, {turn, deadline});
    if (proof.verdict != Verdict::Open || deadline.reached()) return {proof};
  }
}

CombinedSolver::MainLine CombinedSolver::mainLine(const Position& position,
                                                  const Deadline& deadline) {
  Proof proof = prove(position, deadline);
  if (proof.verdict == Verdict::Open) return {};
  if (!proof.distance.decided() && proof.verdict != Verdict::Draw)
    proof.distance = measure(position, kShortPositions, kFirstTurn, deadline);

  MainLine line{.verdict = proof.verdict, .quickest = proof.distance.decided()};
  line.actions = line.quickest ? distances_->line(position, proof.distance, deadline)
                               : btz::mainLine(game_, *solver_, position, {.deadline = deadline});
  if (line.actions.empty() && proof.action) line.actions = {*proof.action};
  measured_ = distances_->positions();
  return line;
}

std::optional<BestMoves> CombinedSolver::bestMoves(const Position& position,
                                                   const Deadline& deadline) {
  return btz::bestMoves(game_, position,
                        [&](const Position& next) { return prove(next, deadline).verdict; });
}

}  // namespace btz
