"""The soldiers who go on from one battle of a campaign or a run to the next."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Annotated, NamedTuple

from annotated_types import Interval, Len

from components import Catalog, Prefab, Rank, Recruit, Rules, View, record
from components.base import Amount
from components.maps import LONGEST_NAME
from components.veterans import Departed, Departure, Fits, Names, Perk, Soldier
from systems.queries.chance import noise
from systems.queries.modifiers import traits_of
from systems.queries.soldiers import departure_of, level_for

MOST = 12
KIT_SLOTS = 2
PERKS_OFFERED = 3


@record
class Veteran:
    """A soldier between battles."""

    prefab: str
    level: Annotated[int, Interval(ge=1, le=10)] = 1
    stars: Annotated[int, Interval(ge=1, le=5)] = 1
    number: Amount = 0
    """Who it is in its company. With 0 and no name, it is only a unit of some level."""
    name: Annotated[str, Len(0, LONGEST_NAME)] = ""
    perks: Annotated[tuple[str, ...], Len(0, 9)] = ()
    kit: Annotated[tuple[str, ...], Len(0, KIT_SLOTS)] = ()
    wounds: Annotated[int, Interval(ge=0, le=99)] = 0
    """The percent of its HP that it lacks."""
    battles: Amount = 0
    kills: Amount = 0


@record
class Fallen:
    """An entry in a roll of honour."""

    veteran: Veteran
    where: str = ""
    """The id of a mission or an encounter, or a text's key, or the words themselves."""


