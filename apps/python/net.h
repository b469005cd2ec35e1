#pragma once

#include <mutex>

#include "api/search.h"
#include "apps/python/backend.h"
#include "apps/python/positions.h"

namespace btz {

/// A model that has been read, and the net that plays it.
class LoadedNet {
 public:
  /// Needs the GIL. `architectureFor` is as `PythonBackend` takes it.
  LoadedNet(Model model, const nb::object& architectureFor);

  [[nodiscard]] const Model& model() const { return model_; }
  [[nodiscard]] const Backend& backend() const { return backend_.get(); }
  [[nodiscard]] const std::shared_ptr<const Net>& net() const { return net_; }

  /// Throws InputError if it is of another game.
  [[nodiscard]] const Position& own(const GamePosition& position) const;

  /// Writes a row of `policies`, which must be zero, and one of `values` for each position.
  void evaluate(const std::vector<GamePosition>& positions, float* policies, float* values);

  /// Several threads may search at once.
  SearchResult search(const GamePosition& from, const Limits& limits, const Searcher::Poll& poll);

 private:
  Model model_;
  PythonBackend backend_;
  std::shared_ptr<const Net> net_;
  std::mutex evaluating_;
  std::unique_ptr<Evaluator> evaluator_;
  std::mutex searching_;
  /// Those that no thread is using.
  std::vector<std::unique_ptr<Searcher>> searchers_;
};

}  // namespace btz
