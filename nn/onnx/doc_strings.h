// What an ONNX file says of itself, for someone who has the file and not our docs.
#pragma once

#include <string>

#include "core/game.h"

namespace btz {

std::string modelDoc(const Game& game);
std::string boardDoc(const Game& game);

inline constexpr const char* kPolicyDoc =
    "Logits for the side to move, one for each action. The metadata moves_white and moves_black "
    "are JSON lists of each action's move for that side. The logits of illegal moves mean "
    "nothing: take the softmax over the legal ones.";
inline constexpr const char* kValueDoc =
    "The expected result for the side to move, from -1 for a loss to 1 for a win.";

}  // namespace btz
