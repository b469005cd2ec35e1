#include "apps/report/runs.h"

#include <fmt/format.h>

#include "apps/report/svg.h"
#include "storage/starts.h"
#include "storage/stored_run.h"

namespace btz {
namespace {

constexpr std::size_t kOpeningPlies = 2;

bool belongsTo(const RunGroup& group, const ReportedRun& run) {
  // Two runs with the same seed are kept apart: they must differ in something that no config shows.
  return std::ranges::all_of(group.runs, [&](const ReportedRun* member) {
    if (!bySameCode(member->starts, run.starts)) return false;
    return std::ranges::all_of(run.settings, [&](const auto& setting) {
      return (member->settings.at(setting.first) == setting.second) != (setting.first == "seed");
    });
  });
}

std::vector<std::string> settingsThatDiffer(const ReportedRun& run,
                                            std::span<const ReportedRun> all) {
  std::vector<std::string> differences;
  for (const auto& setting : run.settings) {
    const auto differs = [&](const ReportedRun& other) {
      return other.settings.at(setting.first) != setting.second;
    };
    if (setting.first != "seed" && std::ranges::any_of(all, differs)) {
      differences.push_back(setting.first + '=' + setting.second);
    }
  }
  return differences;
}

/// What several runs are called together.
std::string sharedName(const ReportedRun& first, std::span<const ReportedRun> all) {
  const std::string ofExperiment = ",seed=" + first.settings.at("seed");
  if (first.name.ends_with(ofExperiment))
    return first.name.substr(0, first.name.size() - ofExperiment.size());
  const std::vector<std::string> differences = settingsThatDiffer(first, all);
  return differences.empty() || differences.size() > 2 ? first.name : joined(differences, ", ");
}

}  // namespace

ReportedRun::ReportedRun(RunLayout layout, const std::string& x, Families families)
    : run(std::move(layout)),
      name(run.root.string()),
      starts(readJsonLines(run.starts())),
      history(x) {
  const ConfigSchema schema(families);
  const StoredRun stored(run, schema);
  game = Game(stored.config.game);
  const Architecture& architecture = stored.config.net;
  net = architecture.family + ' ' + familyOf(families, architecture).sizeText(architecture);
  settings = schema.values(stored.config);
  configText = schema.toYaml(stored.config);
  openings = countOpenings(game, stored.buffer, kOpeningPlies);

  const std::vector<std::uint64_t> snapshots = generationsIn(run.snapshots());
  const std::vector<std::uint64_t> checkpoints = generationsIn(run.checkpoints());
  const bool bestIsNewer = !checkpoints.empty() && fs::exists(run.best()) &&
                           (snapshots.empty() || snapshots.back() < checkpoints.back());
  const auto keepNetOf = [&](std::uint64_t generation) {
    if (!nets.empty() && generation <= nets.back().generation) return;
    if (std::ranges::binary_search(snapshots, generation)) {
      nets.push_back({fmt::format("{}@{}", name, generation), generation, history.x(), true});
    } else if (bestIsNewer && generation == checkpoints.back()) {
      nets.push_back({run.best().string(), generation, history.x(), false});
    }
  };
  keepNetOf(0);
  const std::vector<ConfigChanges> recorded = configChangesOf(starts);
  auto next = std::ranges::find_if(recorded, [](const auto& at) { return at.generation > 0; });
  forEachMetricsLine(run, [&](const auto& /*line*/, MetricsRow row) {
    const auto generation = static_cast<std::uint64_t>(row.at("generation"));
    for (; next != recorded.end() && next->generation < generation; ++next)
      changes.push_back({*next, history.x()});
    history.add(std::move(row));
    keepNetOf(generation);
  });
}

void nameByWhatDiffers(std::span<ReportedRun> runs) {
  std::vector<std::vector<std::string>> paths;
  for (const ReportedRun& run : runs) {
    paths.push_back(split(fs::absolute(run.run.root).lexically_normal().string(), '/'));
    std::erase(paths.back(), "");
  }
  const auto allShare = [&](bool atStart) {
    return std::ranges::all_of(paths, [&](const std::vector<std::string>& path) {
      return path.size() > 1 &&
             (atStart ? path.front() == paths[0].front() : path.back() == paths[0].back());
    });
  };
  for (const bool atStart : {true, false}) {
    while (allShare(atStart)) {
      for (auto& path : paths) path.erase(atStart ? path.begin() : path.end() - 1);
    }
  }
  for (std::size_t index = 0; index < runs.size(); ++index)
    runs[index].name = joined(paths[index], "/");
}

std::vector<RunGroup> groupBySettings(std::span<const ReportedRun> runs) {
  std::vector<RunGroup> groups;
  for (const ReportedRun& run : runs) {
    const auto alike =
        std::ranges::find_if(groups, [&](const RunGroup& group) { return belongsTo(group, run); });
    if (alike == groups.end()) {
      groups.push_back({.label = run.name, .colour = colourOf(groups.size()), .runs = {&run}});
    } else {
      alike->runs.push_back(&run);
    }
  }
  if (groups.size() == runs.size()) return groups;

  std::map<std::string, int> uses;
  for (const RunGroup& group : groups) ++uses[sharedName(*group.runs[0], runs)];
  for (RunGroup& group : groups) {
    if (const std::string name = sharedName(*group.runs[0], runs); uses[name] == 1)
      group.label = name;
    if (group.runs.size() > 1) group.label += fmt::format(" ({} seeds)", group.runs.size());
  }
  return groups;
}

}  // namespace btz
