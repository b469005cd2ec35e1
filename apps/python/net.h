#pragma once

#include <mutex>

#include "apps/python/backend.h"
#include "apps/python/positions.h"

namespace btz {

/// A model that has been read, and the net that plays it.
class LoadedNet {
 public:
  /// `architectureFor` is as `PythonBackend` takes it.
  LoadedNet(const fs::path& name, const std::optional<std::string>& game,
            const nb::object& architectureFor);

  [[nodiscard]] const Model& model() const { return model_; }
  [[nodiscard]] const Backend& backend() const { return backend_.get(); }
  [[nodiscard]] const std::shared_ptr<const Net>& net() const { return net_; }

  /// Throws InputError if it is of another game.
  [[nodiscard]] const Position& own(const GamePosition& position) const;

  /// Writes a row of `policies`, which must be zero, and one of `values` for each position.
  void evaluate(const std::vector<GamePosition>& positions, float* policies, float* values);

 private:
  Model model_;
  PythonBackend backend_;
  std::shared_ptr<const Net> net_;
  std::mutex evaluating_;
  std::unique_ptr<Evaluator> evaluator_;
};

}  // namespace btz
