"""The train command, as a user meets it."""

import os
import resource
import shutil
import signal
import subprocess
import time
import unittest

from support import ROOT, ProgramTest, command, metrics


def lines_in(path):
    return path.read_text().count("\n") if path.exists() else 0


def best(run):
    return (run / "best.safetensors").read_bytes()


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
        self.train(config, "--out", "az", *(f"--set={change}" for change in changes))
        self.assertEqual(metrics(self.folder / "az")[-1]["gate"]["games"], 2)

    def test_no_untrained_net_holds_a_run_at_its_start(self):
        # Played without noise, these two seeds' untrained nets beat all that learns from them.
        for seed in (2, 3):
            settings = ["stop.seconds=0", "stop.games=500", "threads=2", "net.hidden=256"]
            sets = [f"--set={setting}" for setting in (*settings, f"seed={seed}")]
            self.train("quick", "--out", seed, *sets)
            self.assertGreater(metrics(self.folder / str(seed))[-1]["best_generation"], 4)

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

    def test_a_signal_saves_and_ends_the_run(self):
        config = self.config("endless", {"stop.games": 0, "checkpoint.seconds": 1000})
        run, reached = self.folder / "runs/endless", 0
        for how in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            with subprocess.Popen(
                command("train", config),
                cwd=self.folder,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                text=True,
            ) as trainer:
                while trainer.poll() is None and lines_in(run / "metrics.jsonl") < reached + 5:
                    time.sleep(0.005)
                trainer.send_signal(how)
                self.assertIn("Stopped and saved", trainer.communicate()[1])
            self.assertEqual(trainer.returncode, 0)
            reached = metrics(run)[-1]["generation"]
            self.assertTrue((run / f"checkpoints/{reached:06}.safetensors").exists())

    def test_a_run_that_is_killed_again_and_again_ends_as_an_unbroken_one(self):
        result = self.script(ROOT / "tests/tools/soak.py", "--kills", 10)
        self.assertIn("10 kills", result.stdout)

    def test_a_full_disk_ends_the_run_with_its_cause_and_loses_nothing(self):
        settings = {"stop.games": 2400, "buffer.window": 1, "checkpoint.seconds": 1000}
        config = self.config("cramped", settings)
        roomy = self.trained("roomy", settings)
        # Every file fits but that of the run's samples.
        limit = max(path.stat().st_size for path in roomy.glob("replay/*")) - 1

        def limit_files():
            resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit))

        result = subprocess.run(
            command("train", config),
            cwd=self.folder,
            capture_output=True,
            text=True,
            preexec_fn=limit_files,
        )
        self.assertEqual(result.returncode, 1, result.stderr)
        self.assertRegex(result.stderr, "error: cannot write .*samples.*too large")
        self.assertEqual(list(self.folder.rglob("*.partial")), [])
        self.assertTrue(best(self.trained("cramped", settings)) == best(roomy))

    def test_init_from_starts_with_the_weights_and_shape_of_another_net(self):
        old = self.trained("an old run", {"net.value_hidden": 9})
        config = self.config("new", {"init_from": "runs/an old run", "seed": 2})
        self.refused("train", config, "--set=net.hidden=8", cause="has net.hidden 32")
        self.refused("train", config, "--set=game=dualthru", cause="has game breakthrough-5x5")
        self.refused("train", config, "--set=init_from=gone", cause="init_from: there is no")
        new = self.folder / "runs/new"
        self.assertFalse(new.exists())

        self.train(config)
        self.assertTrue((new / "snapshots/000000.safetensors").read_bytes() == best(old))
        self.assertTrue(best(new) != best(old))
        shutil.rmtree(old)
        self.train(config, "--set=stop.games=24")
        self.assertEqual(metrics(new)[-1]["games"], 24)
        self.refused("train", config, "--set=init_from=other", cause="cannot go on with init_from")

    def test_a_dry_run_shows_what_the_real_run_would_do(self):
        start = ["6x6", "--set=init_from=shipped", "--set=stop.games=40"]
        foretold = self.btzero("train", *start, "--dry-run").stdout
        self.train(*start)
        self.assertEqual((self.folder / "runs/6x6/config.yaml").read_text(), foretold)
        self.assertIn("hidden: 256", foretold)
        self.refused("train", "quick", "--set=init_from=gone", "--dry-run", cause="gone")
        other = self.btzero("train", *start, "--set=seed=2", "--dry-run")
        self.assertIn("would be refused: runs/6x6 holds a run with seed 1", other.stderr)
        for setting, cause in ("net.move_classes=8", "up to 4"), ("net.family=python", "no code"):
            unrunnable = self.btzero("train", "quick", "--set", setting, "--dry-run")
            self.assertRegex(unrunnable.stderr, f"would be refused: .*{cause}")
        (self.folder / "empty.yaml").touch()
        unlimited = self.btzero("train", "empty.yaml", "--dry-run", "--log-level=warn")
        self.assertIn("without limit", unlimited.stderr)

    def test_a_short_fine_tune_keeps_the_net_that_it_cannot_beat(self):
        self.btzero("export", "shipped", "--game=breakthrough-6x6", "--out=start.safetensors")
        # At this rate, every candidate is weaker.
        settings = ["init_from=shipped", "stop.seconds=0", "stop.games=300", "learner.rate=0.01"]
        result = self.btzero("train", "6x6", *(f"--set={setting}" for setting in settings))
        self.assertIn("No candidate proved stronger", result.stdout)
        start = (self.folder / "start.safetensors").read_bytes()
        self.assertTrue(best(self.folder / "runs/6x6") == start)

    def test_a_fine_tune_of_a_weak_net_says_what_it_gained(self):
        weak = self.trained("weak", {"net.hidden": 128})
        settings = [f"init_from={weak}", "stop.seconds=0", "stop.games=2000", "threads=2"]
        result = self.btzero("train", "5x5", *(f"--set={setting}" for setting in settings))
        self.assertRegex(result.stdout, r"Against the net that it started from.* Elo (over )?\+")

    def test_a_run_that_trained_nothing_says_so(self):
        slow = {"stop.games": 0, "stop.seconds": 0.001, "selfplay.simulations": 10_000}
        result = self.btzero("train", self.config("slow", slow))
        self.assertIn("This run has trained nothing", result.stderr)
        self.assertNotIn("The net is", result.stdout)

    def test_a_start_does_not_replace_the_config_that_it_is_given(self):
        run = self.trained("run")
        self.refused("train", run / "resolved.yaml", "--out", run, cause="each start replaces")

    def test_a_run_resumes_by_its_folder_and_follows_its_edited_config(self):
        run = self.trained("c")
        edited = "# More\n" + (run / "config.yaml").read_text().replace("games: 16", "games: 24")
        (run / "config.yaml").write_text(edited)
        first = self.btzero("train", self.config("c"))
        self.assertRegex(first.stderr, "stop.games 16, not 24.*btzero train runs/c")
        self.assertNotIn("was edited", self.btzero("train", "runs/c").stderr)
        self.assertEqual(metrics(run)[-1]["games"], 24)
        self.train("runs/c/config.yaml", "--out", run, "--set=stop.games=32")
        self.assertEqual(metrics(run)[-1]["games"], 32)
        self.assertEqual((run / "config.yaml").read_text(), edited)
        anew = self.btzero("train", "runs/c/config.yaml", "--dry-run")
        self.assertRegex(anew.stderr, "a new run in runs/config.*btzero train runs/c")

    def test_a_lost_checkpoint_is_reported_with_where_its_nets_are(self):
        run = self.trained("lost")
        net = best(run)
        max(run.glob("checkpoints/*")).unlink()
        self.train(self.config("lost"), "--set=learner.rate=0.001")
        self.assertRegex((run / "train.log").read_text(), "warning .*kept in .*recovered: best-")
        self.assertTrue(next(run.glob("recovered/best-*")).read_bytes() == net)

    def test_a_closed_stream_or_an_odd_name_spoils_no_file(self):
        run = self.folder / "red\033[31m\nline"
        subprocess.run(
            command("train", self.config("odd"), "--out", run),
            preexec_fn=lambda: os.closerange(0, 3),
        )
        self.assertEqual((run / "btzero-run").read_text(), "btzero run, format 2\n")
        self.assertEqual(metrics(run)[-1]["games"], 16)
        for line in (run / "train.log").read_text().splitlines():
            self.assertRegex(line, r"^\d{4}-[ -~]*$")

    def test_a_second_ctrl_c_ends_a_run_that_is_stuck_and_it_resumes(self):
        run = self.trained("stuck")
        # Reading its samples from a pipe that nobody writes to, it cannot stop by itself.
        samples = next(run.glob("replay/*"))
        saved = samples.rename(self.folder / "samples")
        os.mkfifo(samples)
        with subprocess.Popen(command("train", run)) as trainer, open(samples, "wb"):
            for _ in range(300):
                trainer.send_signal(signal.SIGINT)
                time.sleep(0.1)
                if trainer.poll() is not None:
                    break
        self.assertEqual(trainer.returncode, -signal.SIGINT)
        saved.replace(samples)
        self.train(run, "--set=stop.games=24")
        self.assertEqual(metrics(run)[-1]["games"], 24)

    def test_a_higher_budget_keeps_the_width_that_the_first_one_chose(self):
        config = self.config("growing", {"net.hidden": "auto"})
        self.train(config)
        longer = ["train", config, "--set=stop.games=1e7", "--set=stop.seconds=1e5"]
        self.assertNotIn("hidden: 128", self.btzero(*longer, "--out=new", "--dry-run").stdout)
        self.assertIn("hidden: 128", self.btzero(*longer, "--dry-run").stdout)
        with subprocess.Popen(
            command(*longer),
            cwd=self.folder,
            stderr=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            text=True,
        ) as trainer:
            said = trainer.stderr.readline()
            trainer.terminate()
            said += trainer.stderr.read()
        self.assertIn("net.hidden stays 128", said)


if __name__ == "__main__":
    unittest.main()
