"""The programs in examples/ do what they say."""

import re
import runpy
import unittest

from support import ROOT, ProgramTest, need

onnxruntime = need("onnxruntime")
need("safetensors")
np = need("numpy")
torch = need("torch")


class Examples(ProgramTest):
    def example(self, name, *arguments):
        return self.script(ROOT / "examples" / name, *arguments).stdout

    def test_onnxruntime_chooses_the_only_defence_for_either_colour(self):
        self.btzero("export", "shipped", "--out", "net.onnx")
        for fen, move in (
            ("p6p/2P5/8/8/8/8/PPPPPPPP/8 w", r"c7[bcd]8"),
            ("pp4pp/2P2ppp/8/8/8/8/PPP2PPP/PP4PP b", "b8c7"),
        ):
            self.assertRegex(self.example("choose_move.py", "net.onnx", fen), f"^{move} ")

    def test_pytorch_trains_a_net_that_btzero_then_plays(self):
        run = self.trained("tiny", {"stop.games": 400, "learner.max_steps": 1})
        self.btzero("export", run, "--out", "games.npz")
        files = [run / "best.safetensors", "games.npz", "tuned.safetensors"]
        said = self.example("train_in_pytorch.py", *files)
        before, after = map(float, re.findall(r"\d+\.\d+", said))
        self.assertLess(after, before)
        match = self.json("eval", "tuned.safetensors", "--against", run, "--nodes=1")
        self.assertLess(match["pairs"][1], 100, "equal nets would split every pair")

    def test_the_net_in_pytorch_is_the_net_in_onnx(self):
        run = self.trained("tiny", {"stop.games": 100, "net.extra_planes": 5})
        self.btzero("export", run, "--out", "games.npz")
        self.btzero("export", run, "--out", "net.onnx")
        example = runpy.run_path(str(ROOT / "examples/train_in_pytorch.py"))
        weights = example["load_file"](run / "best.safetensors")
        net = example["SparseNet"](weights, {"move_classes": "4"})
        data = np.load(self.folder / "games.npz")
        with torch.no_grad():
            logits, value = net({name: torch.from_numpy(data[name]) for name in data})
        session = onnxruntime.InferenceSession(self.folder / "net.onnx")
        expected = session.run(None, {"board": data["board"].astype(np.float32)})
        np.testing.assert_allclose(logits, expected[0], atol=1e-4)
        np.testing.assert_allclose(value.tanh(), expected[1], atol=1e-4)


if __name__ == "__main__":
    unittest.main()
