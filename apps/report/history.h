// What a report keeps of a run's metrics, in memory that hardly grows with the run's length.
#pragma once

#include <array>

#include "apps/report/curves.h"
#include "storage/metrics_file.h"

namespace btz {

class History {
 public:
  /// `x` is the total that all else is kept against: "seconds", "games" or "positions".
  explicit History(std::string x) : x_(std::move(x)) {}

  /// Takes the generations in order. It takes the start-up out of `seconds` and `waiting_seconds`,
  /// and adds `gate/refused` and, for some totals, `TOTAL_per_second`.
  void add(MetricsRow row);

  /// As of the last generation.
  [[nodiscard]] double x() const { return total(x_); }

  /// The last generation's value of a metric, or 0.
  [[nodiscard]] double total(const std::string& metric) const;

  /// Means over neighbouring generations. The first and the last few generations have one each.
  [[nodiscard]] std::span<const Mean> means(const std::string& metric) const;

  /// Scores of one in `gateStride()` of the candidates with that decision.
  [[nodiscard]] const Curve& gateScores(bool accepted) const {
    return gates_[accepted ? 1 : 0].scores;
  }
  [[nodiscard]] std::size_t gateStride() const { return gateStride_; }

 private:
  struct Trace {
    void add(Point point);

    std::vector<Mean> means;
    std::size_t points = 0;
  };

  struct Decisions {
    Curve scores;
    std::size_t count = 0;
  };

  void addGateMatch(Point score, bool accepted);

  std::string x_;
  std::map<std::string, Trace> traces_;
  MetricsRow last_;
  /// Refusals, then acceptances.
  std::array<Decisions, 2> gates_;
  std::size_t gateStride_ = 1;
};

}  // namespace btz
