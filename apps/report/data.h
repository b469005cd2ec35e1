#pragma once

#include "apps/report/figure.h"
#include "apps/report/strength.h"

namespace btz {

/// A row for each match that the page leads with, and for each number that a figure shows.
std::string dataCsv(std::span<const RunGroup> groups, const Strength& strength,
                    std::span<const Figure> figures, const std::string& x);

}  // namespace btz
