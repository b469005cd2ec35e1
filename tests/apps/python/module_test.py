"""What a user's module may be, and what is kept of it."""

import copy
import gc
import pickle
from unittest import mock

import btzero
import numpy as np
import onnx.reference
import safetensors.torch
import torch
from support import BRIEF, SMALL, InFolder, ManyLayers, TwoLayers, answering, board_of, playout
from torch import nn
from torch.multiprocessing.reductions import StorageWeakRef

UNGATED = BRIEF | {"gate.mode": "off"}
# On one thread, since only then does a module's run repeat exactly.
LONGER = UNGATED | {"threads": 1, "stop": {"seconds": 0, "games": 96}}
POSITIONS = playout(SMALL.start())[:-1]
PLANES = torch.tensor(np.stack([each.planes() for each in POSITIONS]))


class Stateful(TwoLayers):
    """Buffers of many types, a count that training changes, a tied layer and extra state."""

    def __init__(self, game):
        super().__init__(game)
        self.register_buffer("keep", torch.ones(6, 1, 1, dtype=torch.bool))
        self.register_buffer("large", torch.tensor([0]))
        self.register_buffer("fine", torch.zeros(1, dtype=torch.float64))
        self.register_buffer("coarse", torch.zeros(3, dtype=torch.bfloat16))
        self.register_buffer("bounds", torch.zeros(2))
        self.register_buffer("steps", torch.tensor(0, dtype=torch.int32))
        self.again = self.value
        self.shift = 0.0

    def get_extra_state(self):
        return torch.tensor(self.shift)

    def set_extra_state(self, state):
        self.shift = float(state)

    def forward(self, planes):
        if self.training:
            self.steps += 1
        policy, value = super().forward(planes * self.keep)
        return policy, value + self.shift + self.steps / 100


