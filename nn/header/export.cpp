#include "nn/header/export.h"

#include <utility>

#include <fmt/format.h>

#include "base/input_error.h"
#include "base/io/checksum.h"
#include "base/text.h"
#include "nn/header/packing.h"
#include "nn/sparse/weights.h"

namespace btz {
namespace {

/// About 4.5 bits a weight. Each bit fewer doubles the error.
constexpr float kMostCoarseness = 0.12F;
/// The bits that a weight takes at that coarseness in the worst case, a normal distribution.
constexpr double kMostBits = 5.3;
constexpr int kBisections = 12;

constexpr const char* kHead = R"(// A net for {game}, from btzero. C++17; save it as UTF-8.
//
//   float btzero_evaluate(const char* fen, float* policy);
//   float btzero_evaluate_bitboards(btzero_bits white, btzero_bits black, bool white_to_move, float* policy);
//
// Both give the value for the side to move, from -1 to 1; a bad FEN gives NaN. Square a1 is bit 0,
// and b1 bit 1. Unless policy is null, it gets btzero_actions logits, of which those of illegal
// moves are -1e9. btzero_action(from, to) is a move's place among them.
#ifndef BTZERO_{id:08X}_H
#define BTZERO_{id:08X}_H
// Or the linker would take two nets in a program for one.
#define BTZERO_THIS_NET btzero_{id:08x}
inline namespace BTZERO_THIS_NET {{
namespace btzero_net {{
constexpr int kFiles = {files}, kRanks = {ranks}, kUnits = {units}, kValueUnits = {value_units};
constexpr int kPlanes = {planes}, kClasses = {classes};
constexpr bool kSquared = {squared};
{bits};
inline const char16_t* const kWeights[] = {{
{weights}}};
}}
}}
{runtime}#endif
)";

int policyRows(const GameShape& shape) { return shape.moveClasses() * shape.actions(); }

/// In the order in which runtime.inc's `Weights` reads them.
Packer packed(const QuantisedWeights& weights, const Model& model) {
  const GameShape& shape = model.game.shape();
  Packer packer;
  const auto addRow = [&](const auto& rows, std::size_t index) {
    const auto* row = rows.data() + index * weights.width;
    packer.addRow(std::vector<int>(row, row + model.architecture.hidden));
  };
  for (int plane = 0; plane < shape.inputPlanes; ++plane) {
    for (int square = 0; square < shape.board.squares(); ++square)
      addRow(weights.inputRows, plane * 64 * shape.wordsPerPlane() + square);
  }
  addRow(weights.inputBiases, 0);
  packer.addFloat(weights.sumUnit);
  const auto addHeadRow = [&](std::size_t row) {
    addRow(weights.headRows, row);
    packer.addFloat(weights.headUnits[row]);
    packer.addFloat(weights.headBiases[row]);
  };
  for (int row = 0; row < policyRows(shape); ++row) addHeadRow(row);
  const QuantisedWeights::FloatLayer& valueOut = weights.floatLayers.at(kValueLayer);
  for (int unit = 0; unit < model.architecture.valueHidden; ++unit) {
    addHeadRow(weights.firstRows.at(kValueHiddenLayer) + unit);
    packer.addFloat(valueOut.weights[unit]);
  }
  packer.addFloat(valueOut.biases[0]);
  return packer;
}

std::string withoutComments(std::string_view code) {
  std::string bare;
  for (const std::string& line : split(code, '\n')) {
    const std::string_view kept = trimmed(std::string_view(line).substr(0, line.find("//")));
    if (!kept.empty()) bare.append(kept) += '\n';
  }
  return bare;
}

NetHeader headerOf(const Model& model, float coarseness, const std::string& runtime) {
  const GameShape& shape = model.game.shape();
  const Architecture& size = model.architecture;
  QuantisedWeights weights(sparseWeights(model), shape, coarseness);
  const Packer packer = packed(weights, model);
  const std::string literals = packer.literals();
  std::string text =
      fmt::format(fmt::runtime(kHead), fmt::arg("game", model.game.name()),
                  fmt::arg("files", shape.board.width), fmt::arg("ranks", shape.board.height),
                  fmt::arg("units", size.hidden), fmt::arg("value_units", size.valueHidden),
                  fmt::arg("planes", shape.inputPlanes), fmt::arg("classes", shape.moveClasses()),
                  fmt::arg("squared", size.squared),
                  fmt::arg("bits", shape.wordsPerPlane() == 1 ? "using Bits = unsigned long long"
                                                              : "using Bits = __uint128_t"),
                  fmt::arg("weights", literals), fmt::arg("id", checksum(literals)),
                  fmt::arg("runtime", runtime));
  const auto characters = static_cast<std::size_t>(
      std::ranges::count_if(text, [](unsigned char byte) { return (byte & 0xc0) != 0x80; }));
  const double count = 1.0 * size.hidden * (shape.inputs() + policyRows(shape) + size.valueHidden);
  return {.text = std::move(text),
          .characters = characters,
          .weights = std::move(weights),
          .rounded = coarseness > 0,
          .bitsPerWeight = static_cast<double>(packer.bits()) / count};
}

/// A head's row has up to three floats, and every row four bits for its Rice parameter.
double bitsBesideWeights(const GameShape& shape, const Architecture& size) {
  return 96.0 * (policyRows(shape) + size.valueHidden) + 4.0 * shape.inputs();
}

[[noreturn]] void refuseSize(const Model& model, const NetHeader& smallest, std::size_t most) {
  const GameShape& shape = model.game.shape();
  const GameShape& plain = model.game.rules().shape();
  const Architecture& size = model.architecture;
  const double weightBits = smallest.bitsPerWeight * size.hidden *
                            (shape.inputs() + policyRows(shape) + size.valueHidden);
  const double room = Packer::kBitsPerCharacter * (1.0 * most - 1.0 * smallest.characters) +
                      weightBits - bitsBesideWeights(plain, size);
  const auto fitting = static_cast<int>(
      room / (kMostBits * (plain.inputs() + plain.actions()) + 8 * size.valueHidden));
  const int step = std::cmp_greater_equal(fitting, kWidthStep) ? static_cast<int>(kWidthStep) : 16;
  throw InputError(
      "this net of {} units needs at least {} characters; {}", size.hidden, smallest.characters,
      fitting < step ? fmt::format("no net fits in {}", most)
                     : fmt::format("in {} fits one that is trained with net.hidden={} and "
                                   "net.move_classes=1, and little else",
                                   most, fitting / step * step));
}

}  // namespace

