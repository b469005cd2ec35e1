#include "api/search.h"

#include "arena/players/engine_options.h"
#include "base/input_error.h"
#include "core/notation.h"
#include "mcts/parallel_search.h"

namespace btz {
namespace {

constexpr double kSecondsBetweenPolls = 0.1;
/// A larger search frees its memory, since it takes so long that reserving it again costs nothing.
constexpr std::uint32_t kMostKeptVisits = 10'000;
/// The leaves of a batch are chosen without each other's answers, so a search needs many batches.
constexpr std::uint32_t kFewestBatches = 12;

SearchResult resultOf(const Search& search) {
  SearchResult result{.best = search.bestAction(),
                      .value = search.value(),
                      .outlook = search.outlook(),
                      .nodes = search.visits()};
  for (RootMove& move : search.strongestMoves(kMaxLegalActions)) {
    const bool known = move.visits > 0 || move.outlook.decided();
    result.moves.push_back({.visits = move.visits,
                            .value = known ? std::optional(move.value) : std::nullopt,
                            .line = std::move(move.line)});
  }
  return result;
}

std::size_t capacityFor(const Game& game, std::uint32_t visits, int lanes) {
  const std::size_t bytes = static_cast<std::size_t>(EngineOptions().hashMegabytes) << 20;
  return std::min(Search::capacityForVisits(std::size_t{visits} + lanes - 1),
                  Search::capacityForBytes(game, bytes));
}

}  // namespace

/// A net that calls a function between its batches now and then. Pausing the search for that would
/// make the batches, and so the result, depend on the clock.
class PollingNet final : public Net {
 public:
  explicit PollingNet(const Net& net) : net_(net) {}

  void callNowAndThen(std::function<void()> poll) {
    poll_ = std::move(poll);
    restartWatch();
  }

  [[nodiscard]] std::unique_ptr<Evaluator> evaluator(int slots) const override {
    return std::make_unique<Polling>(*this, net_.evaluator(slots));
  }
  [[nodiscard]] int preferredBatchSize() const override { return net_.preferredBatchSize(); }

 private:
  struct Polling final : Evaluator {
    Polling(const PollingNet& of, std::unique_ptr<Evaluator> wrapped)
        : owner(of), inner(std::move(wrapped)) {}

    void evaluate(std::span<EvalRequest* const> batch) override {
      inner->evaluate(batch);
      if (!owner.watch_.reached()) return;
      owner.poll_();
      owner.restartWatch();
    }

    const PollingNet& owner;
    std::unique_ptr<Evaluator> inner;
  };

  void restartWatch() const { watch_ = DeadlineWatch({.at = now() + kSecondsBetweenPolls}); }

  const Net& net_;
  std::function<void()> poll_;
  mutable DeadlineWatch watch_{{}};
};

/// All that searches of one size need.
class Searcher::Workspace {
 public:
  Workspace(const Game& game, const Net& net, std::uint32_t visits)
      : visits_(visits),
        lanes_(std::clamp(static_cast<int>(visits / kFewestBatches), 1, net.preferredBatchSize())),
        net_(net),
        search_(game, EngineOptions().search, capacityFor(game, visits, lanes_), 0, lanes_) {
    if (lanes_ > 1) {
      inBatches_.emplace(net_, 1, lanes_);
    } else {
      evaluator_ = net_.evaluator(1);
    }
  }

  [[nodiscard]] std::uint32_t visits() const { return visits_; }

  SearchResult search(const Position& position, const Limits& limits, const Poll& poll) {
    net_.callNowAndThen([this, &poll] { poll(search_.visits()); });
    const Deadline end = limits.within({});
    search_.reset(position);
    search_.begin(visits_, limits.seconds);
    do {
      inBatches_ ? inBatches_->run(search_, end)
                 : runSearches(std::array{&search_}, *evaluator_, end);
    } while (!end.reached() && search_.recycle(end));
    return resultOf(search_);
  }

 private:
  std::uint32_t visits_;
  int lanes_;
  PollingNet net_;
  Search search_;
  std::optional<ParallelSearch> inBatches_;
  std::unique_ptr<Evaluator> evaluator_;
};

Searcher::Searcher(Game game, std::shared_ptr<const Net> net)
    : game_(std::move(game)), net_(std::move(net)) {}

Searcher::~Searcher() = default;

SearchResult Searcher::search(const Position& position, const Limits& limits, const Poll& poll) {
  if (game_.isOver(position)) {
    throw InputError("there is nothing to search: {}", endingText(game_, position));
  }
  const auto visits = static_cast<std::uint32_t>(
      std::min<std::uint64_t>(limits.nodes.value_or(UINT64_MAX), Search::kNoVisitLimit));
  std::unique_ptr<Workspace> workspace = std::move(kept_);
  if (!workspace || workspace->visits() != visits)
    workspace = std::make_unique<Workspace>(game_, *net_, visits);
  SearchResult result = workspace->search(position, limits, poll);
  if (visits <= kMostKeptVisits) kept_ = std::move(workspace);
  return result;
}

}  // namespace btz
