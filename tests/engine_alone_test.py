"""btzero-engine configures without the libraries that it does not use. Arguments go to CMake."""

import os
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
UNUSED = "GTest ICU LibArchive ONNX Protobuf spdlog yaml-cpp"


class EngineAlone(unittest.TestCase):
    def test_it_looks_for_no_other_library_and_limits_its_jobs(self):
        build = Path(self.enterContext(tempfile.TemporaryDirectory()))
        options = [*sys.argv[1:], "-DBTZERO_TORCH=OFF", "-DBTZERO_TESTS=OFF"]
        options += [f"-DCMAKE_DISABLE_FIND_PACKAGE_{name}=ON" for name in UNUSED.split()]
        subprocess.run([os.environ["CMAKE"], "-S", ROOT, "-B", build, *options], check=True)
        cache = (build / "CMakeCache.txt").read_text()
        self.assertEqual(set(re.findall(r"^(\w+)_INCLUDE_DIR:PATH", cache, re.M)), {"ZLIB"})
        jobs = re.findall(r"^BTZERO_JOBS:STRING=(\d+)$", cache, re.M)
        self.assertIn(int(jobs[0]), range(1, os.cpu_count() + 1))
        self.assertIn("apps/engine/main.cpp", (build / "compile_commands.json").read_text())


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
