"""Restores PyTorch's global settings after a call has changed them."""

import contextlib
import threading
from collections.abc import Iterator

import torch

_lock = threading.Lock()
_borrowers = 0
_threads = 0
_states: dict[torch.Generator, torch.Tensor] = {}


@contextlib.contextmanager
def one_torch_thread() -> Iterator[None]:
    """Limits PyTorch to one thread while native code runs on the caller's thread. The batches there
    are too small to split."""
    threads = torch.get_num_threads()
    if threads > 1:
        torch.set_num_threads(1)
    try:
        yield
    finally:
        if threads > 1:
            torch.set_num_threads(threads)


@contextlib.contextmanager
def torch_state_kept() -> Iterator[None]:
    """Restores the generators that `seed_generator` changed, and PyTorch's number of threads, which
    native code sets to one. If calls overlap, this happens when the last one ends."""
    global _borrowers, _threads
    with _lock:
        if _borrowers == 0:
            _threads = torch.get_num_threads()
        _borrowers += 1
    try:
        yield
    finally:
        with _lock:
            _borrowers -= 1
            if _borrowers == 0:
                torch.set_num_threads(_threads)
                while _states:
                    generator, state = _states.popitem()
                    generator.set_state(state)


def seed_generator(seed: int, on_gpu: bool) -> None:
    """Seeds the generator that dropout draws from."""
    generator = torch.default_generator
    if on_gpu:
        device = torch.cuda.current_device()
        generator = torch.cuda.default_generators[device]
    with _lock:
        _states.setdefault(generator, generator.get_state())
        generator.manual_seed(seed)
