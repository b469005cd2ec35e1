"""Commands under the limits of `ulimit`, and the memory that large inputs take."""

import json
import os
import resource
import subprocess
import sys
import unittest

from support import ProgramTest, command, skip_suite

if sys.platform != "linux":
    skip_suite("only Linux keeps to these limits")


class Limits(ProgramTest):
    def under(self, kind, limit, *arguments, **keywords):
        return self.btzero(
            *arguments, preexec_fn=lambda: resource.setrlimit(kind, (limit, limit)), **keywords
        )

    def test_what_does_not_fit_is_refused_by_the_name_of_its_flag(self):
        for kind in (resource.RLIMIT_AS, resource.RLIMIT_DATA):
            for arguments, named in [
                (["solve", "--memory=7000"], "--memory"),
                (["solve", "--threads=1024"], "--threads"),
                (["eval", "--threads=1024"], "--threads"),
                (["eval", "--threads=12"], "--threads"),
                (["eval", "--exact", "--threads=1024"], "--threads"),
                (["rate", "shipped,option.Hash=7000"], "option.Hash"),
            ]:
                with self.subTest(kind=kind, arguments=arguments):
                    result = self.under(kind, 6 << 30, *arguments, status=2)
                    self.assertIn(named, result.stderr)

    def test_a_match_takes_only_as_many_threads_as_fit(self):
        match = ["eval", "shipped,option.Hash=3000", "--nodes=2", "--games=8", "--json"]
        result = self.under(resource.RLIMIT_AS, 6 << 30, *match)
        self.assertEqual(json.loads(result.stdout)["games"], 8)

    def test_the_engine_starts_where_its_default_hash_has_no_room(self):
        result = self.under(resource.RLIMIT_DATA, 700 << 20, "engine", stdin="go nodes 9\n")
        self.assertRegex(result.stdout, r"bestmove [a-h]2[a-h]3")

    def test_a_deep_search_does_not_depend_on_the_stack_that_the_system_gives(self):
        self.use_custom_games()
        solve = ["solve", "--game=lines-of-action", "--threads=2", "--seconds=1", "--json"]
        result = self.under(resource.RLIMIT_STACK, 128 << 10, *solve)
        self.assertEqual(json.loads(result.stdout)["result"], "unknown")

    def peak_bytes(self, *arguments):
        with subprocess.Popen(
            command(*arguments), cwd=self.folder, stdout=subprocess.DEVNULL
        ) as process:
            _, status, usage = os.wait4(process.pid, 0)
        self.assertEqual(status, 0)
        return 1024 * usage.ru_maxrss

    def test_a_book_takes_a_few_times_its_size(self):
        line, count = "a2a3 a7a6\n", 200_000
        (self.folder / "small.txt").write_text(line)
        (self.folder / "large.txt").write_text(line * count)
        match = ["eval", "random", "--against=random", "--games=2", "--openings"]
        small, large = (self.peak_bytes(*match, book) for book in ("small.txt", "large.txt"))
        self.assertLess(large - small, 10 * len(line) * count)


if __name__ == "__main__":
    unittest.main()
