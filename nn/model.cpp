#include "nn/model.h"

#include <algorithm>
#include <cmath>

#include "base/input_error.h"
#include "base/text.h"

namespace btz {
namespace {

constexpr int kFormatVersion = 1;

struct Size {
  const char* key;
  int Architecture::* field;
  Range range;
};

constexpr std::array kSizes{
    Size{"hidden", &Architecture::hidden, Architecture::kHiddenRange},
    Size{"value_hidden", &Architecture::valueHidden, Architecture::kValueHiddenRange},
    Size{"blocks", &Architecture::blocks, Architecture::kBlocksRange},
    Size{"channels", &Architecture::channels, Architecture::kChannelsRange},
};

std::string entry(const TensorFile& file, const std::string& key) {
  const auto found = file.metadata.find(key);
  if (found == file.metadata.end()) {
    throw InputError("it is not a btzero model: its metadata has no \"{}\"", key);
  }
  return found->second;
}

Game gameOf(const TensorFile& file) {
  const std::string name = entry(file, "game");
  try {
    return Game(name);
  } catch (const UnknownGame&) {
    throw InputError(
        "it is a net for the game {}, which is not compiled into this program: build with "
        "BTZERO_GAMES set to the folder of that game's file",
        inQuotes(name));
  }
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
  return found->second.values;
}

bool allFinite(const Tensors& tensors) {
  return std::ranges::all_of(tensors, [](const auto& named) {
    return std::ranges::all_of(named.second.values, [](float x) { return std::isfinite(x); });
  });
}

TensorFile toTensorFile(const Model& model) {
  TensorFile file{
      .metadata = {{"format_version", std::to_string(kFormatVersion)},
                   {"game", model.game.name()},
                   {"architecture", model.architecture.family},
                   {"activation", model.architecture.squared ? kSquaredRelu : kPlainRelu}},
      .tensors = model.weights};
  for (const Size& size : kSizes) {
    file.metadata[size.key] = std::to_string(model.architecture.*size.field);
  }
  return file;
}

Model toModel(TensorFile file) {
  if (const std::string version = entry(file, "format_version");
      parseInteger(version) != kFormatVersion) {
    throw InputError("its format is version {}, and this btzero reads {}: it may take a newer one",
                     inQuotes(version), kFormatVersion);
  }
  Architecture architecture{.family = entry(file, "architecture")};
  for (const Size& size : kSizes) {
    const std::string text = entry(file, size.key);
    const std::optional<double> number = size.range.parse(text);
    if (!number) {
      throw InputError("its \"{}\" is {}, not {}", size.key, inQuotes(text), size.range.describe());
    }
    architecture.*size.field = static_cast<int>(*number);
  }
  const std::string activation =
      file.metadata.try_emplace("activation", kSquaredRelu).first->second;
  architecture.squared = activation == kSquaredRelu;
  if (!architecture.squared && activation != kPlainRelu) {
    throw InputError("its activation is {}, not {} or {}", inQuotes(activation), kSquaredRelu,
                     kPlainRelu);
  }
  if (!allFinite(file.tensors)) throw InputError("it holds weights that are not finite");
  return {.game = gameOf(file), .architecture = architecture, .weights = std::move(file.tensors)};
}

void saveModel(const fs::path& path, const Model& model) {
  writeSafetensors(path, toTensorFile(model));
}

Model loadModel(const fs::path& path) {
  TensorFile file = readSafetensors(path);
  try {
    return toModel(std::move(file));
  } catch (const InputError& error) {
    throw InputError("{}: {}", path.string(), error.what());
  }
}

}  // namespace btz
