import signal
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import btzero
import numpy as np
import torch
from torch import nn

# A shell has its background jobs ignore Ctrl-C.
signal.signal(signal.SIGINT, signal.default_int_handler)

ROOT = Path(__file__).resolve().parents[3]
SMALL = btzero.Game("breakthrough-5x5")
BRIEF = {
    "game": SMALL.name,
    "threads": 2,
    "stop": {"seconds": 0, "games": 48},
    "selfplay": {"simulations": 8, "games_per_thread": 8},
    "learner": {"batch": 64, "replicas": 2, "max_steps": 4},
    "gate.games": 8,
}
ENDLESS = BRIEF | {"stop": {"seconds": 3600}}


class TwoLayers(nn.Module):
    def __init__(self, game, width=128):
        super().__init__()
        planes, ranks, files = game.input_shape
        self.body = nn.Linear(planes * ranks * files, width)
        self.policy = nn.Linear(width, game.actions)
        self.value = nn.Linear(width, 1)

    def forward(self, planes):
        hidden = self.body(planes.flatten(1)).relu()
        return self.policy(hidden), self.value(hidden).squeeze(1)


class ManyLayers(nn.Module):
    """Batch norm, layer norm, dropout, attention, a mask, a frozen weight and a scalar."""

    def __init__(self, game):
        super().__init__()
        planes, ranks, files = game.input_shape
        squares = ranks * files
        self.stem = nn.Sequential(nn.Conv2d(planes, 8, 3, padding=1), nn.BatchNorm2d(8), nn.ReLU())
        self.attention = nn.TransformerEncoderLayer(8, 2, 16, dropout=0.2, batch_first=True)
        self.register_buffer("mask", nn.Transformer.generate_square_subsequent_mask(squares))
        self.frozen = nn.Parameter(torch.randn(squares, 8), requires_grad=False)
        self.scale = nn.Parameter(torch.tensor(1.0))
        self.policy = nn.Linear(8, game.actions // squares)
        self.value = nn.Linear(8, 1)

    def forward(self, planes):
        tokens = self.stem(planes).flatten(2).transpose(1, 2) + self.frozen
        tokens = self.attention(tokens, self.mask)
        return self.scale * self.policy(tokens).flatten(1), self.value(tokens.mean(1))


def playout(position):
    """Every position of a game, the last included."""
    positions = [position]
    while moves := positions[-1].legal_moves:
        positions.append(positions[-1].after(moves[7 * len(positions) % len(moves)]))
    return positions


def answering(change):
    class Changed(TwoLayers):
        def forward(self, planes):
            return change(*super().forward(planes))

    return Changed


def board_of(position):
    """As docs/export.md has it."""
    rows = [line.split()[1:] for line in str(position).splitlines()[-2::-1]]
    squares = np.array(rows)
    return [squares == "P", squares == "p", np.full(squares.shape, not position.white_to_move)]


def command(*arguments, **options):
    program = Path(sys.executable).with_name("btzero")
    return subprocess.run([program, *arguments], capture_output=True, text=True, **options)


class InFolder(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.out = self.folder / "run"

    def train(self, settings=BRIEF, **options):
        return btzero.train("quick", self.out, set=settings, progress=False, **options)
