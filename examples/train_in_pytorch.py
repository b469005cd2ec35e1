"""Rebuilds a sparse net in PyTorch, trains it on a run's positions, and saves it for btzero.

btzero export runs/quick --out games.npz
scripts/python examples/train_in_pytorch.py runs/quick/best.safetensors games.npz new.safetensors
btzero eval new.safetensors --against runs/quick
"""

import sys

import numpy as np
import torch
from safetensors import safe_open
from safetensors.torch import load_file, save_file
from torch import Tensor, nn
from torch.nn import functional


class SparseNet(nn.Module):
    def __init__(self, weights: dict[str, Tensor], metadata: dict[str, str]) -> None:
        super().__init__()
        self.power = 1 if metadata.get("activation") == "relu" else 2
        self.classes = int(metadata.get("move_classes", 1))
        for name in {key.split(".")[0] for key in weights}:
            outputs, inputs = weights[f"{name}.weight"].shape
            self.add_module(name, nn.Linear(inputs, outputs))
        self.load_state_dict(weights)

    def forward(self, batch: dict[str, Tensor]) -> tuple[Tensor, Tensor]:
        """The moves' logits, and the value before its tanh."""
        planes = torch.cat([batch[key] for key in ("inputs", "extra_inputs") if key in batch], 1)
        # A net may read only the first of the extra planes, or none.
        inputs = planes.flatten(1)[:, : self.input.in_features]
        hidden = self.input(inputs.float()).relu() ** self.power
        logits = self.policy(hidden)
        if self.classes > 1:
            # Each class but the first adds a logit of its own.
            by_class = self.policy_by_class(hidden).unflatten(1, (self.classes - 1, -1))
            own = batch["move_class"].long().unsqueeze(1) % self.classes
            logits = logits + functional.pad(by_class, (0, 0, 1, 0)).gather(1, own).squeeze(1)
        return logits, self.value_out(self.value_hidden(hidden).relu()).squeeze(1)


def loss_of(net: SparseNet, data: dict[str, Tensor], rows: Tensor) -> Tensor:
    logits, value = net({name: array[rows] for name, array in data.items()})
    log_policy = logits.masked_fill(~data["legal"][rows], -1e4).log_softmax(1)
    policy_loss = -(data["policy"][rows] * log_policy).sum(1).mean()
    chance_to_win = (data["value"][rows] + 1) / 2
    return policy_loss + 4 * functional.binary_cross_entropy_with_logits(2 * value, chance_to_win)


def main(model: str, positions: str, out: str) -> None:
    # The metadata tells btzero the game and the architecture.
    with safe_open(model, "pt") as original:
        metadata = original.metadata()
    net = SparseNet(load_file(model), metadata)
    data = {name: torch.from_numpy(array) for name, array in np.load(positions).items()}
    size = len(data["value"])
    probe = torch.randperm(size)[:10_000]
    print(f"loss before: {loss_of(net, data, probe).item():.4f}")

    optimiser = torch.optim.AdamW(net.parameters(), lr=1e-4)
    for rows in torch.randperm(size).split(256):
        optimiser.zero_grad()
        loss_of(net, data, rows).backward()
        optimiser.step()
    print(f"loss after: {loss_of(net, data, probe).item():.4f}")

    save_file(net.state_dict(), out, metadata)


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    main(*sys.argv[1:])
