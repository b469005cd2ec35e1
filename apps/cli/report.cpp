#include "apps/report/report.h"

#include "apps/cli/command_line.h"

namespace btz {
namespace {

void runReport(const ReportOptions& options, Context& context) {
  std::cout << writeReport(options, context.backend, context.monitor).string() << '\n';
}

}  // namespace

void addReport(CLI::App& app) {
  Command command(app, "report", "Write a page of charts about one run or several",
                  "runs/a runs/b --out both.html");
  ReportOptions& arguments = command.runs(runReport);
  command
      .option("RUN", arguments.runs,
              "Run directories, finished or still training, or folders of them")
      ->required();
  command
      .option("--out", arguments.out,
              "The page (default: report.html, in the run or folder if there is one)")
      ->check(endsIn({".html", ".htm"}));
  command.number("--games", arguments.games, {0, 1e6},
                 "For each snapshot, to rate it; 0 plays none (default: 100)");
  command.option("--data", arguments.data, "Also write all that is plotted, as CSV")
      ->check(endsIn({".csv"}));
  command.option("--x", arguments.x, "What the curves are drawn against")
      ->transform(CLI::IsMember({"seconds", "games", "positions"}, CLI::ignore_case))
      ->capture_default_str();
  command.text("--anchor", arguments.anchor, kAnchorHelp);
  command.limits(arguments, "1");
}

}  // namespace btz
