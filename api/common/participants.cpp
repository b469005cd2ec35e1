#include "api/common/participants.h"

#include "base/input_error.h"
#include "storage/metrics_file.h"

namespace btz {
namespace {

std::vector<Snapshot> snapshotsOf(const RunLayout& run) {
  const std::vector<std::uint64_t> kept = generationsIn(run.snapshots());
  std::map<std::uint64_t, double> secondsAt{{0, 0}};
  forEachMetricsLine(run, [&](const auto& /*line*/, const MetricsRow& row) {
    const auto generation = static_cast<std::uint64_t>(row.at("generation"));
    if (std::ranges::binary_search(kept, generation)) secondsAt[generation] = row.at("seconds");
  });
  std::vector<Snapshot> snapshots;
  for (const std::uint64_t generation : kept) {
    if (secondsAt.contains(generation))
      snapshots.push_back({run, generation, secondsAt[generation]});
  }
  return snapshots;
}

bool isDeleted(const Participant& participant) {
  const std::optional<Snapshot>& snapshot = participant.snapshot;
  return snapshot && !isReachable(snapshot->run.snapshot(snapshot->generation));
}

}  // namespace

std::vector<Participant> participantsOf(std::span<const std::string> names, bool snapshots) {
  std::vector<Participant> field;
  for (const std::string& text : names) {
    const PlayerSpec spec(text);
    if (!snapshots || !isFolder(spec.source)) {
      field.push_back({.name = text});
      continue;
    }
    const std::size_t end =
        spec.source.size() + (spec.temperature ? PlayerSpec::kPolicyPrefix.size() : 0);
    for (const Snapshot& snapshot : snapshotsOf(findRun(spec.source))) {
      std::string name =
          fmt::format("{}@{}{}", text.substr(0, end), snapshot.generation, text.substr(end));
      if (spec.named) name += fmt::format(",name={}@{}", spec.label, snapshot.generation);
      field.push_back({.name = name, .snapshot = snapshot});
    }
  }
  return field;
}

MatchRunner runnerOf(const MatchOptions& options, std::vector<Participant>& field,
                     double milliseconds, const Backend& backend, Monitor& monitor) {
  for (;;) {
    if (field.size() < 2 || field.size() > kMostParticipants) {
      throw InputError("this takes 2 to {} players, and has {}", kMostParticipants, field.size());
    }
    std::vector<std::string> names(field.size());
    std::ranges::transform(field, names.begin(), &Participant::name);
    try {
      return {options, names, milliseconds, backend, monitor};
    } catch (const InputError&) {
      if (std::erase_if(field, isDeleted) == 0) throw;
    }
  }
}

}  // namespace btz
