import ast
import os
import subprocess
import sys
from pathlib import Path

import btzero
from support import ROOT, InFolder, command


def public_names(body):
    named = (node for node in body if isinstance(node, ast.ClassDef | ast.FunctionDef))
    return {node.name for node in named if not node.name.startswith("_")}


class Package(InFolder):
    def python(self, *arguments, **options):
        return subprocess.run(
            [sys.executable, *arguments], capture_output=True, text=True, cwd=self.folder, **options
        )

    def test_it_is_installed_with_its_command_and_the_games(self):
        self.assertFalse(Path(btzero.__file__).is_relative_to(ROOT))
        self.assertIn(btzero.__version__, command("--version").stdout)
        self.assertIn("connect-four", command("games").stdout)

    def test_the_stub_has_what_the_module_has_and_all_has_a_docstring(self):
        stub = ast.parse(Path(btzero.__file__).with_name("_native.pyi").read_text())
        native = {name for name in vars(btzero._native) if not name.startswith("_")}
        self.assertEqual(public_names(stub.body) | {"VERSION"}, native)
        for kind in (node for node in stub.body if isinstance(node, ast.ClassDef)):
            members = {name for name in vars(getattr(btzero._native, kind.name)) if name[0] != "_"}
            self.assertEqual(public_names(kind.body), members)
        self.assertEqual([name for name in btzero.__all__ if not getattr(btzero, name).__doc__], [])

    def test_another_pytorch_is_named(self):
        (self.folder / "torch.py").write_text("__version__ = '1.2.3+cpu'")
        (self.folder / "torch-1.2.3.dist-info").mkdir()
        (self.folder / "torch-1.2.3.dist-info/METADATA").write_text("Name: torch\nVersion: 1.2.3")
        environment = os.environ | {"PYTHONPATH": str(self.folder)}
        for refusal in self.python("-c", "import btzero"), command("games", env=environment):
            self.assertEqual(refusal.returncode, 1)
            self.assertRegex(refusal.stderr, r"built for PyTorch 2\..*this environment has 1\.2\.3")

    def test_the_transformer_example(self):
        done = self.python(ROOT / "examples/train_transformer.py", "--seconds=5", "--games=4")
        self.assertRegex(done.stdout, r"Against the built-in net.*% of 4 games", done.stderr)

    def test_the_example_that_trains_in_pytorch(self):
        run = self.train()
        command("export", run.path, "--out", self.folder / "games.npz", check=True)
        files = [run.path / "best.safetensors", "games.npz", "tuned.safetensors"]
        done = self.python(ROOT / "examples/train_in_pytorch.py", *files)
        self.assertIn("loss after", done.stdout, done.stderr)
        self.assertEqual(btzero.Net(self.folder / "tuned.safetensors").game, run.best.game)

    def test_the_openings_example(self):
        done = self.python(ROOT / "examples/study_openings.py", "--nodes=500")
        self.assertRegex(done.stdout, r"The best is [a-h]2[a-h]3", done.stderr)
        self.assertEqual((self.folder / "openings.png").read_bytes()[1:4], b"PNG")
