import os
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from ._architecture import ModuleClass, architectures_of
from ._arguments import PathName, required, text_of
from ._long_call import torch_threads_kept
from ._native import Game, LoadedNet, Position


class Net:
    """A net that is ready to play, on the CPU. It keeps the weights that it was loaded with.

    `name` is a model file, a run directory, "RUN@GENERATION" or "shipped", for which `game` says
    which. A net that was trained with `model=MyModule` needs that class again.
    """

    def __init__(
        self,
        name: PathName = "shipped",
        game: Game | str | None = None,
        *,
        model: ModuleClass | None = None,
    ) -> None:
        self.name = os.fspath(name)
        with torch_threads_kept():
            game_name = None if game is None else text_of("game", game)
            self._loaded = LoadedNet(name, game_name, architectures_of(model))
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
        with torch_threads_kept():
            self._loaded.evaluate(batch, policies, values)
        return policies, values

    def export(self, path: PathName) -> None:
        """Writes an ONNX file, a model file or a C++ header: .onnx, .safetensors or .h."""
        if not os.fspath(path).lower().endswith((".onnx", ".safetensors", ".h")):
            raise ValueError(f"the name must end in .onnx, .safetensors or .h, and is {path}")
        with torch_threads_kept():
            self._loaded.export(path)

    def __repr__(self) -> str:
        return f"<btzero.Net {self.name!r}: a {self._loaded.family} net for {self.game.name}>"
