import contextlib
import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ._architecture import ModuleClass, architectures_of
from ._arguments import PathName, required, text_of
from ._native import Game, LoadedNet, Position
from ._native_work import NativeWork
from ._torch_state import one_torch_thread


@contextlib.contextmanager
def work_with_torch() -> Iterator[None]:
    with NativeWork(), one_torch_thread():
        yield


@dataclass(frozen=True)
class NetPlayer:
    """A net and how it plays. In a match it is called `prefix`, the net's name, and `settings`."""

    net: "Net"
    prefix: str = ""
    settings: str = ""


class Net:
    """A net that is ready to play, on the CPU. It keeps the weights that it was loaded with.

    `name` is a model file, a run directory, "RUN@GENERATION" or "shipped", for which `game` says
    which. A net that was trained with `model=MyModule` needs that class again. A pickle holds the
    weights, and names the class.
    """

    def __init__(
        self,
        name: PathName = "shipped",
        game: Game | str | None = None,
        *,
        model: ModuleClass | None = None,
    ) -> None:
        self.name = os.fspath(name)
        self._model = model
        with work_with_torch():
            game_name = None if game is None else text_of("game", game)
            self._loaded = LoadedNet.named(name, game_name, architectures_of(model))
        self.game = Game(self._loaded.game)
        if model is not None and self._loaded.family != "python":
            raise ValueError(f"{self.name} is a {self._loaded.family} net, and takes no model")

    def evaluate(
        self, positions: Iterable[Position]
    ) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        """The policies, [positions, game.actions], and the values for the mover, from -1 to 1.

        A policy adds up to 1 over the legal moves, whose indices `Position.action` gives. Where the
        game is over it is all zeros, and the value is the result.
        """
        if isinstance(positions, Position):
            raise TypeError("evaluate takes a list of positions: net.evaluate([position])")
        batch = [required("each of the positions", each, Position) for each in positions]
        policies = np.zeros((len(batch), self.game.actions), np.float32)
        values = np.zeros(len(batch), np.float32)
        with self._playing():
            self._loaded.evaluate(batch, policies, values)
        return policies, values

    def policy(self, temperature: float = 0) -> NetPlayer:
        """The net's policy alone, as a player for `match`: "policy:NET,temperature=T"."""
        return NetPlayer(self, "policy:", f",temperature={temperature}" if temperature else "")

    def without_look_ahead(self) -> NetPlayer:
        """A player for `match` whose search knows only the rules: "NET,option.LookAhead=false"."""
        return NetPlayer(self, settings=",option.LookAhead=false")

    def export(self, path: PathName) -> None:
        """Writes an ONNX file, a model file or a C++ header: .onnx, .safetensors or .h."""
        if not os.fspath(path).lower().endswith((".onnx", ".safetensors", ".h")):
            raise ValueError(f"the name must end in .onnx, .safetensors or .h, and is {path}")
        with work_with_torch():
            self._loaded.export(path)

    def _playing(self) -> contextlib.AbstractContextManager[None]:
        # Setting LibTorch's threads can take longer than a short search, so do it only for the nets
        # that LibTorch plays. Those are the ones that play in batches.
        return work_with_torch() if self._loaded.plays_in_batches else NativeWork()

    def __getstate__(self) -> tuple[str, bytes, ModuleClass | None]:
        return self.name, self._loaded.to_bytes(), self._model

    def __setstate__(self, state: tuple[str, bytes, ModuleClass | None]) -> None:
        self.name, file, self._model = state
        with work_with_torch():
            self._loaded = LoadedNet.from_bytes(file, architectures_of(self._model))
        self.game = Game(self._loaded.game)

    def __repr__(self) -> str:
        return f"<btzero.Net {self.name!r}: a {self._loaded.family} net for {self.game.name}>"
