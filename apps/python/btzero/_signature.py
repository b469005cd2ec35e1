"""A module's signature is a few of its answers, which its model file stores. Any class that gives
the same answers may load the file, however it is written."""

import json
import zlib
from collections.abc import Iterable, Sequence

import numpy as np
import torch

from ._module_state import ModuleState
from ._native import Position

MOVES_PER_POSITION = 8
# These leave room for another processor's rounding. The first is a share of the largest answer.
RELATIVE_TOLERANCE = 0.02
ABSOLUTE_TOLERANCE = 1e-3


def checksum_of(tensors: Iterable[torch.Tensor]) -> int:
    checksum = 0
    for tensor in tensors:
        flat = torch.empty(tensor.shape, dtype=tensor.dtype).copy_(tensor.detach()).reshape(-1)
        checksum = zlib.crc32(flat.view(torch.uint8).numpy(), checksum)
    return checksum


def signature_of(module: torch.nn.Module, state: ModuleState, positions: Sequence[Position]) -> str:
    planes = torch.from_numpy(np.stack([position.planes() for position in positions]))
    asked = [
        sorted(map(position.action, position.legal_moves))[:MOVES_PER_POSITION]
        for position in positions
    ]
    # Leave out the buffers, since a class may gain or lose one without harm.
    weights = [state.parameters[name] for name in sorted(state.parameters)]
    question = checksum_of([*weights, planes, torch.tensor(sum(asked, []))])
    with torch.no_grad():
        policies, values = module(planes)
    # Only the differences between a position's logits mean anything.
    logits = torch.cat(
        [row[some] - row[some].mean() for row, some in zip(policies, asked, strict=True)]
    )
    answers = {"policy": logits, "value": values.flatten()}
    rounded = {head: [float(f"{x:.4g}") for x in each.tolist()] for head, each in answers.items()}
    return json.dumps({"crc32": question} | rounded, separators=(",", ":"))


def require_same(stored_text: str, own_text: str) -> None:
    own = json.loads(own_text)
    try:
        stored = json.loads(stored_text)
        # If another program has changed the weights and kept the metadata, the answers are stale.
        if stored["crc32"] != own["crc32"]:
            return
        changed = [head for head in ("policy", "value") if _differ(stored[head], own[head])]
    except (KeyError, TypeError, ValueError) as error:
        raise ValueError(f'the model\'s metadata "module" is damaged: {error}') from error
    if changed:
        raise ValueError(
            "the module has changed since this net was saved: with the same weights, it gives "
            f"another {' and another '.join(changed)}. Use the class as it was, or start a new run "
            "from these weights with init_from"
        )


def _differ(stored: list[float], own: list[float]) -> bool:
    largest = np.abs(np.nan_to_num(stored, posinf=0, neginf=0)).max(initial=0)
    tolerance = ABSOLUTE_TOLERANCE + RELATIVE_TOLERANCE * largest
    return not np.allclose(stored, own, rtol=0, atol=tolerance, equal_nan=True)
