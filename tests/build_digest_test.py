"""A build knows its sources and its custom games, without the help of git."""

import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

SCRIPT = Path(__file__).resolve().parents[1] / "cmake/commit.cmake"


class BuildDigest(unittest.TestCase):
    def test_it_changes_with_the_code_alone_and_the_build_knows_when_to_look_again(self):
        root = Path(self.enterContext(tempfile.TemporaryDirectory())) / "a [copy]"

        def after_writing(name: str, text: str) -> list[str]:
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_text(text)
            given = [f"-DSOURCE={root}", f"-DGAMES={root / 'game.o'}", f"-DOUTPUT={root / 'out.h'}"]
            subprocess.run([os.environ["CMAKE"], *given, "-P", SCRIPT], check=True)
            return re.findall(r'_DIGEST "(\w+)"', (root / "out.h").read_text())

        root.mkdir()
        (root / "CMakeLists.txt").touch()
        (root / "game.o").touch()
        sources, games = after_writing("nn/CMakeLists.txt", "")
        for name in "docs/page.md", "tests/a_test.cpp", "nn/.#new.cpp", "build/generated.h":
            self.assertEqual(after_writing(name, "text"), [sources, games])
        new, edited = after_writing("nn/deep/new.cpp", "1"), after_writing("nn/deep/new.cpp", "2")
        self.assertEqual(len({sources, new[0], edited[0]}), 3)
        self.assertIn("nn/deep/new.cpp", (root / "out.h.d").read_text())
        other_game = after_writing("game.o", "edited")
        self.assertEqual((other_game[0], other_game[1] == games), (edited[0], False))


if __name__ == "__main__":
    unittest.main()
