import sys
import time

SECONDS_BETWEEN_REDRAWS = 0.2
SECONDS_BETWEEN_PLAIN_LINES = 5


class ProgressLine:
    """On standard error: redrawn in a terminal or a notebook, else printed now and then."""

    def __init__(self) -> None:
        self._redraws = "ipykernel" in sys.modules or bool(sys.stderr and sys.stderr.isatty())
        self._width = 0
        self._shown_at = time.monotonic()

    def show(self, text: str) -> None:
        interval = SECONDS_BETWEEN_REDRAWS if self._redraws else SECONDS_BETWEEN_PLAIN_LINES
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
