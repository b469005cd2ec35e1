"""A trainer on a file system without locks."""

import os
import subprocess
import sys
import unittest
from unittest import mock

from support import ProgramTest

NO_LOCKS = """#include <errno.h>
extern "C" int flock(int, int) { errno = ENOLCK; return -1; }
"""


@unittest.skipUnless(sys.platform == "linux", "it needs LD_PRELOAD")
class RunLock(ProgramTest):
    def test_a_trainer_that_cannot_lock_says_so_and_trains(self):
        self.assertNotIn("Cannot lock", self.train(self.config("locked")))
        library = self.folder / "no-locks.so"
        compiler = [os.environ["CXX"], "-shared", "-fPIC", "-xc++", "-", "-o", library]
        subprocess.run(compiler, input=NO_LOCKS, text=True, check=True)
        with mock.patch.dict(os.environ, LD_PRELOAD=str(library)):
            said = self.train(self.config("open"))
        self.assertRegex(said, "Cannot lock runs/open/btzero-run: No locks.*second trainer")


if __name__ == "__main__":
    unittest.main()
