#include "train/config/unused_keys.h"

#include "base/text.h"

namespace btz {

std::map<std::string, std::string> unusedKeys(const Config& config, const Family& family) {
  std::map<std::string, std::string> reasons;
  const auto unusedIf = [&](bool holds, const std::string& reason, std::string_view keys) {
    if (!holds) return;
    for (const std::string& key : words(keys)) reasons.emplace(key, reason);
  };
  const bool gumbel = config.selfPlay.search.root == RootRule::Gumbel;
  const GateMode gate = config.gate.mode;

  unusedIf(true, "it only concerns files", "log.megabytes snapshots.every snapshots.keep");
  const std::string byFamily = "net.family is " + config.net.family;
  unusedIf(true, byFamily, family.unusedKeys);
  for (const LayerSize& size : kLayerSizes)
    unusedIf(std::ranges::count(family.sizes, size.field, &LayerSize::field) == 0, byFamily,
             size.key());
  unusedIf(config.initGames.empty(), "there are no init_games", "init_epochs");
  unusedIf(!config.openings.empty(), "there is a book",
           "selfplay.opening_plies selfplay.even_plies gate.opening_plies");
  unusedIf(gumbel, "search.root is gumbel",
           "search.dirichlet_alpha search.dirichlet_share selfplay.temperature "
           "selfplay.temperature_plies");
  unusedIf(!gumbel, "search.root is dirichlet", "search.gumbel_moves search.gumbel_value_scale");
  unusedIf(!config.buffer.mirror, "buffer.mirror is false", "learner.mirror_tie");
  unusedIf(!Game(config.game).spec().mirror, "the game has no mirror",
           "buffer.mirror learner.mirror_tie");
  unusedIf(config.learner.schedule == Schedule::Constant, "learner.schedule is constant",
           "learner.decay_from learner.final_rate");
  unusedIf(config.learner.schedule != Schedule::Step, "learner.schedule is not step",
           "learner.drops");
  unusedIf(gate == GateMode::Off, "gate.mode is off", "gate.games gate.nodes gate.opening_plies");
  unusedIf(gate != GateMode::Fixed, "gate.mode is not fixed", "gate.score");
  unusedIf(gate != GateMode::Sprt, "gate.mode is not sprt",
           "gate.elo_margin gate.error_rate gate.fallback");
  return reasons;
}

}  // namespace btz