def hp_left(veteran: Veteran, most: int) -> int:
    """What its wounds leave of so many HP: at least one."""
    return -(-most * (100 - veteran.wounds) // 100)


def without_missing(veteran: Veteran, catalog: Catalog) -> Veteran:
    """The veteran without the perks and kit whose mod is gone."""

    def present(ids: tuple[str, ...], kind: str) -> tuple[str, ...]:
        return tuple(one.id for id in ids if (one := catalog.find(Prefab, id)) and one.kind == kind)

    return replace(veteran, perks=present(veteran.perks, "perk"), kit=present(veteran.kit, "kit"))


def ranked(veterans: Iterable[Veteran], catalog: Catalog) -> tuple[Veteran, ...]:
    """The best first, without those whose mod is gone. A unit with no price belongs to its mission."""
    present = [one for one in veterans if _price(one, catalog) is not None]
    return tuple(sorted(present, key=lambda one: (-strength([one], catalog), one.prefab))[:MOST])


def strength(veterans: Sequence[Veteran], catalog: Catalog) -> int:
    """A rough measure, to tell the better of two."""
    return sum((_price(one, catalog) or 0) * one.level * one.stars**2 for one in veterans)


def _price(veteran: Veteran, catalog: Catalog) -> int | None:
    prefab = catalog.find(Prefab, veteran.prefab)
    recruit = prefab.get(Recruit) if prefab and prefab.kind == "unit" else None
    return recruit.cost if recruit else None


def enlist(
    prefab: str,
    seed: int,
    company: Sequence[Veteran],
    catalog: Catalog,
    level: int = 1,
    stars: int = 1,
    fallen: Sequence[Fallen] = (),
) -> Veteran:
    """A new soldier, whose number and name are not those of anybody in the company or among the fallen."""
    others = [*company, *(one.veteran for one in fallen)]
    number = 1 + max((one.number for one in others), default=0)
    taken, lists = {part for one in others for part in one.name.split()}, catalog.all(Names)

    def drawn(parts: set[str]) -> str:
        return min(parts - taken or parts, key=lambda part: noise(seed, "name", number, part), default="")

    given, family = ({part for one in lists for part in getattr(one, key)} for key in ("given", "family"))
    name = f"{drawn(given)} {drawn(family)}".strip()
    if not name or any(one.name == name for one in others):
        name = f"{name[: LONGEST_NAME - 8]} {number}".strip()
    return Veteran(prefab, level, stars, number, name)


def renamed(veteran: Veteran, typed: str) -> Veteran:
    """With the name that a player typed, on one line. An empty one changes nothing."""
    name = " ".join("".join(one if one.isprintable() else " " for one in typed).split())[:LONGEST_NAME]
    return replace(veteran, name=name.strip() or veteran.name)


def fits(id: str, veteran: Veteran, catalog: Catalog) -> bool:
    """Whether this kit or perk is one for the veteran's kind of unit. It may have it already, or no room."""
    thing, unit = catalog.find(Prefab, id), catalog.find(Prefab, veteran.prefab)
    if thing is None or unit is None or thing.kind not in ("kit", "perk"):
        return False
    wanted, traits = thing.get(Fits) or Fits(), set(traits_of(unit))
    is_named = bool(traits.intersection(wanted.traits) or {*catalog.family(unit.id)} & {*wanted.units})
    return traits.isdisjoint(wanted.without) and (is_named or not (wanted.traits or wanted.units))


def can_equip(id: str, veteran: Veteran, catalog: Catalog) -> bool:
    """Whether the kit fits, and the veteran has a free slot and no other of it."""
    return fits(id, veteran, catalog) and id not in veteran.kit and len(veteran.kit) < KIT_SLOTS


def perk_choices(veteran: Veteran, catalog: Catalog, seed: int) -> tuple[str, ...]:
    """The perks of which the veteran may take one now: none, unless a level is still without its perk.

    The first is one for its class, if there is one left. What it turned down last time comes last.
    """
    if len(veteran.perks) + 2 > veteran.level:
        return ()
    fitting = [one for one in catalog.prefabs("perk") if fits(one.id, veteran, catalog)]
    offered: tuple[str, ...] = ()
    for level in range(2, len(veteran.perks) + 3):
        perks = [
            one for one in fitting if one[Perk].level <= level and one.id not in veteran.perks[: level - 2]
        ]
        perks.sort(key=lambda one: (one.id in offered, noise(seed, "perk", veteran.number, level, one.id)))
        own = [one for one in perks if (wanted := one.get(Fits)) and (wanted.traits or wanted.units)]
        offered = tuple(dict.fromkeys(one.id for one in (*own[:1], *perks)))[:PERKS_OFFERED]
    return offered


def can_merge(one: Veteran, other: Veteran, most_stars: int = 3) -> bool:
    is_alike = (one.prefab, one.stars) == (other.prefab, other.stars)
    return is_alike and one.number != other.number and one.stars < most_stars


def merged(one: Veteran, other: Veteran) -> tuple[Veteran, tuple[str, ...]]:
    """The first with one more star, and the kit for which it has no room.

    It keeps its name and perks, takes the higher level and both their kills, and they share their wounds.
    """
    kit = tuple(dict.fromkeys((*one.kit, *other.kit)))[:KIT_SLOTS]
    spare = Counter((*one.kit, *other.kit)) - Counter(kit)
    grown = replace(one, stars=one.stars + 1, level=max(one.level, other.level), kit=kit)
    grown = replace(grown, kills=one.kills + other.kills, battles=max(one.battles, other.battles))
    return replace(grown, wounds=(one.wounds + other.wounds) // 2), tuple(spare.elements())


class Aftermath(NamedTuple):
    survivors: tuple[Veteran, ...]
    """In the company's order, with those who did not fight."""
    fallen: tuple[Fallen, ...]
    """They still have their kit."""


def aftermath(company: Sequence[Veteran], end: View, player: int, where: str = "") -> Aftermath:
    """What a battle has made of a company. One who ends it on another side is among the fallen."""
    gone = (one for seat in end.players for one in (seat.get(Departed) or Departed()).soldiers)
    there = (departure_of(unit, fell=unit.owner != player) for unit in end.holding(Soldier))
    fates = {one.soldier.number: one for one in (*gone, *there) if one.soldier.number}
    survivors, fallen = [], []
    for veteran in company:
        if (fate := fates.get(veteran.number)) is None:
            survivors.append(veteran)
        elif fate.fell:
            fallen.append(Fallen(_after(veteran, fate, end.rules), where))
        else:
            survivors.append(_after(veteran, fate, end.rules))
    return Aftermath(tuple(survivors), tuple(fallen))


def _after(veteran: Veteran, fate: Departure, rules: Rules) -> Veteran:
    """A unit that was turned into one with no price turns back."""
    unit, battles, kills = rules.prefabs[fate.prefab], veteran.battles + 1, fate.soldier.kills
    earned = level_for(rules.ruleset, battles + kills) if unit.get(Rank) and not fate.fell else 1
    return replace(
        veteran,
        prefab=unit.id if unit.get(Recruit) else veteran.prefab,
        level=max(veteran.level, fate.level, earned),
        stars=max(veteran.stars, fate.stars),
        wounds=fate.wounds,
        battles=battles,
        kills=kills,
    )
