"""Events: what happened, for screens and statistics. No rule reads one. They name entities by uid."""

from components.base import Tile


class Event:
    """Something that happened. Its field `event` has one value, which is its name in JSON.

    Under fog, a base class below says who learns of it, or else its feature's `witnesses` do.
    """

    __slots__ = ()
    event: str


class Public(Event):
    """Every player learns of it."""

    __slots__ = ()


class Private(Event):
    """Under fog, only its player's side learns of it."""

    __slots__ = ()
    player: int


class Local(Event):
    """Under fog, its player's side learns of it, and whoever sees its tile or the HQ that it is about."""

    __slots__ = ()
    at: Tile
