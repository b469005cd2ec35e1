#pragma once

#include "apps/report/figure.h"
#include "apps/report/strength.h"
#include "base/embedded.h"

namespace btz {

/// One HTML file that needs no other, and runs no script.
std::string reportPage(std::span<const RunGroup> groups, const Strength& strength,
                       std::span<const Figure> figures, const std::string& x);

/// The style sheet.
std::span<const EmbeddedFile> reportFiles();

bool isReportPage(std::string_view html);

}  // namespace btz
