#include "cli/nets.h"

#include "arena/players.h"
#include "base/input_error.h"
#include "mcts/search.h"
#include "nn/sparse/quantised_net.h"
#include "train/run_layout.h"
#include "train/torch/torch_learner.h"

namespace btz {
namespace {

/// The baseline clears its table for each game, and fills only a small one in a fast game.
constexpr std::size_t kTableShare = 128;

std::shared_ptr<const Net> playable(const Model& model, Device device) {
  if (model.architecture.family == kSparseFamily) return std::make_shared<QuantisedNet>(model);
  return torchNet(model, device);
}

}  // namespace

Backend torchBackend(Device device) {
  return {.makeLearner = [device](const Config& config) { return torchLearner(config, device); },
          .makeNet = [device](const Model& model) { return playable(model, device); }};
}

LoadedNet loadNet(const std::string& name) {
  const fs::path path = findModel(name);
  const Model model = loadModel(path);
  try {
    // One position at a time, as a match or an engine asks, is no work for a GPU.
    return {.name = name, .game = model.game, .net = playable(model, Device::Cpu)};
  } catch (const InputError& error) {
    throw InputError("{}: {}", path.string(), error.what());
  }
}

Game chooseGame(std::span<const LoadedNet> nets, const std::optional<std::string>& flag) {
  const Game game(flag.value_or(nets.empty() ? "breakthrough" : nets[0].game.name()));
  for (const LoadedNet& loaded : nets) {
    if (loaded.game.name() == game.name()) continue;
    throw InputError("{} plays {}, but {} {}", loaded.name, loaded.game.name(),
                     flag ? "--game is" : nets[0].name + " plays", game.name());
  }
  return game;
}

PlayerFactory searcher(const Game& game, std::shared_ptr<const Net> net, std::size_t bytes,
                       const SearchOptions& options, int threads) {
  return netPlayer(game, std::move(net), options, Search::capacityForBytes(game, bytes), threads);
}

PlayerFactory baseline(const Game& game, std::size_t bytes) {
  return baselinePlayer(game, bytes / kTableShare);
}

}  // namespace btz
