#include "api/common/match_files.h"

#include <fcntl.h>
#include <fmt/format.h>

#include "arena/match_record.h"
#include "base/text.h"

namespace btz {

const std::string& PgnFile::nameOf(const PlayerSpec& spec, const std::string& idName, bool shared) {
  if (spec.named || idName.empty()) return spec.label;
  if (!names_.contains(spec.label)) {
    const bool taken = shared || std::ranges::any_of(names_, [&](const auto& other) {
                         return other.second == idName;
                       });
    names_[spec.label] = taken ? fmt::format("{} ({})", idName, spec.label) : idName;
  }
  return names_[spec.label];
}

void PgnFile::add(const Game& game, const MatchGame& played,
                  const std::array<const Entrant*, 2>& players) {
  const bool shared =
      played.idNames[0] == played.idNames[1] && !players[0]->spec.named && !players[1]->spec.named;
  const auto playerOf = [&](Side side) {
    const int index = played.playerOf(side);
    return RecordedPlayer{.name = nameOf(players[index]->spec, played.idNames[index], shared),
                          .contestant = &players[index]->contestant};
  };
  const GameRecord record =
      matchRecord(game, played, ++games_, {playerOf(Side::White), playerOf(Side::Black)});
  if (!file_) file_.emplace(path_, O_WRONLY | O_CREAT | O_TRUNC);
  file_->write(toPgn(game, record));
}

TrafficObserver EngineLog::observerFor(const std::string& label) {
  return [this, label](int process, bool sent, std::string_view line) {
    const std::scoped_lock lock(mutex_);
    if (!file_) file_.emplace(path_, O_WRONLY | O_CREAT | O_TRUNC);
    file_->write(fmt::format("{:.0f} {}{}({}): {}\n", 1000 * watch_.seconds(), sent ? '>' : '<',
                             label, process, withoutControls(trimmed(line), ' ')));
  };
}

}  // namespace btz
