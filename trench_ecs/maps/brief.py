"""The generator's settings, and which of them can be met."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache

from components import Catalog, Map, Phrase, Prefab, Ruleset
from components.maps import LONGEST_SIDE, Landscape, Outline
from systems.queries.memo import IdentityKey
from systems.queries.words import phrase
from trench_ecs.content.problems import BadInput, Problem
from trench_ecs.content.shapes import references_in
from trench_ecs.maps.checking import in_english

DEFAULT_LANDSCAPE = "farmland"
PLAYERS = range(2, 5)
HOLES = range(71)
MIX = range(301)
FLAGS = range(10)
FLAGS_FOR_THREE = (0, 1, 3)


@dataclass(frozen=True)
class Brief:
    """What is `None` is as usual for the landscape and the number of players."""

    seed: int = 0
    players: int = 2
    size: tuple[int, int] | None = None
    holes: int = 0
    """The share of all tiles, in percent."""
    landscape: str = DEFAULT_LANDSCAPE
    mix: Mapping[str, int] = field(default_factory=dict)
    """More or less of the landscape's features, in percent."""
    flags: int | None = None
    trenches: int = 0
    """Tiles for each player."""
    units: tuple[str, ...] = ()
    """What each player starts with."""


class Unmet(Exception):
    """The reason why the map cannot be made, from inside the generator."""

    def __init__(self, why: str, /, **values: Phrase | str | int) -> None:
        self.reason = phrase(f"impossible.{why}", **values)


class Impossible(BadInput):
    """No map meets these settings. Its text says why, and `reason` says it for translation."""

    def __init__(self, reason: Phrase, catalog: Catalog) -> None:
        super().__init__(Problem("", "", in_english(reason, catalog)))
        self.reason = reason


def landscape_for(catalog: Catalog, ruleset: Ruleset) -> str:
    """The default landscape, unless another paints more of the ground on the ruleset's own map."""
    layout, usual = catalog.find(Map, ruleset.map), catalog.get(Landscape, DEFAULT_LANDSCAPE)
    wanted = {id for ground in layout.legend.values() for id in ground.terrain} if layout else set()
    wanted -= _terrains(usual)
    return max([usual, *catalog.all(Landscape)], key=lambda one: len(wanted & _terrains(one))).id


def _terrains(landscape: Landscape) -> frozenset[str]:
    return _painted_by(IdentityKey(landscape))


@lru_cache(maxsize=32)
def _painted_by(landscape: IdentityKey[Landscape]) -> frozenset[str]:
    """Its scenery names terrain that it only knows how to draw."""
    named = references_in(replace(landscape.value, scenery={}))
    return frozenset(id for kind, id in named if kind == "terrain")


def outline_of(landscape: Landscape, players: int) -> Outline:
    return landscape.outlines[PLAYERS.index(players)]


def flag_counts(players: int) -> tuple[int, ...]:
    return FLAGS_FOR_THREE if players == 3 else tuple(FLAGS)


def checked_landscape(brief: Brief, catalog: Catalog) -> Landscape:
    """The brief's landscape. Raises `Unmet` for a setting that is out of range."""
    _among("landscape", brief.landscape, [one.id for one in catalog.all(Landscape)])
    landscape = catalog.get(Landscape, brief.landscape)
    _within("players", brief.players, PLAYERS)
    _within("holes", brief.holes, HOLES)
    _within("trenches", brief.trenches, range(LONGEST_SIDE + 1))
    for name, percent in brief.mix.items():
        _among("mix", name, list(landscape.features))
        _within("mix", percent, MIX)
    for unit in brief.units:
        _among("unit", unit, [one.id for one in catalog.all(Prefab) if one.kind == "unit"])
    outline = outline_of(landscape, brief.players)
    _among("flags", outline.flags if brief.flags is None else brief.flags, list(flag_counts(brief.players)))
    sides = zip(outline.smallest, brief.size or outline.size, strict=True)
    if not all(least <= side <= LONGEST_SIDE for least, side in sides):
        width, height = outline.smallest
        raise Unmet("size", players=brief.players, width=width, height=height, most=LONGEST_SIDE)
    return landscape


def _within(setting: str, value: int, allowed: range) -> None:
    if value not in allowed:
        raise Unmet("range", setting=setting, least=allowed[0], most=allowed[-1], found=value)


def _among(setting: str, value: str | int, allowed: list[str] | list[int]) -> None:
    if value not in allowed:
        raise Unmet("choice", setting=setting, choices=", ".join(map(str, allowed[:24])), found=value)
