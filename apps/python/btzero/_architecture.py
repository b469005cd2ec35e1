"""A user's module class. It is checked before a run or a match relies on it."""

import functools
import logging
from collections.abc import Callable

import numpy as np
import torch

from . import _module_checks as checks
from ._code_digest import digest_of
from ._instance import Instance
from ._native import Game, Position, call_seeded
from ._torch_state import seed_generator

ModuleClass = Callable[[Game], torch.nn.Module]

CONVOLUTIONS = (torch.nn.Conv1d, torch.nn.Conv2d)
# The size of the batch that checks a module. No game has only three actions, so a mix-up of the two
# dimensions shows.
PROBE_SIZE = 3


class Architecture:
    """A module class and its game. The constructor checks that the class can play."""

    def __init__(self, model: ModuleClass, game: Game) -> None:
        self.model = model
        self.game = game
        self.positions = _first_positions(game)
        self.probe = torch.from_numpy(np.stack([each.planes() for each in self.positions]))
        self.layout = torch.contiguous_format
        # Whether the module can be traced, for each device, in half precision and in single.
        self.traceable: dict[tuple[str, bool], bool] = {}
        self.convolves = False
        self._draws_in_training = False
        call_seeded(0, self._try_playing)

    def instance(self) -> Instance:
        return Instance(self)

    def digest_for_training(self, resumes: bool) -> str:
        """Checks that the class can be trained, and returns a hash of how it trains."""
        try:
            call_seeded(0, self._try_training)
        except ValueError as fault:
            if not resumes:
                raise
            # A stored run cannot switch to a corrected class, so refusing this one would end it.
            logging.getLogger("btzero").warning("The run goes on as it began, but %s", fault)
        return digest_of(lambda: self.instance().plain(), self.probe)

    def seed_training(self, seed: int, on_gpu: bool) -> None:
        if self._draws_in_training:
            seed_generator(seed, on_gpu)

    def _try_playing(self) -> None:
        first, second = self.instance(), self.instance()
        checks.require_usable_parameters(first.plain(), second.plain())
        self.convolves = any(isinstance(m, CONVOLUTIONS) for m in first.module.modules())
        with torch.no_grad():
            # A search asks for one position at a time, where a bare `squeeze` goes wrong.
            for planes in self.probe, self.probe[:1]:
                first.forward(planes.clone(), training=False)
            for name, weight in first.state.tensors().items():
                second.state.tensors()[name].copy_(weight)
            checks.require_equal_answers(first.plain(), second.plain(), self.probe)
            # Run it in training mode too, which shows whether it draws random numbers.
            before = torch.get_rng_state()
            checks.require_training_changes_only_what_is_saved(
                second.plain(), second.state, self.probe
            )
            self._draws_in_training = not before.equal(torch.get_rng_state())
            if self.convolves:
                self._use_channels_last_if_it_may(first)

    def _try_training(self) -> None:
        instance = self.instance()
        checks.require_all_saved(instance.state)
        with torch.no_grad():
            checks.require_unsquashed_heads(instance.plain(), self.probe)

    def _use_channels_last_if_it_may(self, instance: Instance) -> None:
        """Convolutions are faster with channels last, but a module that flattens their outputs by
        `view` then fails."""
        self.layout = torch.channels_last
        try:
            instance.forward(self.probe.clone(), training=False)
        except RuntimeError:
            self.layout = torch.contiguous_format


def architectures_of(model: ModuleClass | None) -> Callable[[Game], Architecture] | None:
    """Returns a function from a game to its `Architecture`, because the game may not be known until
    a model file or a trainer names it."""
    if model is None:
        return None
    if isinstance(model, torch.nn.Module) or not callable(model):
        raise TypeError(
            "model must be the class of a torch.nn.Module, or a function that makes one from a "
            f"game, and is an instance of {type(model).__name__}"
        )
    return functools.cache(lambda game: Architecture(model, game))


def _first_positions(game: Game) -> list[Position]:
    positions = [game.start()]
    while len(positions) < PROBE_SIZE:
        last = positions[-1]
        positions.append(last.after(last.legal_moves[0]) if last.legal_moves else last)
    return positions
