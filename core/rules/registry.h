#pragma once

#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "base/input_error.h"
#include "core/custom/custom_rules.h"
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
using OneOf = std::variant<Rules..., CustomRules>;

/// To be listed here is to be built in.
using AnyRules = OneOf<Breakthrough<Bits64>, Breakthrough<Bits128>, Dualthru, Baroj, Bombardment,
                       Pawnographic, Sidewinder<4>, Sidewinder<5>, Sortie>;

struct NamedRules {
  /// One spelling for each game: "breakthrough-8x8-2" is "breakthrough".
  std::string name;
  AnyRules rules;
};

/// Of every game, sound or not; Breakthrough once, on its usual board.
std::vector<std::string> registeredNames();

struct UnknownGame : InputError {
  using InputError::InputError;
};

/// By name or title. Throws UnknownGame, or InputError for an impossible board or declaration.
NamedRules findRules(std::string_view name);

const About& aboutOf(const AnyRules& rules);

}  // namespace btz
