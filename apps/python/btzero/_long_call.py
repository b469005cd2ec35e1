"""Runs native work on a thread of its own, so that the caller's thread is free to show progress,
run callbacks and receive Ctrl-C."""

import contextlib
import os
import queue
import threading
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Future, InvalidStateError, wait
from typing import TypeVar

from ._native import Monitor
from ._native_work import NativeWork, leave_if_exiting, wait_until
from ._progress_line import SECONDS_BETWEEN_REDRAWS, ProgressLine
from ._torch_state import torch_state_kept

Answer = TypeVar("Answer")


class LongCall:
    def __init__(self, progress: bool) -> None:
        self.monitor = Monitor()
        self._progress = progress
        self._line = ProgressLine()
        self._process = os.getpid()
        # Jobs for the caller's thread, each with a future that says when it is done. None in the
        # queue means that the work has ended.
        self._jobs: queue.SimpleQueue[tuple[Callable[[], None], Future[None]] | None] = (
            queue.SimpleQueue()
        )
        self._stopped: Future[None] = Future()

    def run(self, work: Callable[[Monitor], Answer]) -> Answer:
        """Runs `work`. On any exception, including Ctrl-C, it stops the work and waits for it to
        save."""
        answer: Future[Answer] = Future()
        native = NativeWork(self._stop)

        def on_own_thread() -> None:
            try:
                with native:
                    answer.set_result(work(self.monitor))
            except BaseException as error:
                answer.set_exception(error)
            self._jobs.put(None)

        # Python waits for all other threads before it exits, and so before `NativeWork` could stop
        # this one. That is why it is a daemon.
        thread = threading.Thread(target=on_own_thread, name="btzero", daemon=True)
        with torch_state_kept():
            try:
                thread.start()
                self._serve()
            except BaseException:
                if os.getpid() == self._process:
                    self._stop()
                    self._line.wipe()
                    native.abandoned = not wait_until(lambda: not thread.is_alive())
                raise
            self._line.wipe()
        leave_if_exiting()
        return answer.result()

    def on_callers_thread(self, job: Callable[[], None]) -> None:
        """Called from the work's thread. It has the caller's thread run `job`, and waits for
        that."""
        done: Future[None] = Future()
        self._jobs.put((job, done))
        wait([done, self._stopped], return_when=FIRST_COMPLETED)

    def _stop(self) -> None:
        self.monitor.stop()
        with contextlib.suppress(InvalidStateError):
            self._stopped.set_result(None)

    def _serve(self) -> None:
        while True:
            try:
                waiting = self._jobs.get(timeout=SECONDS_BETWEEN_REDRAWS)
            except queue.Empty:
                pass
            else:
                if waiting is None:
                    return
                job, done = waiting
                self._line.wipe()
                job()
                if os.getpid() != self._process:
                    raise RuntimeError("the run goes on in the process that this was forked from")
                done.set_result(None)
            if self._progress:
                self._line.show(self.monitor.line())
