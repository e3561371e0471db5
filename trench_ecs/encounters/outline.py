"""What a run can tell of a battle without making it, and what the battle has paid."""

from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from components import Catalog, Mission, View
from components.encounters import Elite, Encounter, Force
from components.scenery import MapLook
from systems.missions.queries import medals_earned
from systems.queries.chance import noise
from trench_ecs.maps.recognising import written_map

T = TypeVar("T")


class Outline(NamedTuple):
    force: Force
    look: MapLook
    elite: Elite | None
    """Who joins the force if the battle is a hard one."""


def outline_of(encounter: Encounter, catalog: Catalog, seed: int) -> Outline:
    """The enemy and the country that this seed chooses."""
    force = catalog.get(Force, _one_of(encounter.forces, seed, "force"))
    elite = _one_of(force.elites, seed, "elite") if force.elites else None
    return Outline(force, _one_of(encounter.looks, seed, "look"), elite)


def look_of(mission: Mission) -> MapLook | None:
    """The look of a mission from `mission_for`. No catalog has its map, so a battle must be told."""
    layout = written_map(mission.scenario.get("map"))
    return layout.look if layout else None


def bounty_earned(encounter: Encounter, end: View) -> int:
    """The gold for the side goal, if the battle is won with it."""
    return encounter.bounty if medals_earned(end) else 0


def _one_of(choices: Sequence[T], seed: int, purpose: str) -> T:
    return choices[noise(seed, purpose) % len(choices)]
