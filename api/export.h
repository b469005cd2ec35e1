#pragma once

#include <optional>
#include <string>

#include "train/backend.h"

namespace btz {

struct ExportOptions {
  /// For .npz: a run, for its replay window, or a file of game records.
  std::string net;
  /// Its ending chooses: .onnx, .npz, .h, and otherwise a model file.
  std::string out;
  /// Chooses among the shipped nets, or the records.
  std::optional<std::string> game;
  /// For .npz: only the newest so many.
  std::optional<std::uint64_t> positions;
  /// For a header.
  std::optional<std::size_t> mostCharacters;
};

/// As ONNX if the name ends in .onnx, as a header if in .h or .hpp, and otherwise as a model file.
void exportModel(const Model& model, const fs::path& out, const Backend& backend);

/// Returns what the file holds: "a sparse net for breakthrough". Throws InputError.
std::string exportFile(const ExportOptions& options, const Backend& backend);

}  // namespace btz