class Modules(InFolder):
    def stored(self):
        return safetensors.torch.load_file(self.out / "best.safetensors")

    def assert_plays_as(self, net, module):
        expected = module.eval()(PLANES)[1].tanh().detach()
        np.testing.assert_allclose(net.evaluate(POSITIONS)[1], expected, atol=1e-5)

    def test_the_whole_state_dict_is_kept_exactly_through_a_resume(self):
        mine = Stateful(SMALL)
        mine.keep[0], mine.large[0], mine.fine[0], mine.coarse[1] = False, 2**62 + 1, 0.1, 3
        mine.bounds[0], mine.shift = -torch.inf, 0.25

        def copied(game):
            return copy.deepcopy(mine)

        self.train(LONGER, model=copied, on_generation=lambda m: m.generation < 3)
        run = self.train(LONGER, model=Stateful)
        loaded = Stateful(SMALL)
        loaded.load_state_dict(self.stored(), strict=True)
        for name in "keep", "large", "fine", "coarse", "bounds", "_extra_state":
            torch.testing.assert_close(self.stored()[name], mine.state_dict()[name], rtol=0, atol=0)
        self.assertEqual(loaded.steps, run.metrics[-1].steps)
        self.assert_plays_as(run.best, loaded)

        whole = btzero.train("quick", self.folder / "whole", set=LONGER, model=copied)
        self.assertEqual(run.metrics[-1].policy_loss, whole.metrics[-1].policy_loss)

    def test_compiled_and_scripted_modules_train_load_and_export(self):
        def compiled_part(game):
            module = TwoLayers(game)
            module.body = torch.compile(module.body, backend="eager")
            return module

        class Decorated(TwoLayers):
            @torch.compile(backend="eager")
            def forward(self, planes):
                return super().forward(planes)

        for name, model in {
            "decorated": Decorated,
            "compiled": lambda game: torch.compile(TwoLayers(game), backend="eager"),
            "part": compiled_part,
            "scripted": lambda game: torch.jit.script(TwoLayers(game)),
        }.items():
            with self.subTest(name):
                self.out = self.folder / name
                run = self.train(UNGATED, model=model)
                plain = TwoLayers(SMALL)
                plain.load_state_dict(self.stored())
                self.assert_plays_as(run.best, plain)
                self.assert_plays_as(btzero.Net(self.out, model=TwoLayers), plain)
                run.best.export(self.folder / "net.onnx")
                exported = onnx.reference.ReferenceEvaluator(str(self.folder / "net.onnx"))
                boards = np.array([board_of(position) for position in POSITIONS], np.float32)
                values = exported.run(None, {"board": boards})[1]
                np.testing.assert_allclose(values, run.best.evaluate(POSITIONS)[1], atol=1e-4)

    def test_a_run_resumes_as_version_0_2_stored_it(self):
        """Without the buffers that are not finite floats, and with the names of `torch.compile`."""
        self.train(UNGATED, model=ManyLayers)
        for path in self.out.rglob("*.safetensors"):
            with safetensors.safe_open(path, "pt") as file:
                metadata = {key: text for key, text in file.metadata().items() if key != "module"}
            tensors = {
                name.replace("policy.", "policy._orig_mod."): tensor.clone()
                for name, tensor in safetensors.torch.load_file(path).items()
                if not name.endswith(("num_batches_tracked", "mask"))
            }
            safetensors.torch.save_file(tensors, path, metadata)
        btzero.Net(self.out, model=ManyLayers)
        run = self.train(LONGER, model=ManyLayers)
        self.assertEqual(run.metrics[-1].games, 96)
        ManyLayers(SMALL).load_state_dict(self.stored(), strict=True)
        self.assertFalse((self.out / "recovered").exists())

    def test_a_net_and_a_run_pickle_with_their_weights(self):
        run = self.train(model=TwoLayers)
        pickled = pickle.dumps((run, btzero.Net("shipped", SMALL)))
        self.out.rename(self.folder / "away")
        back, shipped = pickle.loads(pickled)
        self.assertEqual((back.path, back.metrics), (run.path, run.metrics))
        for one, two in (back.best, run.best), (shipped, btzero.Net("shipped", SMALL)):
            np.testing.assert_array_equal(one.evaluate(POSITIONS)[0], two.evaluate(POSITIONS)[0])

    def test_no_weights_outlive_their_nets(self):
        made = []

        def watched(game):
            module = TwoLayers(game)
            made.append(StorageWeakRef(module.body.weight.untyped_storage()))
            return module

        def alive():
            gc.collect()
            return sum(not weights.expired() for weights in made)

        counts = []
        self.train(LONGER, model=watched, on_generation=lambda _: counts.append(alive()))
        # Two replicas, the best net and the fallback.
        self.assertLessEqual(max(counts), 4)
        self.assertEqual(alive(), 0)

    def test_a_squashed_head_is_named_and_an_open_one_is_not(self):
        for message, change in (
            ("policy.*softmax", lambda p, v: (p.softmax(1), v)),
            ("policy.*sigmoid", lambda p, v: (p.sigmoid(), v)),
            ("value.*tanh", lambda p, v: (p, v.tanh()[:, None])),
            ("value.*sigmoid", lambda p, v: (p, 2 * v.sigmoid() - 1)),
        ):
            self.assertRaisesRegex(ValueError, message, self.train, model=answering(change))
        self.assertFalse(self.out.exists())
        capped = answering(lambda p, v: (p.log_softmax(1), 10 * (v / 10).tanh()))
        self.assertTrue(self.train(model=capped).completed)

    def test_a_run_that_began_with_a_squashed_head_goes_on(self):
        squashed = answering(lambda p, v: (p, v.tanh()))
        with mock.patch("btzero._module_checks.require_unsquashed_heads"):
            self.train(UNGATED, model=squashed)
        with self.assertLogs("btzero", "WARNING") as logs:
            self.assertTrue(self.train(LONGER, model=squashed).completed)
        self.assertIn("tanh", "".join(logs.output))

    def test_a_class_that_answers_otherwise_is_named_and_a_harmless_edit_is_not(self):
        self.train(UNGATED, model=TwoLayers)
        harmless = answering(lambda p, v: (p + 1, v.view(-1, 1)))
        btzero.Net(self.out, model=harmless)
        negated = answering(lambda p, v: (p, -v))
        self.assertRaisesRegex(ValueError, "another value", btzero.Net, self.out, model=negated)
        self.assertRaisesRegex(ValueError, "has changed", self.train, LONGER, model=negated)
        with self.assertLogs("btzero") as logs:
            self.assertTrue(self.train(LONGER, model=harmless).completed)
        self.assertIn("the Python module has changed", "".join(logs.output))
        again = BRIEF | {"init_from": self.out}
        self.assertTrue(
            btzero.train("quick", self.folder / "new", set=again, model=negated).completed
        )

    def test_an_experiment_trains_a_changed_module_anew_and_reuses_all_else(self):
        source = """
class Mine(TwoLayers):
    def forward(self, planes):
        return super().forward(nn.functional.dropout(planes, RATE, self.training))
"""

        def reused(text, rate):
            names = {"TwoLayers": TwoLayers, "nn": nn, "RATE": rate}
            exec(text, names)
            given = {"vary": {"net.family": ["sparse", "python"]}, "model": names["Mine"]}
            brief = BRIEF | {"stop": {"seconds": 0, "games": 8}}
            result = btzero.experiment("quick", self.out, set=brief, seeds=1, games=2, **given)
            return [variant.reused[0] for variant in result.variants]

        self.assertEqual(reused(source, 0.1), [False, False])
        commented = source.replace(
            "return", '"""A docstring."""\n        # A comment.\n        return'
        )
        self.assertEqual(reused(commented, 0.1), [True, True])
        with self.assertLogs("btzero") as logs:
            self.assertEqual(reused(source, 0.2), [True, False])
        self.assertIn("not reused: the Python module has changed", "".join(logs.output))

    def test_a_search_gives_a_module_its_leaves_in_batches(self):
        sizes = []

        class Counting(TwoLayers):
            def forward(self, planes):
                # By len, so it is not traced.
                sizes.append(len(planes))
                return super().forward(planes)

        net = self.train(model=Counting).best
        sizes.clear()
        found = btzero.search(net, SMALL.start(), nodes=500)
        self.assertEqual(found.nodes, 500)
        self.assertLess(len(sizes), 60)
        self.assertEqual(btzero.search(net, SMALL.start(), nodes=500), found)
