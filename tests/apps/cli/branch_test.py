"""Branching a run, and growing its net."""

import json
import re
import signal
import subprocess
import unittest

from support import ProgramTest, command, metrics

SETTINGS = {"stop.games": 48, "learner.schedule": "constant", "snapshots.every": 1}


def files(run):
    return {path: path.read_bytes() for path in run.rglob("*") if path.is_file()}


def sizes(model):
    data = model.read_bytes()
    return json.loads(data[8 : 8 + int.from_bytes(data[:8], "little")])["__metadata__"]


def timeless(run):
    return [{k: v for k, v in line.items() if not k.endswith("seconds")} for line in metrics(run)]


class Branch(ProgramTest):
    def test_a_branch_trains_as_its_parent_would_and_leaves_that_as_it_was(self):
        parent = self.trained("first", SETTINGS)
        before = files(parent)
        self.assertIn("spent its budget", self.train(parent, "--out=copy"))
        for name in ("copy", "branch"):
            self.train(parent, "--out", name, "--set=stop.games=96")
        self.train(parent, "--out=reseeded", "--set=stop.games=96", "--set=seed=2")
        self.assertEqual(files(parent), before)

        self.train(parent, "--set=stop.games=96")
        best = (parent / "best.safetensors").read_bytes()
        for name in ("copy", "branch"):
            self.assertEqual((self.folder / name / "best.safetensors").read_bytes(), best)
            self.assertEqual(timeless(self.folder / name), timeless(parent))
        self.assertNotEqual((self.folder / "reseeded/best.safetensors").read_bytes(), best)

    def test_a_snapshot_brings_its_net_and_counters_and_says_what_it_lacks(self):
        parent = self.trained("first", SETTINGS)
        words = (f"{parent}@3", "--out=branch", "--set=learner.rate=0")
        self.assertIn("an empty buffer and a fresh optimiser", self.train(*words))
        branch = self.folder / "branch"
        self.assertEqual(metrics(branch)[:3], metrics(parent)[:3])
        self.assertEqual([line["games"] for line in metrics(branch)][3:], [32, 40, 48, 48])
        self.assertEqual(metrics(branch)[3]["window"], 0)
        for other, same in ((f"{parent}@3", True), (parent, False)):
            match = self.json("eval", "policy:branch", f"--against=policy:{other}", "--games=200")
            self.assertEqual(match["pairs"][1] == 100, same)

        # The same command resumes the branch, whatever has become of its parent's config.
        self.train(parent, "--set=stop.games=64")
        self.assertNotIn("is now", self.train(*words))

    def test_a_branch_that_cannot_be_is_refused_and_writes_nothing(self):
        parent, other = self.trained("first", SETTINGS), self.trained("other")
        before = files(self.folder)
        self.refused("train", parent, "--out", other, cause="holds a run already")
        self.refused("train", f"{parent}@2", cause="--out")
        self.refused("train", f"{parent}@2", "--out", parent, cause="outside that run")
        self.refused("train", parent, "--out", parent / "inside", cause="outside that run")
        self.refused("train", f"{parent}@99", "--out=new", cause="no snapshot of generation")
        self.refused("train", parent, "--out=new", "--set=net.hidden=16", cause="net.hidden 32")
        self.refused("train", parent, "--out=new", "--set=game=dualthru", cause="game dualthru")
        words = ("train", parent, "--out=new", "--set=learner.derived_planes=false")
        self.refused(*words, cause="learner.derived_planes true")
        self.assertIn(
            "seed: 5", self.btzero("train", parent, "--out=new", "--set=seed=5", "--dry-run").stdout
        )
        self.assertEqual(files(self.folder), before)

    def test_a_copy_that_was_cut_short_is_made_again(self):
        parent = self.trained("first", SETTINGS)
        self.train(parent, "--out=branch")
        branch = self.folder / "branch"
        for path in (branch / "best.safetensors", *branch.glob("checkpoints/*")):
            path.unlink()
        self.train(parent, "--out=branch", "--set=stop.games=56")
        self.assertEqual([line["games"] for line in metrics(branch)][-3:], [48, 56, 56])

        for path in (branch / "best.safetensors", *branch.glob("checkpoints/*")):
            path.unlink()
        self.refused("train", parent, "--out=branch", cause="holds a run already")

    def test_with_init_from_a_run_gives_only_its_config(self):
        parent = self.trained("first", SETTINGS)
        self.train(parent, "--out=tuned", f"--set=init_from={parent}")
        self.assertEqual(
            sizes(self.folder / "tuned/snapshots/000000.safetensors")["trained_games"], "48"
        )

    def test_a_net_keeps_the_derived_planes_that_it_has_learned(self):
        parent = self.trained("first", SETTINGS)
        said = self.train(parent, "--set=learner.derived_planes=false")
        self.assertIn("learner.derived_planes stays true", said)

    def test_a_net_grows_in_a_branch_and_through_init_from(self):
        for family, fewer, more in (
            ("sparse", {"net.move_classes": 1}, {"hidden": "64", "move_classes": "4"}),
            ("resnet", {}, {"blocks": "3", "channels": "16"}),
        ):
            settings = {"net.family": family, "stop.games": 16}
            parent = self.trained(family, settings | fewer)
            larger = {f"net.{key}": value for key, value in more.items()}
            branch = self.folder / f"{family}-branch"
            flags = [f"--set={key}={value}" for key, value in larger.items()]
            for games in (32, 48):
                self.train(parent, "--out", branch, f"--set=stop.games={games}", *flags)
            tuned = self.trained(f"{family}-tuned", settings | larger | {"init_from": parent})
            for run in (branch, tuned):
                self.assertLessEqual(more.items(), sizes(run / "best.safetensors").items())

    def test_a_far_larger_budget_grows_the_run_itself_and_the_report_marks_it(self):
        run = self.trained("run", {"net.hidden": "auto", "net.channels": "auto"})
        ended = len(metrics(run))
        words = command("train", run, "--set=stop.games=300000", "--log-level=debug")
        with subprocess.Popen(
            words, stderr=subprocess.PIPE, stdout=subprocess.DEVNULL, text=True
        ) as trainer:
            for line in trainer.stderr:
                if f"generation {ended + 3}:" in line:
                    trainer.send_signal(signal.SIGINT)
        self.assertEqual(sizes(run / "best.safetensors")["hidden"], "512")
        self.assertIn("hidden: 512", self.btzero("train", run, "--dry-run").stdout)

        self.btzero("report", run, "--games=0")
        page = (run / "report.html").read_text()
        self.assertRegex(page, rf"after generation {ended}\..*net.hidden went from 128 to 512")
        chart = re.search(r"<figure>(.*)Learning rate\.</b>", page)[1]
        self.assertEqual(chart.count('stroke-dasharray="1 3"'), 1)


if __name__ == "__main__":
    unittest.main()
