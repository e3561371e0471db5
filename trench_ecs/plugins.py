"""Finding, checking and adding the features of other installed packages."""

from collections.abc import Iterator, Mapping
from dataclasses import fields, is_dataclass
from importlib.metadata import EntryPoint, entry_points
from importlib.util import find_spec
from operator import attrgetter
from pathlib import Path
from typing import Any

from components import Ability, Command, Component, Effect, Event, Look, Requirement
from components.base import RECORDS, forget_records, members_of, package_of
from systems.feature import REGISTRY, BadFeature, Feature, tag_of
from systems.features import leaving_out
from trench_ecs.content.shapes import forget_shapes
from trench_ecs.content.validation import adapter
from trench_ecs.saves.decoding import check_storable

_PACKAGES: dict[str, list[str]] = {}
"""The packages that have added features, and the names of those."""


def add_plugins() -> None:
    """Add the installed packages' features, by name. One that fails is reported and left out."""
    points = sorted(entry_points(group="trench_ecs.features"), key=attrgetter("name"))
    loaded: list[tuple[EntryPoint, Feature]] = []
    listed: set[type] = set()
    for point in points:
        with leaving_out(f'the plug-in "{point.name}"'):
            if not isinstance(feature := point.load(), Feature):
                raise BadFeature(f"{point.value} is not a Feature")
            listed.update(feature.declared(Event))
            rules: list[Any] = [*feature.effects, *feature.requirements]
            listed.update(getattr(rule, "kind", rule) for rule in rules)
            loaded.append((point, feature))
    for point, feature in loaded:
        with leaving_out(f'the plug-in "{point.name}"'):
            package = package_of(point.module)
            if faults := [*_path_faults(feature), *_record_faults(package, listed)]:
                raise BadFeature("; ".join(faults))
            REGISTRY.add(feature)
            REGISTRY.plugins.append(feature.name)
            _PACKAGES.setdefault(package, []).append(feature.name)
    # Of a package with several features, only some may have been left out.
    idle = {*members_of(Effect), *members_of(Requirement)} - {*REGISTRY.effects, *REGISTRY.requirements}
    forget_records({package_of(point.module) for point in points} - _PACKAGES.keys(), idle)
    # The checks above have looked at unions and triggers that were not yet final.
    forget_shapes()
    adapter.cache_clear()


def plugins_in(value: object) -> tuple[str, ...]:
    """The plug-ins without which this value cannot be read."""
    used = set(_packages_in(value)) if _PACKAGES else ()
    return tuple(name for package, names in _PACKAGES.items() if package in used for name in names)


def _packages_in(value: Any) -> Iterator[str]:
    if isinstance(value, Ability) and value.when:
        yield from (package for package, names in _PACKAGES.items() if REGISTRY.triggers[value.when] in names)
    if is_dataclass(value):
        yield package_of(type(value).__module__)
        for field in fields(value):
            if (item := getattr(value, field.name)) != field.default:
                yield field.metadata.get("added_by", "")
                yield from _packages_in(item)
    elif isinstance(value, Mapping | tuple | list | frozenset):
        for item in value.values() if isinstance(value, Mapping) else value:
            yield from _packages_in(item)


def _path_faults(feature: Feature) -> Iterator[str]:
    if feature.display and not find_spec(feature.display):
        yield f"`display` names no module: {feature.display}"
    if feature.content and not (isinstance(feature.content, Path) and feature.content.is_dir()):
        yield f"`content` must be the Path of a folder, and is {feature.content!r}"


def _record_faults(package: str, listed: set[type]) -> Iterator[str]:
    """A record is known to mods and saves from its import on, so those that no feature lists count too."""
    taken = {
        kind.__name__: owner
        for kind in RECORDS
        if issubclass(kind, Component) and (owner := package_of(kind.__module__)) != package
        if owner == "components" or owner in _PACKAGES
    }
    for kind in [kind for kind in RECORDS if package_of(kind.__module__) == package]:
        if issubclass(kind, Component) and kind.__name__ in taken:
            yield f"the package {taken[kind.__name__]} already has a component called {kind.__name__}"
        if issubclass(kind, Event) and tag_of(kind) and kind not in listed:
            yield f"the event {kind.__name__} is missing from `records`"
        if kind in members_of(Effect) + members_of(Requirement) and kind not in listed:
            yield f"{kind.__name__} has no rule in `effects` or `requirements`"
        if issubclass(kind, Component | Command | Event | Effect | Requirement) and not issubclass(
            kind, Look
        ):
            try:
                check_storable(kind)
            except NotImplementedError as error:
                yield f"{kind.__name__}: {error}"
