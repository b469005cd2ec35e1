#include <fmt/format.h>

#include "apps/report/figures.h"
#include "arena/seed_statistics.h"
#include "base/io/csv.h"
#include "base/system/text_file.h"

namespace btz {
namespace {

std::string cellOf(std::optional<double> number) {
  return number ? fmt::format("{:.9g}", *number) : "";
}

Datum datumOf(std::string series, std::optional<double> x, const Score& score,
              const EloEstimate& lead) {
  return {std::move(series), x, lead.elo.value_or(leadOf(score).elo), lead.low, lead.high};
}

}  // namespace

std::string dataCsv(const ReportContent& content) {
  std::string text = csvLine({"figure", "series", "x", "y", "low", "high", "x_unit", "y_unit"});
  const auto add = [&](const std::string& title, const Datum& datum, const std::string& yLabel) {
    text += csvLine({title, decodeText(datum.series), cellOf(datum.x), cellOf(datum.y),
                     cellOf(datum.low), cellOf(datum.high), datum.x ? content.x : "",
                     decodeText(yLabel)});
  };
  for (const auto& [names, score, lead, seeds] : content.strength.headToHead)
    add("Head to head", datumOf(names[0] + " against " + names[1], {}, score, lead), "Elo");
  for (const RunGroup& group : content.groups) {
    for (const ReportedRun* run : group.runs) {
      if (const auto& gain = content.strength.runs.at(run).lateGain) {
        add("Late gain", datumOf(run->name, gain->from.x, gain->score, estimateElo(gain->score)),
            "Elo");
      }
    }
  }
  for (const Figure& figure : content.figures) {
    for (const Datum& datum : figure.data) add(figure.title, datum, figure.yLabel);
  }
  return text;
}

}  // namespace btz
