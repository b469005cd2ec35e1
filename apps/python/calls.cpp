// The calls that take long. Each runs without the GIL, and most answer in JSON.
#include <nanobind/ndarray.h>
#include <nanobind/stl/tuple.h>

#include "api/common/sample_export.h"
#include "api/evaluate.h"
#include "api/self_play.h"
#include "api/solve.h"
#include "api/train.h"
#include "api/worker.h"
#include "apps/python/keywords.h"
#include "apps/python/net.h"
#include "apps/python/polled_monitor.h"
#include "arena/openings.h"
#include "base/input_error.h"
#include "core/notation.h"
#include "experiment/experiment.h"
#include "storage/metrics_file.h"

namespace btz {
namespace {

std::string matchCall(PolledMonitor& monitor, const PythonBackend& backend,
                      const std::vector<std::string>& players,
                      const std::vector<std::string>& opponents,
                      const std::map<std::string, const LoadedNet*>& nets,
                      const Keywords& keywords) {
  EvalOptions options;
  options.players = players;
  options.opponents = opponents;
  options.snapshots = keywords.text("snapshots") == "True";
  options.data = keywords.text("data");
  options.game = keywords.text("game");
  for (const auto& [name, net] : nets) {
    const std::string& game = net->model().game.name();
    if (options.game && Game(*options.game).name() != game)
      throw InputError("{} plays {}, and the match is of {}", name, game, *options.game);
    options.game = game;
    options.nets[name] = net->net();
  }
  options.games = keywords.number<int>("games", kGamesRange);
  options.timeControl = keywords.timeControl();
  options.openings = keywords.text("openings");
  options.openingPlies = keywords.number<int>("opening_plies", kOpeningPliesRange);
  options.threads = keywords.threads();
  options.seed = keywords.number<std::uint64_t>("seed", kSeedRange).value_or(options.seed);
  options.pgn = keywords.text("pgn");
  options.engineLog = keywords.text("engine_log");
  return jsonText(toJson(evaluate(options, backend.get(), monitor)));
}

SolveOptions solveOptions(const GamePosition& from, const Keywords& keywords) {
  return {
      .game = from.game().name(),
      .fen = toFen(from.game(), from.position),
      .threads = keywords.threads(),
      .megabytes = keywords.number<double>("memory", SolveOptions::kMegabytesRange),
      .seconds = keywords.number<double>("seconds", SolveOptions::kSecondsRange).value_or(kForever),
      .allMoves = keywords.text("all_moves") == "True"};
}

std::optional<std::string> solveAtOnceCall(const GamePosition& from, const Keywords& keywords) {
  const auto solution =
      solveAtOnce(from.game(), from.position, solveOptions(from, keywords).allMoves);
  return solution ? std::optional(jsonText(toJson(*solution))) : std::nullopt;
}

std::string solveCall(PolledMonitor& monitor, const PythonBackend& backend,
                      const GamePosition& from, const Keywords& keywords) {
  return jsonText(toJson(solve(solveOptions(from, keywords), backend.get(), monitor)));
}

nb::dict selfPlayCall(PolledMonitor& monitor, const LoadedNet& net,
                      const std::vector<std::string>& overrides, const Keywords& keywords) {
  const Game& game = net.model().game;
  const GameShape& shape = game.shape();
  const double bytesPerSample = 4.0 * shape.inputs() + 6.0 * shape.actions();
  const SampleBlock samples = [&] {
    const nb::gil_scoped_release withoutGil;
    return playGames(net.model(), keywords.number<int>("games", kGamesRange).value_or(1), overrides,
                     bytesPerSample, net.backend(), monitor);
  }();

  nb::dict arrays;
  const auto sampleAt = [&](std::size_t index) { return samples[index]; };
  for (const NumpyArray& array : sampleArrays(game, samples.size(), sampleAt)) {
    const nb::object filled = nb::module_::import_("numpy").attr("empty")(array.shape, array.type);
    auto* to = static_cast<char*>(nb::cast<nb::ndarray<>>(filled).data());
    arrays[array.name.c_str()] = filled;
    const nb::gil_scoped_release withoutGil;
    for (std::int64_t row = 0; row < array.shape[0] && !monitor.interrupt(); ++row) {
      std::string bytes;
      array.appendRow(row, bytes);
      to = std::ranges::copy(bytes, to).out;
    }
  }
  return arrays;
}

/// The run directory, its metrics, and whether the run is complete.
std::tuple<fs::path, fs::path, bool> trainCall(PolledMonitor& monitor, const PythonBackend& backend,
                                               const TrainOptions& options,
                                               const std::optional<nb::callable>& observe) {
  const Trainer::Observer observer = [&](const Generation& generation) {
    const nb::gil_scoped_acquire gil;
    (*observe)(metricsLine(generation));
  };
  const TrainResult result = train(options, backend.get(), monitor, observe ? observer : nullptr);
  return {result.run.root, result.run.metrics(), result.completed};
}

std::string experimentCall(PolledMonitor& monitor, const PythonBackend& backend,
                           const TrainOptions& base, const std::vector<Variant>& variants,
                           const Keywords& keywords) {
  ExperimentOptions options{.base = base,
                            .variants = variants,
                            .timeControl = keywords.timeControl(),
                            .threads = keywords.threads()};
  options.seeds =
      keywords.number<int>("seeds", ExperimentOptions::kSeedsRange).value_or(options.seeds);
  options.games = keywords.number<int>("games", kGamesRange).value_or(options.games);
  return jsonText(toJson(runExperiment(options, backend.get(), monitor)));
}

std::string workCall(PolledMonitor& monitor, const PythonBackend& backend, const fs::path& run,
                     const Keywords& keywords) {
  WorkOptions options{.run = run, .threads = keywords.threads()};
  options.timeoutSeconds = keywords.number<double>("patience", WorkOptions::kTimeoutRange)
                               .value_or(options.timeoutSeconds);
  const std::string device = keywords.text("device").value_or("auto");
  const auto* const named = std::ranges::find_if(
      kDeviceNames, [&](const auto& entry) { return entry.first == lowerCase(device); });
  if (named == kDeviceNames.end())
    throw InputError("device must be auto, cpu or cuda, not {}", inQuotes(device));
  options.device = named->second;
  const WorkResult result = workFor(options, backend.get(), monitor);
  return jsonText(Json{{"games", result.sent.games},
                       {"positions", result.sent.positions},
                       {"shards", result.sent.shards},
                       {"seconds", result.seconds}});
}

}  // namespace

void bindCalls(nb::module_& module) {
  const nb::call_guard<nb::gil_scoped_release> withoutGil;
  nb::class_<PolledMonitor>(module, "Monitor")
      .def(nb::init())
      .def("stop", &PolledMonitor::stop)
      .def("line", &PolledMonitor::line, withoutGil);
  nb::class_<PythonBackend>(module, "Backend")
      .def(nb::init<const nb::object&, const std::string&>(), nb::arg().none(), nb::arg() = "");
  nb::class_<Keywords>(module, "Keywords").def(nb::init<std::map<std::string, std::string>>());
  nb::class_<TrainOptions>(module, "TrainOptions")
      .def(nb::init<fs::path, std::optional<fs::path>, std::vector<std::string>,
                    std::vector<std::string>>(),
           nb::arg(), nb::arg().none(), nb::arg(), nb::arg())
      .def("game",
           [](const TrainOptions& options, const PythonBackend& backend) {
             return askedConfig(options, backend.get()).game;
           })
      .def("fix_directory", [](TrainOptions& options) {
        options.out = fs::absolute(runDirectoryOf(options)).lexically_normal().string();
        return fs::path(*options.out);
      });

  module.def("require_valid_setting", [](const std::string& setting, const std::string& argument) {
    const PythonBackend backend(nb::none());
    ConfigSchema(backend.get().families).requireValid(setting, argument);
  });
  module.def("solve_at_once", solveAtOnceCall);
  module.def("match", matchCall, withoutGil);
  module.def("solve", solveCall, withoutGil);
  module.def("self_play", selfPlayCall);
  module.def("train", trainCall, nb::arg(), nb::arg(), nb::arg(), nb::arg().none(), withoutGil);
  module.def("experiment", experimentCall, withoutGil);
  module.def("work", workCall, withoutGil);
}

}  // namespace btz
