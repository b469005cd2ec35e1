#include "core/fingerprint.h"

#include <map>
#include <mutex>
#include <tuple>

namespace btz {
namespace {

constexpr int kPlies = 30'000;
/// Looking at the board costs more than a move does, and a change to it mostly lasts.
constexpr int kPliesBetweenLooks = 7;

void mix(std::uint64_t& hash, std::uint64_t word) { hash = scramble(hash + word + 1); }

/// For each action, a hash of its move as White sees it.
std::vector<std::uint64_t> moveKeys(const Game& game, Side mover) {
  const auto forWhite = [&](Square square) {
    return square == kNoSquare ? square : game.shape().board.seenBy(game.viewer(mover), square);
  };
  std::vector<std::uint64_t> keys(game.shape().actions());
  for (Action action = 0; std::uint64_t& key : keys) {
    const std::optional<Move> move = game.move(action++);
    if (!move) continue;
    for (const int part : {forWhite(move->from), forWhite(move->to), int{move->piece}})
      mix(key, part + 2);
  }
  return keys;
}

class Walk {
 public:
  explicit Walk(const Game& game) : game_(game) {}

  Fingerprint run() {
    for (int number = 0; plies_ < kPlies; ++number) playGame(number % 2 == 1);
    std::uint64_t actions = 0;
    for (const std::uint64_t key : keys_[0]) mix(actions, key);
    return {.rules = static_cast<std::uint32_t>(rules_),
            .actions = static_cast<std::uint32_t>(actions),
            .planes = {planes_.begin(), planes_.end()}};
  }

 private:
  /// Players who keep their preferences among the moves go back and forth. So they reach what
  /// random ones hardly do, such as a limit on quiet plies.
  void playGame(bool keepsPreferences) {
    Position position = game_.start();
    std::uint64_t preferences = random_.bits();
    for (int ply = 0; ply < kMaxGamePlies; ++ply) {
      const ActionList legal = game_.legalActions(position);
      if (++plies_ % kPliesBetweenLooks == 0 || legal.empty()) lookAt(position);
      if (legal.empty()) break;

      // By a sum and a maximum, on which the order of the moves has no effect.
      if (!keepsPreferences) preferences = random_.bits();
      const auto mover = static_cast<std::size_t>(position.mover);
      std::uint64_t sum = mover;
      std::pair<std::uint64_t, Action> preferred{};
      for (const Action action : legal) {
        sum += keys_[mover][action];
        preferred = std::max(preferred, {scramble(keys_[mover][action] ^ preferences), action});
      }
      mix(rules_, sum);
      position = game_.after(position, preferred.second);
    }
    mix(rules_, static_cast<std::uint64_t>(game_.result(position)));
  }

  void lookAt(const Position& position) {
    // Only a piece's colour counts, since its letter is notation.
    for (const char letter : game_.letters(position))
      mix(rules_, letter >= 'a' ? 2 : std::min<int>(letter, 1));
    Features words;
    game_.features(position, words);
    const GameShape& shape = game_.shape();
    for (int word = 0; word < shape.featureWords(); ++word)
      mix(planes_[word / shape.wordsPerPlane()], words[word]);
  }

  const Game& game_;
  std::array<std::vector<std::uint64_t>, 2> keys_{moveKeys(game_, Side::White),
                                                  moveKeys(game_, Side::Black)};
  Random random_{0};
  int plies_ = 0;
  std::uint64_t rules_ = 0;
  std::vector<std::uint64_t> planes_ = std::vector<std::uint64_t>(game_.shape().inputPlanes);
};

}  // namespace

Fingerprint fingerprintOf(const Game& game) {
  static std::mutex mutex;
  static std::map<std::tuple<std::string, const GameRules*, int>, Fingerprint> known;
  const std::scoped_lock lock(mutex);
  const std::tuple key(game.name(), &game.rules(), game.shape().inputPlanes);
  if (!known.contains(key)) known[key] = Walk(game).run();
  return known[key];
}

}  // namespace btz
