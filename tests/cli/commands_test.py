"""Every command but train, as its contract says."""

import json
import shlex
import unittest

from support import ProgramTest, command

# Changes whenever the search or the quantised inference does. A refactoring must leave it alone.
SIGNATURE = "1100998a65e5511f"


class Commands(ProgramTest):
    def test_perft_prints_the_count_alone(self):
        self.assertEqual(self.btzero("perft", 4).stdout, "256036\n")
        fen = "8/8/8/3p4/4P3/8/P7/8 w 2 -"
        self.assertEqual(self.btzero("perft", 2, "--game", "dualthru", "--fen", fen).stdout, "26\n")

    def test_bench_measures_every_stage_and_keeps_its_signature(self):
        results = json.loads(self.btzero("bench", "--json").stdout)
        self.assertEqual(results["signature"], SIGNATURE)
        self.assertIn("sparse_positions_portable", results["per_second"])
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

    def test_eval_leaves_a_clean_sweep_unbounded(self):
        arguments = ["eval", "baseline", "--against", "random", "--nodes", 2000, "--games", 10]
        result = json.loads(self.btzero(*arguments, "--json").stdout)
        self.assertGreater(result.pop("elo_low"), 0)
        self.assertEqual(
            result, {"games": 10, "forfeits": 0, "score": 1, "elo": None, "elo_high": None}
        )

    def test_a_net_plays_the_same_inside_eval_and_behind_ugi(self):
        run = self.trained("a run")
        match = ["eval", run, "--nodes", 20, "--games", 40, "--json", "--against"]
        engine = shlex.join(command("engine", "--net", f"{run}@0"))
        inside = json.loads(self.btzero(*match, f"{run}@0").stdout)
        self.assertEqual(json.loads(self.btzero(*match, f"engine:{engine}").stdout), inside)
        self.assertEqual((inside["games"], inside["forfeits"]), (40, 0))

        self.refused("eval", f"{run}@99", cause="it has 0, 1, 2, 3")
        self.refused("engine", "--net", run, "--game", "dualthru", cause="plays breakthrough-5x5")

    def test_the_baseline_engine_solves_the_classic_puzzle(self):
        talk = "ugi\nposition fen 1pp1p/p1p1p/1pp2/P1PPP/1PP2 b\ngo depth 6\n"
        said = self.btzero("engine", "--baseline", "--game", "breakthrough-5x5", stdin=talk).stdout
        self.assertRegex(said, r"ugiok\ninfo .*score mate 3 .*\nbestmove (b3b2|c3d2)\n$")


if __name__ == "__main__":
    unittest.main()
