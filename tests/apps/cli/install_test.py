"""An installed btzero opens nothing in the checkout. `.ci/run install` goes further."""

import os
import re
import subprocess
import sys
import unittest
from pathlib import Path

from support import ROOT, ProgramTest, command


@unittest.skipUnless(sys.platform == "linux", "it asks glibc's loader what it opens")
class Install(ProgramTest):
    def test_it_trains_a_config_by_name_with_its_own_libraries(self):
        build, prefix = Path(command()[0]).parent, self.folder / "a prefix"
        install = [os.environ["CMAKE"], "--install", build, "--prefix", prefix]
        installed = subprocess.run(install, check=True, capture_output=True, text=True)
        self.assertEqual(installed.stderr, "")
        result = subprocess.run(
            [prefix / "bin/btzero", "train", "quick", "--set=stop.games=100"],
            cwd=self.folder,
            env={"LD_DEBUG": "libs"},
            capture_output=True,
            text=True,
        )
        self.assertIn("The net is runs/quick", result.stdout, result.stderr[-2000:])
        opened = re.findall(r"calling init: (.*)", result.stderr)
        self.assertTrue(any("libtorch_cpu" in path for path in opened))
        self.assertEqual([path for path in opened if Path(path).is_relative_to(ROOT)], [])
        self.assertTrue((prefix / "bin/btzero-engine").exists())
        # Also those that only a GPU, or another processor, would load.
        bundle = prefix / "lib/btzero"
        for library in bundle.glob("*"):
            environment = os.environ | {"LD_LIBRARY_PATH": str(bundle)}
            needs = subprocess.check_output(["ldd", library], env=environment, text=True)
            missing = set(re.findall(r"(\S+) => not found", needs)) - {"libcuda.so.1"}
            self.assertEqual(missing, set(), library)


if __name__ == "__main__":
    unittest.main()
