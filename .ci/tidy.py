"""Runs clang-tidy for the job `tidy`: tidy.py BUILD_FOLDER CLANG_TIDY [OPTION]...

Most of clang-tidy's time goes on headers, so it gets the sources in the groups that the build
compiles together. They are joined and not included, since some checks look only at the main file.
"""

import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]


@dataclass
class Unit:
    """One run of clang-tidy."""

    path: Path
    sources: list[Path]
    arguments: list[str]


def join(sources: list[Path]) -> str:
    """Keeps every line's place, but blanks an include that an earlier source has."""
    lines: list[str] = []
    for source in sources:
        earlier = {line for line in lines if line.startswith("#include")}
        lines += ["" if line in earlier else line for line in source.read_text().splitlines()]
    return "\n".join(lines) + "\n"


def place_of(unit: Unit, line: int) -> str:
    for source in unit.sources:
        length = len(source.read_text().splitlines())
        if line <= length:
            break
        line -= length
    return f"{source}:{line}"


def units_of(build: Path, folder: Path, ours: set[Path]) -> list[Unit]:
    units: list[Unit] = []
    for entry in json.loads((build / "compile_commands.json").read_text()):
        compiled = Path(entry["file"])
        sources = [compiled]
        if compiled.parent.name == "Unity":
            sources = list(map(Path, re.findall(r'#include "(.*)"', compiled.read_text())))
        sources = [source.resolve() for source in sources if source.resolve() in ours]
        if sources:
            path = folder / f"{len(units)}.cpp"
            path.write_text(join(sources))
            words = shlex.split(entry["command"])
            arguments = [str(path) if word == entry["file"] else word for word in words]
            units.append(Unit(path, sources, arguments))
    return units


def is_clean(unit: Unit, command: list[str]) -> bool:
    result = subprocess.run([*command, unit.path], capture_output=True, text=True)
    place = re.escape(str(unit.path)) + r":(\d+)"
    said = re.sub(place, lambda match: place_of(unit, int(match[1])), result.stdout + result.stderr)
    print(said, end="", flush=True)
    return result.returncode == 0


def main() -> None:
    build = Path(sys.argv[1])
    folder = build / "tidy"
    folder.mkdir(exist_ok=True)
    listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", "*.cpp"]
    names = subprocess.check_output(listing, cwd=ROOT, text=True).split("\0")
    ours = {ROOT / name for name in names if name}

    units = units_of(build, folder, ours)
    if unbuilt := ours.difference(*(unit.sources for unit in units)):
        sys.exit(f"no CMakeLists.txt lists {', '.join(sorted(map(str, unbuilt)))}")
    database = [
        {"directory": str(build), "file": str(unit.path), "arguments": unit.arguments}
        for unit in units
    ]
    (folder / "compile_commands.json").write_text(json.dumps(database))

    command = [*sys.argv[2:], "-p", str(folder), f"--config-file={ROOT / '.clang-tidy'}"]
    # The longest start first, so that none is left running alone.
    units.sort(key=lambda unit: -unit.path.stat().st_size)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = list(pool.map(lambda unit: is_clean(unit, command), units))
    sys.exit(0 if all(results) else 1)


if __name__ == "__main__":
    main()
