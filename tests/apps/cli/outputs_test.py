"""No command destroys its input, a run's files, or anything else that it was not asked to write."""

import resource
import shutil
import subprocess
import unittest

from support import ProgramTest, command

RECORD = "1. a2a3 (1. b2b3 {a variation}) 1... a7a6 *\n"


class Outputs(ProgramTest):
    def files(self):
        return {path: path.read_bytes() for path in self.folder.rglob("*") if path.is_file()}

    def test_an_input_is_not_written_over_under_any_name(self):
        (self.folder / "x.pgn").write_text(RECORD)
        (self.folder / "soft.pgn").symlink_to("x.pgn")
        (self.folder / "hard.pgn").hardlink_to(self.folder / "x.pgn")
        self.btzero("export", "shipped", "--game=breakthrough-5x5", "--out=net.safetensors")
        before = self.files()
        for out in ("x.pgn", "./x.pgn", "soft.pgn", "hard.pgn"):
            for arguments in (
                ("analyse", "x.pgn", "--out"),
                ("eval", "random", "--openings=x.pgn", "--pgn"),
                ("rate", "random", "baseline", "--openings=x.pgn", "--pgn"),
                ("eval", "engine:cat --book=x.pgn", "--pgn"),
            ):
                self.refused(*arguments, out, cause="the file that is read")
        self.refused("export", "net.safetensors", "--out=net.safetensors", cause="that is read")

        self.btzero("analyse", "-", "--out=x.pgn", stdin=RECORD, status=2)
        self.btzero("eval", "--openings=/dev/stdin", "--pgn=x.pgn", stdin=RECORD, status=2)
        with open(self.folder / "x.pgn") as redirected:
            arguments = command("analyse", "-", "--out=x.pgn")
            result = subprocess.run(arguments, cwd=self.folder, stdin=redirected)
        self.assertEqual(result.returncode, 2)
        self.assertEqual(self.files(), before)

    def test_a_name_like_that_of_an_unfinished_file_is_the_users(self):
        (self.folder / "x.pgn.partial").write_text(RECORD)
        self.btzero("analyse", "x.pgn.partial", "--out=x.pgn", "--nodes=1")
        self.assertEqual((self.folder / "x.pgn.partial").read_text(), RECORD)
        self.assertIn("a7a6", (self.folder / "x.pgn").read_text())

    def test_a_runs_own_files_are_no_output(self):
        run = self.trained("run")
        before = self.files()
        for out in (run / "best.safetensors", max(run.glob("checkpoints/*"))):
            self.refused("export", f"{run}@0", "--out", out, cause="a file of its own")
        self.assertEqual(self.files(), before)
        self.btzero("export", run, "--out", run / "copy.safetensors")

    def test_a_limit_on_file_size_gives_an_error_and_no_litter(self):
        shutil.copy(__file__, self.folder / "old.onnx")
        before = self.files()
        result = subprocess.run(
            command("export", "shipped", "--out=old.onnx"),
            cwd=self.folder,
            capture_output=True,
            text=True,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (10_000, 10_000)),
        )
        self.assertEqual(result.returncode, 1)
        self.assertRegex(result.stderr, "cannot write old.onnx.*too large")
        self.assertEqual(self.files(), before)

    def test_a_report_replaces_only_a_report_unless_it_is_given_the_name(self):
        run = self.trained("run")
        report = ["report", run, "--nodes=1", "--games=2"]
        (run / "report.html").write_text("<h1>My thesis</h1>")
        self.refused(*report, cause="is not a report")
        self.btzero(*report, "--out", run / "report.html")
        self.btzero(*report)


if __name__ == "__main__":
    unittest.main()
