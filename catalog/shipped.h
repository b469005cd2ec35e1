// The files of models/ and configs/, which are inside the program so that it needs no others.
#pragma once

#include <span>

#include "base/embedded.h"

namespace btz {

/// Each is named after its game.
std::span<const EmbeddedFile> shippedModels();
std::span<const EmbeddedFile> shippedConfigs();

}  // namespace btz
