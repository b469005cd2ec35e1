#pragma once

#include <string>
#include <vector>

namespace btz {

/// One line of a CSV file, as RFC 4180 has it. Text that a spreadsheet would take for a formula
/// gets an apostrophe before it.
std::string csvLine(std::vector<std::string> cells);

}  // namespace btz
