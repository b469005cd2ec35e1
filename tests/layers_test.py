"""The includes and the CMake targets keep to the table of folders in docs/architecture.md."""

import re
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PAGE = (ROOT / "docs/architecture.md").read_text()
ROWS = {
    folder: set(re.findall(r"[\w/]+", uses))
    for folder, uses in re.findall(r"^\| `([\w/]+)/` \|[^|]*\|([^|]*)\|$", PAGE, re.MULTILINE)
}
TOP_FOLDERS = {path.parent.name for path in ROOT.glob("*/CMakeLists.txt")} - {"tests"} | {"apps"}


def allowed(folder):
    """Itself, those in its row, and whatever they use."""
    return {folder}.union(*map(allowed, ROWS[folder]))


def folder_of(path):
    """The innermost one that has a row."""
    return next((str(parent) for parent in Path(path).parents if str(parent) in ROWS), None)


def files(pattern):
    for top in sorted(TOP_FOLDERS):
        yield from (path.relative_to(ROOT) for path in sorted((ROOT / top).rglob(pattern)))


def includes():
    for path in (*files("*.h"), *files("*.cpp")):
        for header in re.findall(r'^#include (["<][^">]+)', (ROOT / path).read_text(), re.M):
            yield folder_of(path), str(path), header


def targets():
    """Of each call of btzero_library: the folder, those that it uses, and its sources."""
    for path in files("CMakeLists.txt"):
        for folder, rest in re.findall(r"btzero_library\((\S+)([^)]*)", (ROOT / path).read_text()):
            uses = "".join(re.findall(r"USES([^A-Z]*)", rest)).split()
            sources = [path.parent / name for name in re.findall(r"\S+\.cpp", rest)]
            yield folder, set(uses), sources


class Layers(unittest.TestCase):
    def test_each_folder_is_one_target_that_uses_what_its_row_lists(self):
        # nanobind makes this one's target.
        rows = [(folder, uses) for folder, uses in ROWS.items() if folder != "apps/python"]
        self.assertCountEqual([(folder, uses) for folder, uses, _ in targets()], rows)

    def test_a_target_has_only_its_own_folder_s_sources(self):
        for folder, _, sources in targets():
            for source in sources:
                self.assertTrue((ROOT / source).exists(), source)
                self.assertEqual(folder_of(source), folder, source)

    def test_folders_include_only_what_their_row_lists(self):
        for folder, path, header in includes():
            self.assertIsNotNone(folder, f"the table has no folder of {path}")
            if header.startswith('"'):
                self.assertTrue((ROOT / header[1:]).exists(), f"{path} includes {header}")
                self.assertIn(folder_of(header[1:]), allowed(folder), f"{path} includes {header}")

    def test_libtorch_stays_in_files_named_for_it_and_only_a_program_chooses_it(self):
        for folder, path, header in includes():
            if re.match(r"<(torch|ATen|c10)/", header) or "/torch" in header:
                chooses = folder == "apps/cli" and header == '"api/torch/backend.h'
                self.assertTrue("/torch" in path or chooses, f"{path} includes {header}")

    def test_no_stage_of_the_loop_sees_the_whole_config(self):
        for folder, path, header in includes():
            if folder == "train" and header.startswith('"train/config/'):
                self.assertRegex(path, r"^train/(config/|run_store.h)")

    def test_only_the_programs_print(self):
        for folder, path, header in includes():
            if header in ("<iostream", "<cstdio"):
                self.assertIn(folder, ("apps/cli", "apps/engine"), path)


if __name__ == "__main__":
    unittest.main()
