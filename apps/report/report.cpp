#include "apps/report/report.h"

#include <set>

#include "apps/report/page.h"
#include "base/system/log.h"
#include "storage/outputs.h"

namespace btz {
namespace {

std::vector<ReportedRun> runsOf(const ReportOptions& options, Families families) {
  const auto warn = [](const InputError& error) {
    logWarning("{}; any run there is left out", error.what());
  };
  std::vector<ReportedRun> runs;
  for (std::set<fs::path> seen; const std::string& name : options.runs) {
    for (const RunLayout& run : findRuns(name, warn)) {
      if (seen.insert(fs::canonical(run.root)).second) runs.emplace_back(run, options.x, families);
    }
  }
  nameByWhatDiffers(runs);
  return runs;
}

}  // namespace

fs::path writeReport(const ReportOptions& options, const Backend& backend, Monitor& monitor) {
  std::vector<ReportedRun> runs = runsOf(options, backend.families);
  const fs::path folder = options.runs.size() == 1 || runs.size() == 1 ? options.runs[0] : "";
  fs::path out = preparedOutput(options.out.value_or((folder / "report.html").string()));
  if (!options.out && isPresent(out) && !isReportPage(contentOrNothing(out)))
    throw InputError("{} is not a report, and would be replaced; name the page with --out",
                     out.string());
  if (options.data) preparedOutput(*options.data);
  requireDistinctOutputs({out.string(), options.data});

  ReportContent content{.groups = groupBySettings(runs), .x = options.x};
  content.strength = measureStrength(options, content.groups, backend, monitor);
  if (monitor.interrupt()) throw std::runtime_error("stopped, so no page was written");
  content.figures = figuresOf(content);
  writeAtomically(out, reportPage(content));
  if (options.data) writeAtomically(*options.data, dataCsv(content));
  return out;
}

}  // namespace btz
