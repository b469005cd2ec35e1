#include "nn/onnx/doc_strings.h"

#include <fmt/format.h>

namespace btz {
namespace {

std::string ownerOf(const PositionField& field, int nth) {
  if (field.entries() == 1) return "the";
  return nth == 0 ? "White's" : "Black's";
}

/// As `counterPlanes` lays it out.
std::string counterCode(const Game& game, int most, int planes) {
  const int squares = game.shape().board.squares();
  const std::string filled = "1 on the first squares, counted along the ranks from a1, as many as";
  if (most <= squares) return filled + " its value";
  if (game.roundsCounters())
    return fmt::format("{} value * {} / {}, rounded down", filled, squares, most);
  const int bits = lowBitsOfCounter(most, planes * squares);
  return fmt::format(
      "{0} value >> {1}; the last {1} squares hold its lowest bits, the lowest one last", filled,
      bits);
}

}  // namespace

std::string modelDoc(const Game& game) {
  return fmt::format(
      "A policy and value net for {}, trained by btzero. It takes a batch of positions, and "
      "neither searches nor knows which moves are legal. The rules:\n{}",
      game.name(), game.spec().rules);
}

std::string boardDoc(const Game& game) {
  const int squares = game.shape().board.squares();
  const CounterCode code = game.roundsCounters() ? CounterCode::Rounded : CounterCode::Exact;
  std::vector<std::string> sets;
  std::vector<std::string> counters;
  for (const PositionField& field : game.fields()) {
    for (int nth = 0; nth < field.entries(); ++nth) {
      const std::string name =
          ownerOf(field, nth) + ' ' + std::string(field.name.empty() ? "hidden set" : field.name);
      if (!field.isCounter()) {
        sets.push_back("1 on " + name +
                       (field.kind == PositionField::Kind::Pieces ? " squares" : ""));
        continue;
      }
      const auto planes = static_cast<int>(counterPlanes(field.most, squares, code).size());
      counters.push_back(name + ": " + counterCode(game, field.most, planes));
      counters.resize(counters.size() + planes - 1, "the same counter, continued");
    }
  }
  // Hidden sets that no plane is made from come last, and are left out.
  sets.resize(game.shape().rawPlanes - counters.size());
  sets.insert(sets.begin() + 2, "all 1 if Black is to move");
  sets.insert(sets.end(), counters.begin(), counters.end());

  std::string doc =
      "Positions as White sees them, whoever is to move: [batch, plane, rank, file], with a1 at "
      "rank 0 and file 0. Every number is 0 or 1.";
  for (int plane = 0; const std::string& meaning : sets)
    doc += fmt::format("\nPlane {}: {}.", plane++, meaning);
  return doc;
}

}  // namespace btz
