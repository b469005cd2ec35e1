"""An exported header compiles cleanly, and answers as the engine does."""

import math
import os
import re
import shutil
import subprocess
import unittest

from support import ROOT, ProgramTest

COMPILERS = [os.environ["CXX"], *filter(None, [shutil.which("clang++")])]
STRICT = ["-std=c++17", "-Wall", "-Wextra", "-Wshadow", "-Wconversion", "-pedantic", "-Werror"]


class Header(ProgramTest):
    def answers(self, fens, compiler=COMPILERS[0], *flags):
        """For each position its value, and the priors of the moves that it takes as legal."""
        # The second file shows that two may include the header.
        (self.folder / "other.cpp").write_text('#include "net.h"\n#include "net.h"\n')
        sources = [ROOT / "tests/apps/cli/header_user.cc", "other.cpp"]
        subprocess.run([compiler, *STRICT, *flags, "-I.", *sources], cwd=self.folder, check=True)
        said = subprocess.check_output([self.folder / "a.out"], input="\n".join(fens), text=True)
        for line in said.splitlines():
            value, *rest = line.split()
            odds = {
                move: math.exp(float(logit))
                for move, logit in zip(rest[::2], rest[1::2], strict=True)
            }
            yield float(value), {move: odd / sum(odds.values()) for move, odd in odds.items()}

    def positions(self, game):
        match = ["random", "--against=random", f"--game={game}", "--games=6"]
        fens = []
        for plies in (2, 9):
            self.btzero("eval", *match, f"--opening-plies={plies}", "--openings-out=fens.txt")
            fens += (self.folder / "fens.txt").read_text().splitlines()
        return fens

    def largest_gap(self, net, game, *compiling):
        fens, gaps = self.positions(game), []
        said = subprocess.check_output(
            [os.environ["BTZERO_ENGINE_PREDICT"], net], input="\n".join(fens), text=True
        )
        for (value, priors), line in zip(
            self.answers(fens, *compiling), said.splitlines(), strict=True
        ):
            wanted, *rest = line.split()
            self.assertEqual(set(priors), set(rest[::2]))
            gaps.append(abs(value - float(wanted)))
            gaps += [
                abs(priors[move] - float(prior))
                for move, prior in zip(rest[::2], rest[1::2], strict=True)
            ]
        return max(gaps)

    def test_it_agrees_with_the_engine_by_every_compiler_and_kernel(self):
        net = ROOT / "models/breakthrough.safetensors"
        self.assertIn("no further rounding", self.btzero("export", net, "--out=net.h").stderr)
        for compiler in COMPILERS:
            for flags in ([], ["-O1", "-DBTZERO_PORTABLE"]):
                self.assertLess(self.largest_gap(net, "breakthrough", compiler, *flags), 1e-4)

    def test_it_does_so_on_other_boards_and_gives_nan_for_a_bad_fen(self):
        for game, activation, planes, classes in (
            ("breakthrough-11x10", "squared_relu", 6, 4),
            ("breakthrough-5x7", "relu", 3, 2),
        ):
            settings = {"game": game, "net.activation": activation, "net.value_hidden": 5}
            settings |= {"net.extra_planes": planes, "net.move_classes": classes}
            run = self.trained(game, settings | {"net.hidden": 40, "stop.games": 8})
            self.btzero("export", run, "--out=net.h")
            self.assertLess(self.largest_gap(run / "best.safetensors", game), 1e-4)
        start = "ppppp/ppppp/5/5/5/PPPPP/PPPPP"
        bad = [
            "",
            start,
            f"{start} x",
            f"{start} banana",
            f"5/{start} w",
            f"{start}P w",
            start.replace("5", "6") + " w",
        ]
        values = [value for value, _ in self.answers([*bad, f" {start} w 0 1"])]
        self.assertEqual(list(map(math.isnan, values)), [True] * len(bad) + [False])

    def test_two_nets_in_one_program_stay_two(self):
        for name, game in (("one", "breakthrough-5x5"), ("two", "breakthrough-6x6")):
            self.btzero("export", "shipped", f"--game={game}", f"--out={name}.h")
            call = "btzero_evaluate_bitboards(3, 1 << 22, true, nullptr)"
            source = f'#include "{name}.h"\nfloat {name}() {{ return {call}; }}\n'
            (self.folder / f"{name}.cpp").write_text(source)
        main = "float one(), two();\nint main() { return one() == two(); }\n"
        (self.folder / "main.cpp").write_text('#include "one.h"\n#include "two.h"\n' + main)
        sources = ["one.cpp", "two.cpp", "main.cpp"]
        subprocess.run([COMPILERS[0], *STRICT, *sources], cwd=self.folder, check=True)
        self.assertEqual(subprocess.call([self.folder / "a.out"]), 0)

    def test_it_is_packed_to_fit_or_says_what_would(self):
        game = "breakthrough-6x6"
        net = ROOT / f"models/{game}.safetensors"
        refusal = self.btzero("export", net, "--out=net.h", "--max-chars=20000", status=2).stderr
        self.assertFalse((self.folder / "net.h").exists())
        least = re.search(r"at least (\d+) characters", refusal)[1]

        gaps = []
        for most in (int(least), int(least) + 15_000):
            said = self.btzero("export", net, "--out=net.h", f"--max-chars={most}").stderr
            self.assertRegex(said, r"moves a value by 0\.0.* of 2000 games, Elo")
            units = len((self.folder / "net.h").read_text("utf-8").encode("utf-16-le")) // 2
            self.assertTrue(0.98 * most < units <= most, units)
            gaps.append(self.largest_gap(net, game))
        self.assertTrue(0 < gaps[1] < gaps[0] < 0.5, gaps)

        small = self.trained(
            "small", {"game": game} | dict(re.findall(r"(net\.\w+)=(\d+)", refusal))
        )
        self.btzero("export", small, "--out=net.h", "--max-chars=20000")

    def test_other_families_and_games_are_refused(self):
        self.refused("export", "shipped", "--game=dualthru", "--out=a.h", cause="for Breakthrough")
        tower = self.trained("tower", {"net.family": "resnet"})
        self.refused("export", tower, "--out=a.h", cause="is a resnet net")
        self.refused("export", "shipped", "--out=a.onnx", "--max-chars=9", cause="only with an .h")


if __name__ == "__main__":
    unittest.main()
