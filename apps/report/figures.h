#pragma once

#include "apps/report/figure.h"
#include "apps/report/strength.h"

namespace btz {

/// `x` is the unit that the runs' histories were kept in.
std::vector<Figure> figuresOf(std::span<const RunGroup> groups, const Strength& strength,
                              const std::string& x);

}  // namespace btz
