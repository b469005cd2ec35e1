// Unlike the C library's functions, these give the same bits on every platform. They are good to
// about five digits.
#pragma once

#include <array>
#include <bit>
#include <cmath>
#include <limits>
#include <numbers>
#include <span>

#include "base/floats.h"

namespace btz {

/// Replaces each x <= 0 by e^x, as 2^whole * e^rest. It stops falling at e^-60, well clear of
/// denormals.
template <class Vector>
[[gnu::always_inline]] inline void exponentiate(Vector& x) {
  using Integers = decltype(x < 0);
  const Vector twos = (x > -60 ? x : -60) * std::numbers::log2e_v<float>;
  const Integers whole = __builtin_convertvector(twos - 0.5F, Integers);
  const Vector rest = (twos - __builtin_convertvector(whole, Vector)) * std::numbers::ln2_v<float>;
  const Vector square = rest * rest;
  const Vector series = (1 + rest) + square * ((0.5F + rest * (1.0F / 6)) +
                                               square * (1.0F / 24 + rest * (1.0F / 120)));
  x = series * reinterpret_cast<Vector>((whole + 127) << 23);
}

/// The natural logarithm of positive numbers, as that of 2^whole * rest.
inline Floats logarithm(Floats x) {
  constexpr auto kLeastRest = std::bit_cast<std::int32_t>(std::numbers::sqrt2_v<float> / 2);
  const Ints whole = (std::bit_cast<Ints>(x) - kLeastRest) >> 23;
  const auto rest = std::bit_cast<Floats>(std::bit_cast<Ints>(x) - whole * (1 << 23));
  const Floats ratio = (rest - 1) / (rest + 1);
  const Floats square = ratio * ratio;
  return __builtin_convertvector(whole, Floats) * std::numbers::ln2_v<float> +
         ratio * (2 + square * (2.0F / 3 + square * (2.0F / 5)));
}

/// Turns the first `count` logits, times `inverseTemperature`, into probabilities, in place. It
/// overwrites the rest of the last vector, for which `logits` must have room. Every width of vector
/// gives the same bits.
template <class Vector = Floats>
[[gnu::always_inline]] inline void softmax(std::span<float> logits, std::size_t count,
                                           float inverseTemperature = 1) {
  constexpr std::size_t kLanes = sizeof(Vector) / sizeof(float);
  constexpr float kNothing = std::numeric_limits<float>::lowest() / 2;
  decltype(Vector{} < 0) places;
  for (std::size_t lane = 0; lane < kLanes; ++lane) places[lane] = static_cast<int>(lane);

  std::array<Floats, kLanes / kFloatLanes> quarters;
  Vector lanes;
  Vector highs = Vector{} + kNothing;
  for (std::size_t i = 0; i < count; i += kLanes) {
    std::memcpy(&lanes, &logits[i], sizeof lanes);
    lanes = places < static_cast<int>(count - i) ? lanes : kNothing;
    std::memcpy(&logits[i], &lanes, sizeof lanes);
    highs = highs > lanes ? highs : lanes;
  }
  std::memcpy(quarters.data(), &highs, sizeof highs);
  Floats top = quarters[0];
  for (const Floats quarter : quarters) top = higher(top, quarter);
  top = higher(top, Floats{top[2], top[3], top[0], top[1]});
  const float highest = higher(top, Floats{top[1], top[0], top[3], top[2]})[0];

  Floats sums{};
  for (std::size_t i = 0; i < count; i += kLanes) {
    std::memcpy(&lanes, &logits[i], sizeof lanes);
    lanes = (lanes - highest) * inverseTemperature;
    exponentiate(lanes);
    std::memcpy(&logits[i], &lanes, sizeof lanes);
    std::memcpy(quarters.data(), &lanes, sizeof lanes);
    for (const Floats quarter : quarters) sums += quarter;
  }
  const float share = 1 / sumOf(sums);
  for (std::size_t i = 0; i < count; i += kLanes) {
    std::memcpy(&lanes, &logits[i], sizeof lanes);
    lanes *= share;
    std::memcpy(&logits[i], &lanes, sizeof lanes);
  }
}

inline float portableTanh(float x) {
  Floats decay{-2 * std::abs(x)};
  exponentiate(decay);
  return std::copysign((1 - decay[0]) / (1 + decay[0]), x);
}

}  // namespace btz
