"""The search and the quantised inference build for one game with the standard library alone.

The argument is the build folder, whose engine is the reference. CXX names the compiler.
"""

import json
import os
import re
import struct
import subprocess
import sys
import tempfile
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
CXX = os.environ.get("CXX", "g++")
NODES = 3000
# Unoptimised, which compiles fastest; contraction would change the last bits on some processors.
FLAGS = ["-std=c++20", "-ffp-contract=off", "-Wall", "-Werror", f"-I{ROOT}"]
SOURCES = [
    *(f"base/{name}.cpp" for name in ("clock", "huge_pages", "text")),
    *(f"core/{name}.cpp" for name in ("fen", "game", "notation")),
    *(f"core/rules/{name}.cpp" for name in ("action_table", "counter_planes", "game_rules")),
    *(f"mcts/{name}.cpp" for name in ("graph", "gumbel", "node_pool", "search")),
    *(
        f"nn/sparse/{name}.cpp"
        for name in ("first_layer", "layer", "quantised_net", "quantised_weights")
    ),
    *(str(path.relative_to(ROOT)) for path in ROOT.glob("nn/sparse/kernels*.cpp")),
    "tests/standalone/bot.cpp",
]
POSITIONS = {
    "breakthrough": ["startpos", "pp1ppppp/p1p2ppp/1p1p4/4p3/2P1P3/1P3P2/P2P2PP/PPPPPPP1 b"],
    "dualthru": ["startpos", "pppppppp/pp2pppp/8/2pp4/3P4/8/PPP1PPPP/PPPPPPPP w 1 d4"],
}
# The C++ library's own headers have no ending. These others come with the compiler or the system.
SYSTEM_HEADERS = r"[a-z_]+|immintrin\.h|cpuid\.h|arm_neon\.h|wasm_simd128\.h|(sys|asm)/\w+\.h"


class Standalone(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        cls.folder = Path(folder.name)
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            list(pool.map(cls.compile, [*SOURCES, *(f"games/{game}.cpp" for game in POSITIONS)]))

    @classmethod
    def object_of(cls, source):
        return cls.folder / (source.replace("/", "-") + ".o")

    @classmethod
    def compile(cls, source):
        subprocess.run(
            [CXX, *FLAGS, "-MMD", "-c", ROOT / source, "-o", cls.object_of(source)], check=True
        )

    def unpack_net(self, game):
        """Writes each tensor to a file of its name, and returns the net's sizes."""
        model = (ROOT / f"models/{game}.safetensors").read_bytes()
        start = 8 + struct.unpack_from("<Q", model)[0]
        header = json.loads(model[8:start])
        metadata = header.pop("__metadata__")
        for name, tensor in header.items():
            first, end = (start + offset for offset in tensor["data_offsets"])
            values = model[first:end]
            if tensor["dtype"] == "F16":
                count = len(values) // 2
                values = struct.pack(f"<{count}f", *struct.unpack(f"<{count}e", values))
            (self.folder / name).write_bytes(values)
        sizes = {"extra_planes": "0", "move_classes": "1"} | metadata
        return [sizes[key] for key in ("hidden", "value_hidden", "extra_planes", "move_classes")]

    def engine_line(self, game, fen):
        position = fen if fen == "startpos" else f"fen {fen}"
        commands = f"setoption name Threads value 1\nposition {position}\ngo nodes {NODES}\n"
        engine = [BUILD / "btzero-engine", "--net", ROOT / f"models/{game}.safetensors"]
        return re.findall(r" pv (.*)", subprocess.check_output(engine, input=commands, text=True))[
            -1
        ]

    def test_no_source_includes_another_library(self):
        listed = " ".join(path.read_text() for path in self.folder.glob("*.d"))
        files = {ROOT / name for name in re.findall(rf"{re.escape(str(ROOT))}/(\S+)", listed)}
        self.assertIn(ROOT / "mcts/search.h", files)
        for path in files:
            for header in re.findall(r"^#include <(.*)>", path.read_text(), re.M):
                self.assertRegex(header, f"^({SYSTEM_HEADERS})$", path)

    def test_it_finds_the_engine_s_move_and_line(self):
        for game, fens in POSITIONS.items():
            objects = map(self.object_of, [*SOURCES, f"games/{game}.cpp"])
            subprocess.run([CXX, *objects, "-o", self.folder / "bot"], check=True)
            sizes = self.unpack_net(game)
            for fen in fens:
                with self.subTest(game=game, fen=fen):
                    bot = [self.folder / "bot", fen, str(NODES), *sizes]
                    line = subprocess.check_output(bot, cwd=self.folder, text=True).strip()
                    self.assertGreater(len(line.split()), 3)
                    self.assertEqual(line, self.engine_line(game, fen))


if __name__ == "__main__":
    BUILD = Path(sys.argv.pop(1)).resolve()
    unittest.main()
