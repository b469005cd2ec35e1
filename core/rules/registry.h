#pragma once

#include <string>
#include <string_view>
#include <variant>

#include "core/rules/breakthrough.h"
#include "core/rules/concept.h"
#include "core/rules/dualthru.h"

namespace btz {

template <GameRules... Rules>
using OneOf = std::variant<Rules...>;

using AnyRules = OneOf<Breakthrough<Bits64>, Breakthrough<Bits128>, Dualthru>;

struct NamedRules {
  /// One spelling for each game: "breakthrough-8x8-2" is "breakthrough".
  std::string name;
  AnyRules rules;
};

/// Throws InputError for an unknown game or an impossible board.
NamedRules findRules(std::string_view name);

}  // namespace btz
