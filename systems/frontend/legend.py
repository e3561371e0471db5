"""What features put on units, and the field manual's legend of all that is drawn on the board.

A legend's picture is a `sample` of things. A thing is the components of one entity of a screen world.
"""

import math
from typing import NamedTuple

from components import Entity, Health, Owner, Phrase, Position, Prefab, Recruit, Rules, Size, Tile, View
from components.badges import Sample, Sign, Signs
from components.screen import Gauge, Marks, Pose
from systems.feature import Hook
from systems.frontend.resources import Resources
from systems.world import single

Thing = tuple[object, ...]


class Key(NamedTuple):
    """One line of the legend. Its words are the text `legend.<name>`."""

    page: str
    """`units`, `conditions`, `marks` or a new one, whose title is the text `legend.page.<page>`."""
    name: str
    sample: Sample
    words: Phrase | None = None
    """In place of that text."""


SIGNS = Hook[[View, Entity], Sign]()
"""Small icons for a unit or HQ. Unlike `BADGES`, they are given places, and so never cover each other."""
LEGEND = Hook[[Rules], Key]()
"""The lines of the field manual's chapter on reading the board."""


def sample(*things: Thing, tiles: int = 1) -> Sample:
    """A picture of these things, from back to front, on so many tiles in a row."""
    return Sample(things, tiles)


def marks(name: str, *tiles: Tile, frame: int = 0) -> Thing:
    """One of the theme's pictures, in the middle of each of these tiles or else of the first."""
    return (Marks(name, frozenset(tiles or [(0, 0)]), frame),)


def piece(unit: Prefab, *parts: object, team: int = 0, x: int = 0) -> Thing:
    """A unit at full health, shrunk to one tile if it is big. The parts add to its own, or replace them."""
    own = *unit.components, *single(Resources).looks(unit.id), *parts
    health = next((part for part in reversed(own) if isinstance(part, Health)), Health(1))
    pose = Pose(x + 0.5, 0.5, left=team % 2 == 1)
    return health, Position(x, 0), Owner(team), pose, Gauge(health.current), *own, Size()


def plain_unit(rules: Rules) -> Prefab:
    """The unit on which the legend shows badges: the first of the cheapest, or the HQ if there is none."""
    units = [one for one in rules.prefabs.values() if one.kind == "unit"]
    costs = {one.id: recruit.cost for one in units if (recruit := one.get(Recruit))}
    return min(units, key=lambda one: costs.get(one.id, math.inf), default=rules.prefabs[rules.ruleset.hq])


def wearing(rules: Rules, *signs: Sign) -> Thing:
    """The plain unit with these signs."""
    return piece(plain_unit(rules), Signs(signs))
