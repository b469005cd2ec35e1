import copy
import os
import signal
import threading
import traceback
from concurrent.futures import ThreadPoolExecutor

import btzero
import numpy as np
import onnx.reference
import torch
from support import (
    BRIEF,
    ENDLESS,
    ROOT,
    SMALL,
    InFolder,
    ManyLayers,
    TwoLayers,
    answering,
    board_of,
    command,
    playout,
)
from torch import nn


class Training(InFolder):
    def saved_generation(self, model=None):
        """A resumed run goes on from it."""
        seen = []
        self.train(ENDLESS, model=model, on_generation=lambda line: seen.append(line) or False)
        return seen[0].generation - 1

    def test_without_a_model_it_trains_the_net_of_the_command(self):
        seen = []
        run = btzero.train("quick", self.out, set=BRIEF, on_generation=seen.append)
        self.assertTrue(run.completed)
        self.assertEqual((run.metrics, seen[-1]["games"]), (seen, 48))
        self.assertIn("generation 1:", (run.path / "train.log").read_text())
        other = self.folder / "other"
        command("train", run.path / "config.yaml", "--out", other, check=True)
        best = "best.safetensors"
        self.assertEqual((run.path / best).read_bytes(), (other / best).read_bytes())

    def test_an_experiment_compares_a_module_with_a_built_in_net_and_resumes(self):
        def experiment(**more):
            given = {"vary": {"net.family": ["sparse", "python"]}, "model": TwoLayers} | more
            return btzero.experiment("quick", self.out, set=BRIEF, seeds=1, games=4, **given)

        result = experiment()
        control, own = result.variants
        self.assertEqual((control.elo, own.name, own.no_effect), (0, "net.family=python", None))
        self.assertEqual(btzero.Net(own.runs[0], model=TwoLayers).game, SMALL)
        again = experiment().variants[1]
        self.assertEqual((again, again.reused), (own | {"reused": [True]}, [True]))
        self.assertRaisesRegex(
            ValueError, '^vary "net.hiden=8"', experiment, vary={"net.hiden": [8]}
        )
        self.assertRaisesRegex(TypeError, "list", experiment, vary={"net.hidden": "8,16"})
        self.assertRaisesRegex(ValueError, "nothing to compare", experiment, vary=None)

    def test_it_leaves_pytorch_as_it_was(self):
        torch.set_num_threads(3)
        state = torch.get_rng_state()
        self.train()
        self.assertTrue(torch.equal(state, torch.get_rng_state()))
        self.train({**BRIEF, "stop": {"seconds": 0, "games": 64}}).best.evaluate([SMALL.start()])
        self.assertEqual(torch.get_num_threads(), 3)

    def test_a_module_learns_and_a_resumed_run_is_an_unbroken_one(self):
        settings = BRIEF | {"stop": {"seconds": 0, "games": 640}, "learner": {"batch": 128}}
        stopped = self.train(settings, model=TwoLayers, on_generation=lambda m: m.generation < 3)
        self.assertEqual((stopped.completed, len(stopped.metrics)), (False, 3))
        resumed = btzero.train(self.out, model=TwoLayers, progress=False)
        whole = btzero.train("quick", self.folder / "whole", set=settings, model=TwoLayers)
        self.assertEqual(resumed.metrics[-1].policy_loss, whole.metrics[-1].policy_loss)
        first = btzero.Net(f"{self.out}@0", model=TwoLayers)
        self.assertGreater(btzero.match(resumed.best, first, games=100, nodes=2).score, 0.6)

    def test_all_kinds_of_layers_train_play_and_export(self):
        run = self.train(BRIEF | {"gate.mode": "off"}, model=ManyLayers)
        positions = playout(SMALL.start())[:-1]
        policies, values = run.best.evaluate(positions)
        self.assertIn(
            btzero.search(run.best, positions[0], nodes=9).best_move, positions[0].legal_moves
        )

        run.best.export(self.folder / "net.safetensors")
        again = btzero.Net(self.folder / "net.safetensors", model=ManyLayers)
        np.testing.assert_allclose(again.evaluate(positions[:1])[1], values[:1], atol=1e-5)

        run.best.export(self.folder / "net.onnx")
        exported = onnx.load(self.folder / "net.onnx")
        onnx.checker.check_model(exported, full_check=True)
        described = [exported, *exported.graph.input, *exported.graph.output]
        self.assertTrue(all(each.doc_string for each in described))
        self.assertIn("moves_black", [entry.key for entry in exported.metadata_props])
        boards = np.array([board_of(position) for position in positions], np.float32)
        logits, answers = onnx.reference.ReferenceEvaluator(exported).run(None, {"board": boards})
        np.testing.assert_allclose(answers, values, atol=1e-4)
        shares = np.exp(logits) * (policies > 0)
        np.testing.assert_allclose(shares / shares.sum(1, keepdims=True), policies, atol=1e-4)

    def test_a_convolution_may_be_flattened_by_view_and_a_layer_may_be_lazy(self):
        class Viewed(nn.Module):
            def __init__(self, game):
                super().__init__()
                self.convolution = nn.Conv2d(game.input_shape[0], 4, 3)
                self.heads = nn.LazyLinear(game.actions + 1)

            def forward(self, planes):
                heads = self.heads(self.convolution(planes).view(len(planes), -1))
                return heads[:, 1:], heads[:, 0]

        run = self.train(model=Viewed)
        self.assertGreater(run.metrics[-1].steps, 0)
        self.assertRaisesRegex(ValueError, "not by len", run.best.export, self.folder / "a.onnx")

    def test_a_net_plays_as_pytorch_runs_it_though_a_norm_has_two_names(self):
        class Aliased(nn.Module):
            def __init__(self, game):
                super().__init__()
                self.norm = nn.BatchNorm2d(4)
                nn.init.constant_(self.norm.bias, 0.5)
                self.body = nn.Sequential(nn.Conv2d(6, 4, 5), self.norm, nn.Flatten())
                self.heads = nn.Linear(4, game.actions + 1)

            def forward(self, planes):
                heads = self.heads(self.body(planes))
                return heads[:, 1:], heads[:, 0]

        plain = Aliased(SMALL).eval()
        self.train(model=lambda game: copy.deepcopy(plain))
        positions = playout(SMALL.start())[:-1]
        expected = plain(torch.tensor(np.stack([each.planes() for each in positions])))[1].tanh()
        net = btzero.Net(f"{self.out}@0", model=Aliased)
        # It is traced, and so needs this no more.
        del Aliased.forward
        values = net.evaluate(positions)[1]
        np.testing.assert_allclose(values, expected.detach(), atol=1e-5)

    def test_a_module_that_branches_on_its_input_is_played_as_it_is(self):
        class Branching(TwoLayers):
            def forward(self, planes):
                policy, value = super().forward(planes)
                return policy, 0 * value + (9 if planes[:, 0].sum((1, 2)).min() < 10 else -9)

        net = self.train(model=Branching).best
        for fen, value in (SMALL.start().fen, -1), ("4p/5/5/5/P4 w", 1):
            self.assertAlmostEqual(net.evaluate([SMALL.position(fen)])[1][0], value, 4)

    def test_a_worker_plays_for_a_trainer(self):
        with ThreadPoolExecutor() as pool:
            worker = pool.submit(btzero.work, self.out, model=TwoLayers, threads=1, patience=60)
            run = self.train(BRIEF | {"selfplay.local": False}, model=TwoLayers)
        self.assertGreaterEqual(worker.result().games, run.metrics[-1].games)

    def test_the_command_says_that_it_needs_the_class(self):
        self.train(model=TwoLayers)
        onnx_file = self.folder / "a.onnx"
        for words in ["eval"], ["train"], ["engine", "--net"], ["export", "--out", onnx_file]:
            refusal = command(*words, self.out, input="")
            self.assertEqual(refusal.returncode, 2)
            self.assertIn("model=MyModule", refusal.stderr)
        self.assertRaisesRegex(ValueError, "model=MyModule", btzero.Net, self.out)
        with self.assertRaisesRegex(ValueError, r"body.weight.*\[128, 150\].*\[8, 150\]"):
            btzero.Net(self.out, model=lambda game: TwoLayers(game, 8))
        self.assertRaisesRegex(ValueError, "has none", btzero.Net, self.out, model=ManyLayers)

    def test_a_stored_net_loads(self):
        stored = ROOT / "tests/data/python/two-layers.safetensors"
        net = btzero.Net(stored, model=lambda game: TwoLayers(game, 16))
        self.assertGreater(btzero.match(net, "random", games=20, nodes=8).score, 0.8)

    def test_ctrl_c_saves(self):
        def interrupt(metrics):
            if metrics.generation == 2:
                threading.Timer(0.01, os.kill, (os.getpid(), signal.SIGINT)).start()

        with self.assertRaises(KeyboardInterrupt):
            self.train(ENDLESS, model=TwoLayers, on_generation=interrupt)
        self.assertGreaterEqual(self.saved_generation(TwoLayers), 2)

    def test_a_callbacks_exception_arrives_and_the_run_is_saved(self):
        with self.assertRaises(ZeroDivisionError):
            self.train(ENDLESS, on_generation=lambda metrics: 1 / (metrics.generation - 2))
        self.assertEqual(self.saved_generation(), 2)

    def test_a_modules_exception_arrives_with_its_traceback_and_the_run_is_saved(self):
        class Failure(Exception):
            pass

        def fail(*_):
            raise Failure

        for place in "playing", "learning", "backward":
            seen = []

            class Failing(TwoLayers):
                def forward(self, planes, place=place, seen=seen):
                    policy, value = super().forward(planes)
                    if seen and place == "backward" and policy.requires_grad:
                        policy.register_hook(fail)
                    if seen and place == ("learning" if self.training else "playing"):
                        fail()
                    return policy, value

            self.out = self.folder / place
            try:
                self.train(ENDLESS, model=Failing, on_generation=seen.append)
            except Failure:
                self.assertIn("in fail", traceback.format_exc())
            else:
                self.fail(f"nothing was raised in {place}")
            self.assertEqual(self.saved_generation(TwoLayers), len(seen))

    def test_a_faulty_module_is_refused_before_anything_is_written(self):
        def counting(step, persistent):
            class Counting(TwoLayers):
                def __init__(self, game):
                    super().__init__(game)
                    self.register_buffer("count", torch.zeros(1), persistent)

                def forward(self, planes):
                    if self.training:
                        self.count = step(self.count)
                    return super().forward(planes)

            return Counting

        same = TwoLayers(SMALL)
        for message, model in {
            r"policy has the shape \[3, 74\].*\[3, 75\]": answering(lambda p, v: (p[:, 1:], v)),
            r"value has the shape \[\]": answering(lambda p, v: (p, v.sum())),
            "two tensors": answering(lambda p, v: p),
            "answer differently": answering(lambda p, v: (nn.functional.dropout(p), v)),
            "must be float32": lambda game: TwoLayers(game).double(),
            "two share body.weight": lambda game, same=same: same,
            "replaces the buffer count": counting(lambda count: count + 1, True),
            "changes the buffer count": counting(lambda count: count.add_(1), False),
            "no parameters": lambda game: nn.Identity(),
            "must give a torch.nn.Module": lambda game: None,
            "instance of TwoLayers": TwoLayers(SMALL),
        }.items():
            self.assertRaisesRegex((TypeError, ValueError), message, self.train, model=model)
        self.assertRaisesRegex(ValueError, "stop.seconds", self.train, {"stop.second": 1})
        self.assertFalse(self.out.exists())
        not_a_number = answering(lambda p, v: (p * torch.nan, v))
        self.assertRaisesRegex(ValueError, "not a finite number", self.train, model=not_a_number)
