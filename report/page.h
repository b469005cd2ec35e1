#pragma once

#include "base/embedded.h"
#include "report/runs.h"

namespace btz {

/// One HTML file that needs no other, and runs no script.
std::string reportPage(std::span<const ReportedRun> runs, const std::string& ratingMethod);

/// The style sheet.
std::span<const EmbeddedFile> reportFiles();

}  // namespace btz
