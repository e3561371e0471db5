"""Worker processes that never outlive the process that started them."""

import os
import signal
import sys
import threading
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import connection, get_context
from typing import Any

from trench_ecs.streams import print_any_text

MOST_WORKERS = 61 if sys.platform == "win32" else 1024
"""Windows cannot wait for more processes than this."""


class Workers(ProcessPoolExecutor):
    """Each worker watches a pipe, and exits when its other end closes: by `stop`, or as we die."""

    def __init__(self, count: int) -> None:
        # A fork would inherit the window, and the end of the pipe that must close.
        context = get_context("spawn")
        watched, self._lifeline = context.Pipe(duplex=False)
        super().__init__(min(count, MOST_WORKERS), context, initializer=_watch, initargs=(watched,))

    def stop(self, wait: bool) -> None:
        """End all work at once, and if asked, wait until the workers have gone."""
        if sys.version_info < (3, 11, 5) and (calls := getattr(self, "_call_queue", None)):
            # Such a Python, as in Debian 12, waits for ever to hand a job to a worker that is gone.
            calls.cancel_join_thread()
        self._lifeline.close()
        self.shutdown(wait)


def _watch(lifeline: Any) -> None:
    def exit_when_closed() -> None:
        connection.wait([lifeline])
        os._exit(0)

    # Ctrl-C reaches every process of a terminal, and only the parent is to answer it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        # The window and the server come first.
        os.nice(10)
    print_any_text()
    # What a bot prints must not get into `sim --json`.
    sys.stdout = sys.stderr
    threading.Thread(target=exit_when_closed, daemon=True).start()
