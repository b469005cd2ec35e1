import copy
import pickle
import unittest
from xml.etree import ElementTree

import btzero
import numpy as np
from support import SMALL, playout


def perft(position, depth):
    moves = position.legal_moves
    return len(moves) if depth == 1 else sum(perft(position.after(m), depth - 1) for m in moves)


class Positions(unittest.TestCase):
    def test_the_rules_are_those_of_the_program(self):
        self.assertEqual(perft(btzero.Game("breakthrough").start(), 3), 11132)
        self.assertEqual(perft(btzero.Game("connect-four").start(), 3), 7**3)

    def test_every_game_is_played_to_its_end_and_its_positions_are_values(self):
        self.assertIn("checkers", btzero.games())
        for game in map(btzero.Game, btzero.games()):
            positions = playout(game.start())
            self.assertIn(positions[-1].result, ("white", "black", "draw"))
            self.assertIsNone(positions[-2].result)
            self.assertEqual(len(set(positions)), len(positions))
            for position in positions:
                again = pickle.loads(pickle.dumps(position))
                self.assertEqual((again, hash(again)), (position, hash(position)), game)
            self.assertEqual(positions[3].planes().shape, game.input_shape)
            ElementTree.fromstring(positions[3]._repr_svg_())

    def test_a_position_shows_itself(self):
        position = SMALL.start().after("a2-a3")
        self.assertFalse(position.white_to_move)
        self.assertEqual(str(position).splitlines()[2], " 3 P . . . .")
        self.assertEqual(eval(repr(position), vars(btzero)), copy.deepcopy(position))
        self.assertEqual(position._repr_svg_().count("<circle"), 20)
        self.assertNotEqual(position, "a2a3")

    def test_planes_are_the_movers_and_a_copy(self):
        position = SMALL.start().after("a2a3")
        planes = position.planes()
        self.assertEqual(planes.dtype, np.float32)
        self.assertEqual(planes[0].sum(1).tolist(), [5, 5, 0, 0, 0])
        planes[:] = 0
        self.assertTrue(position.planes().any())

    def test_faults_are_named(self):
        with self.assertRaisesRegex(ValueError, '"a3a4" is not a legal move.*a3 holds no'):
            SMALL.start().after("a3a4")
        with self.assertRaisesRegex(ValueError, "the game is over"):
            playout(SMALL.start())[-1].after("a2a3")
        with self.assertRaisesRegex(ValueError, "chess"):
            btzero.Game("chess")
        with self.assertRaisesRegex(ValueError, "rank"):
            SMALL.position("5/5 w")
        with self.assertRaises(AttributeError):
            SMALL.start().fen = "startpos"
        for wrong in None, 3, b"a2a3", "\ud800":
            with self.assertRaises(TypeError):
                SMALL.start().after(wrong)
