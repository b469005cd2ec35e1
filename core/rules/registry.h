#pragma once

#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "core/rules/baroj.h"
#include "core/rules/bombardment.h"
#include "core/rules/breakthrough.h"
#include "core/rules/concept.h"
#include "core/rules/dualthru.h"
#include "core/rules/pawnographic.h"
#include "core/rules/sidewinder.h"
#include "core/rules/sortie.h"

namespace btz {

template <GameRules... Rules>
using OneOf = std::variant<Rules...>;

/// To be listed here is to be registered.
using AnyRules = OneOf<Breakthrough<Bits64>, Breakthrough<Bits128>, Dualthru, Baroj, Bombardment,
                       Pawnographic, Sidewinder<4>, Sidewinder<5>, Sortie>;

struct NamedRules {
  /// One spelling for each game: "breakthrough-8x8-2" is "breakthrough".
  std::string name;
  AnyRules rules;
};

/// Every game; Breakthrough once, on its usual board.
const std::vector<NamedRules>& registeredRules();

/// By name or title. Throws InputError for an unknown game or an impossible board.
NamedRules findRules(std::string_view name);

}  // namespace btz
