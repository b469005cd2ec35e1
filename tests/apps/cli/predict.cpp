// Prints, as JSON, what LibTorch makes of a model on the positions of a few random games: the
// answers that an exported model, or another device, is compared with.
#include <iostream>
#include <set>

#include <nlohmann/json.hpp>

#include "core/notation.h"
#include "nn/torch/nets.h"

namespace btz {
namespace {

nlohmann::json predictions(const Model& model, const InferenceOptions& options) {
  const Game& game = model.game;
  std::vector<EvalRequest> requests(100);
  std::vector<EvalRequest*> batch;
  Random random(1);
  for (Position position = game.start(); EvalRequest& request : requests) {
    request.position = position;
    request.actions = game.legalActions(position);
    batch.push_back(&request);
    position = game.after(position, request.actions[random.below(request.actions.size())]);
    if (game.isOver(position)) position = game.start();
  }
  torchNet(model, options)->evaluator(1)->evaluate(batch);

  nlohmann::json all;
  for (const EvalRequest& request : requests) {
    nlohmann::json priors;
    for (std::size_t i = 0; i < request.actions.size(); ++i) {
      priors[moveText(game, request.position.mover, request.actions[i])] = request.priors[i];
    }
    all.push_back({{"fen", toFen(game, request.position)},
                   {"value", request.value.expected()},
                   {"priors", priors}});
  }
  return all;
}

}  // namespace
}  // namespace btz

int main(int argc, char** argv) try {
  if (argc < 2) throw std::invalid_argument("usage: predict MODEL [cuda] [half] [shared]");
  const std::set<std::string> words(argv + 2, argv + argc);
  btz::InferenceOptions options;
  if (words.contains("cuda")) options.device = btz::Device::Cuda;
  if (words.contains("half")) options.precision = btz::Precision::Half;
  if (words.contains("shared")) options.batching = btz::Batching::Shared;
  std::cout << btz::predictions(btz::loadModel(argv[1]), options) << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
