// A game and its review, in each form that `analyse` gives.
#pragma once

#include "arena/analyst.h"
#include "cli/output.h"
#include "core/record_reader.h"

namespace btz {

std::string reviewText(const ReadGame& read, const Review& review, std::size_t number);
Json reviewJson(const ReadGame& read, const Review& review);
/// The record's own comments stay, before ours.
std::string reviewPgn(const ReadGame& read, const Review& review);

}  // namespace btz
