// The one rule for every file that a user asks a command to write.
#pragma once

#include <optional>
#include <span>

#include "base/io/files.h"

namespace btz {

/// Makes the file's folder and tries it, so that no work is done for a file that cannot be written.
/// Throws InputError if so, or if the file is one of the command's `inputs` under any name, or one
/// that a run or an experiment keeps. If the first input is a pipe, it is known by its `content`.
fs::path preparedOutput(const std::string& name, std::span<const std::string> inputs = {},
                        std::string_view content = {});

/// Throws InputError if two of a command's outputs are one file.
void requireDistinctOutputs(std::initializer_list<std::optional<std::string>> names);

}  // namespace btz
