// The one rule for every file that a user asks a command to write.
#pragma once

#include <optional>
#include <span>

#include "base/io/files.h"

namespace btz {

/// Makes the file's folder, before any work is done for it. Throws InputError if the file cannot be
/// written, is one of the command's `inputs` under any name, or is a run's or an experiment's own.
/// If the first input is a pipe, the file behind it is recognised by its `content`.
fs::path preparedOutput(const std::string& name, std::span<const std::string> inputs = {},
                        std::string_view content = {});

/// Throws InputError if two of a command's outputs are one file.
void requireDistinctOutputs(std::initializer_list<std::optional<std::string>> names);

}  // namespace btz
