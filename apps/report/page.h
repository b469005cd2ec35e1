#pragma once

#include "apps/report/figures.h"
#include "base/embedded.h"

namespace btz {

/// One HTML file that needs no other, and runs no script.
std::string reportPage(const ReportContent& content);

/// The style sheet.
std::span<const EmbeddedFile> reportFiles();

bool isReportPage(std::string_view html);

}  // namespace btz
