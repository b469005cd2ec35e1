"""Each folder includes only what the table in docs/architecture.md allows it."""

import re
import unittest

from support import ROOT


def allowed_uses():
    page = (ROOT / "docs/architecture.md").read_text()
    rows = re.findall(r"^\| `(\w+)/` \|[^|]*\|([^|]*)\|$", page, re.MULTILINE)
    return {folder: {folder, *re.findall(r"\w+", uses)} for folder, uses in rows}


def includes(folder):
    for path in sorted((ROOT / folder).rglob("*")):
        if path.suffix in (".h", ".cpp"):
            for header in re.findall(r'^#include (["<][^">]+)', path.read_text(), re.MULTILINE):
                yield path.relative_to(ROOT), header


class Layers(unittest.TestCase):
    def test_the_table_lists_every_folder(self):
        built = {path.parent.name for path in ROOT.glob("*/CMakeLists.txt")}
        self.assertEqual(set(allowed_uses()), built - {"tests"})

    def test_folders_use_only_what_their_row_lists(self):
        for folder, allowed in allowed_uses().items():
            for path, header in includes(folder):
                if header.startswith('"'):
                    self.assertIn(header[1:].split("/")[0], allowed, path)

    def test_libtorch_stays_in_its_folders_and_only_cli_wires_it_in(self):
        for folder in allowed_uses():
            for path, header in includes(folder):
                if re.match(r"<(torch|ATen|c10)/", header):
                    self.assertIn("torch", path.parts, path)
                if "/torch/" in header:
                    self.assertTrue("torch" in path.parts or folder == "cli", path)


if __name__ == "__main__":
    unittest.main()
