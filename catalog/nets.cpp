#include "catalog/nets.h"

#include "base/input_error.h"
#include "catalog/shipped.h"
#include "storage/layout/run_layout.h"

namespace btz {

std::vector<std::string> shippedGames() {
  std::vector<std::string> names;
  for (const EmbeddedFile& file : shippedModels()) names.push_back(fs::path(file.name).stem());
  // Breakthrough's own board first.
  std::ranges::sort(names, {},
                    [](const std::string& name) { return std::pair(name != kDefaultGame, name); });
  return names;
}

std::optional<Model> shippedModel(const Game& game) {
  const auto files = shippedModels();
  const auto file = std::ranges::find(files, game.name() + ".safetensors", &EmbeddedFile::name);
  if (file == files.end()) return std::nullopt;
  return toModel(parseSafetensors(file->bytes, "the shipped net"));
}

NamedModels::NamedModels(std::span<const std::string> names,
                         const std::optional<std::string>& gameFlag)
    : game_(gameFlag.value_or(kDefaultGame)) {
  std::string choice = gameFlag ? "--game is" : "";
  for (const std::string& name : names) {
    if (name == kShippedName || models_.contains(name)) continue;
    const Game& game = models_.emplace(name, loadModel(findModel(name))).first->second.game;
    if (choice.empty()) {
      choice = name + " plays";
      game_ = game;
    } else if (game.name() != game_.name()) {
      throw InputError("{} plays {}, but {} {}", name, game.name(), choice, game_.name());
    }
  }
  if (std::ranges::count(names, kShippedName) == 0) return;
  std::optional<Model> shipped = shippedModel(game_);
  if (!shipped) {
    throw InputError(
        "no net is shipped for {0} in this program; name a model file, or train one: "
        "btzero train quick --set game={0}",
        game_.name());
  }
  models_.emplace(kShippedName, std::move(*shipped));
}

std::shared_ptr<const Net> NamedModels::net(const std::string& name, const MakeNet& make) const {
  return withOrigin(name, [&] { return make(model(name)); });
}

}  // namespace btz
