"""The server's listening socket: opening it, and keeping it open."""

import asyncio
import errno
import logging
import os
import socket
import sys
from contextlib import suppress
from typing import Any

from trench_ecs.content.problems import BadInput, Problem

log = logging.getLogger(__name__)
NO_ADDRESS = "there is no such address"
CAUSES = {
    (errno.EADDRINUSE, 10048): "Address already in use",
    (errno.EACCES, 10013): "the system reserves this port; choose another",
    (errno.EADDRNOTAVAIL, 10049): "this is not an address of this computer",
    (errno.EAFNOSUPPORT, 10047): "this computer has no network of that kind",
}
"""By POSIX's number and by Winsock's, for which `os.strerror` has no words."""
RESET_CODES = 59, 64, 10057
"""A reset, to Windows: "unexpected network error", "name no longer available", "not connected"."""
RETRY_SECONDS = 0.01


def open_listener(host: str, port: int) -> socket.socket:
    """A socket that listens there. Raises `BadInput` with the cause."""
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, TypeError, UnicodeError) as error:
        raise BadInput(Problem("", "", f"cannot listen on {host}, port {port}: {_cause(error)}")) from None


def _cause(error: Exception) -> str:
    # `create_server` raises a plain OSError of its own, which adds the address to the system's words.
    first = error.__context__ if isinstance(error.__context__, OSError) else error
    if not isinstance(first, OSError) or isinstance(first, socket.gaierror) or not first.errno:
        return NO_ADDRESS
    usual = first.strerror or os.strerror(first.errno)
    return next((words for numbers, words in CAUSES.items() if first.errno in numbers), usual)


def allow_open_files(wanted: int) -> int:
    """Raise the process's limit on open files. Returns how many of those wanted it may have."""
    if sys.platform == "win32":
        return wanted
    import resource

    def at_most(limit: int) -> int:
        return wanted if limit == resource.RLIM_INFINITY else min(wanted, limit)

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if at_most(soft) < at_most(hard):
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (at_most(hard), hard))
    return at_most(resource.getrlimit(resource.RLIMIT_NOFILE)[0])


def survive_resets(loop: asyncio.AbstractEventLoop) -> None:
    """Keep Windows' event loop listening, and quiet, when a client resets its connection.

    That loop closes the listener for good when one accept fails, and has no public hook. The selector
    loop is no way out: on Windows it takes 512 sockets at most.
    """
    proactor = getattr(loop, "_proactor", None)
    if proactor is None:
        return
    accept = proactor.accept

    async def next_client(listener: socket.socket) -> object:
        while True:
            try:
                return await accept(listener)
            except OSError:
                if listener.fileno() == -1:
                    raise
                await asyncio.sleep(RETRY_SECONDS)

    proactor.accept = lambda listener: loop.create_task(next_client(listener))
    loop.set_exception_handler(_report)


def _report(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    error = context.get("exception")
    if isinstance(error, ConnectionError) or getattr(error, "winerror", None) in RESET_CODES:
        log.debug("a client reset its connection: %s", error)
    else:
        loop.default_exception_handler(context)
