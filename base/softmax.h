#pragma once

#include <span>

namespace btz {

/// Turns logits into probabilities, in place, to about five digits. Unlike the C library's exp,
/// it gives the same bits on every platform, and compilers vectorise it.
void softmax(std::span<float> logits);

/// tanh, by the same exponential.
float squash(float x);

}  // namespace btz
