"""A hash that changes with whatever bears on how a module trains, and not with its comments.

The source would not do: a notebook's class may have none, and a width or a rate may come from a
closure or another file. So it is of what one step of training does, and of the classes' own code
for the branches that this step does not take.
"""

import dis
import hashlib
import inspect
from collections.abc import Callable, Iterator
from types import CodeType
from typing import Any

import torch
from torch.utils._python_dispatch import TorchDispatchMode
from torch.utils._pytree import tree_leaves

from ._module_state import is_eager
from ._native import call_seeded
from ._signature import checksum_of

PLAIN = (bool, int, float, complex, str, bytes, type(None), torch.dtype)


def digest_of(make: Callable[[], torch.nn.Module], planes: torch.Tensor) -> str:
    first, second = (call_seeded(0, lambda: _facts(make(), planes)) for _ in range(2))
    # Leave out what differs between two new modules, such as weights from NumPy's generator.
    steady = [fact for fact, again in zip(first, second, strict=False) if fact == again]
    return hashlib.sha256("\n".join(steady).encode(errors="replace")).hexdigest()[:12]


def _facts(module: torch.nn.Module, planes: torch.Tensor) -> list[str]:
    facts = [f"{name} {each.requires_grad}" for name, each in module.named_parameters()]
    for layer in filter(is_eager, module.modules()):
        settings = sorted(vars(layer).items())
        facts += (f"{name} {each!r}" for name, each in settings if isinstance(each, PLAIN))
        facts += _own_code(type(layer))
    with torch.enable_grad(), torch.jit.optimized_execution(False), _Operations(facts):
        module(planes.clone())
        total = sum(head.sum() for head in module.train()(planes.clone()))
        if torch.is_tensor(total) and total.requires_grad:
            total.backward()
    return facts


def _own_code(kind: type) -> Iterator[str]:
    for base in kind.__mro__:
        if base.__module__.partition(".")[0] in ("torch", "builtins"):
            continue
        for name, member in sorted(vars(base).items()):
            # Skip the constructor, since its effects are already in the module's settings.
            if inspect.isfunction(member) and name != "__init__":
                yield from _instructions(inspect.unwrap(member).__code__)


def _instructions(code: CodeType) -> Iterator[str]:
    for instruction in dis.get_instructions(code):
        argument = instruction.argval
        if isinstance(argument, CodeType):
            yield from _instructions(argument)
        elif instruction.opname != "NOP":
            yield instruction.opname
            yield repr(argument) if isinstance(argument, (*PLAIN, tuple)) else ""


class _Operations(TorchDispatchMode):
    """Records each operator with its arguments. A tensor is recorded by its content. One that an
    earlier operator made is recorded by its number, since its rounding depends on the processor."""

    def __init__(self, facts: list[str]) -> None:
        super().__init__()
        self._facts = facts
        # The tensors that operators have made, by their ids. Holding them keeps the ids unique.
        self._numbered: dict[int, tuple[int, torch.Tensor]] = {}

    @classmethod
    def _should_skip_dynamo(cls) -> bool:
        """Without this, PyTorch imports its compiler, which takes seconds."""
        return False

    def __torch_dispatch__(
        self, operator: Any, types: Any, arguments: Any = (), keywords: Any = None
    ) -> Any:
        self._facts.append(str(operator))
        self._facts += map(self._text, tree_leaves((arguments, keywords)))
        result = operator(*arguments, **keywords or {})
        for tensor in filter(torch.is_tensor, tree_leaves(result)):
            self._numbered.setdefault(id(tensor), (len(self._numbered), tensor))
        return result

    def _text(self, argument: Any) -> str:
        if not torch.is_tensor(argument):
            return repr(argument) if isinstance(argument, PLAIN) else ""
        if id(argument) in self._numbered:
            return f"#{self._numbered[id(argument)][0]}"
        return f"{argument.dtype} {list(argument.shape)} {checksum_of([argument.to_dense()])}"
