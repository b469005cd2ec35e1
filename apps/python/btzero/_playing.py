"""Searches, matches, self-play and the solver."""

import json
from dataclasses import dataclass
from typing import Any

from numpy.typing import NDArray

from . import _native
from ._arguments import (
    PathName,
    Settings,
    absolute,
    flattened,
    given_or_new,
    keywords,
    overrides,
    required,
    text_of,
)
from ._long_call import LongCall
from ._native import Backend, Game, Position
from ._native_work import leave_if_exiting
from ._net import Net
from ._progress_line import ProgressLine

Player = Net | PathName


class Result(dict[str, Any]):
    """The fields of a command's JSON, as items and as attributes."""

    def __getattr__(self, name: str) -> Any:
        if name not in self:
            raise AttributeError(f"there is no field {name!r}, only {', '.join(self)}")
        return self[name]


DECODER = json.JSONDecoder(object_hook=Result)


def result_of(text: str) -> Result:
    result: Result = DECODER.decode(text)
    return result


@dataclass(frozen=True)
class SearchedMove:
    """`value` is for the side that plays the move, or None if the search did not try it."""

    move: str
    visits: int
    value: float | None
    line: list[str]


@dataclass(frozen=True)
class SearchResult:
    """`value` is for the mover, from -1 to 1, and `moves` has the strongest first.

    `wins_in` counts the winner's moves to a proven end, and is below 0 if the mover loses.
    """

    best_move: str
    value: float
    wins_in: int | None
    nodes: int
    moves: list[SearchedMove]


def search(
    net: Net,
    position: Position,
    *,
    nodes: int | None = None,
    movetime: float | None = None,
    progress: bool = True,
) -> SearchResult:
    """Searches for `nodes` or `movetime` milliseconds, whichever ends first; or 1000 nodes."""
    loaded = required("net", net, Net)._loaded
    required("position", position, Position)
    limits = keywords(
        nodes=1000 if nodes is None and movetime is None else nodes, movetime=movetime
    )
    line = ProgressLine()

    # The search runs on this thread, so Python can raise Ctrl-C only during these calls.
    def poll(done: int) -> None:
        leave_if_exiting()
        if progress:
            line.show(f"{done} nodes")

    try:
        with net._playing():
            best, value, wins_in, done, moves = loaded.search(position, limits, poll)
    finally:
        line.wipe()
    return SearchResult(best, value, wins_in, done, [SearchedMove(*move) for move in moves])


def match(
    player: Player,
    against: Player = "baseline",
    *,
    games: int = 200,
    movetime: float | None = None,
    nodes: int | None = None,
    depth: int | None = None,
    clock: str | None = None,
    game: Game | str | None = None,
    openings: PathName | None = None,
    opening_plies: int | None = None,
    pgn: PathName | None = None,
    engine_log: PathName | None = None,
    threads: int | None = None,
    seed: int | None = None,
    progress: bool = True,
) -> Result:
    """Plays a match, as `btzero eval` does with the flags of these names, and gives its JSON.

    A player is a `Net`, or any name that the command takes: "rollouts", "baseline,depth=4".
    Each call has a new `seed`, and so new openings, unless one is given. The result has it.
    """
    if pgn is not None and not text_of("pgn", pgn).lower().endswith(".pgn"):
        raise ValueError(f"pgn must end in .pgn, and is {pgn}")
    if engine_log is not None and not text_of("engine_log", engine_log).lower().endswith(
        (".log", ".txt")
    ):
        raise ValueError(f"engine_log must end in .log or .txt, and is {engine_log}")
    names = [
        each.name if isinstance(each, Net) else text_of("a player", each)
        for each in (player, against)
    ]
    # Two different nets can have the same name, as when a run has trained further.
    if names[0] == names[1] and isinstance(against, Net):
        names[1] += " (2)"
    elif names[0] == names[1] and isinstance(player, Net):
        names[0] += " (2)"
    sides = zip(names, (player, against), strict=True)
    nets = {name: each._loaded for name, each in sides if isinstance(each, Net)}
    given = keywords(
        player=names[0],
        against=names[1],
        games=games,
        movetime=movetime,
        nodes=nodes,
        depth=depth,
        clock=clock,
        game=game,
        openings=absolute("openings", openings),
        opening_plies=opening_plies,
        pgn=absolute("pgn", pgn),
        engine_log=absolute("engine_log", engine_log),
        threads=threads,
        seed=given_or_new(seed),
    )
    return result_of(
        LongCall(progress).run(lambda monitor: _native.match(monitor, Backend(None), nets, given))
    )


def self_play(
    net: Net,
    games: int = 100,
    *,
    set: Settings | None = None,
    seed: int | None = None,
    progress: bool = True,
) -> dict[str, NDArray[Any]]:
    """Plays games as a run does, and gives the arrays of `btzero export --out FILE.npz`.

    `set` has a config's keys, such as "selfplay.simulations" and "threads". Each call gives new
    games, unless it has a `seed`, here or in `set`.
    """
    loaded = required("net", net, Net)._loaded
    settings = overrides({"seed": str(given_or_new(seed))}, "seed") + overrides(flattened(set))
    given = keywords(games=str(games))
    return LongCall(progress).run(
        lambda monitor: _native.self_play(monitor, loaded, settings, given)
    )


def solve(
    position: Position,
    *,
    seconds: float | None = None,
    all_moves: bool = False,
    memory: float | None = None,
    threads: int | None = None,
    progress: bool = True,
) -> Result:
    """Proves who wins, as `btzero solve` does with the flags of these names, and gives its JSON."""
    required("position", position, Position)
    given = keywords(seconds=seconds, all_moves=bool(all_moves), memory=memory, threads=threads)
    return result_of(
        _native.solve_at_once(position, given)
        or LongCall(progress).run(
            lambda monitor: _native.solve(monitor, Backend(None), position, given)
        )
    )
