"""What a match writes for an engine's author, and `analyse` on it."""

import re
import shlex
import unittest

from support import ProgramTest, command

SMALL = ["--game=breakthrough-5x5", "--threads=1"]
OURS = f"engine:{shlex.join(command('engine', '--baseline', SMALL[0]))}"


def scripted(on_go):
    return (
        "engine:while read word rest; do case $word in ugi) echo 'id name Ann 1.0'; echo ugiok;;"
        f" isready) echo readyok;; go) {on_go};; esac; done"
    )


class MatchFiles(ProgramTest):
    def games(self, *arguments):
        self.btzero("eval", *arguments, *SMALL, "--pgn=all.pgn")
        parts = (self.folder / "all.pgn").read_text().strip().split("\n\n")
        return [
            (dict(re.findall(r'\[(\w+) "(.*)"\]', head)), re.findall(r"\{(.*?)\}", moves))
            for head, moves in zip(parts[::2], parts[1::2], strict=True)
        ]

    def test_a_game_has_the_book_each_moves_score_and_time_and_its_end(self):
        (tags, notes), _ = self.games("shipped", f"--against={OURS}", "--games=2", "--clock=9+0.01")
        self.assertEqual((tags["White"], tags["Black"]), ("shipped", "btzero baseline"))
        self.assertEqual((tags["TimeControl"], int(tags["PlyCount"])), ("9+0.01", len(notes)))
        self.assertNotIn("Termination", tags)
        self.assertEqual(notes[:4], ["book"] * 4)
        for note in notes[4:-1]:
            self.assertRegex(note, r"^([+-]\d+\.\d\d|0\.00|[+-]M\d+)/\d+ (0|\d\.\d+)s$")
        winner = "White" if tags["Result"] == "1-0" else "Black"
        self.assertRegex(notes[-1], rf"^\+M1/\d+ \S+s, {winner} broke through")

    def test_the_score_is_the_last_of_the_best_line_and_a_forfeit_has_its_termination(self):
        said = [
            "depth 2 score cp 7",
            "depth 3 score cp -125 nodes 9",
            "multipv 2 depth 4 score cp 1",
        ]
        infos = "".join(f"echo info {line}; " for line in [*said, "string depth 9 score cp 2"])
        stubborn = scripted(infos + "sleep 0.11; echo bestmove a2a3")
        match = ["--against=random,movetime=250", "--games=2", "--opening-plies=0", "--nodes=1"]
        (tags, notes), _ = self.games(stubborn, *match)
        self.assertEqual((tags["White"], tags["Termination"]), ("Ann 1.0", "illegal move"))
        self.assertEqual((tags["WhiteTimeControl"], tags["BlackTimeControl"]), ("inf", "0.25/move"))
        self.assertRegex(notes[0], r"^-1\.25/3 \d\.\d+s$")
        self.assertIn("s, White makes an illegal move: ", notes[1])

        for player, termination, ending in (
            (scripted("exit"), "abandoned", "White disconnects"),
            (scripted("sleep 0.1; echo bestmove a2a3") + ",clock=0.01", "time forfeit", "on time"),
        ):
            (tags, notes), _ = self.games(player, *match)
            self.assertEqual(tags["Termination"], termination)
            self.assertIn(ending, notes[-1])

    def test_engines_of_one_name_are_told_apart_and_a_given_name_wins(self):
        match = [f"{OURS},depth=1", "--games=2"]
        (tags, _), _ = self.games(*match, f"--against={OURS},depth=2")
        self.assertRegex(tags["White"], r"^btzero baseline \(.*depth=1\)$")
        self.assertRegex(tags["Black"], r"^btzero baseline \(.*depth=2\)$")
        (tags, _), _ = self.games(*match, f"--against={OURS},depth=2,name=new")
        self.assertEqual((tags["White"], tags["Black"]), ("btzero baseline", "new"))

    def test_the_engine_log_has_both_directions_in_order_and_replaces_no_other_file(self):
        match = ["eval", f"{OURS},name=bot", "--depth=1", "--games=2", *SMALL]
        self.btzero(*match, "--engine-log=traffic")
        lines = (self.folder / "traffic").read_text().splitlines()
        said = [re.fullmatch(r"\d+ ([<>])bot\(0\): (.*)", line).groups() for line in lines]
        self.assertEqual(said[:2], [(">", "ugi"), ("<", "id name btzero baseline")])
        turns = "".join(way for way, text in said if text.startswith(("go ", "bestmove ")))
        self.assertRegex(turns, r"^(><){4,}$")
        self.refused(*match, "--engine-log=traffic", cause=".log")
        self.refused(*match, f"--engine-log={self.trained('run')}/train.log", cause="its run keeps")
        for other, name in (("--pgn", "a.pgn"), ("--openings-out", "a.txt")):
            self.refused(*match, f"--engine-log={name}", f"{other}=./{name}", cause="two things")
        self.assertIn(
            "No player", self.btzero("eval", "--games=2", *SMALL, "--engine-log=a.log").stderr
        )

    def test_analyse_sums_up_one_players_games_or_only_its_losses(self):
        match = ["baseline,depth=1,name=Ann 1.0", "--against=baseline,depth=2,name=Anna"]
        result = self.json("eval", *match, "--games=20", "--pgn=all.pgn", *SMALL)
        review = ["analyse", "all.pgn", "--nodes=200"]
        everything = self.json(*review)["games"]
        own = [
            (game["number"], move)
            for game in everything
            for move in game["moves"][4:]  # The rest are the book's.
            if game["headers"][move["side"].title()] == "Ann 1.0"
        ]
        summary = self.json(*review, "--player=ann 1", "--summary")
        (ann,) = summary.pop("players")
        self.assertEqual(summary, {})
        self.assertEqual((ann["name"], ann["games"], ann["moves"]), ("Ann 1.0", 20, len(own)))
        self.assertEqual((ann["wins"], ann["losses"]), (result["wins"], result["losses"]))
        self.assertEqual(ann["blunders"], sum(move["judgement"] == "blunder" for _, move in own))
        costliest = sorted((move["loss"] for _, move in own), reverse=True)
        self.assertEqual([move["loss"] for move in ann["worst"]], costliest[:10])
        worst = ann["worst"][0]
        self.assertIn((worst["game"], worst["move"]), [(game, move["move"]) for game, move in own])
        there = {
            move["move"]
            for move in self.json("analyse", "--fen", worst["fen"], "--nodes=9")["moves"]
        }
        self.assertLessEqual({worst["move"], worst["better"]}, there)

        losses = self.json(*review, "--player=Ann 1.0", "--losses")["games"]
        lost = [game for game in everything if game["headers"][game["winner"].title()] == "Anna"]
        self.assertEqual(losses, lost)
        said = self.btzero(*review, "--summary").stdout
        self.assertRegex(said, rf'(?s)^"Ann 1.0": 20 games, {ann["wins"]} won.*\n"Anna": 20 games')
        self.refused(*review, "--player=an", cause='could be any of "Ann 1.0", "Anna"')
        self.refused(*review, "--player=Ben", cause='there are "Ann 1.0", "Anna"')
        self.refused(*review, "--losses", cause="--player")


if __name__ == "__main__":
    unittest.main()
