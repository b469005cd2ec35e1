"""Runs are independent of each other and of the process, and are saved however that ends."""

import contextlib
import json
import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import btzero
import torch
from support import BRIEF, SMALL, InFolder, ManyLayers, TwoLayers


class Process(InFolder):
    def python(self, script):
        started = subprocess.Popen(
            [sys.executable, "-B", "-u", "-c", "from support import *\n" + script],
            cwd=self.folder,
            env=os.environ | {"PYTHONPATH": str(Path(__file__).parent)},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )
        self.enterContext(started)
        self.addCleanup(started.kill)
        watchdog = threading.Timer(120, started.kill)
        watchdog.start()
        self.addCleanup(watchdog.cancel)
        return started

    def test_a_run_on_a_daemon_thread_is_saved_when_python_ends(self):
        process = self.python("""
import threading
begun = threading.Event()
options = {"set": ENDLESS, "model": TwoLayers, "on_generation": lambda line: begun.set()}
threading.Thread(target=btzero.train, args=("quick", "run"), kwargs=options, daemon=True).start()
search = (btzero.Net(), btzero.Game().start())
threading.Thread(target=btzero.search, args=search, kwargs={"movetime": 1e6}, daemon=True).start()
begun.wait()
""")
        errors = process.communicate()[1]
        self.assertEqual(process.returncode, 0, errors)
        self.assertNotIn("Traceback", errors)
        last = json.loads((self.out / "metrics.jsonl").read_text().splitlines()[-1])
        self.assertTrue((self.out / f"checkpoints/{last['generation']:06}.safetensors").exists())

    def test_ctrl_c_says_where_a_module_is_stuck_and_a_repeat_ends_python(self):
        process = self.python("""
import time
seen = []
class Stuck(TwoLayers):
    def forward(self, planes):
        if seen and self.training:
            print("stuck")
            time.sleep(1000)
        return super().forward(planes)
btzero.train("quick", "run", set=ENDLESS, model=Stuck, on_generation=seen.append, progress=False)
""")
        self.assertIn("stuck", process.stdout.readline())
        process.send_signal(signal.SIGINT)
        notice = next(line for line in process.stderr if "Waiting" in line)
        self.assertRegex(notice, "the module to return, which is in forward at <string>:9")
        process.send_signal(signal.SIGINT)
        self.assertEqual(process.wait(), -signal.SIGINT)

    def test_overlapping_runs_have_their_own_logs_and_weights(self):
        both_run = threading.Barrier(2, timeout=60)

        def train(name, seed, model, meet):
            def wait(metrics):
                if meet and metrics.generation <= 2:
                    both_run.wait()

            # On two threads, a module's answers depend on the batch that a position falls in.
            settings = BRIEF | {"seed": seed, "threads": 1}
            given = {"set": settings, "model": model, "on_generation": wait}
            return btzero.train("quick", self.folder / name, **given)

        with ThreadPoolExecutor() as pool:
            runs = list(pool.map(train, "ab", (1, 2), (None, TwoLayers), (True, True)))
        for run, seed, model in zip(runs, (1, 2), (None, TwoLayers), strict=True):
            self.assertEqual((run.path / "train.log").read_text().count("generation 2:"), 1)
            alone = train(f"alone{seed}", seed, model, False)
            self.assertEqual(run.metrics[-1].policy_loss, alone.metrics[-1].policy_loss)

    def test_a_forked_child_has_no_share_in_the_lock(self):
        read, write = os.pipe()
        children = []

        def fork(_):
            children.append(os.fork())
            if children == [0]:
                os.read(read, 1)
                os._exit(0)
            return False

        try:
            self.train(on_generation=fork)
            self.assertTrue(self.train().completed)
        finally:
            os.write(write, b"x")
            os.waitpid(children[0], 0)
            os.close(read)
            os.close(write)

    def test_a_run_stays_where_it_began_though_the_directory_changes(self):
        with contextlib.chdir(self.folder):
            (self.folder / "other").mkdir()
            elsewhere = self.folder / "other"
            run = btzero.train("quick", set=BRIEF, on_generation=lambda _: os.chdir(elsewhere))
        self.assertEqual((run.path, run.completed), (self.folder.resolve() / "runs/quick", True))
        self.assertEqual(list(elsewhere.iterdir()), [])

    def test_a_callback_finds_the_best_net_so_far(self):
        values = []

        def look(_):
            values.append(btzero.Net(self.out).evaluate([SMALL.start()])[1][0])

        run = self.train(BRIEF | {"gate.mode": "off"}, on_generation=look)
        self.assertEqual(values[-1], run.best.evaluate([SMALL.start()])[1][0])
        self.assertEqual(len(set(values)), len({line.best_generation for line in run.metrics}))

    def test_the_callers_random_numbers_are_its_own(self):
        torch.manual_seed(5)
        drawn = []
        run = self.train(model=TwoLayers, on_generation=lambda _: drawn.append(torch.rand(1)))
        # This one has dropout.
        btzero.train("quick", self.folder / "other", set=BRIEF, model=ManyLayers)
        btzero.Net(run.path, model=TwoLayers)
        drawn.append(torch.rand(1))
        torch.manual_seed(5)
        self.assertEqual(drawn, [torch.rand(1) for _ in drawn])
