"""Each folder includes only what the table in docs/architecture.md allows it."""

import re
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]


def allowed_uses():
    """By folder: itself, those in its row, and whatever they use."""
    page = (ROOT / "docs/architecture.md").read_text()
    allowed = {}
    for folder, uses in re.findall(r"^\| `([\w/]+)/` \|[^|]*\|([^|]*)\|$", page, re.MULTILINE):
        allowed[folder] = {folder}.union(*(allowed[used] for used in re.findall(r"[\w/]+", uses)))
    return allowed


def includes():
    for folder in allowed_uses():
        for path in sorted((ROOT / folder).rglob("*")):
            if path.suffix in (".h", ".cpp"):
                for header in re.findall(r'^#include (["<][^">]+)', path.read_text(), re.MULTILINE):
                    yield folder, path.relative_to(ROOT).as_posix(), header


class Layers(unittest.TestCase):
    def test_the_table_lists_every_folder(self):
        lists = [
            *ROOT.glob("*/CMakeLists.txt"),
            *ROOT.glob("apps/*/CMakeLists.txt"),
            ROOT / "storage/layout/CMakeLists.txt",
        ]
        built = {path.parent.relative_to(ROOT).as_posix() for path in lists}
        self.assertEqual(set(allowed_uses()), built - {"tests"})

    def test_folders_use_only_what_their_row_lists(self):
        allowed = allowed_uses()
        for folder, path, header in includes():
            if header.startswith('"'):
                prefixes = tuple(f'"{used}/' for used in allowed[folder])
                self.assertTrue(header.startswith(prefixes), f"{path} includes {header}")

    def test_libtorch_stays_in_files_named_for_it_and_only_a_program_chooses_it(self):
        for folder, path, header in includes():
            if re.match(r"<(torch|ATen|c10)/", header) or "/torch" in header:
                chooses = folder == "apps/cli" and header == '"api/torch_backend.h'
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
