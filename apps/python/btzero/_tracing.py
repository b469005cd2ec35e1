"""Tracing, which plays a module faster. Not every module allows it."""

import warnings
from collections.abc import Callable
from typing import Literal

import torch

Heads = tuple[torch.Tensor, torch.Tensor]
Forward = Callable[[torch.Tensor], Heads]

# Its successors take seconds for each net, and the user can do nothing about this.
warnings.filterwarnings("ignore", r"`torch\.jit\.trace` is deprecated")


def traced(forward: Forward, planes: torch.Tensor) -> Forward:
    """Its operators as one call. Else each takes the GIL back, and threads queue for it."""
    with torch.no_grad():
        trace = torch.jit.trace(forward, planes.clone(), check_trace=False)
    # Merges batch norms into their convolutions. The public way takes only modules.
    torch._C._jit_pass_constant_propagation(trace.graph)
    torch._C._jit_pass_fold_frozen_conv_bn(trace.graph)

    def run(planes: torch.Tensor) -> Heads:
        # The optimiser would compile it again for each size of batch.
        with torch.jit.optimized_execution(False):
            heads: Heads = trace(planes)
        return heads

    return run


def trace_holds(forward: Forward, planes: torch.Tensor, *, heed_warnings: bool) -> bool:
    """False if it takes the batch's size for a constant, say. Only a warning shows a branch."""
    others = torch.cat([planes.flip(0), planes])
    try:
        with warnings.catch_warnings():
            action: Literal["error", "ignore"] = "error" if heed_warnings else "ignore"
            warnings.simplefilter(action, torch.jit.TracerWarning)
            trace = traced(forward, planes)
        with torch.no_grad():
            answers = zip(trace(others.clone()), forward(others), strict=True)
        # Loosely enough for half precision.
        return all(a.shape == b.shape and a.allclose(b, 0.05, 0.05) for a, b in answers)
    except Exception:
        return False
