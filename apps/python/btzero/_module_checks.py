"""Checks a user's class for faults that would otherwise show late, or silently spoil the net."""

import torch

from ._module_state import ModuleState, plain_name
from ._tracing import Heads

# The scales of the noise that is added to the weights, to see whether an output is capped at 1.
# They rise in small steps, since a deep net's outputs soon overflow.
NOISE_LEVELS = (0, *(2.0**power for power in range(-8, 5)))


def checked_heads(heads: object, batch: int, actions: int) -> Heads:
    match heads:
        case (torch.Tensor() as policy, torch.Tensor() as value):
            pass
        case _:
            parts = heads if isinstance(heads, tuple | list) else [heads]
            raise TypeError(
                "forward must return two tensors, the policy's logits and the value, and returns: "
                + ", ".join(type(part).__name__ for part in parts)
            )
    if policy.shape != (batch, actions):
        raise ValueError(
            f"forward's policy has the shape {list(policy.shape)}, and must have "
            f"[batch, game.actions], which is [{batch}, {actions}]"
        )
    if value.shape not in ((batch,), (batch, 1)) and (batch, value.dim()) != (1, 0):
        raise ValueError(
            f"forward's value has the shape {list(value.shape)}, and must have [batch], "
            f"which is [{batch}]"
        )
    return policy, value


def require_usable_parameters(module: torch.nn.Module, other: torch.nn.Module) -> None:
    """`module` and `other` are two modules of the same class."""
    if not any(parameter.requires_grad for parameter in module.parameters()):
        raise ValueError("the module has no parameters to train")
    others = set(other.parameters())
    for name, parameter in module.named_parameters():
        if parameter.dtype != torch.float32:
            raise ValueError(f"the parameter {name} is {parameter.dtype}, and must be float32")
        if parameter in others:
            raise ValueError(
                f"model(game) must make a new module each time, and two share {name}. To start "
                "from an existing one, return copy.deepcopy of it"
            )
    for name, layer in module.named_modules():
        if isinstance(layer, torch.nn.Embedding | torch.nn.EmbeddingBag) and layer.sparse:
            raise ValueError(f"{name} has sparse gradients, which the optimisers cannot take")


def require_all_saved(state: ModuleState) -> None:
    if state.unsaved:
        raise ValueError(
            f"a model file cannot hold {state.unsaved[0]} of the module's state_dict, which is no "
            "dense tensor of its own. Make it a buffer, with persistent=False if it is a constant"
        )


def require_unsquashed_heads(module: torch.nn.Module, planes: torch.Tensor) -> None:
    """Refuses a head that ends in a softmax, a tanh or the like. As the weights grow, such a head's
    outputs approach 1 and never pass it. This check ruins the module's weights."""
    peaks = torch.zeros(2)
    for level in NOISE_LEVELS:
        for parameter in module.parameters():
            if parameter.requires_grad:
                parameter.add_(torch.randn_like(parameter), alpha=level)
        try:
            heads = module(planes.clone())
        except Exception:
            # The module works with its own weights, so a failure with these is no fault.
            break
        peaks = peaks.fmax(torch.stack([head.float().abs().max() for head in heads]))
        if (peaks > 1.001).all():
            return
    policy_is_squashed, value_is_squashed = (0.9 < peak <= 1.001 for peak in peaks.tolist())
    if policy_is_squashed:
        raise ValueError(
            "forward's policy never goes beyond 1, as after a softmax or a sigmoid. Return the "
            "logits: btzero applies the softmax, and a second one spoils the training"
        )
    if value_is_squashed:
        raise ValueError(
            "forward's value never goes beyond 1, as after a tanh, a sigmoid or a clamp. Return "
            "the value before its tanh: btzero applies that, and a second one spoils the training"
        )


def require_equal_answers(
    module: torch.nn.Module, other: torch.nn.Module, planes: torch.Tensor
) -> None:
    """`module` and `other` are of the same class, and have the same `state_dict`."""
    for one, two in zip(module(planes.clone()), other(planes.clone()), strict=True):
        if not torch.allclose(one, two, atol=1e-4, equal_nan=True):
            raise ValueError(
                "two modules of this class answer differently with the same weights, in eval "
                "mode. Only the state_dict is saved, and nothing may be random outside training"
            )


def require_training_changes_only_what_is_saved(
    module: torch.nn.Module, state: ModuleState, planes: torch.Tensor
) -> None:
    def buffers() -> dict[str, torch.Tensor]:
        return {plain_name(name): buffer for name, buffer in module.named_buffers()}

    before = {name: buffer.to_dense().clone() for name, buffer in buffers().items()}
    module.train()
    module(planes.clone())
    for name, buffer in buffers().items():
        if name not in state.buffers:
            if name not in before or not buffer.to_dense().equal(before[name]):
                raise ValueError(
                    f"training changes the buffer {name}, but only the state_dict is saved"
                )
        elif buffer is not state.buffers[name]:
            raise ValueError(f"forward replaces the buffer {name}; change it in place, with copy_")
