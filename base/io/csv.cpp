#include "base/io/csv.h"

#include "base/text.h"

namespace btz {

std::string csvLine(std::vector<std::string> cells) {
  for (std::string& cell : cells) {
    if (cell.find_first_of("=+-@") == 0 && !parseNumber(cell)) cell.insert(0, 1, '\'');
    if (cell.find_first_of(",\"\r\n") != std::string::npos)
      cell = '"' + joined(split(cell, '"'), "\"\"") + '"';
  }
  return joined(cells, ",") + "\r\n";
}

}  // namespace btz
