"""Searches, matches, self-play and the solver."""

import itertools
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
from ._net import Net, NetPlayer
from ._progress_line import ProgressLine

Player = Net | NetPlayer | PathName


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


def names_of(players: list[Player]) -> tuple[list[str], dict[str, _native.LoadedNet]]:
    """A name for each player, and the nets by their names."""
    given = [NetPlayer(each) if isinstance(each, Net) else each for each in players]
    names = [None if isinstance(each, NetPlayer) else text_of("a player", each) for each in given]
    nets: dict[str, _native.LoadedNet] = {}
    for index, each in enumerate(given):
        if isinstance(each, NetPlayer):
            # Two different nets can have the same name, as when a run has trained further.
            marks = itertools.chain([""], (f" ({number})" for number in itertools.count(2)))
            choices = (f"{each.prefix}{each.net.name}{mark}{each.settings}" for mark in marks)
            names[index] = name = next(choice for choice in choices if choice not in names)
            nets[name] = each.net._loaded
    return [name for name in names if name is not None], nets


def match(
    player: Player | list[Player] | tuple[Player, ...],
    against: Player | list[Player] | tuple[Player, ...] = "baseline",
    *,
    snapshots: bool = False,
    data: PathName | None = None,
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

    With a list on either side, or with `snapshots`, each player meets each opponent. The result
    then has one field, `matches`, with the result of each.
    """
    for name, path, endings in (
        ("pgn", pgn, (".pgn",)),
        ("engine_log", engine_log, (".log", ".txt")),
        ("data", data, (".csv",)),
    ):
        if path is not None and not text_of(name, path).lower().endswith(endings):
            raise ValueError(f"{name} must end in {' or '.join(endings)}, and is {path}")
    players, opponents = (
        list(side) if isinstance(side, list | tuple) else [side] for side in (player, against)
    )
    names, nets = names_of(players + opponents)
    given = keywords(
        snapshots=bool(snapshots),
        data=absolute("data", data),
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
    sides = names[: len(players)], names[len(players) :]
    table = result_of(
        LongCall(progress).run(
            lambda monitor: _native.match(monitor, Backend(None), *sides, nets, given)
        )
    )
    is_table = snapshots or any(isinstance(side, list | tuple) for side in (player, against))
    return table if is_table else Result(table.matches[0])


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
