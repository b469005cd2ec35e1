"""What the tests of the built program share."""

import importlib
import json
import os
import signal
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from unittest import mock

ROOT = Path(__file__).resolve().parents[3]
SKIPPED = 77

# A run that takes a moment, and whose candidates always take over.
EXTRA_PLANES = {"breakthrough": 6, "dualthru": 6, "outposts": 2}
TINY = {
    "game": "breakthrough-5x5",
    "threads": 2,
    "stop.games": 16,
    "net.hidden": 32,
    "net.channels": 8,
    "selfplay.simulations": 8,
    "selfplay.games_per_thread": 4,
    "learner.batch": 32,
    "learner.max_steps": 10,
    "gate.mode": "fixed",
    "gate.games": 4,
    "gate.score": 0,
}


def skip_suite(reason):
    if os.environ.get("BTZERO_NO_SKIPS"):
        sys.exit(f"cannot run: {reason}")
    print(f"skipped: {reason}")
    sys.exit(SKIPPED)


def need(package):
    """Imports a package, or ends the suite as skipped."""
    try:
        return importlib.import_module(package)
    except ModuleNotFoundError:
        skip_suite(f"Python has no {package}")


def command(*arguments):
    return [os.environ["BTZERO"], *map(str, arguments)]


class ProgramTest(unittest.TestCase):
    """Each test runs the program in an empty folder of its own."""

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def use_program(self, path):
        self.enterContext(mock.patch.dict(os.environ, BTZERO=path))

    def use_custom_games(self):
        """For this test, the program is the one with the example games and the tests' own."""
        self.use_program(os.environ["BTZERO_EXAMPLES"])

    def btzero(self, *arguments, status=0, stdin="", preexec_fn=None):
        result = subprocess.run(
            command(*arguments),
            preexec_fn=preexec_fn,
            cwd=self.folder,
            input=stdin,
            capture_output=True,
            text=True,
            check=False,
        )
        self.assertEqual(result.returncode, status, result.stderr)
        return result

    def script(self, name, *arguments, status=0):
        result = subprocess.run(
            [sys.executable, ROOT / "scripts" / name, *map(str, arguments)],
            cwd=self.folder,
            capture_output=True,
            text=True,
            check=False,
        )
        self.assertEqual(result.returncode, status, result.stderr)
        return result

    def json(self, *arguments):
        return json.loads(self.btzero(*arguments, "--json").stdout)

    def refused(self, *arguments, cause):
        result = self.btzero(*arguments, status=2)
        self.assertIn(cause, result.stderr)
        self.assertEqual(result.stdout, "")

    def config(self, name, changes=None):
        settings = TINY | (changes or {})
        path = self.folder / f"{name}.yaml"
        path.write_text("".join(f"{key}: {value}\n" for key, value in settings.items()))
        return path

    def train(self, *arguments):
        """Finishes a run without its closing match, which takes seconds, and gives its log."""
        with subprocess.Popen(
            command("train", *arguments),
            cwd=self.folder,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        ) as trainer:
            if trainer.stdout.readline():
                trainer.send_signal(signal.SIGINT)
            errors = trainer.communicate()[1]
        self.assertEqual(trainer.returncode, 0, errors)
        return errors

    def trained(self, name, changes=None):
        self.train(self.config(name, changes))
        return self.folder / "runs" / name

    def exported(self, family, game, activation="squared_relu"):
        """A briefly trained run, and its ONNX file."""
        settings = {"net.family": family, "game": game, "net.activation": activation}
        settings["net.extra_planes"] = EXTRA_PLANES.get(game.split("-")[0], 0)
        run = self.trained(f"{family}-{game}", settings)
        path = self.folder / f"{run.name}.onnx"
        self.btzero("export", run, "--out", path)
        return run, path


def metrics(run):
    return [json.loads(line) for line in (run / "metrics.jsonl").read_text().splitlines()]
