"""Who comes out of a campaign's mission, and how a second win of it adds to the first."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from components import Catalog, Mission, View
from components.veterans import Departed, Soldier
from systems.queries.growth import level_of, stars_of
from trench_ecs.missions.opening import hero
from trench_ecs.missions.veterans import Fallen, Veteran, aftermath, enlist, ranked


class Outcome(NamedTuple):
    survivors: tuple[Veteran, ...]
    """Of the company, healed, with those who did not fight."""
    fallen: tuple[Fallen, ...]
    recruits: tuple[Veteran, ...]
    """Others who have earned a level or a star. They have no name yet, unless the mission gave one."""


def outcome_of(
    company: Sequence[Veteran], fielded: Sequence[Veteran], mission: Mission, end: View, catalog: Catalog
) -> Outcome:
    seat = hero(mission)
    others = [unit for unit in end.army(seat) if not (Soldier in unit and unit[Soldier].number)]
    proven = [
        Veteran(
            unit.prefab,
            level_of(unit),
            stars_of(unit),
            name=(unit.get(Soldier) or Soldier("")).name,
            battles=1,
            kills=level_of(unit) - 1,
        )
        for unit in others
        if level_of(unit) > 1 or stars_of(unit) > 1
    ]
    recruits = ranked(proven, catalog)
    if len(others) < len(end.army(seat)) or (end.players[seat].get(Departed) or Departed()).soldiers:
        survivors, fallen = aftermath(company, end, seat, mission.id)
    else:
        # A battle that was begun before veterans had names tells them only by their kind.
        found, recruits = _paired(fielded, recruits)
        lost = [one for one in fielded if one.number not in found]
        survivors = tuple(_grown(one, found.get(one.number)) for one in company if one not in lost)
        fallen = tuple(Fallen(one, mission.id) for one in lost)
    return Outcome(tuple(replace(one, wounds=0) for one in survivors), fallen, recruits)


def enlisted(
    recruits: Iterable[Veteran], known: Sequence[Veteran], seed: int, catalog: Catalog
) -> tuple[Veteran, ...]:
    """The recruits, with names and numbers that nobody else has had."""
    named: list[Veteran] = []
    for recruit in recruits:
        person = enlist(recruit.prefab, seed, [*known, *named], catalog)
        is_free = recruit.name and all(one.name != recruit.name for one in (*known, *named))
        named.append(replace(recruit, number=person.number, name=recruit.name if is_free else person.name))
    return tuple(named)


def kept(company: Sequence[Veteran], catalog: Catalog) -> tuple[Veteran, ...]:
    """As many as a company holds, and those who wait for their mod to come back."""
    return *ranked(company, catalog), *(one for one in company if not ranked([one], catalog))


def best_of_both(
    first: Sequence[Veteran], before: Sequence[Veteran], again: Outcome
) -> tuple[tuple[Veteran, ...], tuple[Veteran, ...], tuple[Veteran, ...]]:
    """Those of the first win, each at its better; those who live only this time; and further recruits.

    A recruit is taken to be the first win's recruit of the same kind, so that replaying breeds no twins.
    """
    old_hands, had = {one.number for one in before}, {one.number for one in first}
    twins, recruits = _paired([one for one in first if one.number not in old_hands], again.recruits)
    twins |= {one.number: one for one in again.survivors}
    # Their kit may have gone to others meanwhile.
    saved = tuple(replace(one, kit=()) for one in again.survivors if one.number not in had)
    return tuple(_grown(one, twins.get(one.number)) for one in first), saved, recruits


def _paired(
    people: Sequence[Veteran], recruits: Sequence[Veteran]
) -> tuple[dict[int, Veteran], tuple[Veteran, ...]]:
    """By number, the best recruit of each one's kind; and the recruits who are left."""
    found, left = {}, list(recruits)
    for one in people:
        if twin := next((other for other in left if other.prefab == one.prefab), None):
            found[one.number] = twin
            left.remove(twin)
    return found, tuple(left)


def _grown(one: Veteran, twin: Veteran | None) -> Veteran:
    if twin is None:
        return one
    better = {
        key: max(getattr(one, key), getattr(twin, key)) for key in ("level", "stars", "kills", "battles")
    }
    return replace(one, **better, perks=max(one.perks, twin.perks, key=len))
