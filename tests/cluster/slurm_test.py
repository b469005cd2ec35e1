"""A run on a real Slurm. `.ci/run slurm` installs what this needs, and runs it as root."""

import json
import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

from cluster import Cluster, wait_until

SLURM = Path(__file__).resolve().parents[2] / "scripts" / "slurm"
SETTINGS = {
    "game": "breakthrough-6x6",
    "threads": 1,
    "stop.games": 20000,
    "selfplay.local": "false",
    "checkpoint.seconds": 2,
}


def games_in(names):
    return sum(int(games) for games in re.findall(r"-(\d+)games\.shard", " ".join(names)))


class SlurmTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.cluster = self.enterContext(Cluster(self.folder / "slurm"))
        self.out = self.folder / "my run"

    def totals(self):
        path = self.out / "metrics.jsonl"
        whole = path.read_text().split("\n")[:-1] if path.exists() else []
        return json.loads(whole[-1]) if whole else {"games": 0}

    def play_on(self, games):
        wanted = self.totals()["games"] + games
        wait_until(lambda: self.totals()["games"] >= wanted, f"{wanted} games")

    def logs(self, pattern):
        return "".join(path.read_text() for path in Path(f"{self.out}.slurm").glob(pattern))

    def warn_worker(self, worker):
        self.cluster.run("scancel", "--batch", "--signal=USR1", worker)
        wait_until(
            lambda: "Restarts=1" in self.cluster.run("scontrol", "show", "job", worker),
            "the worker's requeue",
        )

    def restart(self, trainer, *command):
        resumed = self.logs("trainer-*").count("Resuming")
        self.cluster.run(*command, trainer)
        wait_until(lambda: self.logs("trainer-*").count("Resuming") > resumed, "the trainer")

    def test_a_run_learns_while_a_worker_is_killed_and_the_trainer_requeued(self):
        # Workers name each shard that they send in their debug log.
        program = self.folder / "btzero"
        program.write_text(f'#!/bin/sh\nexec "{os.environ["BTZERO"]}" "$@" --log-level=debug\n')
        program.chmod(0o755)
        self.cluster.environment["BTZERO"] = str(program)
        settings = [f"--set={key}={value}" for key, value in SETTINGS.items()]
        trainer, workers = self.cluster.run(
            SLURM, "quick", "--out", self.out, "--workers", 2, *settings, "--time", 20
        ).split()

        self.play_on(2000)
        self.restart(trainer, "scontrol", "requeue")
        self.play_on(2000)
        # As Slurm does before a time limit.
        self.restart(trainer, "scancel", "--batch", "--signal=USR1")
        self.play_on(2000)
        self.warn_worker(f"{workers}_2")
        self.cluster.run("scancel", "--full", "--signal=KILL", f"{workers}_1")
        wait_until(lambda: not self.cluster.queue(), "the run's end", 600)

        for job in (trainer, f"{workers}_2"):
            self.assertIn("JobState=COMPLETED", self.cluster.run("scontrol", "show", "job", job))
        self.assertIn("  cores: 2\n", (self.out / "config.yaml").read_text())
        totals = self.totals()
        self.assertGreaterEqual(totals["games"], SETTINGS["stop.games"])
        self.assertEqual(totals["games"], totals["workers"]["games"])

        sent = set(re.findall(r"sending (\S+)", self.logs("worker-*")))
        left = {path.name for path in (self.out / "workers" / "inbox").glob("*.shard")}
        counted = totals["games"] + totals["workers"]["stale_games"]
        # The killed worker's last shard may never have appeared.
        last = re.findall(r"sending (\S+)", self.logs("worker-*-1.log"))[-1]
        self.assertIn(counted, (games_in(sent - left), games_in(sent - left - {last})))

        match = [self.out, f"--against={self.out}@0", "--nodes=50", "--json"]
        result = subprocess.check_output([os.environ["BTZERO"], "eval", *match], text=True)
        self.assertGreater(json.loads(result)["score"], 0.8)


if __name__ == "__main__":
    unittest.main()
