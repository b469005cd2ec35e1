#pragma once

#include <optional>

#include "base/embedded.h"
#include "web/api.h"

namespace btz {

/// Serves the page on 127.0.0.1 until the process ends. Port 0 is any; without one, it is the usual
/// one if that is free. Throws InputError if the port is taken.
void serve(const NetShelf& shelf, std::optional<int> port,
           const std::function<void(const std::string& address)>& onListening);

/// Those of web/page/.
std::span<const EmbeddedFile> pageFiles();

}  // namespace btz
