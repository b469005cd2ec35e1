"""Keeps Python from exiting while native code runs, which would abort the process and lose a
run."""

import atexit
import contextlib
import logging
import os
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable

SECONDS_BEFORE_NOTICE = 1.0
SECONDS_OF_GRACE = 2.0

_under_way: set["NativeWork"] = set()
_exiting = False


class NativeWork:
    """Marks that native code is running without the GIL. Call `begin` and `end`, or use `with`."""

    def __init__(self, stop: Callable[[], None] | None = None) -> None:
        self.stop = stop
        self.caller = threading.current_thread()
        # True once the caller has given up waiting for the work.
        self.abandoned = False

    def begin(self) -> None:
        _under_way.add(self)
        if _exiting and self.caller is not threading.main_thread():
            self.end()
            raise SystemExit

    def end(self, *_: object) -> None:
        _under_way.discard(self)

    __enter__, __exit__ = begin, end

    def has_ended(self) -> bool:
        return self not in _under_way


def leave_if_exiting() -> None:
    """Ends the calling thread silently if it is a daemon and Python is exiting."""
    if _exiting and threading.current_thread() is not threading.main_thread():
        raise SystemExit


def wait_until(ended: Callable[[], bool]) -> bool:
    """Waits for `ended()`. If that takes long, it logs what it is waiting for, and a Ctrl-C after
    that makes it give up and return False."""
    notice_at, said = time.monotonic() + SECONDS_BEFORE_NOTICE, False
    while True:
        try:
            while not ended():
                if not said and time.monotonic() >= notice_at:
                    said = True
                    logging.getLogger("btzero").warning(
                        "Waiting for %s. Ctrl-C gives up; a run then resumes from its last "
                        "checkpoint.",
                        _obstacle(),
                    )
                time.sleep(0.002)
            return True
        except KeyboardInterrupt:
            if said:
                return False
            notice_at = 0


def _obstacle() -> str:
    for frame in sys._current_frames().values():
        callers = traceback.walk_stack(frame)
        if any(each.f_globals.get("__name__") == "btzero._instance" for each, _ in callers):
            code = frame.f_code
            return (
                f"the module to return, which is in {code.co_name} at "
                f"{code.co_filename}:{frame.f_lineno}"
            )
    return "btzero to stop and save its work"


@atexit.register
def _finish_all() -> None:
    global _exiting
    _exiting = True
    works = list(_under_way)
    for work in works:
        if work.stop:
            work.stop()
    grace_ends = time.monotonic() + SECONDS_OF_GRACE
    wait_until(lambda: all(work.has_ended() or work.abandoned for work in works))
    with contextlib.suppress(KeyboardInterrupt):
        while _under_way and time.monotonic() < grace_ends:
            time.sleep(0.01)
    if not all(work.has_ended() for work in works):
        _die_as_by_ctrl_c()
    # The calling threads free tensors as they end, and Python must still be there for that.
    for caller in {work.caller for work in works} - {threading.current_thread()}:
        caller.join(SECONDS_OF_GRACE)


def _die_as_by_ctrl_c() -> None:
    for stream in sys.stdout, sys.stderr:
        with contextlib.suppress(Exception):
            stream.flush()
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    signal.raise_signal(signal.SIGINT)


# A forked child has none of its parent's threads.
os.register_at_fork(after_in_child=_under_way.clear)
