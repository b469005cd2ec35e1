#pragma once

#include "apps/python/bindings.h"
#include "train/backend.h"

namespace btz {

/// LibTorch, with a user's class as the family `python`.
class PythonBackend {
 public:
  /// `architectureFor` gives the class as a `btzero._architecture.Architecture` for a game's name,
  /// or is None to refuse that family. New nets are made for `gameToTrain`.
  PythonBackend(const nb::object& architectureFor, const std::string& gameToTrain);
  PythonBackend(const PythonBackend&) = delete;
  PythonBackend& operator=(const PythonBackend&) = delete;

  [[nodiscard]] const Backend& get() const { return backend_; }

 private:
  std::vector<Family> families_;
  Backend backend_;
};

/// Lets LibTorch's exceptions reach Python as PyTorch raises them.
void translateTorchExceptions();

}  // namespace btz
