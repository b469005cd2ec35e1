"""Runs native work on a thread of its own, so that the caller's can show progress, run callbacks
and hear Ctrl-C."""

import contextlib
import queue
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from typing import TypeVar

import torch

from ._native import Monitor

Answer = TypeVar("Answer")

POLL_SECONDS = 0.2
SECONDS_BETWEEN_PLAIN_LINES = 5


@contextlib.contextmanager
def torch_threads_kept() -> Iterator[None]:
    """The native code sets PyTorch to one thread, since it has threads of its own."""
    threads = torch.get_num_threads()
    try:
        yield
    finally:
        torch.set_num_threads(threads)


class ProgressLine:
    """On standard error: redrawn in a terminal or a notebook, else printed now and then."""

    def __init__(self) -> None:
        self._redraws = "ipykernel" in sys.modules or bool(sys.stderr and sys.stderr.isatty())
        self._width = 0
        self._shown_at = time.monotonic()

    def show(self, text: str) -> None:
        interval = POLL_SECONDS if self._redraws else SECONDS_BETWEEN_PLAIN_LINES
        if not text or time.monotonic() < self._shown_at + interval:
            return
        self._shown_at = time.monotonic()
        if self._redraws:
            print("\r" + text.ljust(self._width), end="", file=sys.stderr, flush=True)
            self._width = len(text)
        else:
            print(text, file=sys.stderr, flush=True)

    def wipe(self) -> None:
        if self._width:
            print("\r" + " " * self._width, end="\r", file=sys.stderr, flush=True)
            self._width = 0


class LongCall:
    def __init__(self, progress: bool) -> None:
        self.monitor = Monitor()
        self._progress = progress
        self._line = ProgressLine()
        # Each with the future that its sender waits for. None once the work has ended.
        self._jobs: queue.SimpleQueue[tuple[Callable[[], None], Future[None]] | None] = (
            queue.SimpleQueue()
        )
        self._abandoned: Future[None] = Future()

    def run(self, work: Callable[[Monitor], Answer]) -> Answer:
        """After any exception here, Ctrl-C too, it stops the work and waits for it to save."""
        with torch_threads_kept(), ThreadPoolExecutor(1, "btzero") as thread:
            answer = thread.submit(work, self.monitor)
            try:
                answer.add_done_callback(lambda _: self._jobs.put(None))
                self._serve()
            finally:
                self.monitor.stop()
                self._abandoned.set_result(None)
                # Python must not end while the work goes on, even after a second Ctrl-C.
                while not answer.done():
                    with contextlib.suppress(KeyboardInterrupt):
                        wait([answer])
                self._line.wipe()
        return answer.result()

    def on_callers_thread(self, job: Callable[[], None]) -> None:
        """For the work's thread, which waits for the job."""
        done: Future[None] = Future()
        self._jobs.put((job, done))
        wait([done, self._abandoned], return_when=FIRST_COMPLETED)

    def _serve(self) -> None:
        while True:
            try:
                waiting = self._jobs.get(timeout=POLL_SECONDS)
            except queue.Empty:
                pass
            else:
                if waiting is None:
                    return
                job, done = waiting
                self._line.wipe()
                job()
                done.set_result(None)
            if self._progress:
                self._line.show(self.monitor.line())
