"""The `btzero` command. It is outside the package, whose import of PyTorch takes seconds."""

import os
import re
import signal
import sys
from pathlib import Path

BUILT_FOR = "@BTZERO_TORCH_VERSION@"


def torch_mismatch(version: str) -> str | None:
    """PyTorch's C++ interface changes with every release, and the wrong one can crash."""
    if re.findall(r"\d+", version)[:3] == re.findall(r"\d+", BUILT_FOR)[:3]:
        return None
    return (
        f"this btzero was built for PyTorch {BUILT_FOR}, and this environment has {version}. "
        "Install that PyTorch, or build btzero again from its source: "
        "pip install --no-build-isolation --no-cache-dir --force-reinstall --no-deps SOURCE"
    )


def main() -> None:
    from importlib import metadata

    installed = next(iter(metadata.distributions(name="torch")), None)
    if fault := torch_mismatch(installed.version if installed else "none"):
        sys.exit(f"error: {fault}")
    # Python ignores this signal, and the program would inherit that.
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    program = Path(__file__).parent / "btzero" / "btzero"
    os.execv(program, [str(program), *sys.argv[1:]])
