"""Follows the docs' guides to adding an architecture, a head and a game, in a copy of the checkout.

The files beside this one, and the steps below, change along with those guides.

Arguments are options for CMake.
"""

import json
import re
import shutil
import subprocess
import sys
import tempfile
import textwrap
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
CONNECT_FOUR = (ROOT / "examples/games/connect_four.cpp").read_text()
MODULE = "nn/torch/mlp_module.cpp"

# In this file, before this text, insert that.
STEPS = [
    ("nn/CMakeLists.txt", "torch/module.cpp", "torch/mlp_module.cpp "),
    (
        "nn/torch/module.h",
        "ModulePointer makeResNetModule",
        "ModulePointer makeMlpModule(const GameShape& shape, const Architecture& architecture);\n",
    ),
    ("nn/torch/module.cpp", "resNetFamily()", 'Family{"mlp", makeMlpModule}, '),
]


class Extending(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        cls.folder = Path(folder.name)
        copy = cls.folder / "btzero"
        unneeded = shutil.ignore_patterns(".*", "build", "build-*", "node_modules", "runs", "tests")
        shutil.copytree(ROOT, copy, ignore=unneeded)
        shutil.copy(HERE / MODULE, copy / MODULE)
        for name, anchor, added in STEPS:
            before, after = (copy / name).read_text().split(anchor, 1)
            (copy / name).write_text(before + added + anchor + after)
        subprocess.run(["git", "apply", HERE / "mobility_head.patch"], cwd=copy, check=True)

        # Unoptimised, which compiles fastest.
        options = [*sys.argv[1:], "-DCMAKE_BUILD_TYPE=None", "-DBTZERO_TESTS=OFF"]
        cls.games = cls.folder / "my games [2]"
        cls.games.mkdir()
        (cls.games / "four.cpp").write_text(CONNECT_FOUR)
        dualthru = (ROOT / "games/dualthru.cpp").read_text()
        (cls.games / "mine.cpp").write_text(dualthru.replace('"dualthru"', '"twice"'))
        options.append(f"-DBTZERO_GAMES={cls.games}")
        subprocess.run(["cmake", "-S", copy, "-B", copy / "build", *options], check=True)
        subprocess.run(["cmake", "--build", copy / "build"], check=True)

    def btzero(self, *arguments):
        command = [self.folder / "btzero/build/btzero", *arguments]
        return subprocess.check_output(command, cwd=self.folder, text=True)

    def trains_gates_plays_and_exports(self, run, *settings):
        small = ["stop.games=24", "stop.seconds=0", "threads=2", "selfplay.games_per_thread=4"]
        small += ["selfplay.simulations=4", "net.hidden=32", "learner.batch=64", "gate.games=4"]
        self.btzero("train", "quick", "--out", run, *(f"--set={s}" for s in (*small, *settings)))
        last = json.loads((self.folder / run / "metrics.jsonl").read_text().splitlines()[-1])
        self.assertGreater(last["steps"], 0)
        self.assertEqual(last["gate"]["games"], 4)
        match = json.loads(self.btzero("eval", run, "--games=2", "--nodes=10", "--json"))
        self.assertEqual((match["games"], match["forfeits"]), (2, 0))
        self.btzero("export", run, "--out", f"{run}.onnx")
        return (self.folder / f"{run}.onnx").read_bytes()

    def test_the_docs_show_this_architecture(self):
        code = textwrap.indent((HERE / MODULE).read_text(), "   ")
        self.assertIn(code, (ROOT / "docs/architecture.md").read_text())

    def test_the_new_architecture_trains_gates_plays_and_exports(self):
        onnx = self.trains_gates_plays_and_exports("mlp", "net.family=mlp", "game=breakthrough-5x5")
        self.assertIn(b"body.weight", onnx)

    def test_the_new_head_learns_and_is_exported_and_older_nets_still_play(self):
        settings = ["net.mobility_hidden=8", "game=breakthrough-5x5"]
        self.assertIn(b"mobility.weight", self.trains_gates_plays_and_exports("head", *settings))
        losses = re.findall(
            r'"unseen_mobility_loss":([0-9.]+)', (self.folder / "head/metrics.jsonl").read_text()
        )
        self.assertLess(float(losses[-1]), float(losses[0]) / 4)
        self.btzero("eval", "head", "--against=shipped", "--games=2", "--nodes=10")

    def test_a_copy_of_a_built_in_game_is_a_game_of_one_s_own(self):
        self.assertIn(b"twice", self.trains_gates_plays_and_exports("copied", "game=twice"))
        self.btzero("games", "--check", "twice")
        copied, built_in = (self.btzero("perft", "4", f"--game={g}") for g in ("twice", "dualthru"))
        self.assertEqual(copied, built_in)

    def rebuilt_with(self, source):
        (self.games / "four.cpp").write_text(source)
        command = ["cmake", "--build", self.folder / "btzero/build", "--target", "btzero"]
        return subprocess.run(command, capture_output=True, text=True, check=False)

    def test_a_folder_s_game_is_compiled_in_and_an_edit_recompiles_only_that_file(self):
        build = self.rebuilt_with(CONNECT_FOUR.replace('"connect-four"', '"four"'))
        compiled = re.findall(r"Building CXX object .*/(.*)[.]o", build.stdout)
        # The second holds the hash of the games, which runs record.
        self.assertEqual((build.returncode, compiled), (0, ["four.cpp", "version.cpp"]))
        self.assertEqual(int(self.btzero("perft", "3", "--game=four")), 7**3)

    def test_a_mistake_in_a_game_gets_a_short_message_that_names_it(self):
        self.addCleanup(self.rebuilt_with, CONNECT_FOUR)
        for right, wrong, named in [
            ("State after(", "State next(", "static State after(State, Move)"),
            ("bool operator==(const State&) const = default;", "", "operator=="),
            ("static std::string spell", "std::string spell", "static std::string spell(Move)"),
        ]:
            with self.subTest(named):
                build = self.rebuilt_with(CONNECT_FOUR.replace(right, wrong))
                errors = [line for line in build.stdout.splitlines() if "error: " in line]
                self.assertEqual(len(errors), 1, build.stdout)
                self.assertIn(named, errors[0].partition("a game needs")[2])
                self.assertLess(len(build.stdout.splitlines()), 25, build.stdout)

    def test_a_board_that_is_too_large_gets_a_message_that_names_the_limit(self):
        self.addCleanup(self.rebuilt_with, CONNECT_FOUR)
        large = CONNECT_FOUR.replace(".width = 7, .height = 6", ".width = 13, .height = 13")
        self.assertRegex(self.rebuilt_with(large).stdout, "error: .*From2To128Squares")

    def test_a_game_that_is_declared_wrongly_fails_only_the_commands_that_use_it(self):
        self.addCleanup(self.rebuilt_with, CONNECT_FOUR)
        self.rebuilt_with(CONNECT_FOUR.replace("placing()", ""))
        names = {game["name"] for game in json.loads(self.btzero("games", "--json"))["games"]}
        self.assertEqual(names & {"breakthrough", "connect-four"}, {"breakthrough"})
        self.assertIn("wins", self.btzero("solve", "--fen", "3p/P3/4/4 w"))
        self.assertRaises(
            subprocess.CalledProcessError, self.btzero, "perft", "1", "--game=connect-four"
        )


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
