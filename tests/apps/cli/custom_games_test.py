"""The example games, through the commands."""

import unittest

from support import ProgramTest, command, metrics

# One ply from a draw by the counter.
KINGS = "7k/8/8/8/8/8/8/K7 w - 79"


class CustomGamesTest(ProgramTest):
    def test_a_game_trains_resumes_reports_and_has_its_games_read_back(self):
        self.use_custom_games()
        for name, family in [("connect-four", "resnet"), ("lines-of-action", "sparse")]:
            with self.subTest(name):
                settings = {"game": name, "net.family": family, "stop.games": 8}
                run = self.trained(name, settings)
                before = metrics(run)
                self.train(self.config(name, settings | {"stop.games": 16}))
                after = metrics(run)
                self.assertEqual(after[len(before)]["window"], before[-1]["positions"])
                played = after[len(before)]
                self.assertLessEqual(played["draws"] + played["white_wins"], 1)
                self.assertIn("draws", after[-1]["gate"])

                record = self.folder / f"{name}.pgn"
                engine = f"engine:{command()[0]} engine --game {name} --baseline"
                match = ["--games=2", "--nodes=10", f"--pgn={record}"]
                result = self.json("eval", run, "--against", engine, *match)
                self.assertEqual((result["games"], result["forfeits"]), (2, 0))
                reviews = self.json("analyse", record, "--nodes=2")["games"]
                self.assertEqual([(r["game"], r["error"]) for r in reviews], [(name, None)] * 2)
        self.btzero("report", run, "--nodes=1", "--games=2", "--out=report.html")
        self.assertIn("Drawn (%)", (self.folder / "report.html").read_text())

    def test_a_net_of_a_game_that_is_not_compiled_in_says_so(self):
        plain = command()[0]
        self.use_custom_games()
        run = self.trained("four", {"game": "connect-four"})
        self.use_program(plain)
        self.refused("eval", run, cause='the game "connect-four", which is not compiled into')
        self.refused("train", run / "config.yaml", "--out", run, cause="BTZERO_GAMES")

    def test_a_draw_is_solved_scored_recorded_and_told_over_ugi(self):
        self.use_custom_games()
        solved = self.json("solve", "--game=checkers", "--fen", KINGS, "--all-moves", "--memory=9")
        self.assertEqual((solved["result"], solved["moves"]), ("draw", ["a1b2"]))

        (self.folder / "book.txt").write_text(KINGS)
        match = ["--game=checkers", "--openings=book.txt", "--games=2", "--pgn=drawn.pgn"]
        result = self.json("eval", "random", "--against=random", *match)
        self.assertEqual((result["score"], result["draws"], result["wins"]), (0.5, 2, 0))
        review = self.json("analyse", "drawn.pgn", "--nodes=2")["games"][0]
        self.assertEqual((review["winner"], review["drawn"]), (None, True))

        said = f"position fen {KINGS} moves a1b2\nquery gameover\nquery result\n"
        answers = self.btzero("engine", "--game=checkers", "--baseline", stdin=said).stdout
        self.assertEqual(answers.splitlines(), ["response true", "response draw"])

    def test_the_checks_run_on_any_game(self):
        self.use_custom_games()
        report = self.json("games", "--check=connect-four")
        self.assertEqual((report["longest_game"], report["most_moves"]), (42, 7))
        self.refused("games", "--check=connect-five", cause='did you mean "connect-four"')


if __name__ == "__main__":
    unittest.main()
