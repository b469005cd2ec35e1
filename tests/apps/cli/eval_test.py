"""The eval and rate commands."""

import json
import re
import shlex
import signal
import subprocess
import time
import unittest

from support import ProgramTest, command

SMALL = ["--game", "breakthrough-6x6"]

# An engine that takes 30 ms for a move, however little it is allowed.
DAWDLER = (
    "while read -r line; do case $line in go*) sleep 0.03; echo go nodes 1;; *) echo $line;; esac;"
    f" done | {shlex.join(command('engine', '--baseline', *SMALL))},name=slow"
)


def untimed(result):
    return {field: value for field, value in result.items() if field != "ms_per_move"}


class Eval(ProgramTest):
    def test_a_clean_sweep_is_a_bound(self):
        result = self.json("eval", "baseline,depth=4", "--against", "random", "--games", 10)
        odds = 10 ** (result.pop("elo_low") / 400)
        self.assertGreater(odds, 1)
        self.assertAlmostEqual(result.pop("score_low"), odds / (1 + odds))
        # Wilson's lower bound for 4.75 wins in 5 games.
        for side in ("as_white", "as_black"):
            self.assertAlmostEqual(result[side].pop("score_low"), 0.5119, places=3)
        colour = {"games": 5, "score": 1, "score_high": 1}
        self.assertEqual(
            untimed(result),
            {"games": 10, "forfeits": 0, "score": 1, "elo": None, "elo_high": None}
            | {"as_white": colour, "as_black": colour, "pairs": [0, 0, 5], "repeated_games": 0}
            | {"wins": 10, "draws": 0, "losses": 0, "pentanomial": [0, 0, 0, 0, 5]}
            | {"game": "breakthrough", "players": ["baseline,depth=4", "random"], "seed": 1}
            | {"limits": [{"depth": 4}, {"movetime": 10}], "score_high": 1},
        )

    def test_the_shipped_net_plays_when_none_is_named_and_beats_the_baseline(self):
        result = self.json("eval", "--against=baseline,depth=4", "--nodes=200", "--games=20")
        self.assertGreaterEqual(result["score"], 0.9)

    def test_a_net_plays_the_same_inside_eval_and_behind_ugi(self):
        run = self.trained("a run")
        match = ["eval", run, "--nodes", 20, "--games", 40, "--against"]
        engine = shlex.join(command("engine", "--net", f"{run}@0"))
        inside = untimed(self.json(*match, f"{run}@0"))
        outside = untimed(self.json(*match, f"engine:{engine},name={run}@0"))
        self.assertEqual(outside, inside)
        self.assertEqual((inside["games"], inside["forfeits"]), (40, 0))

        self.refused("eval", f"{run}@99", cause="it has 0, 1, 2, 3")
        self.refused("engine", "--net", run, "--game", "dualthru", cause="plays breakthrough-5x5")

    def test_each_side_has_its_own_limit(self):
        match = ["eval", "baseline", "--against=baseline,depth=3", "--games=60", *SMALL]
        self.assertLess(self.json(*match, "--depth=1")["score"], 0.4)
        self.assertEqual(self.json(*match, "--depth=3")["pairs"], [0, 30, 0])
        self.refused("eval", "baseline,dpeth=3", cause='"dpeth=3"')
        self.refused("eval", "shipped,option.Colour=red", cause="unknown option")
        self.refused("eval", "--clock=1", "--movetime=1", cause="not both")

    def test_each_sides_time_is_shown_and_an_overrun_is_warned_of(self):
        match = ["eval", "random,movetime=1e4", f"--against=engine:{DAWDLER}", "--games=2", *SMALL]
        late = self.btzero(*match, "--movetime=2", "--json")
        self.assertGreaterEqual(json.loads(late.stdout)["ms_per_move"][1], 30)
        self.assertRegex(late.stderr, r"^slow overran its time: it took .* allowed 2 ms\..*\n$")
        punctual = self.btzero(*match, "--movetime=1e4")
        self.assertRegex(punctual.stdout, r"Time a move: [\d.]+ ms against \d\d+\.\d ms")
        self.assertEqual(punctual.stderr, "")

        ladder = self.btzero("eval", "random", *match[2:], "--ladder", "--ladder-max=1", "--json")
        self.assertGreaterEqual(json.loads(ladder.stdout)["rungs"][0]["ms_per_move"][1], 30)
        self.assertIn("slow,movetime=1 overran", ladder.stderr)

        table = self.btzero("rate", f"engine:{DAWDLER}", "--games=2", "--json", *SMALL)
        times = {row["name"]: row["ms_per_move"] for row in json.loads(table.stdout)["players"]}
        self.assertGreaterEqual(times["slow"], 30)
        self.assertIn("slow overran", table.stderr)

    def test_an_engine_that_takes_twice_its_millisecond_is_warned_of(self):
        slow = DAWDLER.replace("0.03", "0.0005")
        match = ["eval", "random", f"--against=engine:{slow}", "--movetime=1", "--games=2", *SMALL]
        said = self.btzero(*match, "--json")
        taken = json.loads(said.stdout)["ms_per_move"][1]
        self.assertEqual("slow overran" in said.stderr, taken > 1.35, taken)

    def test_openings_have_the_plies_that_are_asked_for_or_are_refused(self):
        players = ["random", "--against=random", *SMALL]
        for plies in (0, 1):
            flags = [f"--opening-plies={plies}", "--games=80", "--pgn=games.pgn"]
            for arguments in (["eval", *players], ["rate", "random", "--anchor=baseline,depth=1"]):
                self.btzero(*arguments, *flags)
                games = (self.folder / "games.pgn").read_text().split("[Event")[1:]
                self.assertEqual({game.count("{book}") for game in games}, {plies})
        self.refused("eval", *players, "--opening-plies=100", cause="--opening-plies is 100, but")

    def test_an_engine_of_another_game_gets_a_hint_at_the_flag(self):
        engine = f"engine:{shlex.join(command('engine', *SMALL))}"
        self.refused("eval", engine, cause='plays "breakthrough-6x6", but this match is of')
        nameless = f"{engine} | grep --line-buffered -v '^id game'"
        said = self.btzero("eval", nameless, "--games=4", "--nodes=1").stderr
        self.assertEqual(said.count("name that with --game"), 1)

    def test_a_player_that_is_named_wrongly_is_told_what_would_do(self):
        (self.folder / "bot.py").write_text("print('ugiok')\n")
        self.refused("eval", "./bot.py", cause='"engine:./bot.py"')
        self.refused("eval", "python3 bot.py", cause="engine:COMMAND")
        self.refused("eval", "engine:./bot.py,movtime=5", cause="did you mean movetime?")
        self.refused("eval", "baseline", "--exact", cause="leave out --exact")
        self.refused("eval", "shipped,nodes=5", "--exact", cause="--nodes")

    def test_a_run_whose_name_looks_like_a_setting_is_played(self):
        self.trained("wide"), self.trained("wide,depth=2", {"game": "breakthrough-6x6"})
        self.btzero("eval", "runs/wide,depth=2", "--against=random", "--games=2", *SMALL)

    def test_no_control_character_of_a_name_reaches_the_terminal(self):
        for action in ("eval", "rate"):
            result = self.btzero(action, "random,name=a\x1b[2Jb", "--nodes=1", "--games=2")
            self.assertIn("a?[2Jb", result.stdout)
            self.assertNotIn("\x1b", result.stdout + result.stderr)

    def test_ctrl_c_ends_a_wait_for_an_engine_that_talks_and_never_moves(self):
        engine = (
            "engine:trap '' INT TERM; while read word rest; do case $word in ugi) echo ugiok;;"
            " isready) echo readyok;; go) touch thinking; yes info;; esac; done"
        )
        match = command("eval", engine, "--movetime=1e7", "--against=random", "--json")
        with subprocess.Popen(match, cwd=self.folder, stdout=subprocess.PIPE) as runner:
            while runner.poll() is None and not (self.folder / "thinking").exists():
                time.sleep(0.01)
            runner.send_signal(signal.SIGINT)
            result = json.load(runner.stdout)
        self.assertEqual((result["games"], result["ms_per_move"]), (0, [None, None]))

    def test_saved_games_add_up_to_the_result_and_saved_openings_repeat_it(self):
        match = ["eval", 'baseline,depth=2,name=a "b"', "--against=baseline,depth=3", *SMALL]
        result = self.json(*match, "--games=30", "--pgn=out/all.pgn", "--openings-out=book.epd")
        pgn = (self.folder / "out/all.pgn").read_text()
        games = re.findall(r'\[White "(.*)"\]\n.*\n\[Result "(.*)"\]', pgn)
        self.assertEqual(len(games), 30)
        self.assertEqual(games.count((r"a \"b\"", "1-0")) / 15, result["as_white"]["score"])
        self.assertEqual(games.count(("baseline,depth=3", "0-1")) / 15, result["as_black"]["score"])
        self.assertEqual(untimed(self.json(*match, "--openings=book.epd")), untimed(result))

        self.refused("eval", "engine:true", "--pgn=out/all.pgn", cause="did not answer")
        self.refused("eval", "--pgn=book.epd", cause=".pgn")
        self.refused("eval", "--openings=book.epd", cause="book.epd:1: bad FEN")
        self.assertEqual((self.folder / "out/all.pgn").read_text(), pgn)

    def test_sprt_stops_early_either_way(self):
        for first, second, verdict in ((3, 1, "passed"), (1, 3, "failed")):
            players = [f"baseline,depth={first}", f"--against=baseline,depth={second}"]
            result = self.json("eval", *players, "--sprt=-20,20", *SMALL)
            self.assertEqual(result["sprt"]["result"], verdict)
            self.assertLess(result["games"], 400)
        self.refused("eval", "--sprt=20,0", cause="the lower first")

    def test_games_that_repeat_are_reported_and_decide_no_sprt(self):
        (self.folder / "one.txt").write_text("a2a3 a7a6")
        match = ["baseline,depth=5", "--depth=1", "--openings=one.txt", "--games=40"]
        result = self.json("eval", *match, "--sprt=0,100")
        self.assertEqual((result["games"], result["repeated_games"]), (6, 4))
        self.assertEqual(result["sprt"]["result"], "undecided")
        self.assertIn("repeating", self.btzero("rate", "baseline", *match).stderr)

    def test_ctrl_c_gives_the_result_so_far(self):
        match = command("eval", "baseline", "--depth=4", "--games=1e5", "--json", "--pgn=a.pgn")
        with subprocess.Popen(match, cwd=self.folder, stdout=subprocess.PIPE) as runner:
            while runner.poll() is None and not (self.folder / "a.pgn").exists():
                time.sleep(0.01)
            runner.send_signal(signal.SIGINT)
            games = json.load(runner.stdout)["games"]
        self.assertTrue(0 < games < 1e5)
        self.assertEqual((self.folder / "a.pgn").read_text().count("[Event"), games)

    def test_a_ladder_that_the_opponent_never_climbs_gives_a_bound(self):
        result = self.json("eval", "--against=random", "--ladder", "--ladder-max=16", "--games=20")
        self.assertEqual([rung["factor"] for rung in result["rungs"]], [1, 4, 16])
        self.assertEqual((result["factor"], result["factor_high"]), (None, None))
        self.assertGreater(result["factor_low"], 16)
        self.refused("eval", "--ladder", "--nodes=5", cause="needs a movetime")

    def test_an_external_engine_is_never_said_to_have_had_under_a_millisecond(self):
        engine = f"--against=engine:{shlex.join(command('engine'))}"
        result = self.json("eval", "random", engine, "--ladder", "--movetime=2", "--games=2")
        self.assertEqual([rung["factor"] for rung in result["rungs"]], [0.5, 1])
        self.refused("eval", engine, "--movetime=0.5", cause="less than 1 ms")


