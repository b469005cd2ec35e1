#pragma once

#include <functional>

#include "nn/heads.h"
#include "nn/model.h"
#include "nn/onnx/graph.h"

namespace btz {

/// Adds an architecture's layers, from the input planes [batch, planes, ranks, files] on.
using OnnxLayers = std::function<Heads<OnnxGraph::Name>(OnnxGraph&, const OnnxGraph::Name& planes)>;

/// The bytes of an ONNX file. It takes the board as White sees it, and itself turns that to the
/// mover's view and derives the input planes, so that its users need none of our code.
std::string toOnnx(const Model& model, const OnnxLayers& layers);

/// The same file as far as the output "planes", for layers that another exporter adds.
/// Its metadata also has the doc strings for the whole net's outputs, as policy_doc and value_doc.
std::string planesToOnnx(const Game& game);

}  // namespace btz
