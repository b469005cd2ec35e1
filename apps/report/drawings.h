// The figures that are no charts against time.
#pragma once

#include "apps/report/figures.h"

namespace btz {

/// One bar for each group, split by what its threads did.
Figure timeSplitFigure(std::span<const RunGroup> groups);

/// With the empty squares' names, and who is to move.
std::string positionSvg(const Game& game, const Position& position);

/// A small board for each of the commonest.
Figure openingsFigure(const ReportedRun& run);

}  // namespace btz
