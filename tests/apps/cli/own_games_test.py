"""Runs that start from a user's games, or from a user's book."""

import json
import subprocess
import unittest

from support import ProgramTest, command, metrics, need

np = need("numpy")

BAD_GAMES = """
[Variant "breakthrough-5x5"]

1. a2a3 a5a1 1-0

[Variant "breakthrough-6x6"]

1. a2a3 a5a4 1-0

[Variant "breakthrough-5x5"]

1. a2a3 *

[Variant "breakthrough"]

1. a2a3 a7a6 1-0
"""


class Records(ProgramTest):
    def setUp(self):
        super().setUp()
        match = ["baseline", "--depth=2", "--game=breakthrough-5x5", "--opening-plies=2"]
        self.btzero("eval", *match, "--against=baseline,depth=3", "--games=600", "--pgn=games.pgn")
        with (self.folder / "games.pgn").open("a") as file:
            file.write(BAD_GAMES)

    def test_export_gives_each_sound_games_positions_moves_and_result(self):
        said = self.btzero("export", "games.pgn", "--out=games.npz").stderr
        self.assertRegex(
            said, r"600 games .* 2 of another .* 1 without a result.* 1 broken .*game 601"
        )
        data = dict(np.load(self.folder / "games.npz"))
        self.assertEqual(set(data["game"]), set(range(1, 601)))
        np.testing.assert_array_equal(data["policy"].argmax(1), data["move"])

        review = self.btzero("analyse", "games.pgn", "--nodes=1", "--json", status=2).stdout
        for game in json.loads(review)["games"][:20]:
            rows = data["game"] == game["number"]
            # The first two moves are the match's random ones.
            moves = game["moves"][2:]
            values = [1 if move["side"] == game["winner"] else -1 for move in moves]
            self.assertEqual(data["value"][rows].tolist(), values)
            for action, move in zip(data["move"][rows], moves, strict=True):
                square = action // 3 if move["side"] == "white" else 24 - action // 3
                self.assertEqual(f"{'abcde'[square % 5]}{square // 5 + 1}", move["move"][:2])

        self.refused(
            "export", "games.pgn", "--out=a.npz", "--game=sortie", cause="0 games of sortie"
        )

    def test_a_game_that_was_lost_off_the_board_is_counted_and_teaches_nothing(self):
        moves = "1. a2a3 h7h6 2. a3a4 h6h5"
        (self.folder / "few.pgn").write_text(
            f'[Termination "Time forfeit"]\n\n{moves} 0-1\n\n'
            f'[Termination "Ben won - game abandoned"]\n\n{moves} 0-1\n\n'
            f'[Event "x"]\n\n{moves} {{White makes an illegal move: a1a1}} 0-1\n\n'
            f'[Event "y"]\n\n{moves} {{White ran out of time}} 0-1\n\n'
            f'[Termination "crash"]\n\n{moves} 0-1\n\n'
            f'[Event "won"]\n\n{moves} 3. a4a5 h5h4 4. a5a6 g7g6 5. a6b7 g6g5 0-1\n\n'
            f'[Termination "normal"]\n\n{moves} {{Resigns in time; it installs}} 0-1\n'
        )
        (self.folder / "few.sgf").write_text(
            "".join(
                f"(;GM[Breakthrough]RE[B+{how}];W[a2-a3];B[h7-h6])" for how in ("T", "Forfeit", "R")
            )
        )
        for name, forfeits in ("few.pgn", 6), ("few.sgf", 2):
            said = self.btzero("export", name, "--out=few.npz").stderr
            self.assertIn(f"{forfeits} forfeited", said)
            self.assertEqual(set(np.load(self.folder / "few.npz")["game"]), {forfeits + 1})

    def test_a_run_learns_the_games_once_and_predicts_those_that_it_has_not_seen(self):
        settings = {"init_games": "games.pgn", "net.hidden": 128, "learner.batch": 128}
        run = self.trained("run", settings)
        learned = json.loads((run / "init-games.json").read_text())
        self.assertEqual(
            (learned["games"], learned["broken"], learned["of_other_games"]), (600, 1, 2)
        )
        self.assertGreater(learned["predicted_moves"] / learned["held_out_moves"], 0.35)
        self.assertIn(f"predicts {learned['predicted_moves']} of", (run / "train.log").read_text())
        match = ["eval", f"{run}@0", "--against", f"{self.trained('blank')}@0", "--nodes=2"]
        self.assertGreater(self.json(*match)["score"], 0.65)
        self.assertEqual(
            (self.trained("same", settings) / "best.safetensors").read_bytes(),
            (run / "best.safetensors").read_bytes(),
        )

        self.train(run, "--set=stop.games=20", "--set=init_games=./games.pgn")
        (self.folder / "games.pgn").unlink()
        self.train(run, "--set=stop.games=24")
        self.assertEqual(metrics(run)[-1]["games"], 24)
        self.refused("train", run, "--set=init_games=other.pgn", cause="init_games")
        self.refused("train", self.config("new", settings), cause="init_games: ")
        self.assertFalse((self.folder / "runs/new").exists())

    def test_games_that_harm_the_net_of_init_from_leave_it_the_result(self):
        self.btzero(
            "eval",
            "random",
            "--against=random",
            "--game=breakthrough-6x6",
            "--games=400",
            "--pgn=weak.pgn",
        )
        self.btzero("export", "shipped", "--game=breakthrough-6x6", "--out=start.safetensors")
        settings = [
            "init_from=shipped",
            "init_games=weak.pgn",
            "stop.games=40",
            "learner.rate=0.01",
        ]
        self.train("6x6", "--set=exact.positions=0", *(f"--set={setting}" for setting in settings))
        start = (self.folder / "start.safetensors").read_bytes()
        self.assertTrue((self.folder / "runs/6x6/best.safetensors").read_bytes() == start)


