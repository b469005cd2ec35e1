#include "api/common/monitor.h"

#include <algorithm>

#include "base/text.h"

namespace btz {
namespace {

/// "[######----------] 0:31 left", for work that has taken `seconds` so far.
std::string progressBar(double shareDone, double seconds) {
  constexpr int kWidth = 16;
  const double share = std::clamp(shareDone, 0.0, 1.0);
  const auto filled = static_cast<std::size_t>(share * kWidth);
  const std::string bar = '[' + std::string(filled, '#') + std::string(kWidth - filled, '-') + ']';
  return share > 0 ? bar + ' ' + clockText(seconds / share - seconds) + " left" : bar;
}

}  // namespace

std::string Status::line(double seconds) const {
  if (!shareDone) return text;
  const std::string bar = progressBar(*shareDone, seconds);
  return text.empty() ? bar : bar + " | " + text;
}

}  // namespace btz
