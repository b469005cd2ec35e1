#include "nn/onnx/export.h"

#include "base/text.h"
#include "core/notation.h"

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
        rawPlanes_(game.rawPlanes()),
        board_(graph.input("board", {game.shape().rawPlanes + 1, size_.height, size_.width})),
        blackToMove_(graph.apply("Greater", {boardPlane(kSideToMovePlane), number(0.5F)})) {}

  Name run(const PlaneProgram& program) {
    std::vector<Name> planes;
    planes.reserve(program.instructions.size());
    for (const auto& instruction : program.instructions)
      planes.push_back(write(instruction, planes));
    std::vector<Name> outputs;
    outputs.reserve(program.outputs.size());
    for (const int plane : program.outputs) outputs.push_back(planes[plane]);
    for (std::size_t index = 0; program.bySide && index < outputs.size(); ++index) {
      std::vector<Name> choice{blackToMove_, outputs[index], number(0)};
      if (2 * index < outputs.size()) std::swap(choice[1], choice[2]);
      outputs[index] = graph_.apply("Where", choice);
    }
    return graph_.apply("Concat", outputs, {{"axis", 1}});
  }

 private:
  Name write(const PlaneProgram::Instruction& step, const std::vector<Name>& planes) {
    using enum PlaneProgram::Operation;
    switch (step.operation) {
      case Raw:
        return raw(step.first);
      case Shift:
        return shift(planes[step.first], step.files, step.ranks);
      case Both:
        return graph_.apply("Mul", {planes[step.first], planes[step.second]});
      case Either:
        return graph_.apply("Max", {planes[step.first], planes[step.second]});
      case Complement:
        return graph_.apply("Sub", {number(1), planes[step.first]});
    }
    throw std::logic_error("unknown operation on planes");
  }

  Name number(float value) { return graph_.constant({.shape = {}, .values = {value}}); }

  Name boardPlane(std::int64_t index) { return graph_.slice(board_, {1}, {index}, {index + 1}); }

  /// For Black, the two sides' planes change places, and may be turned half a circle.
  Name raw(int index) {
    const auto planeOf = [&](int raw) {
      return boardPlane(raw < kSideToMovePlane ? raw : raw + 1);
    };
    Name ofBlack = planeOf(rawPlanes_[index].partner);
    if (rawPlanes_[index].turned) {
      ofBlack = graph_.apply("Slice", {ofBlack, graph_.integers({-1, -1}),
                                       graph_.integers({-size_.height - 1, -size_.width - 1}),
                                       graph_.integers({2, 3}), graph_.integers({-1, -1})});
    }
    return graph_.apply("Where", {blackToMove_, ofBlack, planeOf(index)});
  }

  Name shift(const Name& plane, int files, int ranks) {
    const Name framed = graph_.apply("Pad", {plane, graph_.integers({0, 0, 1, 1, 0, 0, 1, 1})});
    return graph_.slice(framed, {2, 3}, {1 - ranks, 1 - files},
                        {1 - ranks + size_.height, 1 - files + size_.width});
  }

  OnnxGraph& graph_;
  BoardSize size_;
  std::vector<RawPlane> rawPlanes_;
  Name board_;
  Name blackToMove_;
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
  graph.addMetadata("game", game.name());
  graph.addMetadata("moves_white", moveList(game, Side::White));
  graph.addMetadata("moves_black", moveList(game, Side::Black));
  return graph.serialised();
}

}  // namespace

std::string planesToOnnx(const Game& game) {
  const Tensors none;
  OnnxGraph graph(none);
  const GameShape& shape = game.shape();
  graph.output("planes", PlaneWriter(graph, game).run(game.planeProgram()),
               {shape.inputPlanes, shape.board.height, shape.board.width});
  return finished(graph, game);
}

std::string toOnnx(const Model& model, const OnnxLayers& layers) {
  const Game& game = model.game;
  OnnxGraph graph(model.weights);
  const Heads<Name> heads = layers(graph, PlaneWriter(graph, game).run(game.planeProgram()));
  graph.output("policy", heads.policy, {game.shape().actions()});
  const Name value = graph.apply("Tanh", {heads.value});
  graph.output("value", graph.apply("Squeeze", {value, graph.integers({1})}), {});
  return finished(graph, game);
}

}  // namespace btz