class Book(ProgramTest):
    FEN = "p3p/1p1p1/5/1P1P1/P3P b"

    def most_pawns(self, run):
        self.btzero("export", run, "--out=games.npz")
        return np.load(self.folder / "games.npz")["board"][:, :2].sum((1, 2, 3)).max()

    def test_games_begin_in_the_book_and_a_resume_notices_a_change_or_a_loss(self):
        book = self.folder / "book.epd"
        book.write_text(f'{self.FEN} - - id "four each";\n')
        run = self.trained("run", {"selfplay.openings": "book.epd"})
        self.assertEqual(self.most_pawns(run), 8)

        def log_of_resume(games):
            return self.train(run, f"--set=stop.games={games}")

        book.write_text(f"# the same\n{self.FEN}\n")
        self.assertNotIn("book", log_of_resume(24))
        book.write_text('[Variant "breakthrough-5x5"]\n\n1. a2a3 e4e3 *\n')
        self.assertIn("The book has changed", log_of_resume(32))
        self.assertEqual(self.most_pawns(run), 20)
        book.unlink()
        self.assertIn("its copy of that book", log_of_resume(40))

        book.write_text("a2a5\n")
        self.refused("train", run, cause="selfplay.openings: book.epd:1")

    def test_the_runs_copy_is_not_rewritten_when_it_is_the_book_nor_lost_when_it_is_not(self):
        (self.folder / "book.txt").write_text(self.FEN)
        run = self.trained("run", {"selfplay.openings": "book.txt"})
        copy = run / "resolved-openings.txt"
        edited = f"# mine\n{self.FEN}\na2a3\n"
        copy.write_text(edited)
        self.train(run, "--set=stop.games=24", f"--set=selfplay.openings={copy}")
        self.assertEqual(copy.read_text(), edited)
        self.train(run, "--set=selfplay.openings=book.txt")
        self.assertEqual([path.read_text() for path in (run / "recovered").iterdir()], [edited])

    def test_a_worker_in_another_folder_plays_the_book(self):
        (self.folder / "book.txt").write_text(self.FEN)
        work = command("selfplay", self.folder / "runs/fed", "--threads=1")
        with subprocess.Popen(work, cwd="/") as worker:
            self.addCleanup(worker.kill)
            run = self.trained("fed", {"selfplay.openings": "book.txt", "selfplay.local": "no"})
        self.assertEqual(self.most_pawns(run), 8)


if __name__ == "__main__":
    unittest.main()
