"""Kills a run with SIGKILL at random moments, resumes it each time, and compares it with a run that
was left alone: the net must be the same bytes, and the metrics the same but for their times.
BTZERO names the program."""

import argparse
import json
import math
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

GENERATIONS_PER_KILL = 20
GAMES_PER_GENERATION = 8
# Saving after every generation puts most kills into a save.
CONFIG = """
game: breakthrough-5x5
threads: 2
checkpoint: {seconds: 0}
net: {hidden: 32}
selfplay: {simulations: 8, games_per_thread: 4}
buffer: {capacity: 600}
learner: {batch: 32}
gate: {games: 8}
"""


def generations_in(run: Path) -> int:
    path = run / "metrics.jsonl"
    return path.read_bytes().count(b"\n") if path.exists() else 0


def outcome(run: Path) -> tuple[bytes, list[dict[str, object]], list[str]]:
    lines = map(json.loads, (run / "metrics.jsonl").read_text().splitlines())
    timeless = [{key: line[key] for key in line if not key.endswith("seconds")} for line in lines]
    litter = [path.name for path in run.rglob("*.partial")]
    return (run / "best.safetensors").read_bytes(), timeless, litter


def kill_once(command: list[str], run: Path, start_up: float, dice: random.Random) -> float:
    """Returns the seconds until the run moved on, or `start_up` again if it was killed before."""
    began, reached = time.monotonic(), generations_in(run)
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as trainer:
        # A quarter of the kills aim at its recovery from the last one.
        early = start_up > 0 and dice.random() < 0.25
        deadline = began + start_up * dice.uniform(0.8, 1) if early else math.inf
        while trainer.poll() is None and time.monotonic() < deadline:
            if generations_in(run) > reached:
                start_up = time.monotonic() - began
                time.sleep(dice.uniform(0, 0.012))
                break
            time.sleep(0.001)
        if trainer.poll() is not None:
            sys.exit(f"the trainer ended by itself, with status {trainer.returncode}")
        trainer.kill()
    return start_up


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200, help="(default: 200)")
    kills = parser.parse_args().kills
    program = os.environ["BTZERO"]

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        config, killed, unbroken = folder / "soak.yaml", folder / "killed", folder / "unbroken"
        games = max(kills, 1) * GENERATIONS_PER_KILL * GAMES_PER_GENERATION
        config.write_text(f"{CONFIG}stop: {{games: {games}}}\n")
        train = [program, "train", str(config), "--log-level=warn", "--out"]
        subprocess.run([*train, str(unbroken)], stdout=subprocess.DEVNULL, check=True)

        dice, start_up = random.Random(), 0.0
        for _ in range(kills):
            start_up = kill_once([*train, str(killed)], killed, start_up, dice)
        last_kill = generations_in(killed)
        subprocess.run([*train, str(killed)], stdout=subprocess.DEVNULL, check=True)

        parts = ("best.safetensors", "metrics.jsonl", "the half-written files left behind")
        for part, ours, theirs in zip(parts, outcome(killed), outcome(unbroken), strict=True):
            if ours != theirs:
                sys.exit(f"the killed run differs from the unbroken one in {part}")
        print(
            f"{kills} kills, the last in generation {last_kill} of {generations_in(killed)}, "
            "changed neither the net nor the metrics."
        )


if __name__ == "__main__":
    main()
