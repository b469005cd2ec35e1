#include "selfplay/self_play.h"

namespace btz {
namespace {

/// Null once the table's game is over and there is no other to start.
EvalRequest* nextRequest(Table& table, GameDealer& dealer) {
  for (;;) {
    if (EvalRequest* request = table.next()) return request;
    dealer.collect(table.finish());
    if (!dealer.deal(table)) return nullptr;
  }
}

}  // namespace

bool GameDealer::deal(Table& table) {
  std::unique_lock lock(mutex_);
  const std::uint64_t dealt = games_.size();
  if (dealt >= quota_ && (dealMore_ == nullptr || !*dealMore_)) return false;
  games_.emplace_back();
  lock.unlock();
  table.start(seed_, first_ + dealt);
  return true;
}

void GameDealer::collect(PlayedGame game) {
  const std::scoped_lock lock(mutex_);
  games_[game.number - first_] = std::move(game);
}

Harvest GameDealer::harvest(const Game& game) const {
  Harvest harvest{.samples = SampleBlock(game)};
  for (const std::optional<PlayedGame>& played : games_) {
    if (!played) break;
    harvest.samples.append(played->samples);
    harvest.games += 1;
    harvest.whiteWins += played->winner == Side::White ? 1 : 0;
    harvest.plies += played->plies;
  }
  harvest.samples.shrinkToFit();
  return harvest;
}

SelfPlayer::SelfPlayer(const Game& game, const SearchOptions& search,
                       const SelfPlayOptions& options, int tables) {
  tables_.reserve(tables);
  for (int slot = 0; slot < tables; ++slot) tables_.emplace_back(game, search, options, slot);
}

void SelfPlayer::play(const Net& net, GameDealer& dealer, const Cutoff& cutoff) {
  const auto evaluator = net.evaluator(static_cast<int>(tables_.size()));
  std::vector<Table*> playing;
  for (Table& table : tables_) {
    if (dealer.deal(table)) playing.push_back(&table);
  }
  std::vector<EvalRequest*> batch(playing.size());
  for (CutoffWatch watch(cutoff); !watch.reached();) {
    std::size_t waiting = 0;
    for (Table* table : playing) {
      if (EvalRequest* request = nextRequest(*table, dealer)) {
        batch[waiting] = request;
        playing[waiting++] = table;
      }
    }
    if (waiting == 0) return;
    playing.resize(waiting);
    evaluator->evaluate(std::span(batch).first(waiting));
    for (Table* table : playing) table->absorb();
  }
}

}  // namespace btz
