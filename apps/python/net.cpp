#include "apps/python/net.h"

#include <nanobind/ndarray.h>

#include "api/export.h"
#include "api/nets.h"
#include "base/input_error.h"
#include "base/io/outputs.h"

namespace btz {
namespace {

constexpr std::size_t kBatchSize = 256;

Model modelNamed(const std::string& name, const std::optional<std::string>& game) {
  return NamedModels({&name, 1}, game).model(name);
}

}  // namespace

LoadedNet::LoadedNet(const fs::path& name, const std::optional<std::string>& game,
                     const nb::object& architectureFor)
    : model_(modelNamed(name, game)),
      backend_(architectureFor, model_.game.name()),
      net_(backend().netMaker()(model_)),
      evaluator_(net_->evaluator(1)) {}

const Position& LoadedNet::own(const GamePosition& position) const {
  if (position.game().name() == model_.game.name()) return position.position;
  throw InputError("the net plays {}, and the position is of {}", model_.game.name(),
                   position.game().name());
}

void LoadedNet::evaluate(const std::vector<GamePosition>& positions, float* policies,
                         float* values) {
  const std::scoped_lock lock(evaluating_);
  const Game& game = model_.game;
  std::vector<EvalRequest> requests(std::min(kBatchSize, positions.size()));
  for (std::size_t first = 0; first < positions.size(); first += kBatchSize) {
    std::vector<EvalRequest*> batch;
    for (std::size_t row = first; row < std::min(first + kBatchSize, positions.size()); ++row) {
      const Position& position = own(positions[row]);
      if (game.isOver(position)) {
        values[row] = forMover(valueOf(game.result(position)), position.mover).expected();
        continue;
      }
      batch.push_back(&requests[row - first]);
      batch.back()->position = position;
      batch.back()->actions = game.legalActions(position);
    }
    if (!batch.empty()) evaluator_->evaluate(batch);
    for (const EvalRequest* request : batch) {
      const std::size_t row = first + (request - requests.data());
      values[row] = request->value.expected();
      for (std::size_t i = 0; i < request->actions.size(); ++i) {
        policies[row * game.shape().actions() + request->actions[i]] = request->priors[i];
      }
    }
  }
}

void bindNet(nb::module_& module) {
  using Floats = nb::ndarray<float, nb::c_contig, nb::device::cpu>;
  const auto evaluate = [](LoadedNet& net, const std::vector<GamePosition>& positions,
                           const Floats& policies, const Floats& values) {
    if (values.size() != positions.size() ||
        policies.size() != positions.size() * net.model().game.shape().actions()) {
      throw InputError("the arrays do not fit the positions");
    }
    net.evaluate(positions, policies.data(), values.data());
  };
  const auto write = [](const LoadedNet& net, const fs::path& path) {
    exportModel(net.model(), preparedOutput(path), net.backend());
  };
  const nb::call_guard<nb::gil_scoped_release> withoutGil;
  nb::class_<LoadedNet>(module, "LoadedNet")
      .def(nb::init<const fs::path&, const std::optional<std::string>&, const nb::object&>(),
           nb::arg(), nb::arg().none(), nb::arg().none())
      .def_prop_ro("game", [](const LoadedNet& net) { return net.model().game.name(); })
      .def_prop_ro("family", [](const LoadedNet& net) { return net.model().architecture.family; })
      .def("evaluate", evaluate, withoutGil)
      .def("export", write, withoutGil);
}

}  // namespace btz
