#include "storage/run_directory.h"

#include <set>

#include "storage/book.h"
#include "storage/config_file.h"
#include "storage/recovery.h"
#include "storage/stored_run.h"
#include "storage/upgrade.h"
#include "train/snapshots.h"

namespace btz {
namespace {

void requireReadable(const RunLayout& run) {
  for (const fs::path& file : {run.metrics(), run.best(), run.config(), run.starts(), run.runId()})
    contentOrNothing(file);
  for (const fs::path& folder : {run.snapshots(), run.replay(), run.taken()}) filesIn(folder);
}

/// The fewest of the newest files that hold so many samples.
std::vector<SampleRange> newestHolding(const std::vector<SampleRange>& files,
                                       std::uint64_t samples) {
  auto first = files.end();
  for (std::uint64_t held = 0; held < samples && first != files.begin();) held += (--first)->size();
  return {first, files.end()};
}

}  // namespace

RunDirectory::RunDirectory(const fs::path& root, const Config& config, const ConfigSchema& schema,
                           const std::function<void(const RunLayout&, const Config&)>& onAccepted,
                           const std::optional<BranchPoint>& branch)
    : layout_{root}, branch_(branch), lacksCheckpoint_(branch.has_value()) {
  requireRunOrEmpty(layout_);
  // A run is locked before it is read, but a new one is made only once its start is accepted.
  if (fs::exists(layout_.marker())) lock_ = std::make_unique<RunLock>(layout_);
  std::optional<RunStart> resumed = branch ? branchStart(layout_, *branch, config, schema)
                                           : resumedRunStart(layout_, config, schema);
  start_ = resumed ? std::move(*resumed) : newRunStart(config, schema);
  if (!lock_) lock_ = std::make_unique<RunLock>(layout_);
  if (onAccepted) onAccepted(layout_, start_.config);
  saved_ = std::exchange(start_.checkpoint, {});
  configText_ = schema.toYaml(start_.config);
  // Before any write, since a file that cannot be read refuses the start.
  requireReadable(layout_);
  const BufferOptions& options = start_.config.buffer;
  const RunLayout& source = branch ? branch->parent : layout_;
  const RunTotals totals = saved_ ? saved_->state.totals : RunTotals{};
  startGeneration_ = totals.generation;
  origin_ = {.saved = saved_ ? std::optional(saved_->state) : std::nullopt,
             .buffer = saved_ ? readBuffer(source, options, *saved_) : ReplayBuffer(options),
             .initialNet = start_.initialNet};

  lock_->markCurrentFormat();
  for (const fs::path& folder : {layout_.checkpoints(), layout_.snapshots(), layout_.replay()}) {
    fs::create_directory(folder);
  }
  if (branch && saved_) copyParent(*branch, *saved_, layout_);
  upgradeDirectory(layout_, saved_);
  removePartialFiles(layout_, targetOfPartial);
  storeBook(layout_, start_.config);
  writeResolvedConfig(layout_, start_.config, schema);
  metrics_ = std::make_unique<MetricsFile>(layout_, totals);
  if (saved_ && !branch) rollBackNets(layout_, saved_->state);
}

void RunDirectory::setPretrained(const RecordedGames& games, Pretrained learned) {
  writeAtomically(layout_.pretraining(), jsonText(toJson(games, learned)) + '\n');
  origin_.pretrainedNet = std::move(learned.model);
}

void RunDirectory::keepSnapshot(std::uint64_t generation, const Model& net) {
  saveModel(layout_.snapshot(generation), net);
  for (const std::uint64_t surplus :
       surplusSnapshots(config().snapshots, generationsIn(layout_.snapshots()))) {
    fs::remove(layout_.snapshot(surplus));
  }
}

void RunDirectory::save(RunState state, const ReplayBuffer& buffer) {
  if (saved_ && saved_->state.totals.generation == state.totals.generation && !lacksCheckpoint_)
    return;
  Checkpoint checkpoint{.state = std::move(state), .config = configText_};
  // Each sample is written once: a new file holds only what came after the last checkpoint.
  const auto [range, bytes] = buffer.pack(saved_ ? saved_->state.totals.positions : 0);
  if (saved_) {
    const std::uint64_t window = buffer.window().size();
    checkpoint.sampleFiles =
        newestHolding(saved_->sampleFiles, window - std::min(window, range.size()));
  }
  if (range.size() > 0) {
    writeChecksummed(layout_.sampleFile(range.first, range.end), kSampleFileHeader, bytes);
    checkpoint.sampleFiles.push_back(range);
  }
  metrics_->sync();
  writeCheckpoint(layout_.checkpoint(checkpoint.state.totals.generation), checkpoint);
  saveBest(checkpoint.state.result());
  removeUnneeded(checkpoint);
  saved_ = std::move(checkpoint);
  lacksCheckpoint_ = false;
}

/// Keeps the newest checkpoint and the one before it, in case the newest is ever damaged.
void RunDirectory::removeUnneeded(const Checkpoint& newest) const {
  std::set<fs::path> needed;
  for (const Checkpoint* kept : {&newest, saved_ ? &*saved_ : &newest}) {
    needed.insert(layout_.checkpoint(kept->state.totals.generation));
    for (const SampleRange range : kept->sampleFiles)
      needed.insert(layout_.sampleFile(range.first, range.end));
  }
  for (const fs::path& folder : {layout_.checkpoints(), layout_.replay()}) {
    for (const auto& entry : fs::directory_iterator(folder)) {
      if (layout_.owns(entry.path()) && !needed.contains(entry.path())) fs::remove(entry.path());
    }
  }
}

}  // namespace btz
