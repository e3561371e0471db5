"""The list of the game's features."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from functools import cache
from importlib import import_module
from warnings import warn

from systems.feature import REGISTRY

SHIPPED = (
    "phase",
    "movement",
    "combat",
    "economy",
    "score",
    "terrain",
    "overwatch",
    "flags",
    "reserve",
    "merging",
    "morale",
    "skills",
    "doctrines",
    "synergies",
    "conditions",
    "barrage",
    "missions",
    "effects",
    "counters",
    "hiding",
    "transport",
    "buildings",
    "entry_points",
    "veterans",
    "abilities",
)
"""Each is a folder of `systems`, with a `FEATURE`. Their systems run in this order."""


def add_shipped() -> None:
    for name in SHIPPED:
        REGISTRY.add(import_module(f"systems.{name}").FEATURE)


@cache
def add_displays() -> None:
    for feature in REGISTRY.features.values():
        if feature.display:
            is_plugin = feature.name in REGISTRY.plugins
            with leaving_out(f'the display of "{feature.name}"') if is_plugin else nullcontext():
                import_module(feature.display)


@contextmanager
def leaving_out(what: str) -> Iterator[None]:
    """Turn a failure of another package's code into a warning, so that the game still starts."""
    try:
        yield
    except Exception as error:
        warn(f"{what} is left out: {type(error).__name__}: {error}", stacklevel=1)
