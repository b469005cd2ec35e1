"""A module's `state_dict`, as tensors that the native code can read and write in place."""

import inspect
from types import MethodType

import torch

EXTRA_STATE = "_extra_state"


def plain_name(name: str) -> str:
    """A tensor's name without the part that `torch.compile` adds."""
    return name.replace("_orig_mod.", "")


def uncompiled(module: torch.nn.Module) -> torch.nn.Module:
    """Removes the wrappers of `torch.compile` from a module and its parts. The tensors stay."""
    if not is_eager(module):
        return module
    if (wrapped := module._modules.get("_orig_mod")) is not None:
        return uncompiled(wrapped)
    # A module can also be compiled by `Module.compile`, or by a decorator on `forward`.
    module._compiled_call_impl = None
    if inspect.ismethod(module.forward) and hasattr(module.forward, "_torchdynamo_orig_callable"):
        module.forward = MethodType(module.forward._torchdynamo_orig_callable, module)
    for name, part in module._modules.items():
        if part is not None:
            module._modules[name] = uncompiled(part)
    return module


def is_eager(module: torch.nn.Module) -> bool:
    return not isinstance(module, torch.jit.ScriptModule)


class ModuleState:
    """Holds each tensor once. One that has several names goes by the first."""

    def __init__(self, module: torch.nn.Module) -> None:
        entries = {plain_name(key): each for key, each in module.state_dict(keep_vars=True).items()}
        saved = {id(each) for each in entries.values()}
        self.parameters = {plain_name(key): each for key, each in module.named_parameters()}
        self.buffers = {
            plain_name(key): each
            for key, each in module.named_buffers()
            if id(each) in saved and each.layout == torch.strided and not each.is_quantized
        }
        names = {id(each): name for name, each in self.tensors().items()}
        layers = {plain_name(key + "."): each for key, each in module.named_modules()}
        # Maps each other name of a tied tensor to its first name.
        self.aliases: dict[str, str] = {}
        # The entries that a model file cannot hold.
        self.unsaved: list[str] = []
        # The layers that have a tensor as their `get_extra_state`. A copy of each such tensor is
        # kept among the buffers.
        self._extras: dict[str, torch.nn.Module] = {}
        for name, entry in entries.items():
            owner = layers.get(name.removesuffix(EXTRA_STATE) or ".")
            if name in self.parameters or name in self.buffers:
                continue
            if name.endswith(EXTRA_STATE) and owner is not None and torch.is_tensor(entry):
                self._extras[name] = owner
                self.buffers[name] = entry.detach().clone()
            elif id(entry) in names:
                self.aliases[name] = names[id(entry)]
            else:
                self.unsaved.append(name)

    def tensors(self) -> dict[str, torch.Tensor]:
        return self.parameters | self.buffers

    def hand_over_extras(self) -> None:
        for name, layer in self._extras.items():
            layer.set_extra_state(self.buffers[name].clone())

    def take_back_extras(self) -> None:
        for name, layer in self._extras.items():
            self.buffers[name].copy_(layer.get_extra_state().detach())
