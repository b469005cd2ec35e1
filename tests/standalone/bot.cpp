// Searches one position of the one game that it is linked with, and needs only the standard
// library. Usage: bot FEN NODES HIDDEN VALUE_HIDDEN EXTRA_PLANES MOVE_CLASSES, in a folder with a
// file of floats for each tensor.
#include <fstream>
#include <iostream>
#include <list>

#include "base/refuse.h"
#include "core/notation.h"
#include "core/rules/registration.h"
#include "mcts/search.h"
#include "nn/sparse/declaration.h"
#include "nn/sparse/quantised_net.h"

void btz::throwInputError(const std::string& message) { throw std::runtime_error(message); }

namespace btz {
namespace {

void play(std::span<char*> arguments) {
  const Game game(Registration::all().at(0).rules());
  std::list<std::vector<float>> tensors;
  const auto tensor = [&](const std::string& name, const std::vector<std::int64_t>& shape) {
    std::vector<float>& values = tensors.emplace_back(shape[0] * (shape.size() > 1 ? shape[1] : 1));
    std::ifstream file(name, std::ios::binary);
    file.exceptions(std::ios::failbit);
    file.read(reinterpret_cast<char*>(values.data()), std::ssize(values) * 4);
    return std::span<const float>(values);
  };
  const Architecture size{.hidden = std::stoi(arguments[3]),
                          .valueHidden = std::stoi(arguments[4])};
  const Game seen = game.seenWith(std::stoi(arguments[5]), std::stoi(arguments[6]));
  const QuantisedNet net(
      seen, QuantisedWeights(withWeights(sparseLayers(seen.shape(), size), tensor), seen.shape()));

  const int nodes = std::stoi(arguments[2]);
  Search search(game, {}, Search::capacityForVisits(nodes));
  search.reset(parseFen(game, arguments[1]));
  search.begin(nodes);
  runSearches(std::array{&search}, *net.evaluator(1));
  std::cout << lineText(game, search.position(), search.strongestMoves(1)[0].line) << '\n';
}

}  // namespace
}  // namespace btz

int main(int count, char** arguments) try {
  btz::play({arguments, static_cast<std::size_t>(count)});
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
