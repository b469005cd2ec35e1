"""Tables of matches, and the players that show what a net has learned."""

import csv
import unittest

from support import ProgramTest

SMALL = ("--game=breakthrough-6x6", "--nodes=10", "--games=40")


def timeless(match):
    return {key: value for key, value in match.items() if key != "ms_per_move"}


class Table(ProgramTest):
    def rows(self, name):
        with (self.folder / name).open(newline="") as file:
            return list(csv.DictReader(file))

    def test_each_cell_is_the_match_of_that_pair_on_the_screen_in_json_and_in_csv(self):
        players = ("policy:shipped,temperature=2", "rollouts,name==1+1")
        opponents = ("random", "baseline,depth=1")
        words = ("eval", *players, *(f"--against={name}" for name in opponents), *SMALL)
        matches = self.json(*words, "--data=table.csv")["matches"]
        alone = [self.json("eval", p, "--against", o, *SMALL) for o in opponents for p in players]
        self.assertEqual(list(map(timeless, matches)), list(map(timeless, alone)))

        rows = self.rows("table.csv")
        self.assertEqual([row["player"] for row in rows], [players[0], "'=1+1"] * 2)
        self.assertEqual([row["player_limits"] for row in rows], ["temperature=2", "nodes=10"] * 2)
        screen = self.btzero(*words).stdout
        for match, row in zip(matches, rows, strict=True):
            for prefix, part in (
                ("", match),
                ("white_", match["as_white"]),
                ("black_", match["as_black"]),
            ):
                share = [part[key] for key in ("score", "score_low", "score_high")]
                for key in ("games", "score", "score_low", "score_high"):
                    self.assertAlmostEqual(float(row[prefix + key]), part[key], places=5)
                self.assertIn("{:.1f}% [{:.1f}, {:.1f}]".format(*(100 * x for x in share)), screen)

    def test_a_run_stands_for_its_snapshots(self):
        run = self.trained("run")
        words = ("eval", f"policy:{run},name=net", "--snapshots", "--against", run, "--nodes=2")
        matches = self.json(*words, "--games=4", "--data=table.csv")["matches"]
        self.assertEqual([match["players"][0] for match in matches], [f"net@{n}" for n in range(4)])
        self.assertEqual([row["generation"] for row in self.rows("table.csv")], list("0123"))
        self.assertEqual(matches[0]["limits"], [{"temperature": 0}, {"nodes": 2}])

    def test_without_the_look_ahead_a_search_of_one_node_knows_nothing(self):
        players = ("rollouts", "rollouts,option.LookAhead=false")
        table = self.json("eval", *players, "--against=random", "--nodes=1", "--games=4000")
        helped, plain = table["matches"]
        self.assertGreater(helped["score_low"], 0.6)
        self.assertAlmostEqual(plain["score"], 0.5, delta=0.025)

    def test_a_policy_plays_as_one_node_without_look_ahead_and_tends_to_chance_when_hot(self):
        players = (
            "policy:shipped",
            "policy:shipped,temperature=1",
            "policy:shipped,temperature=100",
        )
        against = ("--against=shipped,nodes=1,option.LookAhead=false", "--against=random")
        matches = self.json("eval", *players, *against, "--games=400")["matches"]
        self.assertGreater(matches[0]["pairs"][1], 195)
        self.assertLess(matches[1]["score_high"], 0.5)
        self.assertLess(matches[5]["score_high"], 0.75)

    def test_what_makes_no_table_is_refused_before_any_game(self):
        (self.folder / "kept.csv").write_text("kept")
        for words, cause in (
            (("policy:shipped,nodes=5",), "a policy does not search"),
            (("policy:baseline",), "only a net has a policy"),
            (("policy:shipped,temperature=-1",), "temperature must be"),
            (("policy:shipped,temprature=1",), "did you mean temperature"),
            (("shipped,temperature=1",), "only policy:NET"),
            (("shipped,option.LookAhead=maybe",), "LookAhead must be true or false"),
            (("shipped", "nowhere", "--data=kept.csv"), "nowhere"),
            (("shipped", "--data=table.txt"), ".csv"),
            (("shipped", "random", "--ladder"), "one player and one opponent"),
            (("shipped", "shipped", "--exact"), "one net"),
            (("random",) * 200, "2 to 200 players"),
        ):
            self.refused("eval", *words, cause=cause)
        self.assertEqual((self.folder / "kept.csv").read_text(), "kept")


if __name__ == "__main__":
    unittest.main()
