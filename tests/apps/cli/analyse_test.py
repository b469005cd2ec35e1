"""The analyse command."""

import bz2
import gzip
import json
import lzma
import os
import subprocess
import unittest
import zipfile

from support import ProgramTest, command

PUZZLE = "1pp1p/p1p1p/1pp2/P1PPP/1PP2 b"
# 2... b6b5 gives a pawn away.
GAME = "1. a2-a3 b7-b6 2. a3-a4 b6-b5 {oh} 3. a4xb5 resign\n"


class Analyse(ProgramTest):
    def test_the_classic_puzzle_is_won_in_three_by_two_moves(self):
        moves = self.json("analyse", "--fen", PUZZLE)["moves"]
        self.assertEqual({move["move"] for move in moves if move["wins_in"] == 3}, {"b3b2", "c3d2"})
        legal = int(self.btzero("perft", 1, "--game=breakthrough-5x5", "--fen", PUZZLE).stdout)
        self.assertEqual(len(moves), legal)
        self.assertAlmostEqual(sum(move["prior"] for move in moves), 1, 3)
        said = self.btzero("analyse", "--fen", PUZZLE).stdout
        self.assertRegex(
            said,
            r"(?s)^In breakthrough-5x5, Black to move: wins in 3\n"
            r".*\nb3b2 .* wins in 3  b3b2 c1b2 c3.2 .... ...1\n",
        )

    def test_a_lost_pawn_is_laid_at_the_right_side_s_door(self):
        (self.folder / "game.txt").write_text(GAME)
        (game,) = self.json("analyse", "game.txt", "--out=notes.pgn")["games"]
        fault, capture = game["moves"][3:]
        self.assertEqual((fault["move"], fault["side"], game["winner"]), ("b6b5", "black", "white"))
        self.assertGreater(fault["white_chance"], game["moves"][2]["white_chance"] + 0.1)
        self.assertNotIn(fault["better"], (None, "b6b5"))
        self.assertEqual((capture["loss"], capture["judgement"]), (0, None))
        self.assertGreater(*(game["summary"][side]["mean_loss"] for side in ("black", "white")))

        notes = (self.folder / "notes.pgn").read_text()
        self.assertRegex(notes, r"b6b5\?+\s\{oh \| White \d+% \| \w+; \w+ was better\}")
        self.assertEqual(self.json("analyse", "notes.pgn")["games"], [game])
        self.btzero("analyse", "notes.pgn", "--out=again.pgn")
        self.assertEqual((self.folder / "again.pgn").read_text(), notes)
        self.refused("analyse", "notes.pgn", "--out=notes.pgn", cause="the file that is read")

    def test_side_lines_and_the_author_s_marks_outlast_any_number_of_reviews(self):
        lines = "(2... a7a6! {safe} (2... h7h6 $6) 3. a4a5)"
        (self.folder / "game.txt").write_text(GAME)
        (game,) = self.json("analyse", "game.txt")["games"]
        ours = {"inaccuracy": "?!", "mistake": "?", "blunder": "??"}[game["moves"][3]["judgement"]]
        for mark, reviewed in (("", ours), ("!?", "!?"), (ours, ours), (" $14", f"{ours} $14")):
            text = GAME.replace(" {oh}", f"{mark} {lines}")
            self.btzero("analyse", "-", "--out=once.pgn", stdin=text)
            once = " ".join((self.folder / "once.pgn").read_text().split())
            self.assertIn(f"b6b5{reviewed} {{", once)
            self.assertIn(lines, once)
            # A later review finds no fault with the move.
            sound = once.replace("b6b5", "g7g6").replace("3. a4b5", "3. b2b3")
            self.btzero("analyse", "-", "--out=twice.pgn", stdin=sound)
            self.assertIn(
                f"g7g6{mark} {{", " ".join((self.folder / "twice.pgn").read_text().split())
            )

    def test_it_says_how_it_read_lines_that_could_be_several_games(self):
        result = self.btzero("analyse", "-", "--nodes=2", stdin="a2a3 a7a6\nb2b3 b7b6\n")
        self.assertIn("lines 1 to 2 are read as one game", result.stderr)

    def test_an_illegal_move_is_reported_and_the_rest_is_reviewed(self):
        text = "1. a2a3 a7a6 2. a3a5 h7h6\n\n" + GAME
        result = self.btzero("analyse", "-", "--nodes=9", "--json", stdin=text, status=2)
        self.assertIn('game 1, line 1, move 2 (White): "a3a5" is not legal', result.stderr)
        games = json.loads(result.stdout)["games"]
        self.assertEqual([len(game["moves"]) for game in games], [2, 5])
        self.refused("analyse", "-", cause="holds no games")

    def test_its_own_output_is_annotated_to_the_same_text_after_a_fault_too(self):
        text = "Game 1\n1. a2a3 {mine} {\x1b[2Jtoo} a7a6 2. a3a5 *\n1. a2a5 *\n"
        self.btzero("analyse", "-", "--nodes=9", "--out=once.pgn", stdin=text, status=2)
        self.btzero("analyse", "once.pgn", "--nodes=9", "--out=twice.pgn")
        once = (self.folder / "once.pgn").read_text()
        self.assertRegex(once, r"\{mine \| \[2Jtoo \| White \d+%")
        self.assertEqual(once.count("the rest cannot be read"), 2)
        self.assertEqual((self.folder / "twice.pgn").read_text(), once)

    def test_the_file_is_written_though_nobody_reads_the_output_or_the_warnings(self):
        (self.folder / "games.txt").write_text(GAME + "1. a2a5")
        reader, writer = os.pipe()
        os.close(reader)
        self.addCleanup(os.close, writer)
        arguments = command("analyse", "games.txt", "--nodes=2", "--out=notes.pgn")
        subprocess.run(arguments, cwd=self.folder, stdout=writer, stderr=writer, check=False)
        self.assertEqual((self.folder / "notes.pgn").read_text().count("[Result"), 2)

    def zipped(self, name, members):
        with zipfile.ZipFile(self.folder / name, "w", zipfile.ZIP_DEFLATED) as archive:
            for member in members:
                archive.writestr(member, GAME)
        return name

    def test_a_compressed_record_or_book_reads_as_a_plain_one(self):
        names = [self.zipped("game.zip", ["game.txt", "__MACOSX/._game.txt"])]
        for module in (gzip, bz2, lzma):
            names.append(module.__name__)
            (self.folder / names[-1]).write_bytes(module.compress(GAME.encode("utf-16")))
        for name in names:
            (game,) = self.json("analyse", name, "--nodes=2")["games"]
            self.assertEqual((len(game["moves"]), game["winner"]), (5, "white"))
        match = self.json("eval", "random", "--against=random", "--openings=gzip")
        self.assertEqual(match["games"], 2)

    def test_any_other_format_is_named(self):
        self.refused("analyse", self.zipped("two", ["a", "b"]), cause="zip archive of 2 files")
        self.refused("analyse", self.zipped("word", ["[Content_Types].xml", "b"]), cause="docx")
        for content, cause in (
            (gzip.compress(GAME.encode())[:-12], "cut short"),
            (gzip.compress(GAME.encode(), 0).replace(b"oh", b"ah"), "gzip, but cannot be unpacked"),
            (lzma.compress(GAME.encode())[:-30], "cannot be unpacked"),
            (b"{\\rtf1 1. a2a3}", "RTF"),
            (b"%PDF-1.7\n1. a2a3", "PDF"),
        ):
            (self.folder / "file").write_bytes(content)
            self.refused("analyse", "file", cause=cause)

    def test_a_file_that_unpacks_past_its_limit_is_refused(self):
        (self.folder / "book").write_bytes(gzip.compress(b" " * (1 << 20)) * 65)
        self.refused("eval", "random", "--openings=book", cause="bytes once unpacked")

    def test_headers_keep_their_order_and_the_later_of_two_values(self):
        (self.folder / "game.txt").write_text('[Z "1"] [B "2"] [A "3"] [B "4"] 1. a2a3')
        (game,) = self.json("analyse", "game.txt", "--nodes=2")["games"]
        self.assertEqual(list(game["headers"].items()), [("Z", "1"), ("B", "4"), ("A", "3")])

    def test_it_reads_what_eval_writes_for_any_game(self):
        match = ["eval", "random", "--against=random", "--games=4", "--pgn=all.pgn"]
        self.btzero(*match, "--game=dualthru")
        games = self.json("analyse", "all.pgn", "--nodes=2")["games"]
        self.assertEqual([game["game"] for game in games], ["dualthru"] * 4)
        for game in games:
            self.assertEqual(game["moves"][-1]["white_chance"], game["winner"] == "white")


if __name__ == "__main__":
    unittest.main()
