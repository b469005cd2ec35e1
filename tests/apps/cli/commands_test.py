"""What all commands share, and the small ones."""

import json
import re
import shutil
import subprocess
import sys
import unittest
from pathlib import Path

from support import ROOT, ProgramTest, command

# Before glibc 2.34, threads and dlopen were libraries of their own.
GLIBC = {"libc", "libm", "libpthread", "libdl", "librt"}


class Commands(ProgramTest):
    def test_perft_prints_the_count_alone(self):
        self.assertEqual(self.btzero("perft", 4).stdout, "256036\n")
        fen = "8/8/8/3p4/4P3/8/P7/8 w 2 -"
        self.assertEqual(self.btzero("perft", 2, "--game", "dualthru", "--fen", fen).stdout, "26\n")

    def test_bench_measures_every_stage(self):
        results = json.loads(self.btzero("bench", "--json").stdout)
        self.assertRegex(results["signature"], r"^[0-9a-f]{16}$")
        self.assertLessEqual(
            {
                "sparse_positions_portable",
                "search_nodes_two_threads",
                "selfplay_positions_all_cores",
                "sparse_learned_samples_two_threads",
            },
            results["per_second"].keys(),
        )
        self.assertGreater(min(results["per_second"].values()), 0)

    def test_bad_input_exits_with_2_and_names_the_cause(self):
        (self.folder / "notes.txt").write_text("not a model at all")
        self.refused(cause="train")
        self.refused("fly", cause="fly")
        self.refused("perft", "deep", cause="deep")
        self.refused("perft", 1, "--fen", "8/8 w", cause="2 ranks")
        self.refused("perft", 1, "--log-level", "loud", cause="loud")
        self.refused("eval", "random", "--games", 0, cause="--games")
        self.refused("eval", "nowhere", cause="nowhere")
        self.refused("engine", "--net", "notes.txt", cause="notes.txt: it is not a safetensors")
        self.refused("export", ".", "--out", "net.onnx", cause="is not a run")
        self.refused("export", "notes.txt", "--out", "notes.txt", cause=".onnx")

    def test_every_command_has_an_example_in_its_help(self):
        self.assertRegex(self.btzero("--version").stdout, r"^btzero \d+\.\d+\.\d+\ncommit \S+\n$")
        listing = self.btzero("--help").stdout.lower().split("subcommands:")[1]
        names = re.findall(r"^  (\w+) ", listing, re.MULTILINE)
        self.assertGreaterEqual(len(names), 8)
        for name in names:
            self.assertIn(f"Example: btzero {name} ", self.btzero(name, "--help").stdout)

    def test_a_shipped_config_is_found_by_name_unless_a_file_has_it(self):
        by_path = self.btzero("train", ROOT / "configs/5x5.yaml", "--dry-run").stdout
        self.assertEqual(self.btzero("train", "5x5", "--dry-run").stdout, by_path)
        self.config("5x5", {"seed": 77})
        self.assertIn("seed: 77", self.btzero("train", "5x5.yaml", "--dry-run").stdout)
        self.refused("train", "quik", cause="alphazero, ")

    def test_the_engine_alone_plays_as_the_one_in_btzero_and_needs_no_library(self):
        alone = shutil.copy(Path(command()[0]).with_name("btzero-engine"), self.folder)
        talk = "position startpos moves a2a3\ngo nodes 500\n"
        said = subprocess.run([alone], input=talk, capture_output=True, text=True, env={}).stdout
        self.assertIn(" pv ", said)
        inside = self.btzero("engine", stdin=talk).stdout
        self.assertEqual(said.split(" pv ")[1], inside.split(" pv ")[1])
        self.assertLess(Path(alone).stat().st_size, 10_000_000)
        if sys.platform == "linux":
            linked = subprocess.check_output(["ldd", alone], text=True)
            self.assertLessEqual(set(re.findall(r"^\s(lib[\w+-]+)", linked, re.M)), GLIBC)

        resnet = self.trained("deep", {"net.family": "resnet", "stop.games": 2})
        said = subprocess.run([alone, "--net", resnet], input=talk, capture_output=True, text=True)
        inside = self.btzero("engine", "--net", resnet, stdin=talk).stdout
        self.assertEqual(said.stdout.split(" pv ")[1], inside.split(" pv ")[1])
        self.refused("engine", "--game", "breakthrough-3x9", cause="no net is shipped")

    def test_the_baseline_engine_solves_the_classic_puzzle(self):
        talk = "ugi\nposition fen 1pp1p/p1p1p/1pp2/P1PPP/1PP2 b\ngo depth 6\n"
        said = self.btzero("engine", "--baseline", "--game", "breakthrough-5x5", stdin=talk).stdout
        self.assertRegex(said, r"ugiok\ninfo .*score mate 3 .*\nbestmove (b3b2|c3d2)\n$")


if __name__ == "__main__":
    unittest.main()
