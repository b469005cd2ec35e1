"""Tracing, which plays a module faster. Not every module allows it."""

import warnings
from collections.abc import Callable
from typing import Literal

import torch

Heads = tuple[torch.Tensor, torch.Tensor]
Forward = Callable[[torch.Tensor], Heads]


def traced(forward: Forward, planes: torch.Tensor) -> Forward:
    """Makes all of `forward`'s operators one call. Otherwise each operator takes the GIL back, and
    the threads queue for it."""
    # torch.jit.trace would keep every function, and so its weights, until Python ends.
    with torch.no_grad():
        graph, _ = torch._C._create_graph_by_tracing(
            forward, (planes.clone(),), lambda _: "", True, False
        )
    # Merge batch norms into their convolutions. The public function for this takes only modules.
    torch._C._jit_pass_constant_propagation(graph)
    torch._C._jit_pass_fold_frozen_conv_bn(graph)
    trace = torch._C._create_function_from_graph("forward", graph)

    def run(planes: torch.Tensor) -> Heads:
        # TorchScript's optimiser would compile the trace again for each size of batch.
        with torch.jit.optimized_execution(False):
            heads: Heads = trace(planes)
        return heads

    return run


def why_trace_fails(forward: Forward, planes: torch.Tensor, *, heed_warnings: bool) -> str | None:
    """Says why a trace of `forward` cannot be trusted, or returns None if it can. A trace may treat
    the batch's size as a constant, for example. A branch on the input shows only as a warning."""
    others = torch.cat([planes.flip(0), planes])
    try:
        with warnings.catch_warnings():
            action: Literal["error", "ignore"] = "error" if heed_warnings else "ignore"
            warnings.simplefilter(action, torch.jit.TracerWarning)
            trace = traced(forward, planes)
        with torch.no_grad():
            answers = zip(trace(others.clone()), forward(others), strict=True)
        # The tolerance leaves room for half precision.
        if all(a.shape == b.shape and a.allclose(b, 0.05, 0.05) for a, b in answers):
            return None
        return "its trace answers wrongly for other input"
    except Exception as error:
        return "its trace fails with: " + str(error).strip().rpartition("\n")[2]
