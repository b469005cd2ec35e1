"""NumPy reads a run's positions, and they are games."""

import unittest

from support import ProgramTest, metrics, need

np = need("numpy")


class View:
    """The rules of docs/inputs.md, square by square. A side is 1 for the mover, and else -1."""

    def __init__(self, board):
        black = board[2, 0, 0] == 1
        turned = board[:, ::-1, ::-1] if black else board
        self.pieces = (turned[0].astype(int) - turned[1]) * (-1 if black else 1)
        self.others = turned[3:]

    def at(self, rank, file):
        inside = 0 <= rank < self.pieces.shape[0] and 0 <= file < self.pieces.shape[1]
        return self.pieces[rank, file] if inside else None

    def attackers(self, side, rank, file):
        return sum(self.at(rank - side, file + way) == side for way in (-1, 1))

    def breakthrough(self, rank, file):
        own = self.at(rank, file)

        def lead(side):
            return self.attackers(side, rank, file) - self.attackers(-side, rank, file)

        def safe(side):
            straight = own == 0 and self.at(rank - side, file) == side and lead(side) >= 0
            return straight or (own != side and lead(side) > 0)

        attacked = own and self.attackers(-own, rank, file) > 0
        return [attacked, own and lead(-own) > 0, safe(1), safe(-1)]

    def dualthru(self, rank, file):
        two_left, frozen = self.others[:, rank, file]
        return [*self.breakthrough(rank, file), two_left and self.at(rank, file) == 1, frozen]

    def enemy_ahead(self, rank, file, fits):
        own = self.at(rank, file)
        enemies = np.argwhere(self.pieces == -own) if own else []
        return any(fits((r - rank) * own, abs(f - file)) for r, f in enemies)

    def pawnographic(self, rank, file):
        own = self.at(rank, file)
        return [
            self.others[0, rank, file] and self.attackers(1, rank, file) > 0,
            own and self.attackers(-own, rank, file) > 0,
            own and self.at(rank + own, file) == -own,
            own and not self.enemy_ahead(rank, file, lambda ranks, files: ranks > 0 and files < 2),
        ]

    def sortie(self, rank, file):
        return [
            self.others[0, rank, file],
            self.enemy_ahead(rank, file, lambda ranks, files: ranks == 1 and files < 2),
            self.at(rank, file)
            and not self.enemy_ahead(rank, file, lambda ranks, files: ranks > 0 and files <= ranks),
        ]

    def bombardment(self, rank, file):
        own = self.at(rank, file)
        return [
            self.enemy_ahead(rank, file, lambda ranks, files: abs(ranks) < 2 and files < 2),
            self.at(rank + own, file) is not None
            and self.enemy_ahead(rank, file, lambda ranks, files: 0 <= ranks < 3 and files < 3),
        ]

    def baroj(self, rank, file):
        def attacked_by(side):
            return any(
                self.at(rank + r, file + f) == side == self.at(rank + 2 * r, file + 2 * f)
                for r, f in ((0, 1), (0, -1), (1, 0), (-1, 0))
            )

        own = self.at(rank, file)
        return [own and attacked_by(-own), not own and attacked_by(1), not own and attacked_by(-1)]

    def sidewinder(self, rank, file):
        def reached_by(side):
            rays = (
                (self.at(rank - side * n * r, file - side * n * f) for n in range(1, 10))
                for r, f in ((0, -1), (1, 1))
            )
            return any(next(piece for piece in ray if piece != 0) == side for ray in rays)

        own = self.at(rank, file)
        alone = not own and reached_by(1) and not reached_by(-1)
        return [own and reached_by(-own), own and reached_by(own), alone]

    def planes(self, game):
        rule = getattr(self, game.split("-")[0])
        ranks, files = self.pieces.shape
        derived = np.array([[rule(r, f) for f in range(files)] for r in range(ranks)], dtype=bool)
        return np.array([self.pieces == 1, self.pieces == -1, *derived.transpose(2, 0, 1)])


class NpzFile(ProgramTest):
    def test_the_inputs_follow_from_the_board_as_the_docs_say(self):
        games = "breakthrough-6x7 baroj bombardment dualthru pawnographic sidewinder-5 sortie"
        for game in games.split():
            match = ["random", "--against=random", f"--game={game}", "--games=4"]
            self.btzero("eval", *match, "--pgn=games.pgn")
            self.btzero("export", "games.pgn", "--out=games.npz")
            data = np.load(self.folder / "games.npz")
            for board, inputs in zip(data["board"], data["inputs"], strict=True):
                np.testing.assert_array_equal(View(board).planes(game), inputs, game)

    def test_it_holds_the_window_as_the_docs_say(self):
        run = self.trained("tiny", {"game": "breakthrough-5x6", "selfplay.opening_plies": 0})
        self.btzero("export", run, "--out", "all.npz")
        data = dict(np.load(self.folder / "all.npz"))
        size = metrics(run)[-1]["positions"]
        self.assertEqual(
            {name: (array.shape, array.dtype.name) for name, array in data.items()},
            {
                "board": ((size, 3, 6, 5), "uint8"),
                "inputs": ((size, 6, 6, 5), "uint8"),
                "extra_inputs": ((size, 6, 6, 5), "uint8"),
                "move_class": ((size, 90), "uint8"),
                "legal": ((size, 90), "bool"),
                "policy": ((size, 90), "float32"),
                "value": ((size,), "float32"),
            },
        )
        board, black = data["board"], data["board"][:, 2, 0, 0] == 1
        self.assertEqual(
            board[0].sum(2).tolist(), [[5, 5, 0, 0, 0, 0], [0, 0, 0, 0, 5, 5], [0] * 6]
        )
        self.assertEqual(board[1, 1:].sum(2).tolist(), [[0, 0, 0, 0, 5, 5], [5] * 6])
        np.testing.assert_array_equal(data["inputs"][~black, :2], board[~black, :2])
        np.testing.assert_array_equal(data["inputs"][black, :2], board[black, 1::-1, ::-1, ::-1])
        self.assertEqual(data["legal"][0].sum(), 13)
        self.assertFalse(data["policy"][~data["legal"]].any())
        self.assertEqual(set(data["policy"].sum(1).round(4)), {0, 1})
        self.assertEqual((data["value"].min(), data["value"][-1]), (-1, 1))

        self.btzero("export", run, "--out", "last.npz", "--positions", 7)
        np.testing.assert_array_equal(np.load(self.folder / "last.npz")["board"], board[-7:])
        self.refused("export", run / "best.safetensors", "--out", "a.npz", cause="not a run")


if __name__ == "__main__":
    unittest.main()
