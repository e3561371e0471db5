"""Ends a visit with a message if a screen cannot show what the server sent.

A message can be well formed and still make no sense, such as a view with a unit that belongs to nobody.
"""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from systems.queries.words import phrase
from trench_ecs.screens.online.connection import Connection
from trench_ecs.screens.screen import Screen

log = logging.getLogger(__name__)
CAUGHT: tuple[type[Exception], ...] = (Exception,)
"""Tests empty it, so that a fault of the game's own fails them."""


@contextmanager
def guarding(connection: Connection, screen: Screen) -> Iterator[None]:
    try:
        yield
    except CAUGHT:
        if connection.holder is None or connection.client is None:
            raise
        log.exception("what the server sent cannot be shown")
        connection.client.close()
        connection.client.failure, connection.holder = phrase("net.cannot_show"), screen
        # The connection finds the failure, and leads back to its form.
        next(connection.news(screen), None)
