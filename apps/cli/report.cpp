#include "apps/report/report.h"

#include "api/torch/backend.h"
#include "apps/cli/command_line.h"
#include "apps/cli/terminal_monitor.h"

namespace btz {
namespace {

void runReport(const ReportOptions& options) {
  TerminalMonitor monitor;
  std::cout << writeReport(options, torchBackend(), monitor).string() << '\n';
}

}  // namespace

void addReport(CLI::App& app) {
  auto [command, arguments] =
      addCommand(app, "report", "Write a page of charts about one run or several",
                 "runs/a runs/b --out both.html", runReport);
  command
      .add_option("RUN", arguments.runs,
                  "Run directories, finished or still training, or folders of them")
      ->required();
  command
      .add_option("--out", arguments.out,
                  "The page (default: report.html, in the run or folder if there is one)")
      ->check(endsIn({".html", ".htm"}));
  command
      .add_option("--games", arguments.games,
                  "For each snapshot, to rate it; 0 plays none (default: 100)")
      ->transform(within({0, 1e6}));
  command.add_option("--data", arguments.data, "Also write all that is plotted, as CSV")
      ->check(endsIn({".csv"}));
  command.add_option("--x", arguments.x, "What the curves are drawn against")
      ->transform(CLI::IsMember({"seconds", "games", "positions"}, CLI::ignore_case))
      ->capture_default_str();
  command.add_option("--anchor", arguments.anchor, kAnchorHelp)->check(notEmpty());
  addLimits(command, arguments, "1");
}

}  // namespace btz
