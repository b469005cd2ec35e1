"""Files as each format version stored them, from tests/data/formats/, still open whole.

Never remake them: a new version gets a new folder.
"""

import json
import os
import shutil
import subprocess
import unittest

from support import ROOT, ProgramTest, metrics

VERSIONS = sorted((ROOT / "tests/data/formats").iterdir())


class OldFiles(ProgramTest):
    def stored_runs(self):
        """Each version, a copy of its run, its metrics, and the flag that extends it."""
        self.use_custom_games()
        for version in VERSIONS:
            run = shutil.copytree(version / "run", self.folder / version.name)
            before = metrics(run)
            more = f"--set=stop.games={before[-1]['games'] + 8}"
            yield version, run, before, more

    def test_a_model_says_what_it_said_then(self):
        models = [path for version in VERSIONS for path in version.glob("*.safetensors")]
        self.assertGreaterEqual(len(models), 2)
        for model in models:
            now = json.loads(subprocess.check_output([os.environ["BTZERO_PREDICT"], model]))
            answers = {answer["fen"]: answer for answer in now}
            for then in json.loads(model.with_suffix(".json").read_text()):
                answer = answers[then["fen"]]
                self.assertAlmostEqual(answer["value"], then["value"], 4)
                for move, prior in then["priors"].items():
                    self.assertAlmostEqual(answer["priors"][move], prior, 4)

    def test_a_run_resumes_with_its_history_buffer_and_learner(self):
        for version, run, before, more in self.stored_runs():
            self.train(version / "run/config.yaml", "--out", run, more)
            self.assertNotIn("warning", (run / "train.log").read_text())

            self.assertEqual((run / "btzero-run").read_text(), "btzero run, format 2\n")
            after = metrics(run)
            self.assertEqual(after[: len(before)], before)
            self.assertEqual(after[len(before)]["window"], before[-1]["positions"])
            resumed = after[-1]
            self.assertGreater(resumed["steps"], before[-1]["steps"])
            learned = [line["policy_loss"] for line in before if "policy_loss" in line]
            self.assertLess(resumed["policy_loss"], (learned[0] + learned[-1]) / 2)
            self.btzero("report", run, "--nodes=1", "--games=2")

    def test_a_run_can_be_branched_at_its_end_and_at_its_start(self):
        for _, run, before, more in self.stored_runs():
            self.train(run, "--out", f"{run}-end", more)
            after = metrics(self.folder / f"{run.name}-end")
            self.assertEqual(after[len(before)]["window"], before[-1]["positions"])
            self.train(f"{run}@0", "--out", f"{run}-start", "--set=stop.games=8")
            self.assertEqual(metrics(self.folder / f"{run.name}-start")[-1]["games"], 8)

    def test_a_run_from_before_move_classes_goes_on_without_them(self):
        old = shutil.copytree(ROOT / "tests/data/formats/2/run", self.folder / "old")
        self.train(old, "--set=stop.games=168")
        self.assertIn("move_classes: 1\n", (old / "resolved.yaml").read_text())
        self.assertNotIn(b"policy_by_class", (old / "best.safetensors").read_bytes())

    def test_a_net_keeps_the_counters_that_it_was_trained_on(self):
        self.use_custom_games()
        old = shutil.copytree(ROOT / "tests/data/formats/1-counters/run", self.folder / "old")
        self.train(old, "--set=stop.games=32")
        checkers = {"game": "checkers", "net.hidden": 2, "net.channels": 16}
        tuned = self.trained("tuned", checkers | {"init_from": old})
        for run, counters in (
            (old, b"rounded"),
            (tuned, b"rounded"),
            (self.trained("new", checkers), b"exact"),
        ):
            self.assertIn(b'"counters":"' + counters, (run / "best.safetensors").read_bytes())


if __name__ == "__main__":
    unittest.main()
