"""Measures the Python package beside the program: scripts/python tests/tools/python_bench.py"""

import functools
import json
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import btzero
from torch import nn

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "apps/python"))
from support import TwoLayers  # noqa: E402

ROUNDS = 3


def normed(inputs, outputs, side):
    convolution = nn.Conv2d(inputs, outputs, side, padding=side // 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs))


class ResNet(nn.Module):
    """The layers of the built-in `resnet` with 2 blocks of 32 channels."""

    def __init__(self, game):
        super().__init__()
        planes, ranks, files = game.input_shape
        self.stem = normed(planes, 32, 3)
        self.first = nn.ModuleList(normed(32, 32, 3) for _ in range(2))
        self.second = nn.ModuleList(normed(32, 32, 3) for _ in range(2))
        self.policy = nn.Conv2d(32, game.actions // (ranks * files), 3, padding=1)
        self.value_planes = normed(32, 4, 1)
        self.value_hidden = nn.Linear(4 * ranks * files, 16)
        self.value_out = nn.Linear(16, 1)

    def forward(self, planes):
        trunk = self.stem(planes).relu()
        for first, second in zip(self.first, self.second, strict=True):
            trunk = (second(first(trunk).relu()) + trunk).relu()
        value = self.value_hidden(self.value_planes(trunk).relu().flatten(1)).relu()
        return self.policy(trunk).permute(0, 2, 3, 1).flatten(1), self.value_out(value)


def new_folder():
    return Path(tempfile.mkdtemp(dir=scratch)) / "run"


def trained(config, settings, model=None):
    return btzero.train(config, new_folder(), set=settings, model=model, progress=False)


def compare(title, ours, theirs):
    rates = [(ours(), theirs()) for _ in range(ROUNDS)]
    ratios = sorted(one / other for one, other in rates)
    medians = [statistics.median(column) for column in zip(*rates, strict=True)]
    print(
        f"{title}: {medians[0]:,.0f} against {medians[1]:,.0f} positions a second; "
        f"{statistics.median(ratios):.0%}, from {ratios[0]:.0%} to {ratios[-1]:.0%}"
    )


def playouts():
    start, moves, began = btzero.Game().start(), 0, time.perf_counter()
    while time.perf_counter() < began + 2:
        position = start
        while legal := position.legal_moves:
            position = position.after(random.choice(legal))
            moves += 1
    print(f"Random playouts: {moves / (time.perf_counter() - began):,.0f} moves a second")


def short_calls():
    def microseconds(call, times):
        call()
        began = time.process_time()
        for _ in range(times):
            call()
        return 1e6 * (time.process_time() - began) / times

    game = btzero.Game()
    net, start, won = btzero.Net(), game.start(), game.position("7p/P7/8/8/8/8/8/8 w")
    print(f"solve of a win in one: {microseconds(lambda: btzero.solve(won), 2000):.0f} µs")
    time_taken = microseconds(lambda: btzero.search(net, start, nodes=100), 2000)
    print(f"search of 100 nodes: {time_taken:.0f} µs")
    own = trained("6x6", {"stop.seconds": 0, "stop.games": 200}, TwoLayers).best
    for nodes in 100, 1000, 10_000:
        search = functools.partial(btzero.search, own, own.game.start(), nodes=nodes)
        time_taken = microseconds(search, 100_000 // nodes) / nodes
        print(f"search of {nodes:,} nodes with a module of two layers: {time_taken:.1f} µs a node")


def training():
    def in_python():
        last = trained("quick", {"stop.seconds": 10}).metrics[-1]
        return last.positions / last.seconds

    def by_command():
        out = new_folder()
        command = ["btzero", "train", "quick", "--set", "stop.seconds=10", "--out", out]
        subprocess.run(command, check=True, capture_output=True)
        last = json.loads((out / "metrics.jsonl").read_text().splitlines()[-1])
        return last["positions"] / last["seconds"]

    compare("train, against the command", in_python, by_command)


def resnet():
    def rate(settings, model=None):
        last = trained("resnet", settings | {"stop.seconds": 12}, model).metrics[-1]
        return last.positions / last.selfplay_seconds

    compare(
        "A thread's self-play in a run, the Python ResNet against the built-in one",
        lambda: rate({}, ResNet),
        lambda: rate({"net.channels": 32}),
    )


def two_layers():
    result = btzero.match(trained("6x6", {}, TwoLayers).best, "rollouts", progress=False)
    print(f"Two layers after a minute on 6x6: {result.score:.1%} of {result.games} games at 10 ms")


with tempfile.TemporaryDirectory() as scratch:
    for part in playouts, short_calls, training, resnet, two_layers:
        if part.__name__ in sys.argv[1:] or len(sys.argv) == 1:
            part()
