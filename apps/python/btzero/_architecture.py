"""A user's class of nets, as the native loop trains and plays it."""

import functools
from collections.abc import Callable

import numpy as np
import torch

from . import _module_checks as checks
from ._native import Game
from ._tracing import Forward, Heads, trace_holds, traced

ModuleClass = Callable[[Game], torch.nn.Module]

CONVOLUTIONS = (torch.nn.Conv1d, torch.nn.Conv2d)
# No game has so few actions, so a batch cannot be mistaken for them.
PROBE_SIZE = 3


class Instance:
    """One module of the class. The native code reads and writes its weights in place."""

    def __init__(self, architecture: "Architecture") -> None:
        self._architecture = architecture
        self._half: torch.dtype | None = None
        self._trace: Forward | None = None
        self.module = architecture.model(architecture.game)
        if not isinstance(self.module, torch.nn.Module):
            raise TypeError(f"model(game) must give a torch.nn.Module, not {self.module!r}")
        self.module.eval()
        self.move("cpu")
        if any(map(torch.nn.parameter.is_lazy, self.module.parameters())):
            self.module(architecture.probe.clone())

    def parameters(self) -> dict[str, torch.Tensor]:
        return dict(self.module.named_parameters())

    def buffers(self) -> dict[str, torch.Tensor]:
        return checks.saved_buffers(self.module)

    def move(self, device: str) -> None:
        # Not Module.to, which replaces the buffers.
        for tensor in (*self.module.parameters(), *self.module.buffers()):
            if tensor.device != torch.device(device):
                tensor.data = tensor.data.to(device)

    def prepare_to_play(self, device: str, half: bool) -> None:
        self.move(device)
        if half:
            self._half = torch.bfloat16 if device == "cpu" else torch.float16
        for layer in self.module.modules():
            # Autocast and oneDNN would convert these again for every batch.
            if type(layer) is torch.nn.Conv2d and isinstance(layer.weight, torch.nn.Parameter):
                weight = layer.weight.data.to(dtype=self._half)
                layer.weight.data = weight.contiguous(memory_format=self._architecture.layout)
                if layer.bias is not None:
                    layer.bias.data = layer.bias.data.to(dtype=self._half)
        self.module.requires_grad_(False)
        probe, traceable = self._architecture.probe.to(device), self._architecture.traceable
        if (device, half) not in traceable:
            traceable[device, half] = trace_holds(self._answer, probe, heed_warnings=True)
        if traceable[device, half]:
            self._trace = traced(self._answer, probe)

    def forward(self, planes: torch.Tensor, training: bool) -> Heads:
        """The logits, and the values as a column."""
        if self._trace:
            return self._trace(planes)
        if self.module.training != training:
            self.module.train(training)
        return self._answer(planes)

    def _answer(self, planes: torch.Tensor) -> Heads:
        planes = planes.contiguous(memory_format=self._architecture.layout)
        if self._half is None:
            heads = self.module(planes)
        else:
            with torch.autocast(planes.device.type, self._half, cache_enabled=False):
                heads = self.module(planes)
        # The tracer would warn of the checks, which the untraced module has passed.
        if not torch.jit.is_tracing():
            heads = checks.checked_heads(heads, len(planes), self._architecture.game.actions)
        policy, value = heads
        return policy.float(), value.float().reshape(-1, 1)

    def onnx(self, planes_file: bytes) -> bytes:
        from ._onnx import joined_to_planes

        probe = self._architecture.probe
        self.module.requires_grad_(False)
        if not trace_holds(self._answer, probe, heed_warnings=False):
            raise ValueError(
                "this module cannot be exported: its trace fails for other input. It must not "
                "branch on its input, and must take the batch's size by shape[0], not by len"
            )
        # With nothing to learn, attention layers would take a fused path that ONNX lacks.
        self.module.requires_grad_(True)
        return joined_to_planes(self.module, probe.clone(), planes_file)


class Architecture:
    """A class and its game. Making one tries the class, so that a fault shows before any work."""

    def __init__(self, model: ModuleClass, game: Game) -> None:
        self.model = model
        self.game = game
        self.probe = _first_planes(game)
        self.layout = torch.contiguous_format
        # By the device, and whether in half precision.
        self.traceable: dict[tuple[str, bool], bool] = {}

        first, second = self.instance(), self.instance()
        checks.require_trainable(first.module, second.module)
        self.convolves = any(isinstance(m, CONVOLUTIONS) for m in first.module.modules())
        with torch.no_grad():
            # A search asks for one position at a time, where a bare `squeeze` goes wrong.
            for planes in self.probe, self.probe[:1]:
                first.forward(planes.clone(), training=False)
            checks.require_answers_from_weights_alone(first.module, second.module, self.probe)
            checks.require_training_changes_only_what_is_saved(second.module, self.probe)
            if self.convolves:
                self._use_channels_last_if_it_may(first)

    def instance(self) -> Instance:
        return Instance(self)

    def _use_channels_last_if_it_may(self, instance: Instance) -> None:
        """Convolutions are faster so, but their outputs can no longer be flattened by `view`."""
        self.layout = torch.channels_last
        try:
            instance.forward(self.probe.clone(), training=False)
        except RuntimeError:
            self.layout = torch.contiguous_format


def architectures_of(model: ModuleClass | None) -> Callable[[str], Architecture] | None:
    """By the game's name, which a model file or a trainer may be the first to tell."""
    if model is None:
        return None
    if isinstance(model, torch.nn.Module) or not callable(model):
        raise TypeError(
            "model must be the class of a torch.nn.Module, or a function that makes one from a "
            f"game, and is an instance of {type(model).__name__}"
        )
    return functools.cache(lambda game: Architecture(model, Game(game)))


def _first_planes(game: Game) -> torch.Tensor:
    positions = [game.start()]
    while len(positions) < PROBE_SIZE:
        last = positions[-1]
        positions.append(last.after(last.legal_moves[0]) if last.legal_moves else last)
    return torch.from_numpy(np.stack([position.planes() for position in positions]))
