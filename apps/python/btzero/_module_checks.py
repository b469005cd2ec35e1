"""Faults of a user's class that would otherwise show late, or give a wrong net without a sign."""

import torch

from ._tracing import Heads


def saved_buffers(module: torch.nn.Module) -> dict[str, torch.Tensor]:
    """Those that a model file holds. The others, such as masks, must be constants."""
    kept = module.state_dict()
    return {
        name: buffer
        for name, buffer in module.named_buffers()
        if name in kept and buffer.dtype == torch.float32 and buffer.isfinite().all()
    }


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


def require_trainable(module: torch.nn.Module, other: torch.nn.Module) -> None:
    """The two are of one class."""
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


def require_answers_from_weights_alone(
    module: torch.nn.Module, other: torch.nn.Module, planes: torch.Tensor
) -> None:
    copies = dict(other.named_parameters()) | saved_buffers(other)
    for name, weight in (dict(module.named_parameters()) | saved_buffers(module)).items():
        copies[name].copy_(weight)
    for one, two in zip(module(planes.clone()), other(planes.clone()), strict=True):
        if not torch.allclose(one, two, atol=1e-4, equal_nan=True):
            raise ValueError(
                "two modules of this class answer differently with the same weights, in eval "
                "mode. Only parameters and finite float32 buffers are saved, and nothing may "
                "be random outside training"
            )


def require_training_changes_only_what_is_saved(
    module: torch.nn.Module, planes: torch.Tensor
) -> None:
    saved = saved_buffers(module)
    before = {name: buffer.clone() for name, buffer in module.named_buffers()}
    module.train()
    module(planes.clone())
    for name, buffer in module.named_buffers():
        if name in saved and buffer is not saved[name]:
            raise ValueError(f"forward replaces the buffer {name}; change it in place, with copy_")
        constant = name in before and buffer.equal(before[name])
        if name not in saved and not constant and not name.endswith("num_batches_tracked"):
            raise ValueError(
                f"training changes the buffer {name}, but only persistent, finite float32 buffers "
                "are saved"
            )
