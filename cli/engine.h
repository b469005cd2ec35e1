// The engine command, which btzero and btzero-engine share.
#pragma once

#include <CLI/CLI.hpp>

#include "cli/nets.h"

namespace btz {

inline constexpr int kFailure = 1;
inline constexpr int kBadInput = 2;
inline constexpr const char* kNetHelp = "A model file, a run directory, RUN@GENERATION or shipped";

/// An unset shell variable must not pass for "use the default".
CLI::Validator notEmpty();

/// Gives `command` the engine's options, and the engine to run.
void makeEngineCommand(CLI::App& command, const MakeNet& makeNet);

}  // namespace btz
