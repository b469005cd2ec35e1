#pragma once

#include "apps/python/bindings.h"
#include "train/backend.h"

namespace btz {

/// LibTorch, with a user's class as the family `python`.
class PythonBackend {
 public:
  /// `architectureFor` gives the class as a `btzero._architecture.Architecture` for a game, or is
  /// None to refuse that family. `codeDigest` is that of `Family`.
  explicit PythonBackend(const nb::object& architectureFor, const std::string& codeDigest = "");
  PythonBackend(const PythonBackend&) = delete;
  PythonBackend& operator=(const PythonBackend&) = delete;

  [[nodiscard]] const Backend& get() const { return backend_; }

 private:
  std::vector<Family> families_;
  Backend backend_;
};

/// Calls a Python function as `withTorchSeed` does. Needs the GIL.
nb::object callSeeded(std::uint64_t seed, const nb::callable& function);

/// Lets LibTorch's exceptions reach Python as PyTorch raises them.
void translateTorchExceptions();

}  // namespace btz
