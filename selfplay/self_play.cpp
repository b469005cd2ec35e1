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

/// Tables whose requests go to the net together.
class Shift {
 public:
  void add(Table& table) { playing_.push_back(&table); }
  void open(const Net& net, int slots) { evaluator_ = net.evaluator(slots); }

  /// Takes in the answers to the last batch, and submits the next. False once there is none.
  bool advance(GameDealer& dealer) {
    if (!batch_.empty()) {
      evaluator_->await();
      for (Table* table : playing_) table->absorb();
    }
    batch_.clear();
    for (Table* table : playing_) {
      if (EvalRequest* request = nextRequest(*table, dealer)) {
        playing_[batch_.size()] = table;
        batch_.push_back(request);
      }
    }
    playing_.resize(batch_.size());
    if (!batch_.empty()) evaluator_->submit(batch_);
    return !batch_.empty();
  }

 private:
  std::vector<Table*> playing_;
  std::vector<EvalRequest*> batch_;
  /// Last, so that it is done with the batch before that goes.
  std::unique_ptr<Evaluator> evaluator_;
};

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

void Harvest::append(const Harvest& other) {
  samples.append(other.samples);
  games += other.games;
  whiteWins += other.whiteWins;
  plies += other.plies;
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
  // While the net works on one shift's batch, this thread fills the other's.
  std::vector<Shift> shifts(net.worksInBackground() ? 2 : 1);
  for (Shift& shift : shifts) shift.open(net, static_cast<int>(tables_.size()));
  for (std::size_t index = 0; index < tables_.size() && dealer.deal(tables_[index]); ++index) {
    shifts[index % shifts.size()].add(tables_[index]);
  }
  CutoffWatch watch(cutoff);
  for (bool playing = true; playing && !watch.reached();) {
    playing = false;
    for (Shift& shift : shifts) playing = shift.advance(dealer) || playing;
  }
}

}  // namespace btz
