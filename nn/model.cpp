#include "nn/model.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/input_error.h"
#include "base/text.h"
#include "core/fingerprint.h"
#include "core/registry.h"

namespace btz {
namespace {

constexpr int kFormatVersion = 3;
constexpr Range kGamesRange = Range::integers(0, 1e15);
constexpr const char* kExactCounters = "exact";
constexpr const char* kRoundedCounters = "rounded";

std::string entry(const TensorFile& file, const std::string& key) {
  const auto found = file.metadata.find(key);
  if (found == file.metadata.end()) {
    throw InputError("it is not a btzero model: its metadata has no \"{}\"", key);
  }
  return found->second;
}

double numberOf(const TensorFile& file, const std::string& key, const Range& range) {
  const std::string text = entry(file, key);
  const std::optional<double> number = range.parse(text);
  if (!number) throw InputError("its \"{}\" is {}, not {}", key, inQuotes(text), range.describe());
  return *number;
}

/// Version 0.2.0 stored the names that `torch.compile` gives to a module's tensors.
void removeCompiledNames(Tensors& tensors) {
  constexpr std::string_view kWrapper = "_orig_mod.";
  for (auto& [stored, tensor] : std::exchange(tensors, {})) {
    std::string name = stored;
    while (name.find(kWrapper) != std::string::npos)
      name.erase(name.find(kWrapper), kWrapper.size());
    tensors.emplace(name, std::move(tensor));
  }
}

/// Makes the file one of the current format. No code that uses a model knows of the older ones.
void bringUpToDate(TensorFile& file) {
  const std::string text = entry(file, "format_version");
  const long long version = parseInteger(text).value_or(0);
  if (version < 1 || version > kFormatVersion) {
    throw InputError(
        "its format is version {}, and this btzero reads up to {}: it may take a newer one",
        inQuotes(text), kFormatVersion);
  }
  file.metadata["format_version"] = std::to_string(kFormatVersion);
  file.metadata.try_emplace("activation", kSquaredRelu);
  file.metadata.try_emplace("counters", version == 1 ? kRoundedCounters : kExactCounters);
  file.metadata.try_emplace("trained_games", "0");
  for (const LayerSize& size : kLayerSizes) {
    if (size.implied != nullptr) file.metadata.try_emplace(size.name, size.implied);
  }
  removeCompiledNames(file.tensors);
}

Architecture architectureOf(const TensorFile& file) {
  Architecture architecture{.family = entry(file, "architecture")};
  for (const LayerSize& size : kLayerSizes)
    architecture.*size.field = static_cast<int>(numberOf(file, size.name, size.range));
  const std::string activation = entry(file, "activation");
  architecture.squared = activation == kSquaredRelu;
  if (!architecture.squared && activation != kPlainRelu) {
    throw InputError("its activation is {}, not {} or {}", inQuotes(activation), kSquaredRelu,
                     kPlainRelu);
  }
  return architecture;
}

Game gameOf(const TensorFile& file) {
  const std::string name = entry(file, "game");
  try {
    const bool rounded = entry(file, "counters") == kRoundedCounters;
    return seenBy(architectureOf(file), rounded ? Game(name).withRoundedCounters() : Game(name));
  } catch (const UnknownGame&) {
    throw InputError(
        "it is a net for the game {}, which is not compiled into this program: build with "
        "BTZERO_GAMES set to the folder of that game's file",
        inQuotes(name));
  }
}

/// The rules come first, since a change to them also changes the positions whose planes are hashed.
constexpr std::array kFingerprintKeys{"rules", "actions", "planes", "classes"};

std::map<std::string, std::string> fingerprintEntries(const Game& game) {
  const auto hex = [](std::uint32_t hash) { return fmt::format("{:08x}", hash); };
  const Fingerprint fingerprint = fingerprintOf(game);
  std::vector<std::string> planes(fingerprint.planes.size());
  std::ranges::transform(fingerprint.planes, planes.begin(), hex);
  std::vector<std::string> classes;
  while (1 << classes.size() < game.shape().moveClasses())
    classes.push_back(std::to_string(game.spec().moveClasses[classes.size()]));
  return {{"rules", hex(fingerprint.rules)},
          {"actions", hex(fingerprint.actions)},
          {"planes", joined(planes, " ")},
          {"classes", joined(classes, " ")}};
}

/// The first part of the game that is not as the file knew it; null if none is, or it does not say.
const char* changedPart(const TensorFile& file, const Game& game) {
  const std::map<std::string, std::string> entries = fingerprintEntries(game);
  for (const char* key : kFingerprintKeys) {
    if (file.metadata.contains(key) && file.metadata.at(key) != entries.at(key)) return key;
  }
  return nullptr;
}

std::string shapeText(const Shape& shape) {
  std::vector<std::string> extents;
  for (const std::int64_t extent : shape) extents.push_back(std::to_string(extent));
  return '[' + joined(extents, ", ") + ']';
}

}  // namespace

const std::vector<float>& Model::weight(const std::string& name, const Shape& shape) const {
  const auto found = weights.find(name);
  if (found == weights.end()) throw InputError("the model has no tensor \"{}\"", name);
  if (found->second.shape != shape) {
    throw InputError("the model's tensor \"{}\" is {}, and its architecture needs {}", name,
                     shapeText(found->second.shape), shapeText(shape));
  }
  if (found->second.verbatim) {
    throw InputError("the model's tensor \"{}\" is {}; it must be F32, and finite", name,
                     found->second.type());
  }
  return found->second.values;
}

bool allFinite(const Tensors& tensors) {
  return std::ranges::all_of(tensors, [](const auto& named) {
    return std::ranges::all_of(named.second.values, [](float x) { return std::isfinite(x); });
  });
}

const char* countersName(const Game& game) {
  return game.roundsCounters() ? kRoundedCounters : kExactCounters;
}

TensorFile toTensorFile(const Model& model) {
  TensorFile file{
      .metadata = {{"format_version", std::to_string(kFormatVersion)},
                   {"game", model.game.name()},
                   {"counters", countersName(model.game)},
                   {"trained_games", std::to_string(model.trainedGames)},
                   {"widths", model.widthsFollowBudget ? "auto" : "fixed"},
                   {"architecture", model.architecture.family},
                   {"activation", model.architecture.squared ? kSquaredRelu : kPlainRelu}},
      .tensors = model.weights};
  file.metadata.merge(fingerprintEntries(model.game));
  if (!model.build.empty()) file.metadata["build"] = model.build;
  if (!model.module.empty()) file.metadata["module"] = model.module;
  for (const LayerSize& size : kLayerSizes) {
    file.metadata[size.name] = std::to_string(model.architecture.*size.field);
  }
  return file;
}

Model toModel(TensorFile file) {
  bringUpToDate(file);
  const Architecture architecture = architectureOf(file);
  if (!allFinite(file.tensors)) throw InputError("it holds weights that are not finite");
  const Game game = gameOf(file);
  if (const char* part = changedPart(file, game)) {
    throw InputError(
        "the {} of {} have changed since this net was trained. Build with the game as it was, or "
        "train the net for the game as it is, in a new run with init_from",
        part, game.name());
  }
  const auto trainedGames =
      static_cast<std::uint64_t>(numberOf(file, "trained_games", kGamesRange));
  return {.game = game,
          .architecture = architecture,
          .weights = std::move(file.tensors),
          .trainedGames = trainedGames,
          .widthsFollowBudget = file.metadata["widths"] == "auto",
          .build = file.metadata["build"],
          .module = file.metadata["module"]};
}

Model toModel(TensorFile file, const std::string& origin) {
  try {
    return toModel(std::move(file));
  } catch (const InputError& error) {
    throw InputError("{}: {}", origin, error.what());
  }
}

bool forgetChangedGame(TensorFile& file) {
  if (!file.metadata.contains("rules")) return false;
  bringUpToDate(file);
  if (changedPart(file, gameOf(file)) == nullptr) return false;
  for (const char* key : kFingerprintKeys) file.metadata.erase(key);
  file.metadata.erase("trained_games");
  file.metadata.erase("widths");
  return true;
}

void saveModel(const fs::path& path, const Model& model) {
  writeSafetensors(path, toTensorFile(model));
}

Model loadModel(const fs::path& path) { return toModel(readSafetensors(path), path.string()); }

}  // namespace btz
