"""The real onnxruntime, given only what the docs say, answers as LibTorch does."""

import json
import os
import re
import subprocess
import unittest

from support import ProgramTest, need

np = need("numpy")
onnxruntime = need("onnxruntime")

CUSTOM = {"connect-four": "sparse", "checkers": "resnet", "outposts": "sparse"}


def board_of(game, fen):
    ranks, side, *turn = fen.split()
    rows = [re.sub(r"\d+", lambda run: "." * int(run[0]), rank) for rank in ranks.split("/")]
    squares = np.array([list(row) for row in reversed(rows)])

    def square(name):
        plane = np.zeros(squares.shape)
        if name != "-":
            plane[int(name[1]) - 1, ord(name[0]) - ord("a")] = 1
        return plane

    def counter(text, most):
        value, size = int(text), squares.size
        low = next(bits for bits in range(8) if (most >> bits) + bits <= size)
        plane = np.arange(size) < value >> low
        for bit in range(low):
            plane[-1 - bit] = value >> bit & 1
        return plane.reshape(squares.shape)

    planes = [squares == "P", squares == "p", np.full(squares.shape, side == "b")]
    if game == "dualthru":
        planes.append(np.full(squares.shape, turn[0] == "2"))
    if game in ("dualthru", "pawnographic"):
        planes.append(square(turn[1]))
    if game == "sortie":
        planes.append(squares == "*")
    if game == "checkers":
        planes += [squares == "K", squares == "k", square(turn[0]), counter(turn[1], 80)]
    if game == "outposts":
        planes += [squares == "T", squares == "t", squares == "*", square(turn[0])]
        planes += [counter(turn[1], 3), counter(turn[2], 3), counter(turn[3], 24)]
    return np.array(planes, dtype=np.float32)


class OnnxRuntime(ProgramTest):
    def check(self, family, game, **net):
        run, path = self.exported(family, game, **net)
        predict = [os.environ["BTZERO_PREDICT"], run / "best.safetensors"]
        expected = json.loads(subprocess.check_output(predict))
        session = onnxruntime.InferenceSession(path, providers=["CPUExecutionProvider"])
        metadata = session.get_modelmeta().custom_metadata_map
        self.assertEqual((metadata["game"], metadata["counters"]), (game, "exact"))
        names = {"w": json.loads(metadata["moves_white"]), "b": json.loads(metadata["moves_black"])}
        if game not in CUSTOM:
            self.assertEqual(names["w"][:2], ["", "a1b2" if "sidewinder" in game else "a1a2"])

        for batch in (expected[:1], expected):
            boards = np.array([board_of(game, known["fen"]) for known in batch])
            policies, values = session.run(["policy", "value"], {"board": boards})
            np.testing.assert_allclose(values, [known["value"] for known in batch], atol=1e-4)
            for known, logits in zip(batch, policies, strict=True):
                moves = names[known["fen"].split()[1]]
                actions = [moves.index(move) for move in known["priors"]]
                if game == "connect-four":
                    # A disc's action is the square that it lands on.
                    heights = board_of(game, known["fen"])[:2].sum(axis=(0, 1)).astype(int)
                    actions = [7 * heights[file] + file for file in actions]
                weights = np.exp([logits[action] for action in actions])
                priors = list(known["priors"].values())
                np.testing.assert_allclose(weights / weights.sum(), priors, atol=1e-4)
        self.assertGreater(np.ptp(values), 0.01, "a net that says the same of all proves nothing")

    def test_both_families_match_for_both_colours_at_any_batch_size(self):
        for family in ("sparse", "resnet"):
            for game in ("breakthrough-7x10", "dualthru"):
                with self.subTest(family=family, game=game):
                    self.check(family, game)

    def test_custom_games_are_exported_however_their_sides_relate(self):
        self.use_custom_games()
        for game, family in CUSTOM.items():
            with self.subTest(game):
                self.check(family, game)

    def test_a_plain_relu_is_exported(self):
        self.check("sparse", "breakthrough-6x6", activation="relu")

    def test_every_game_s_input_planes_are_exported(self):
        for game in self.json("games")["games"]:
            if not game["name"].startswith(("breakthrough", "dualthru")):
                with self.subTest(game["name"]):
                    self.check("sparse", game["name"])


if __name__ == "__main__":
    unittest.main()
