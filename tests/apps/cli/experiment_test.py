"""The experiment command, and the script that runs it."""

import csv
import json
import shutil
import signal
import subprocess
import time
import unittest

from support import ProgramTest, command


def starts(run):
    return [json.loads(line) for line in (run / "starts.jsonl").read_text().splitlines()]


class Experiment(ProgramTest):
    def run_names(self):
        return sorted(path.name for path in self.folder.glob("lab/runs/*") if path.is_dir())

    def test_finds_that_learning_beats_not_learning_and_does_nothing_twice(self):
        config = self.config("base", {"stop.games": 400})
        arguments = [config, "--out=lab", "--vary=learner.rate=0,0.01", "--seeds=2", "--nodes=4"]
        first = self.btzero("experiment", *arguments)
        with (self.folder / "lab/results.csv").open() as file:
            control, learner = csv.DictReader(file)
        self.assertEqual((control["variant"], control["elo"]), ("learner.rate=0", "0"))
        self.assertGreater(min(int(learner["seed_1"]), int(learner["seed_2"])), 50)
        self.assertEqual(first.stderr.count("training"), 4)
        self.assertEqual(
            self.run_names(),
            [f"learner.rate={rate},seed={seed}" for rate in (0, 0.01) for seed in (1, 2)],
        )

        again = self.btzero("experiment", *arguments)
        self.assertEqual(again.stdout, first.stdout)
        self.assertNotRegex(again.stderr, "training|against")
        self.assertEqual(again.stderr.count("reusing lab/runs/learner.rate="), 4)

        self.assertEqual(self.btzero("report", "lab", "--nodes=4").stdout, "lab/report.html\n")
        page = (self.folder / "lab/report.html").read_text()
        self.assertRegex(page, r"learner.rate=0.01 \(2 seeds\) is .* than learner.rate=0 \(2 seeds")
        self.assertIn("learner.rate=0 (2 seeds) shows no clear late gain", page)

        # Seeds that different code has trained are not averaged.
        run = self.folder / "lab/runs/learner.rate=0,seed=2"
        (run / "starts.jsonl").write_text(json.dumps(starts(run)[0] | {"sources": "other"}))
        self.btzero("report", "lab", "--games=0")
        self.assertNotIn("learner.rate=0 (2 seeds)", (self.folder / "lab/report.html").read_text())

    def test_a_run_is_reused_only_for_its_own_config_and_build(self):
        arguments = [self.config("base"), "--out=lab", "--seeds=1", "--games=2", "--threads=1"]
        self.btzero("experiment", *arguments, "--vary=net.hidden=8,16")
        wider = self.json(
            "experiment", *arguments, "--vary=net.hidden=8", "--vary=buffer.window=0.15,1"
        )
        self.assertEqual(wider["variants"][0]["runs"], ["lab/runs/net.hidden=8,seed=1"])
        self.assertEqual(len(self.run_names()), 3)

        run = self.folder / "lab/runs/net.hidden=8,seed=1"
        net = (run / "best.safetensors").read_bytes()
        (run / "best.safetensors").write_bytes(net[:100])
        self.btzero("experiment", *arguments, "--vary=net.hidden=8,16")
        self.assertTrue((run / "best.safetensors").read_bytes() == net)
        start = starts(run)[0]
        self.assertEqual((start["threads"], start["command"][1]), (1, "experiment"))
        (run / "starts.jsonl").write_text(json.dumps(start | {"custom_games": "other"}))
        again = self.btzero("experiment", *arguments, "--vary=net.hidden=8,16", "--json")
        self.assertIn("=8,seed=1 is not reused: the custom games have changed", again.stderr)
        reused = [variant["reused"] for variant in json.loads(again.stdout)["variants"]]
        self.assertEqual(reused, [[False], [True]])
        again = self.btzero(
            "experiment", *arguments, "--vary=net.hidden=8,16", "--set=stop.games=8"
        )
        self.assertRegex(again.stderr, "=16,seed=1 is not reused: it has .*stop.games=16")
        self.assertLessEqual(
            {"net.hidden=8~2,seed=1", "net.hidden=8~3,seed=1", "net.hidden=16~2,seed=1"},
            set(self.run_names()),
        )

    def test_it_replaces_no_file_of_the_users_and_no_command_replaces_its_own(self):
        arguments = ["experiment", self.config("base"), "--seeds=1", "--games=2", "--try=threads=1"]
        for name in "results.csv", "matches.jsonl", "notes.txt":
            mine = self.folder / name[0] / name
            (mine.parent / "runs/mine,seed=1").mkdir(parents=True)
            mine.write_text("mine")
            self.refused(*arguments, f"--out={mine.parent}", cause="holds no experiment")
            self.assertEqual(mine.read_text(), "mine")
            self.assertEqual({path.name for path in mine.parent.iterdir()}, {name, "runs"})

        self.btzero(*arguments, "--out=lab")
        table = (self.folder / "lab/results.csv").read_text()
        self.refused("report", "lab", "--data=lab/results.csv", cause="its experiment keeps")

        # As version 0.2.0 left it.
        (self.folder / "lab/btzero-experiment").unlink()
        for run in self.folder.glob("lab/runs/*,seed=1"):
            (run / "starts.jsonl").write_text('{"commit": "611fedc00000"}\n')
        self.refused("report", "lab", "--data=lab/results.csv", cause="its experiment keeps")
        self.assertEqual((self.folder / "lab/results.csv").read_text(), table)
        self.assertIn(
            "not reused: this is another build", self.btzero(*arguments, "--out=lab").stderr
        )

    def test_a_file_that_cannot_be_read_is_not_taken_for_absent(self):
        arguments = ["experiment", self.config("base"), "--out=lab", "--seeds=1", "--games=2"]
        arguments += ["--try=net.hidden=8"]
        self.btzero(*arguments)
        run = "runs/config,seed=1"
        for name in "matches.jsonl", "runs", run, f"{run}.done", f"{run}/resolved.yaml":
            path = self.folder / "lab" / name
            path.rename(self.folder / "away")
            path.symlink_to("unmounted")
            self.refused(*arguments, cause=f"cannot open lab/{name}")
            path.unlink()
            (self.folder / "away").rename(path)
        self.assertNotIn("training", self.btzero(*arguments).stderr)

    def test_a_run_is_not_reused_once_a_file_that_it_read_has_changed(self):
        config = self.config("base")
        for seed in (1, 2):
            self.train(config, f"--set=seed={seed}", f"--out={seed}")
            files = [f"--openings-out={seed}/book.txt", f"--pgn={seed}/games.pgn"]
            self.btzero("eval", str(seed), "--nodes=2", "--games=4", f"--seed={seed}", *files)
        inputs = {
            "selfplay.openings": "book.txt",
            "init_games": "games.pgn",
            "init_from": "best.safetensors",
        }
        for key, name in inputs.items():
            used = []
            for seed in (1, 1, 2):
                shutil.copy(self.folder / str(seed) / name, self.folder)
                arguments = [config, "--out=lab", "--seeds=1", "--games=2", f"--try={key}={name}"]
                used.append(
                    [each["runs"] for each in self.json("experiment", *arguments)["variants"]]
                )
            control = ["lab/runs/config,seed=1"]
            first, second = ([f"lab/runs/{key}={name}{mark},seed=1"] for mark in ("", "~2"))
            self.assertEqual(used, [[control, first], [control, first], [control, second]])

    def test_says_which_settings_have_no_effect(self):
        tries = ["buffer.window=0.15", "net.blocks=3", "workers.backlog=2", "learner.rate=0.1"]
        arguments = ["--out=lab", "--seeds=1", "--games=2", *(f"--try={each}" for each in tries)]
        variants = self.json("experiment", self.config("base"), *arguments)["variants"]
        control, default, unused, idle, real = (variant["no_effect"] for variant in variants)
        self.assertEqual((control, real), (None, None))
        self.assertIn("the same config", default)
        self.assertIn("net.family is sparse", unused)
        self.assertIn("the very same nets", idle)
        self.assertAlmostEqual(variants[1]["elo"], 0, delta=0.1)

        arguments = [*arguments[:3], "--vary=net.hidden=8,16", "--try=net.blocks=3"]
        variants = self.json("experiment", self.config("base"), *arguments)["variants"]
        self.assertIn("net.family is sparse", variants[2]["no_effect"])

    def test_ctrl_c_stops_it_and_the_same_command_resumes_the_run(self):
        config = self.config("base", {"stop.games": 0, "stop.seconds": 2, "checkpoint.seconds": 0})
        arguments = ["experiment", config, "--out=lab"]
        arguments += ["--try=buffer.window=0.15", "--seeds=1", "--games=2"]
        run = self.folder / "lab/runs/config,seed=1"
        with subprocess.Popen(command(*arguments), cwd=self.folder) as process:
            while process.poll() is None and not any(run.glob("snapshots/000001*")):
                time.sleep(0.01)
            process.send_signal(signal.SIGINT)
        self.assertEqual(process.returncode, 1)
        self.assertIn("Resuming", self.btzero(*arguments).stderr)
        self.assertEqual([start["generation"] > 0 for start in starts(run)], [False, True])

    def test_refuses_a_bad_grid_before_it_trains_anything(self):
        for arguments, cause in (
            (["--vary=net.hidden=8,wide"], '--vary "net.hidden=wide"'),
            (["--try=net.hidden=8 net.hiden=9"], '--try "net.hiden=9"'),
            (["--try=net.hidden=8", "--set=threads=few"], '--set "threads=few"'),
            (["--vary=net.hidden"], "KEY=VALUE"),
            (["--vary=net.hidden=8"], "nothing to compare"),
            (["--vary=seed=1,2"], "--seeds"),
            (["--vary=stop.games=8,0"], "never end"),
            (["--vary=net.hidden=8,9", "--nodes=few"], "few"),
            (["--vary=game=sortie,baroj"], "cannot play each other"),
            (["--try=init_games=no such.pgn net.hidden=8"], "no such.pgn"),
            (["--vary=net.hidden=8,9"] * 40, "up to 200 variants"),
        ):
            self.refused("experiment", self.config("base"), "--out=lab", *arguments, cause=cause)
        self.assertFalse((self.folder / "lab").exists())


if __name__ == "__main__":
    unittest.main()
