#pragma once

#include "train/backend.h"

namespace btz {

/// The one place where LibTorch is wired in.
const Backend& torchBackend();

}  // namespace btz
