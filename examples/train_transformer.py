"""Trains a small transformer on 6x6 Breakthrough, and compares it with the built-in net.

scripts/python examples/train_transformer.py --seconds 120
"""

import argparse
from pathlib import Path

import btzero
import torch
from torch import nn


class Transformer(nn.Module):
    """Each square is a token, and gives the logits of the moves from it."""

    def __init__(self, game: btzero.Game, width: int = 32) -> None:
        super().__init__()
        planes, ranks, files = game.input_shape
        squares = ranks * files
        self.embed = nn.Conv2d(planes, width, 3, padding=1)
        self.place = nn.Parameter(0.1 * torch.randn(squares, width))
        self.layer = nn.TransformerEncoderLayer(
            width, nhead=2, dim_feedforward=2 * width, dropout=0, batch_first=True, norm_first=True
        )
        self.policy = nn.Linear(width, game.actions // squares)
        self.value = nn.Sequential(nn.Linear(width, width), nn.ReLU(), nn.Linear(width, 1))

    def forward(self, planes: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        tokens = self.layer(self.embed(planes).flatten(2).transpose(1, 2) + self.place)
        return self.policy(tokens).flatten(1), self.value(tokens.mean(1)).squeeze(1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=120, help="of training for each net")
    parser.add_argument("--games", type=int, default=200, help="in each match")
    parser.add_argument("--out", type=Path, default=Path("runs/transformer"))
    arguments = parser.parse_args()

    settings = {"stop.seconds": arguments.seconds}
    ours = btzero.train("6x6", arguments.out / "transformer", set=settings, model=Transformer)
    built_in = btzero.train("6x6", arguments.out / "built-in", set=settings)
    for name, run in ("transformer", ours), ("built-in", built_in):
        print(f"The {name} net played {run.metrics[-1].games} games.")

    for name, opponent in ("rollouts", "rollouts"), ("the built-in net", built_in.best):
        result = btzero.match(ours.best, opponent, games=arguments.games, nodes=32)
        print(f"Against {name}, 32 nodes a move: {result.score:.1%} of {result.games} games")


if __name__ == "__main__":
    main()
