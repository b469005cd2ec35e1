"""Training, and playing games for a trainer elsewhere."""

import os
import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from . import _native
from ._architecture import ModuleClass, architectures_of
from ._arguments import PathName, Settings, flattened, keywords, overrides
from ._long_call import LongCall
from ._native import Backend, Game, TrainOptions
from ._net import Net, work_with_torch
from ._playing import Result, result_of


@dataclass(frozen=True)
class Run:
    """A run as it was saved. `metrics` has the lines of its metrics.jsonl, one a generation.

    It is not `completed` if it was stopped before its budget was spent.
    """

    path: Path
    best: Net
    completed: bool
    metrics: list[Result] = field(repr=False)


def prepared(
    config: PathName, out: PathName | None, given: Settings | None, model: ModuleClass | None
) -> tuple[TrainOptions, Backend]:
    if not isinstance(config, str | os.PathLike):
        raise TypeError(f"config must be a name or a path; give settings by set=, not {config!r}")
    settings = flattened(given)
    if model is not None and settings.setdefault("net.family", "python").lower() != "python":
        raise ValueError(f"give a model or net.family={settings['net.family']}, not both")
    # A file's name may hold bytes that are not valid UTF-8.
    command = [os.fsencode(word).decode(errors="replace") for word in sys.orig_argv]
    if os.path.isfile(config):
        config = Path(config).absolute()
    options = TrainOptions(config, out, overrides(settings), command)
    game = Game(options.game(Backend(None)))
    resumes = any(options.fix_directory().glob("checkpoints/*.safetensors"))
    architectures = architectures_of(model)
    # A faulty class is refused before the run's directory is made.
    with work_with_torch():
        digest = architectures(game).digest_for_training(resumes) if architectures else ""
    return options, Backend(architectures, digest)


def train(
    config: PathName = "quick",
    out: PathName | None = None,
    *,
    set: Settings | None = None,
    model: ModuleClass | None = None,
    on_generation: Callable[[Result], object] | None = None,
    progress: bool = True,
) -> Run:
    """Trains a net, as `btzero train` does. The same call again resumes.

    `config` is a YAML file, a shipped config's name, or a run; `set` overrides its keys.

    `model(game)` makes a `torch.nn.Module` to train. Its `forward` takes float planes,
    [batch, *game.input_shape], and returns the policy's logits, [batch, game.actions], and the
    value before its tanh, [batch].

    `on_generation` gets each generation's metrics, and may return False to stop; `Net(out)` is
    then the best net so far. However the call ends, by Ctrl-C or an exception too, the run is
    saved first.
    """
    if on_generation is not None and not callable(on_generation):
        raise TypeError(f"on_generation must be a function, not {type(on_generation).__name__}")
    options, backend = prepared(config, out, set, model)
    call = LongCall(progress)

    def report(line: str) -> None:
        # Compare the text, since the callback may return NumPy's False instead of Python's.
        if on_generation and str(on_generation(result_of(line))) == "False":
            call.monitor.stop()

    def observe(line: str) -> None:
        call.on_callers_thread(lambda: report(line))

    path, metrics, completed = call.run(
        lambda monitor: _native.train(monitor, backend, options, observe if on_generation else None)
    )
    lines = metrics.read_text().splitlines()
    return Run(path, Net(path, model=model), completed, [result_of(line) for line in lines])


def work(
    run: PathName,
    *,
    model: ModuleClass | None = None,
    threads: int | None = None,
    device: str = "auto",
    patience: float | None = None,
) -> Result:
    """Plays games for the trainer of `run` until that ends, as `btzero selfplay` does.

    Gives the `games`, `positions` and `shards` that it sent, and the `seconds`.
    """
    backend = Backend(architectures_of(model))
    given = keywords(threads=threads, device=device, patience=patience)
    run = Path(run).absolute()
    return result_of(
        LongCall(progress=False).run(lambda monitor: _native.work(monitor, backend, run, given))
    )
