// Usage: engine-predict MODEL [KERNELS]. For each FEN on standard input, it prints what the
// engine's inference makes of it: the value, and each legal move with its prior. With the name of a
// set of kernels, it prints instead how many of them those evaluate in a second.
#include <iostream>

#include "base/clock.h"
#include "core/notation.h"
#include "nn/sparse/weights.h"

namespace btz {
namespace {

void predict(const Model& model, const std::optional<std::string>& timedKernels) {
  const Game& game = model.game;
  std::vector<EvalRequest> requests;
  for (std::string fen; std::getline(std::cin, fen);) {
    EvalRequest& request = requests.emplace_back();
    request.position = parseFen(game, fen);
    request.actions = game.legalActions(request.position);
  }
  std::vector<EvalRequest*> batch;
  batch.reserve(requests.size());
  for (EvalRequest& request : requests) batch.push_back(&request);

  std::vector<Kernels> sets = availableKernels();
  std::erase_if(sets,
                [&](const Kernels& set) { return timedKernels && set.name != *timedKernels; });
  const auto net = quantisedNet(model, sets.at(0));
  const auto evaluator = net->evaluator(1);
  if (timedKernels) {
    std::size_t count = 0;
    for (const Stopwatch watch; watch.seconds() < 1; count += batch.size())
      evaluator->evaluate(batch);
    std::cout << count << '\n';
    return;
  }
  evaluator->evaluate(batch);
  for (const EvalRequest& request : requests) {
    std::cout << request.value.expected();
    for (std::size_t i = 0; i < request.actions.size(); ++i)
      std::cout << ' ' << moveText(game, request.position.mover, request.actions[i]) << ' '
                << request.priors[i];
    std::cout << '\n';
  }
}

}  // namespace
}  // namespace btz

int main(int argc, char** argv) try {
  if (argc < 2) throw std::invalid_argument("usage: engine-predict MODEL [KERNELS]");
  btz::predict(btz::loadModel(argv[1]), argc > 2 ? std::optional(argv[2]) : std::nullopt);
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
