"""The train command, as a user meets it."""

import signal
import subprocess
import time
import unittest

from support import ROOT, ProgramTest, command, metrics


class Train(ProgramTest):
    def test_leaves_a_run_and_says_what_to_try_next(self):
        result = self.btzero("train", self.config("tiny"))
        self.assertRegex(result.stdout, r"Against the alpha-beta baseline.*% of \d+ games")
        self.assertIn("eval runs/tiny", result.stderr)
        self.assertNotIn("\033", result.stderr)

        run = self.folder / "runs/tiny"
        last = metrics(run)[-1]
        self.assertEqual(last["games"], 16)
        self.assertEqual(set(last["gate"]), {"games", "score", "accepted"})
        for key in (
            "seconds",
            "positions",
            "unseen_policy_loss",
            "unseen_value_loss",
            "policy_entropy",
            "reuse",
            "waiting_seconds",
        ):
            self.assertGreater(last[key], 0, key)
        self.assertTrue(0 < last["quantisation_gap"]["value"] < 0.02)
        self.assertEqual((run / "train.log").read_text().count("gate accepted the candidate"), 2)
        resolved = self.btzero("train", self.config("tiny"), "--dry-run").stdout
        self.assertEqual((run / "config.yaml").read_text(), resolved)

    def test_writes_nothing_on_a_dry_run_or_for_a_bad_config(self):
        quick = ROOT / "configs/quick.yaml"
        self.assertIn(
            "seed: 7\n", self.btzero("train", "--set", "seed=7", quick, "--dry-run").stdout
        )
        self.refused("train", quick, "--set", "threads=-1", cause="threads must be")
        self.refused("train", "missing.yaml", cause="missing.yaml")
        self.refused("train", quick, "--out", "", cause="--out")
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_the_classical_recipe_runs_on_two_move_turns(self):
        changes = [
            "game=dualthru",
            "stop.games=6",
            "threads=3",
            "net.channels=8",
            "selfplay.simulations=4",
            "learner.batch=32",
            "gate.games=2",
        ]
        config = ROOT / "configs/alphazero.yaml"
        self.btzero("train", config, "--out", "az", *(f"--set={change}" for change in changes))
        self.assertEqual(metrics(self.folder / "az")[-1]["gate"]["games"], 2)

    def test_a_budget_in_seconds_ends_by_itself_with_a_gate(self):
        run = self.trained("timed", {"stop.games": 0, "stop.seconds": 2})
        gated = [line for line in metrics(run) if "gate" in line]
        self.assertEqual(gated[-1]["steps"], metrics(run)[-1]["steps"])

        finished = metrics(run)
        self.assertEqual(
            metrics(self.trained("timed", {"stop.games": 0, "stop.seconds": 2})), finished
        )
        extended = metrics(self.trained("timed", {"stop.games": 0, "stop.seconds": 4}))
        self.assertGreater(extended[-1]["games"], finished[-1]["games"])

    def stop_after(self, config, generations, how):
        log = self.folder / "runs" / config.stem / "metrics.jsonl"
        with subprocess.Popen(
            command("train", config, "--log-level", "off"),
            cwd=self.folder,
            stdout=subprocess.DEVNULL,
        ) as trainer:
            while trainer.poll() is None and not (
                log.exists() and log.read_text().count("\n") >= generations
            ):
                time.sleep(0.005)
            trainer.send_signal(how)
            return trainer.wait()

    def test_the_same_command_resumes_to_the_same_net_after_any_signal(self):
        settings = {"stop.games": 1600, "checkpoint.seconds": 0.05}
        config = self.config("stopped", settings)
        self.assertEqual(self.stop_after(config, 5, signal.SIGINT), 0)
        self.assertEqual(self.stop_after(config, 20, signal.SIGTERM), 0)
        self.assertEqual(self.stop_after(config, 50, signal.SIGKILL), -signal.SIGKILL)
        self.assertIn("gate accepted", (self.folder / "runs/stopped/train.log").read_text())
        self.assertIn("Resuming", self.btzero("train", config).stderr)

        stopped, unbroken = self.folder / "runs/stopped", self.trained("unbroken", settings)
        self.assertEqual([line["generation"] for line in metrics(stopped)], list(range(1, 202)))
        self.assertTrue(
            (stopped / "best.safetensors").read_bytes()
            == (unbroken / "best.safetensors").read_bytes()
        )


if __name__ == "__main__":
    unittest.main()
