"""Self-play reinforcement learning for Breakthrough and its family, for your own nets too.

>>> game = btzero.Game("breakthrough")
>>> run = btzero.train("quick", out="runs/mine", model=MyModule)
>>> btzero.search(run.best, game.start(), nodes=1000).best_move
"""

# This comes first, since it loads PyTorch's libraries and checks that they are the right version.
from . import _torch_version  # noqa: F401

# isort: split
from ._experiment import experiment
from ._native import VERSION, Game, Position, games
from ._net import Net
from ._playing import Result, SearchedMove, SearchResult, match, search, self_play, solve
from ._training import Run, train, work

__version__ = VERSION
__all__ = [
    "Game",
    "Net",
    "Position",
    "Result",
    "Run",
    "SearchResult",
    "SearchedMove",
    "experiment",
    "games",
    "match",
    "search",
    "self_play",
    "solve",
    "train",
    "work",
]
