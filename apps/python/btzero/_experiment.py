"""Comparing settings over several seeds."""

import itertools
from collections.abc import Iterable, Mapping

from . import _native
from ._architecture import ModuleClass
from ._arguments import PathName, Settings, flattened, keywords, overrides
from ._long_call import LongCall
from ._playing import Result, result_of
from ._training import prepared


def grid_of(vary: Mapping[str, Iterable[object]]) -> list[Settings]:
    for key, values in vary.items():
        if isinstance(values, str | Mapping) or not isinstance(values, Iterable):
            raise TypeError(f"vary must give {key} a list of values, not {values!r}")
    return [dict(zip(vary, values, strict=True)) for values in itertools.product(*vary.values())]


def experiment(
    config: PathName,
    out: PathName,
    *,
    vary: Mapping[str, Iterable[object]] | None = None,
    variants: Iterable[Settings] = (),
    set: Settings | None = None,
    model: ModuleClass | None = None,
    seeds: int = 3,
    games: int = 1000,
    movetime: float | None = None,
    nodes: int | None = None,
    threads: int | None = None,
    progress: bool = True,
) -> Result:
    """Trains and rates variants of a config, as `btzero experiment` does, and gives its JSON.

    The variants are every combination of `vary`, such as {"net.hidden": [256, 128]}, and then
    `variants`, each a dict of settings. The first is the control; without `vary`, that is the
    config itself. `model` is for all variants that name no other "net.family".

    The same call again resumes. The runs of a class that has changed are trained anew.
    """
    if vary is not None and not isinstance(vary, Mapping):
        raise TypeError(f"vary must be a dict such as {{'net.hidden': [256, 128]}}, not {vary!r}")
    if isinstance(variants, str | Mapping):
        raise TypeError(f"variants must be a list of dicts, not {variants!r}")
    if out is None:
        raise TypeError("out must be a folder's name, not None")
    settings = [overrides(flattened(each), "vary") for each in grid_of(vary or {})]
    settings += [overrides(flattened(each), "variants") for each in variants]
    options, backend = prepared(config, out, set, model)
    given = keywords(seeds=seeds, games=games, movetime=movetime, nodes=nodes, threads=threads)
    return result_of(
        LongCall(progress).run(
            lambda monitor: _native.experiment(monitor, backend, options, settings, given)
        )
    )
