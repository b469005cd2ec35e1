"""One module of a user's class, as the native loop trains and plays it."""

from typing import TYPE_CHECKING

import torch

from . import _module_checks as checks
from . import _signature
from ._module_state import ModuleState, is_eager, uncompiled
from ._tracing import Forward, Heads, traced, why_trace_fails

if TYPE_CHECKING:
    from ._architecture import Architecture


class Instance:
    """The native code reads and writes its weights in place."""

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
        self.state = ModuleState(self.module)

    def parameters(self) -> dict[str, torch.Tensor]:
        return self.state.parameters

    def buffers(self) -> dict[str, torch.Tensor]:
        return self.state.buffers

    def aliases(self) -> dict[str, str]:
        return self.state.aliases

    def plain(self) -> torch.nn.Module:
        """Returns the module with its extra state set, and without `torch.compile`, which is worth
        its time only in the learner."""
        self.module = uncompiled(self.module)
        self.state.hand_over_extras()
        return self.module

    def signature(self) -> str:
        return _signature.signature_of(self.plain(), self.state, self._architecture.positions)

    def require_signature(self, stored: str) -> None:
        _signature.require_same(stored, self.signature())

    def move(self, device: str) -> None:
        # `Module.to` would replace the buffers, which must stay the same tensors.
        for tensor in (*self.module.parameters(), *self.module.buffers()):
            if tensor.device != torch.device(device):
                tensor.data = tensor.data.to(device)

    def prepare_to_play(self, device: str, half: bool) -> None:
        self.plain()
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
        self._require_gradients(False)
        probe, traceable = self._architecture.probe.to(device), self._architecture.traceable
        if (device, half) not in traceable:
            traceable[device, half] = not why_trace_fails(self._answer, probe, heed_warnings=True)
        if traceable[device, half]:
            self._trace = traced(self._answer, probe)

    def forward(self, planes: torch.Tensor, training: bool) -> Heads:
        """The logits, and the values as a column."""
        if self._trace:
            return self._trace(planes)
        if self.module.training != training:
            self.module.train(training)
        self.state.hand_over_extras()
        heads = self._answer(planes)
        if training:
            self.state.take_back_extras()
        return heads

    def _answer(self, planes: torch.Tensor) -> Heads:
        planes = planes.contiguous(memory_format=self._architecture.layout)
        if self._half is None:
            heads = self.module(planes)
        else:
            with torch.autocast(planes.device.type, self._half, cache_enabled=False):
                heads = self.module(planes)
        # These checks would make the tracer warn, and the module passed them before it was traced.
        if not torch.jit.is_tracing():
            heads = checks.checked_heads(heads, len(planes), self._architecture.game.actions)
        policy, value = heads
        return policy.float(), value.float().reshape(-1, 1)

    def _require_gradients(self, required: bool) -> None:
        # A scripted module has no `requires_grad_`.
        for parameter in self.module.parameters():
            parameter.requires_grad_(required)

    def onnx(self, planes_file: bytes) -> bytes:
        from ._onnx import joined_to_planes, with_tanh

        probe, whole = self._architecture.probe, with_tanh(self.plain())
        self._require_gradients(False)
        if is_eager(whole) and (fault := why_trace_fails(whole, probe, heed_warnings=False)):
            raise ValueError(
                "this module cannot be exported. For that, a module must not branch on its input, "
                f"and must take the batch's size by shape[0], not by len. Here, {fault}"
            )
        # If no weight needs a gradient, attention layers use a fused operator that ONNX lacks.
        self._require_gradients(True)
        return joined_to_planes(whole, probe.clone(), planes_file)
