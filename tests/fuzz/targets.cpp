#include "tests/fuzz/targets.h"

#include <fstream>
#include <sstream>

#include <nlohmann/json.hpp>

#include "apps/engine/ugi_engine.h"
#include "arena/openings.h"
#include "arena/player_spec.h"
#include "arena/records/record_reader.h"
#include "base/io/bytes.h"
#include "base/io/checksummed_file.h"
#include "base/scope_exit.h"
#include "base/system/text_file.h"
#include "base/text.h"
#include "core/notation.h"
#include "nn/sparse/weights.h"
#include "selfplay/workers/shard.h"
#include "selfplay/workers/trainer_status.h"
#include "storage/checkpoint.h"
#include "tests/support/fixtures.h"
#include "train/training_batch.h"

namespace btz {
namespace {

void require(bool condition, const char* promise) {
  if (!condition) throw std::logic_error(promise);
}

fs::path fileWith(const std::string& bytes) {
  static const TemporaryFolder kFolder;
  std::ofstream(kFolder / "input", std::ios::binary) << bytes;
  return kFolder / "input";
}

/// A game's name, a FEN and moves, one on each line.
FuzzTarget notationTarget() {
  FuzzTarget target{
      .name = "notation", .read = [](const std::string& text) {
        std::vector<std::string> lines = split(text, '\n');
        lines.resize(std::max<std::size_t>(lines.size(), 2));
        const Game game(lines[0]);
        Position position = parseFen(game, lines[1]);
        require(parseFen(game, toFen(game, position)) == position, "a FEN reads back");
        for (const std::string& move : std::span(lines).subspan(2)) {
          const Action action = parseMove(game, position, move);
          require(std::ranges::count(game.legalActions(position), action) == 1, "a move is legal");
          position = game.after(position, action);
        }
        for (int ply = 0; !game.isOver(position); ++ply) {
          require(ply < kMaxGamePlies, "a game ends");
          position = game.after(position, game.legalActions(position)[0]);
        }
      }};
  for (const Game& game : assortedGames()) {
    const std::vector<Position> positions = randomPositions(game, 1);
    const Position& middle = positions[positions.size() / 2];
    const std::string move = moveText(game, middle.mover, game.legalActions(middle)[0]);
    target.goodInputs.push_back(fmt::format("{}\n{}\n{}", game.name(), toFen(game, middle), move));
  }
  return target;
}

void readConfig(const std::string& yaml) {
  const std::string resolved = testSchema().toYaml(testSchema().parse(decodeText(yaml), "given"));
  try {
    require(testSchema().toYaml(testSchema().parse(decodeText(resolved), "resolved")) == resolved,
            "a resolved config reads back unchanged");
  } catch (const InputError& error) {
    throw std::logic_error(error.what());
  }
}

/// A checkpoint is a model too.
FuzzTarget tensorsTarget() {
  const Model model = randomSparseModel(Game("breakthrough-2x4"), 1, 1, 1);
  const fs::path path = fileWith("");
  const RunState state{
      .totals = {}, .best = model, .fallback = model, .learner = {{"a", {{}, {1}}}}};
  writeCheckpoint(path, {.state = state, .config = "", .sampleFiles = {{.first = 0, .end = 9}}});
  std::string unchecked = contentOf(path);
  // Other spacing makes it another program's file, which needs no checksum.
  unchecked.replace(unchecked.find("{ \""), 3, "{\t\"");
  return {.name = "tensors", .goodInputs = {unchecked}, .read = [](const std::string& bytes) {
            const fs::path file = fileWith(bytes);
            const Model loaded = loadModel(file);
            EvalRequest request;
            request.position = loaded.game.start();
            request.actions = loaded.game.legalActions(request.position);
            quantisedNet(loaded)->evaluator(1)->evaluate(std::array{&request});
            require(std::abs(request.value.expected()) <= 1, "a value is from -1 to 1");
            readCheckpoint(file);
          }};
}

/// Checksummed or bare, since no fuzzer finds its way past a checksum.
FuzzTarget samplesTarget() {
  static constexpr FileHeader kHeader{.kind = "sealed", .version = 1};
  const Game game("breakthrough-6x7");
  SampleBlock block(game);
  const std::vector<Position> positions = randomPositions(game, 1);
  for (const Position& position : std::span(positions).first(3)) {
    Sample sample{.position = position, .value = Value(0.5F), .policy = {}};
    sample.policy.push({.action = game.legalActions(position)[0], .share = 1});
    block.add(sample);
  }
  const fs::path path = fileWith("");
  writeChecksummed(path, kHeader, block.bytes());
  return {.name = "samples",
          .goodInputs = {std::string(block.bytes()), contentOf(path)},
          .read = [game](const std::string& bytes) {
            const SampleBlock samples(game, bytes.starts_with(kHeader.kind)
                                                ? readChecksummed(fileWith(bytes), kHeader)
                                                : bytes);
            TrainingBatch batch(game);
            for (std::size_t index = 0; index < samples.size(); ++index) {
              batch.add(samples[index], index % 2 == 1);
            }
            const auto below = [](const IndexLists& lists, int limit) {
              return std::ranges::all_of(lists.indices, [&](int index) { return index < limit; });
            };
            require(below(batch.inputs, game.shape().inputs()), "every input is one of the net's");
            require(below(batch.moves, game.shape().actions()), "every move is one of the net's");
            require(std::ranges::all_of(batch.shares, [](float share) { return share <= 1; }),
                    "every share is a number");
          }};
}

/// A file's name on the first line; then a status, or a shard without its header.
FuzzTarget workersTarget() {
  static constexpr FileHeader kHeader{.kind = "btzero shard", .version = 2};
  static constexpr std::uint64_t kRunId = 7;
  static const TemporaryFolder kFolder;
  const RunLayout run{kFolder / "run"};
  fs::create_directories(run.inbox());
  const Game game("breakthrough-5x5");
  GameBatch batch{.samples = SampleBlock(game), .games = 1};
  batch.samples.add({.position = game.start(), .value = Value(0.5F), .policy = {}});
  const fs::path shard = writeShard(run.inbox(), {1, 2, 3, 1}, kRunId, batch);
  writeTrainerStatus(run, {.runId = kRunId, .net = 4});
  return {.name = "workers",
          .goodInputs = {shard.filename().string() + '\n' + readChecksummed(shard, kHeader),
                         "status\n" + contentOf(run.trainerStatus())},
          .read = [game, run](const std::string& bytes) {
            const std::string name = bytes.substr(0, bytes.find('\n'));
            const std::string content = bytes.substr(std::min(name.size() + 1, bytes.size()));
            if (!ShardName::parse(name)) {
              std::ofstream(run.trainerStatus(), std::ios::binary) << content;
              require(readTrainerStatus(run).has_value(), "a status that is there is read");
              return;
            }
            const fs::path path = run.inbox() / name;
            const ScopeExit leaveNoFile([&] { fs::remove(path); });
            // Not by writeChecksummed, which waits for the disk.
            std::string framed(kHeader.kind);
            appendBytes(framed, kHeader.version);
            appendBytes(framed, checksum(content));
            std::ofstream(path, std::ios::binary) << framed << content;
            const GameBatch games = readShard(path, kRunId, game);
            require(games.whiteWins <= games.games, "White wins no more games than there are");
          }};
}

/// A player's name on the first line, and then a file of openings.
void readMatchInput(const std::string& text) {
  const std::size_t end = std::min(text.find('\n'), text.size());
  require(PlayerSpec(text.substr(0, end)).timeControl.limits.seconds > 0, "a player has some time");

  // The JSON writer refuses all but UTF-8.
  require(!nlohmann::json(withPlainSpacing(decodeText(text))).dump().empty(), "text is UTF-8");
  const Game game("breakthrough-5x5");
  const OpeningBook book = parseOpenings(game, decodeText(text.substr(end)), "openings");
  for (std::size_t index = 0; index < book.size(); ++index) {
    require(!game.legalActions(book[index].position()).empty(), "an opening can be played on");
  }
}

void readRecords(const std::string& text) {
  const std::vector<ReadGame> games = readGames(decodeText(text), {});
  for (const ReadGame& read : games) {
    Position position = read.record.line.start();
    for (const Action action : read.record.line.actions()) {
      require(std::ranges::count(read.game.legalActions(position), action) == 1, "a move is legal");
      position = read.game.after(position, action);
    }
    std::string shown = toPgn(read.game, read.record) + read.fault;
    std::erase(shown, '\n');
    require(withoutControls(shown, ' ') == shown, "no control character is passed on");
  }
  for (const ReadGame& read : games) {
    if (!read.fault.empty()) throw InputError("{}", read.fault);
  }
}

void talkToEngine(const std::string& lines) {
  const Game game("breakthrough");
  std::istringstream input(lines + "\nstop\nposition startpos\nquery p1turn");
  std::ostringstream output;
  const auto makePlayer = [&](const EngineOptions& /*options*/) { return randomPlayer(game)(1); };
  UgiEngine(game, "test", makePlayer, output).run(input);
  const std::string said = output.str();
  require(said.find("response true\n") != std::string::npos ||
              lowerCase(lines).find("quit") != std::string::npos,
          "the engine answers after any lines");
  if (said.find("info string") != std::string::npos) throw InputError("a line was refused");
}

}  // namespace

std::vector<FuzzTarget> fuzzTargets() {
  return {
      notationTarget(),
      tensorsTarget(),
      samplesTarget(),
      workersTarget(),
      {.name = "players",
       .goodInputs = {"baseline,depth=4,clock=1+0.1,option.Hash=4\n1. a2-a3 e4e3 # one\n"
                      "ppppp/ppppp/P4/1PPPP/PPPPP b moves e4e3\n"},
       .read = readMatchInput},
      {.name = "records",
       .goodInputs =
           {"[White \"a\"]\n[Size \"6\"]\n\n1. a2-a3 {b} (1. b2b3 (1. c3?!) {c}) a5xa4! $1 resign "
            "1-0\n\n"
            "[FEN \"ppp/3/3/PPP/3 b\"]\n1... a5a4 ; c\n*\na7a6 a2a3\nb7b6\n",
            "Game 1: [\"a3\", \"ab6\"]\n\n2024-01-05\nb2b3; a7a6\nfen ppp/3/3/PPP/3 b id \"x\";\n",
            "(;GM[Breakthrough]SZ[6]PW[a\\]];W[a2-a3]C[b](;B[a5-a4])(;B[resign]))"},
       .read = readRecords},
      {.name = "config",
       .goodInputs = {"game: breakthrough-6x7-2\ninit_from: 'runs/a b'\n"
                      "stop: {seconds: 60, games: 1e4}\nlearner:\n  rate: 0.01\n"},
       .read = readConfig},
      {.name = "engine",
       .goodInputs = {"setoption name Hash value 16\n"
                      "position fen 8/pp6/8/8/8/8/PP6/8 b moves a7a6 a2a3\nquery result\n"
                      "go p1time 100 p2time 100 p2inc 5 depth 3 nodes 9\nstop\nuginewgame"},
       .read = talkToEngine}};
}

}  // namespace btz