NetHeader netHeader(const Model& model, std::optional<std::size_t> mostCharacters) {
  if (model.architecture.family != kSparseFamily) {
    throw InputError("a header can hold only a {} net, and this is a {} net; export it as .onnx",
                     kSparseFamily, model.architecture.family);
  }
  if (model.game.spec().series != kDefaultGame) {
    throw InputError(
        "a header can hold only a net for Breakthrough, on any board, and this plays {}; export it "
        "as .onnx",
        model.game.name());
  }
  std::string runtime(headerRuntime()[0].bytes);
  NetHeader header = headerOf(model, 0, runtime);
  const std::size_t most = mostCharacters.value_or(SIZE_MAX);
  if (header.characters <= most) return header;
  runtime = withoutComments(runtime);
  header = headerOf(model, 0, runtime);
  if (header.characters <= most) return header;

  header = headerOf(model, kMostCoarseness, runtime);
  if (header.characters > most) refuseSize(model, header, most);
  float tooFine = 0;
  float fitting = kMostCoarseness;
  for (int step = 0; step < kBisections; ++step) {
    const float middle = (tooFine + fitting) / 2;
    NetHeader tried = headerOf(model, middle, runtime);
    (tried.characters <= most ? fitting : tooFine) = middle;
    if (tried.characters <= most) header = std::move(tried);
  }
  return header;
}

}  // namespace btz
