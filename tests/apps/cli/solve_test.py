"""`solve`, and `eval --exact`."""

import unittest

from support import ProgramTest, metrics

PUZZLE = "1pp1p/p1p1p/1pp2/P1PPP/1PP2 b"


class SolveTest(ProgramTest):
    def test_the_second_player_wins_the_known_boards(self):
        for board in ("5x5", "3x7"):
            answer = self.json("solve", f"--game=breakthrough-{board}")
            self.assertEqual((answer["result"], answer["moves"]), ("loss", []))
            self.assertEqual(len(answer["line"]) % 2, 0)

    def test_the_puzzle_s_board_is_known_from_its_fen(self):
        every = self.json("solve", "--fen", PUZZLE, "--all-moves")
        self.assertEqual(every["result"], "win")
        self.assertLessEqual({"b3b2", "c3d2"}, set(every["moves"]))
        (one,) = self.json("solve", "--fen", PUZZLE, "--net=none", "--memory=1")["moves"]
        self.assertIn(one, every["moves"])
        self.assertIn("Black, to move, wins.", self.btzero("solve", "--fen", PUZZLE).stdout)

    def test_a_short_win_is_given_by_its_quickest_line(self):
        answer = self.json("solve", "--fen", PUZZLE)
        self.assertEqual((len(answer["line"]), answer["quickest"]), (5, True))
        self.assertIn(answer["moves"], (["b3b2"], ["c3d2"]))

    def test_a_finished_game_has_a_result_and_no_move(self):
        answer = self.json("solve", "--fen", "P3/p3/4/4 b")
        self.assertEqual((answer["result"], answer["moves"], answer["line"]), ("loss", [], []))

    def test_too_little_time_gives_unknown_and_too_much_memory_a_refusal(self):
        answer = self.json("solve", "--seconds=0.2")
        self.assertEqual((answer["result"], answer["moves"]), ("unknown", []))
        self.refused("solve", "--memory=1e8", cause="this process may use")

    def test_a_trained_net_is_right_more_often_than_an_untrained_one(self):
        run = self.trained("tiny", {"exact.positions": 20})
        self.assertTrue(all(0 <= line["exact"]["right_sign"] <= 1 for line in metrics(run)))
        exact = ["--exact", "--positions=100", "--game=breakthrough-5x5"]
        untrained, shipped = (self.json("eval", net, *exact) for net in (f"{run}@0", "shipped"))
        self.refused("eval", "baseline", *exact, cause="--exact measures a net")
        self.assertEqual(untrained["by_chance"], shipped["by_chance"])
        for measure in ("keeps_win", "right_sign"):
            self.assertGreater(shipped["without_search"][measure], 0.85)
            self.assertLess(untrained["without_search"][measure], 0.75)


if __name__ == "__main__":
    unittest.main()
