import functools
import json
import os
import re
import signal
import threading
import time

import btzero
import numpy as np
from support import SMALL, InFolder, command, playout


class Playing(InFolder):
    net = btzero.Net("shipped", SMALL)

    def test_a_policy_is_over_the_legal_moves_in_batches_of_any_size(self):
        positions = playout(SMALL.start())
        policies, values = self.net.evaluate(40 * positions)
        for position, policy in zip(positions[:-1], policies, strict=False):
            legal = [position.action(move) for move in position.legal_moves]
            self.assertAlmostEqual(policy[legal].sum(), 1, 5)
            self.assertFalse(np.delete(policy, legal).any())
        np.testing.assert_array_equal(policies[: len(positions)], policies[-len(positions) :])
        self.assertEqual((policies[-1].sum(), values[-1]), (0, -1))
        self.assertEqual(self.net.evaluate([])[0].shape, (0, SMALL.actions))

    def test_a_search_finds_a_win_and_keeps_to_its_nodes(self):
        found = btzero.search(self.net, SMALL.position("4p/P4/5/5/5 w"))
        self.assertEqual((found.value, found.wins_in), (1, 1))
        found = btzero.search(btzero.Net(), btzero.Game().start(), nodes=300)
        self.assertEqual((found.nodes, found.best_move), (300, found.moves[0].move))
        self.assertEqual(sum(move.visits for move in found.moves), 299)

    def test_a_match_and_the_solver_answer_as_the_command_does(self):
        result = btzero.match(self.net, "baseline,depth=1", games=10, nodes=20, seed=3)
        flags = ["--game", SMALL.name, "--json"]
        limits = ["--against=baseline,depth=1", "--games=10", "--nodes=20", "--seed=3"]
        expected = json.loads(command("eval", *flags, *limits).stdout)
        self.assertEqual(result.keys(), expected.keys())
        self.assertEqual((result.score, result["pairs"]), (expected["score"], expected["pairs"]))
        self.assertEqual(btzero.match(self.net, self.net, games=4, nodes=5).score, 0.5)

        solution = btzero.solve(SMALL.start(), memory=64)
        expected = json.loads(command("solve", *flags, "--memory=64").stdout)
        self.assertEqual((solution.keys(), solution.result), (expected.keys(), expected["result"]))

    def test_a_net_in_hand_plays_as_a_policy_and_without_the_look_ahead(self):
        limits = {"games": 40, "nodes": 3, "seed": 3, "game": SMALL}
        in_hand = [self.net.policy(), self.net.policy(2), self.net.without_look_ahead()]
        named = ["policy:shipped", "policy:shipped,temperature=2", "shipped,option.LookAhead=false"]
        tables = [btzero.match(side, "shipped", **limits).matches for side in (in_hand, named)]
        for first, second in zip(*tables, strict=True):
            self.assertEqual((first.players, first.pairs), (second.players, second.pairs))

    def test_lists_of_players_give_a_table(self):
        limits = {"games": 10, "nodes": 5, "seed": 3}
        data = self.folder / "table.csv"
        table = btzero.match([self.net, "rollouts"], ("random", self.net), data=data, **limits)
        names = [self.net.name, "rollouts", "random", f"{self.net.name} (2)"]
        self.assertEqual(
            [match.players for match in table.matches],
            [[player, opponent] for opponent in names[2:] for player in names[:2]],
        )
        self.assertEqual(
            table.matches[0].as_white, btzero.match(self.net, "random", **limits).as_white
        )
        self.assertEqual(len(data.read_text().splitlines()), 5)
        self.assertRaisesRegex(
            ValueError, "a player and an opponent", btzero.match, [], ["random"] * 2
        )

    def test_self_play_gives_the_arrays_of_an_export_whatever_the_threads(self):
        command("export", self.train().path, "--out", self.folder / "a.npz", check=True)
        exported = np.load(self.folder / "a.npz")
        one, two = (btzero.self_play(self.net, 6, set={"threads": n}, seed=4) for n in (1, 2))
        self.assertEqual(list(one), list(exported))
        for name, array in exported.items():
            self.assertEqual((one[name].dtype, one[name].shape[1:]), (array.dtype, array.shape[1:]))
            np.testing.assert_array_equal(one[name], two[name])
        self.assertGreater(len(one["value"]), 30)
        self.assertFalse(one["policy"][~one["legal"]].any())

    def test_each_call_plays_new_games_unless_it_has_a_seed(self):
        def boards(**given):
            return btzero.self_play(self.net, 4, **given)["board"].tobytes()

        self.assertNotEqual(boards(), boards())
        self.assertEqual(boards(seed=7), boards(set={"seed": 7}))

        def moves(**given):
            pgn = self.folder / "match.pgn"
            seed = btzero.match(self.net, "random", games=8, nodes=2, pgn=pgn, **given).seed
            lines = sorted(line for line in pgn.read_text().splitlines() if line[:1] != "[")
            pgn.unlink()
            return seed, re.findall(r"[a-e]\d[-x]?[a-e]\d", " ".join(lines))

        (seed, first), (_, second) = moves(), moves()
        self.assertNotEqual(first, second)
        self.assertCountEqual(moves(seed=seed)[1], first)

    def test_a_search_does_not_depend_on_those_before_it(self):
        first, second = playout(SMALL.start())[:2]
        fresh = btzero.search(btzero.Net("shipped", SMALL), second, nodes=200)
        btzero.search(self.net, first, nodes=200)
        self.assertEqual(btzero.search(self.net, second, nodes=200), fresh)
        line = fresh.moves[0].line
        self.assertGreater(len(line), 1)
        functools.reduce(btzero.Position.after, line, second)

    def test_near_the_end_of_a_game_the_solver_answers_as_the_command_does(self):
        for position in playout(SMALL.start())[-4:]:
            for all_moves in False, True:
                flags = ["--all-moves"] * all_moves + ["--game", SMALL.name, "--fen", position.fen]
                expected = json.loads(command("solve", *flags, "--json", "--memory=16").stdout)
                found = btzero.solve(position, all_moves=all_moves)
                self.assertEqual(found.result, expected["result"])
                self.assertEqual(len(found.line), len(expected["line"]))
                if all_moves:
                    self.assertEqual(found.moves, expected["moves"])

    def test_ctrl_c_ends_every_long_call(self):
        net, start = btzero.Net(), btzero.Game().start()
        for call in (
            lambda: btzero.search(net, start, movetime=1e6),
            lambda: btzero.match(net, games=10**6),
            lambda: btzero.self_play(net, 2000, set={"selfplay.simulations": 5000}),
            lambda: btzero.solve(start, memory=16),
            lambda: btzero.work(self.out),
        ):
            threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
            began = time.monotonic()
            self.assertRaises(KeyboardInterrupt, call)
            self.assertLess(time.monotonic() - began, 60)

    def test_faults_are_named(self):
        start, other = SMALL.start(), btzero.Game().start()
        for message, call in {
            "net plays breakthrough-5x5": lambda: self.net.evaluate([other]),
            "position is of breakthrough": lambda: btzero.search(self.net, other),
            "nothing to search": lambda: btzero.search(self.net, playout(start)[-1]),
            "nodes must be": lambda: btzero.search(self.net, start, nodes=-1),
            "movetime must be": lambda: btzero.search(self.net, start, movetime=float("nan")),
            "games must be": lambda: btzero.match(self.net, games=0),
            "threads must be": lambda: btzero.solve(start, threads=10**30),
            "match is of": lambda: btzero.match(self.net, btzero.Net()),
            "no model file": lambda: btzero.match(self.net, "basline"),
            "null character": lambda: btzero.match(self.net, pgn="a.txt\0.pgn"),
            "unknown key": lambda: btzero.self_play(self.net, set={"simulation": 3}),
            "would need": lambda: btzero.self_play(btzero.Net(), 10**6),
            "must end in": lambda: self.net.export(self.folder / "net.pt"),
            "nowhere": lambda: btzero.Net(self.folder / "nowhere"),
        }.items():
            self.assertRaisesRegex(ValueError, message, call)
        for message, call in {
            "list of positions": lambda: self.net.evaluate(start),
            "must be a Position": lambda: self.net.evaluate([None]),
            "must be a Net": lambda: btzero.search("shipped", start),
        }.items():
            self.assertRaisesRegex(TypeError, message, call)
