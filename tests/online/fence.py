"""Inside `fenced()`, whatever is typed or clicked, the game talks only to one server of the test's own."""

import tempfile
from contextlib import ExitStack, contextmanager
from functools import cached_property
from pathlib import Path
from unittest.mock import patch

from tests.net.serving import LENIENT, Server
from trench_ecs.net.client_parts.link import Link
from trench_ecs.screens.online import own_server


class Fence:
    def __init__(self, stack):
        self._stack, self.dialled = stack, []
        self.listening = True
        """Whether a hosted server has come up yet."""

    @cached_property
    def server(self):
        """On loopback. It starts when it is first needed."""
        folder = Path(self._stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True)))
        return self._stack.enter_context(Server(folder, *LENIENT, "--workers", "1"))

    def link(self, url):
        self.dialled.append(url)
        return Link(self.server.url)

    def host(self, port):
        return Pretended(port, lambda: self.server.port if self.listening else None)


class Pretended:
    """In place of `Hosted`, which would listen for other machines."""

    def __init__(self, wanted_port, port):
        self.wanted_port = wanted_port
        self.addresses, self.port = ["192.0.2.7", "192.0.2.8"], port

    def close(self):
        pass


@contextmanager
def fenced():
    if isinstance(outer := getattr(own_server.Hosted, "__self__", None), Fence):
        yield outer
        return
    with ExitStack() as stack:
        fence = Fence(stack)
        for module in ("client", "client_parts.asking"):
            stack.enter_context(patch(f"trench_ecs.net.{module}.Link", fence.link))
        stack.enter_context(patch.object(own_server, "Hosted", fence.host))
        stack.enter_context(patch("trench_ecs.screens.online.guarding.CAUGHT", ()))
        yield fence
