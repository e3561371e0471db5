"""Worker processes that never outlive the process that started them."""

import os
import signal
import threading
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from multiprocessing.connection import wait
from typing import Any


class Workers(ProcessPoolExecutor):
    """Each worker watches a pipe, and exits when its other end closes: by `stop`, or as we die."""

    def __init__(self, count: int) -> None:
        # A fork would inherit the window, and the end of the pipe that must close.
        context = get_context("spawn")
        watched, self._lifeline = context.Pipe(duplex=False)
        super().__init__(count, context, initializer=_watch, initargs=(watched,))

    def stop(self) -> None:
        """End all work at once."""
        self.shutdown(wait=False)
        self._lifeline.close()


def _watch(lifeline: Any) -> None:
    def exit_when_closed() -> None:
        wait([lifeline])
        os._exit(0)

    # Ctrl-C reaches every process of a terminal, and only the parent is to answer it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=exit_when_closed, daemon=True).start()
