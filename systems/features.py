"""The list of the game's features, and the loading of those that other packages add."""

from functools import cache
from importlib import import_module
from importlib.metadata import entry_points
from operator import attrgetter
from warnings import warn

from systems.feature import REGISTRY, BadFeature, Feature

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
)
"""Each is a folder of `systems`, with a `FEATURE`. Their systems run in this order."""


def add_shipped() -> None:
    for name in SHIPPED:
        REGISTRY.add(import_module(f"systems.{name}").FEATURE)


def add_plugins() -> None:
    """Add the installed packages' features, by name. One that fails is reported and left out."""
    for point in sorted(entry_points(group="trench_ecs.features"), key=attrgetter("name")):
        try:
            feature = point.load()
            if not isinstance(feature, Feature):
                raise BadFeature(f"{point.value} is not a Feature")
            REGISTRY.add(feature)
            REGISTRY.plugins.append(feature.name)
        except Exception as error:
            warn(f'the plug-in "{point.name}" is left out: {type(error).__name__}: {error}', stacklevel=1)


@cache
def add_displays() -> None:
    for feature in REGISTRY.features.values():
        if feature.display:
            import_module(feature.display)
