#include "apps/python/net.h"

#include <nanobind/ndarray.h>

#include "api/common/json.h"
#include "api/export.h"
#include "apps/python/keywords.h"
#include "base/input_error.h"
#include "catalog/nets.h"
#include "storage/outputs.h"

namespace btz {
namespace {

constexpr std::size_t kBatchSize = 256;

Model modelNamed(const std::string& name, const std::optional<std::string>& game) {
  return NamedModels({&name, 1}, game).model(name);
}

std::shared_ptr<const Net> netWithoutGil(const Model& model, const Backend& backend) {
  const nb::gil_scoped_release withoutGil;
  return backend.netMaker()(model);
}

nb::list lineOf(const GamePosition& from, std::span<const Action> actions) {
  nb::list texts;
  Position position = from.position;
  for (const Action action : actions) {
    texts.append(from.spelled->spelling(position.mover, action).object);
    if (texts.size() < actions.size()) position = from.game().after(position, action);
  }
  return texts;
}

/// The fields of Python's `SearchResult`, with those of each `SearchedMove`.
nb::tuple searchCall(LoadedNet& net, const GamePosition& from, const Keywords& keywords,
                     const nb::callable& poll) {
  const SearchResult result = [&] {
    const nb::gil_scoped_release withoutGil;
    return net.search(from, keywords.timeControl().limits, [&](std::uint32_t nodes) {
      const nb::gil_scoped_acquire gil;
      poll(nodes);
    });
  }();
  nb::list moves;
  for (const auto& [visits, value, actions] : result.moves) {
    const nb::list line = lineOf(from, actions);
    moves.append(nb::make_tuple(nb::object(line[0]), visits,
                                value ? nb::cast(value->expected()) : nb::none(), line));
  }
  const Json winsIn = winsInJson(result.outlook);
  return nb::make_tuple(
      from.spelled->spelling(from.position.mover, result.best).object, result.value.expected(),
      winsIn.is_null() ? nb::none() : nb::cast(winsIn.get<int>()), result.nodes, moves);
}

}  // namespace

LoadedNet::LoadedNet(Model model, const nb::object& architectureFor)
    : model_(std::move(model)),
      backend_(architectureFor),
      net_(netWithoutGil(model_, backend())),
      evaluator_(net_->evaluator(1)) {}

SearchResult LoadedNet::search(const GamePosition& from, const Limits& limits,
                               const Searcher::Poll& poll) {
  std::unique_lock lock(searching_);
  if (searchers_.empty()) searchers_.push_back(std::make_unique<Searcher>(model_.game, net_));
  std::unique_ptr<Searcher> searcher = std::move(searchers_.back());
  searchers_.pop_back();
  lock.unlock();
  SearchResult result = searcher->search(own(from), limits, poll);
  lock.lock();
  searchers_.push_back(std::move(searcher));
  return result;
}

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
      .def_static(
          "named",
          [](const fs::path& name, const std::optional<std::string>& game,
             const nb::object& architectureFor) {
            return new LoadedNet(modelNamed(name, game), architectureFor);
          },
          nb::arg(), nb::arg().none(), nb::arg().none())
      .def_static(
          "from_bytes",
          [](const nb::bytes& file, const nb::object& architectureFor) {
            return new LoadedNet(
                toModel(parseSafetensors({file.c_str(), file.size()}, "the pickle")),
                architectureFor);
          },
          nb::arg(), nb::arg().none())
      .def("to_bytes",
           [](const LoadedNet& net) {
             const std::string file = safetensorsBytes(toTensorFile(net.model()));
             return nb::bytes(file.data(), file.size());
           })
      .def_prop_ro("game", [](const LoadedNet& net) { return net.model().game.name(); })
      .def_prop_ro("family", [](const LoadedNet& net) { return net.model().architecture.family; })
      .def_prop_ro("plays_in_batches",
                   [](const LoadedNet& net) { return net.net()->preferredBatchSize() > 1; })
      .def("evaluate", evaluate, withoutGil)
      .def("search", searchCall)
      .def("export", write, withoutGil);
}

}  // namespace btz