class Rate(ProgramTest):
    def test_orders_players_around_the_first_baseline(self):
        names = ["baseline,depth=3", "baseline,depth=1", "baseline,depth=6"]
        table = self.json("rate", *names, *SMALL)
        self.assertEqual(table["anchor"], names[0])
        best, anchor, worst = table["players"]
        self.assertEqual([row["name"] for row in (anchor, worst, best)], names)
        self.assertTrue(worst["elo_high"] < anchor["elo"] == 0 < best["elo_low"])
        self.assertGreaterEqual(min(row["games"] for row in table["players"]), 200)
        self.refused("rate", "baseline", cause="2 to 200 players")

    def test_any_player_can_be_the_anchor_and_one_that_is_not_in_the_field_joins_it(self):
        match = ["rate", "baseline,depth=1,name=weak", "random", "--games=20", "--nodes=9", *SMALL]
        for anchor, players in (("weak", 2), ("random", 2), ("rollouts", 3)):
            table = self.json(*match, f"--anchor={anchor}")
            ratings = {row["name"]: row["elo"] for row in table["players"]}
            self.assertEqual((table["anchor"], ratings[anchor], len(ratings)), (anchor, 0, players))

    def test_many_threads_do_not_split_the_field_into_groups_that_never_meet(self):
        equals = [f"baseline,name={number}" for number in range(8)]
        table = self.json("rate", *equals, "--depth=1", "--games=20", "--threads=12", *SMALL)
        self.assertNotIn(None, [row["elo"] for row in table["players"]])

    def test_an_engine_that_will_not_start_again_forfeits_and_the_table_says_so(self):
        once = f"engine:mkdir started 2>&- && {shlex.join(command('engine'))},name=once"
        table = self.json("rate", once, "--nodes=5", "--games=32", "--threads=1")
        rows = {row["name"]: (row["games"], row["forfeits"]) for row in table["players"]}
        self.assertEqual(rows, {"once": (32, 28), "baseline": (32, 0)})

    def test_puts_the_snapshots_of_several_runs_on_one_scale(self):
        self.trained("a"), self.trained("b", {"seed": 2, "snapshots.keep": 2})
        table = self.json(
            "rate", "runs/a", "runs/b,nodes=5", "--snapshots", "--nodes=20", "--games=8"
        )
        rows = {row["name"]: row for row in table["players"]}
        wanted = [*(f"runs/a@{n}" for n in range(4)), "runs/b@0,nodes=5", "runs/b@3,nodes=5"]
        self.assertEqual(set(rows), {"baseline", *wanted})
        self.assertTrue(0 == rows["runs/a@0"]["seconds"] < rows["runs/a@3"]["seconds"])

        # A link to nothing is what a snapshot is that goes between the listing and the reading.
        gone = self.folder / "runs/a/snapshots/000001.safetensors"
        gone.unlink()
        gone.symlink_to("nothing")
        table = self.json("rate", "runs/a,name=x", "--snapshots", "--nodes=20", "--games=2")
        generations = {row["name"]: row.get("generation") for row in table["players"]}
        self.assertEqual(generations, {"baseline": None, "x@0": 0, "x@2": 2, "x@3": 3})


if __name__ == "__main__":
    unittest.main()
