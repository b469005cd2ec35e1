#include "nn/onnx/export.h"

#include <numeric>

#include "base/text.h"
#include "core/notation.h"
#include "nn/onnx/doc_strings.h"

namespace btz {
namespace {

using Name = OnnxGraph::Name;

constexpr std::int64_t kSideToMovePlane = 2;

/// Operators on planes of [batch, 1, ranks, files] that hold zeros and ones.
class PlaneWriter {
 public:
  PlaneWriter(OnnxGraph& graph, const Game& game)
      : graph_(graph),
        size_(game.shape().board),
        rawPlanes_(game.rules().rawPlanes()),
        program_(game.rules().planeProgram()),
        inputPlanes_(game.shape().inputPlanes),
        board_(graph.input("board", {game.shape().rawPlanes + 1, size_.height, size_.width},
                           boardDoc(game))),
        blackToMove_(boardPlane(kSideToMovePlane)),
        whiteToMove_(complement(blackToMove_)) {}

  Name run() {
    std::vector<Name> inputs;
    for (const auto& [plane, mover] : std::span(program_.outputs).first(inputPlanes_)) {
      inputs.push_back(written(plane));
      if (mover)
        inputs.back() = both(inputs.back(), mover == Side::White ? whiteToMove_ : blackToMove_);
    }
    return graph_.apply("Concat", inputs, {{"axis", 1}});
  }

 private:
  /// On demand, so that planes which the net does not read are left out.
  Name written(PlaneProgram::Plane plane) {
    if (planes_[plane].empty()) planes_[plane] = write(program_.instructions[plane]);
    return planes_[plane];
  }

  Name write(const PlaneProgram::Instruction& step) {
    using enum PlaneProgram::Operation;
    switch (step.operation) {
      case Raw:
        return raw(step.first);
      case Shift:
        return shift(written(step.first), step.files, step.ranks);
      case Both:
        return graph_.apply("Mul", {written(step.first), written(step.second)});
      case Either:
        return graph_.apply("Max", {written(step.first), written(step.second)});
      case Complement:
        return complement(written(step.first));
    }
    throw std::logic_error("unknown operation on planes");
  }

  Name both(const Name& first, const Name& second) { return graph_.apply("Mul", {first, second}); }

  Name complement(const Name& plane) {
    return graph_.apply("Sub", {graph_.constant({.shape = {}, .values = {1}}), plane});
  }

  Name boardPlane(std::int64_t index) { return graph_.slice(board_, {1}, {index}, {index + 1}); }

  /// For Black, the two sides' planes change places, and may be turned half a circle.
  Name raw(int index) {
    const auto planeOf = [&](int raw) {
      return boardPlane(raw < kSideToMovePlane ? raw : raw + 1);
    };
    Name blacksView = planeOf(rawPlanes_[index].partner);
    if (rawPlanes_[index].turned)
      blacksView = reversed(reversed(blacksView, 2, size_.height), 3, size_.width);
    return graph_.apply("Add",
                        {both(blackToMove_, blacksView), both(whiteToMove_, planeOf(index))});
  }

  /// Not a `Slice` with a negative step, which OpenCV misreads.
  Name reversed(const Name& plane, std::int64_t axis, int length) {
    Shape order(length);
    std::iota(order.rbegin(), order.rend(), 0);
    return graph_.apply("Gather", {plane, graph_.integers(order)}, {{"axis", axis}});
  }

  Name shift(const Name& plane, int files, int ranks) {
    const Name framed = graph_.apply("Pad", {plane, graph_.integers({0, 0, 1, 1, 0, 0, 1, 1})});
    return graph_.slice(framed, {2, 3}, {1 - ranks, 1 - files},
                        {1 - ranks + size_.height, 1 - files + size_.width});
  }

  OnnxGraph& graph_;
  BoardSize size_;
  std::vector<RawPlane> rawPlanes_;
  const PlaneProgram& program_;
  int inputPlanes_;
  std::vector<Name> planes_ = std::vector<Name>(program_.instructions.size());
  Name board_;
  Name blackToMove_;
  Name whiteToMove_;
};

/// As JSON. No move holds a character that needs escaping.
std::string moveList(const Game& game, Side mover) {
  std::vector<std::string> moves;
  moves.reserve(game.shape().actions());
  for (int action = 0; action < game.shape().actions(); ++action) {
    moves.push_back('"' + moveText(game, mover, static_cast<Action>(action)) + '"');
  }
  return '[' + joined(moves, ",") + ']';
}

std::string finished(OnnxGraph& graph, const Game& game) {
  graph.setDoc(modelDoc(game));
  graph.addMetadata("game", game.name());
  graph.addMetadata("counters", countersName(game));
  graph.addMetadata("moves_white", moveList(game, Side::White));
  graph.addMetadata("moves_black", moveList(game, Side::Black));
  return graph.serialised();
}

}  // namespace

std::string planesToOnnx(const Game& game) {
  const Tensors none;
  OnnxGraph graph(none);
  const GameShape& shape = game.shape();
  graph.output("planes", PlaneWriter(graph, game).run(),
               {shape.inputPlanes, shape.board.height, shape.board.width},
               "The net's own input planes.");
  graph.addMetadata("policy_doc", kPolicyDoc);
  graph.addMetadata("value_doc", kValueDoc);
  return finished(graph, game);
}

std::string toOnnx(const Model& model, const OnnxLayers& layers) {
  const Game& game = model.game;
  OnnxGraph graph(model.weights);
  const Heads<Name> heads = layers(graph, PlaneWriter(graph, game).run());
  graph.output("policy", heads.policy, {game.shape().actions()}, kPolicyDoc);
  const Name value = graph.apply("Tanh", {heads.value});
  graph.output("value", graph.apply("Squeeze", {value, graph.integers({1})}), {}, kValueDoc);
  for (const auto& [name, head] : heads.auxiliary)
    graph.output(name, head, {OnnxGraph::kAnyExtent}, "An auxiliary head.");
  return finished(graph, game);
}

}  // namespace btz
