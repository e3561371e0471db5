"""What a thing's abilities can do, as far as their text tells. It is worked out once for like things."""

from dataclasses import dataclass
from typing import Literal

from components import Boost, Entity, Headquarters, Health, Immunity, Requirement, Rules, UnitEffect
from components.abilities import TRIGGERS
from components.bonuses import OF_THE_PLAYER
from components.effects import NAMED
from components.requirements import (
    AffectedBy,
    CounterValue,
    Figure,
    HasTrait,
    Inside,
    IsRole,
    IsUnit,
    OnTerrain,
    StandsIn,
    UnitCount,
)
from systems.effects.questions import asks_about_other, work_among
from systems.feature import REGISTRY
from systems.queries.holders import Held
from systems.queries.lasting import kinds_of_effect
from systems.queries.memo import per_rules

Role = Literal["unit", "hq", "other"]
_STEADY = AffectedBy, CounterValue, HasTrait, Inside, IsRole, IsUnit, OnTerrain, StandsIn, UnitCount
"""The conditions that read nothing but `census.STEADY`. A plug-in's may read anything."""


@dataclass(frozen=True, slots=True, eq=False)
class Boon:
    """One effect of an ability with no `when`."""

    held: Held
    number: int
    """Its place among the ability's effects."""
    effect: UnitEffect
    asks_first: bool
    """Whether the ability's own conditions can be asked before a hit."""
    in_hits: bool
    reach: int | None
    """How far from its actor it may touch others. `None` is any distance."""
    by_counters: bool
    """Whether the ability has conditions, and counters alone decide them, as with weather."""


class Summary:
    """All the abilities that one thing acts for, its side's too, sorted by what they can do."""

    def __init__(self, rules: Rules, own: list[Held], of_side: list[Held], role: Role, tiles: int) -> None:
        self.own, self.of_side, self.tiles = own, of_side, tiles
        self.boons: list[Boon] = []
        """Those that may be on the thing itself, or on others."""
        self.auras: list[Boon] = []
        """Those of them that may be on others."""
        self.for_player: list[Boon] = []
        self.is_steady = True
        """Whether all that these give stays the same until something of `census.STEADY` changes."""
        self.waiting: dict[str, list[tuple[Held, bool]]] = {}
        """By trigger: what waits for a turn or for others, and whether the seat counts its uses."""
        self._standing: list[Held] = []
        self._looks: dict[int, int] = {}
        for held in own:
            self._add(rules, held, for_player=True, for_things=True)
            self._listen(held, by_seat=False)
        for held in of_side if role != "other" else ():
            if role == "hq" or not is_fixed(held):
                self._add(rules, held, for_player=role == "hq", for_things=role == "unit" or is_fixed(held))
            if held.ability.each == (role == "unit"):
                self._listen(held, by_seat=role == "hq")

    def _listen(self, held: Held, by_seat: bool) -> None:
        ability = held.ability
        if ability.when and (ability.whose != "self" or TRIGGERS[ability.when].of_side):
            self.waiting.setdefault(ability.when, []).append((held, by_seat))

    def _add(self, rules: Rules, held: Held, for_player: bool, for_things: bool) -> None:
        ability = held.ability
        if ability.when:
            return
        self._standing.append(held)
        first = *ability.if_, *ability.unless
        for number, effect in enumerate(ability.effects):
            if not (isinstance(effect, UnitEffect) and REGISTRY.effects[type(effect)].lasts):
                continue
            asked, asks_first = (*first, *_asked_by(effect)), not any(map(asks_about_other, first))
            reach = None if is_fixed(held) else ability.size
            by_counters = asks_first and {type(one) for one in first} == {CounterValue}
            in_hits = any(map(asks_about_other, asked))
            boon = Boon(held, number, effect, asks_first, in_hits, reach, by_counters)
            is_aura = effect.on not in NAMED
            pays = any(one.stat in OF_THE_PLAYER for one in getattr(effect, "modifiers", ()))
            self.boons += [boon] * for_things
            self.auras += [boon] * (for_things and is_aura)
            self.for_player += [boon] * (for_player and asks_first and pays)
            # Other effects than bonuses have an order, which depends on whose turn it is.
            self.is_steady &= type(effect) is Boost and (not asks_first or all(map(_is_steady, asked)))
            # A plug-in may make a unit immune for any reason.
            self.is_steady &= not (is_aura and Immunity in kinds_of_effect(rules))

    def most_looks(self, crowd: int) -> int:
        """No fewer than `standing.survey` counts for this thing, while units and HQs cover so many tiles."""
        if crowd not in self._looks:
            self._looks[crowd] = sum(self._most_looks_at(held, crowd) for held in self._standing)
        return self._looks[crowd]

    def _most_looks_at(self, held: Held, crowd: int) -> int:
        ability = held.ability
        if ability.area:
            (left, top), (right, bottom) = ability.area
            area = (abs(right - left) + 1) * (abs(bottom - top) + 1)
        else:
            area = crowd if is_fixed(held) else self.tiles * (2 * ability.size * (ability.size + 1) + 1)
        looks = 1 + work_among(crowd, *ability.if_, *ability.unless) + area // 8
        for effect in (one for one in ability.effects if isinstance(one, UnitEffect)):
            asking = work_among(crowd, *_asked_by(effect))
            looks += 1 + asking if effect.on in NAMED else area + asking * min(area, crowd)
        return looks


def is_fixed(held: Held) -> bool:
    """Whether its area is the same whoever has it. A side's is then worked out once, from the HQ."""
    return held.ability.shape == "board" or held.ability.area is not None


def summary_of(rules: Rules, thing: Entity, own: list[Held], of_side: list[Held]) -> Summary:
    """Like things share their lists, and a summary keeps its two alive, so `id` tells them apart."""
    role: Role = "other" if Health not in thing else "hq" if Headquarters in thing else "unit"
    known, key = _summaries(rules), (id(own), id(of_side), role, len(thing.tiles))
    if key not in known:
        known[key] = Summary(rules, own, of_side, role, len(thing.tiles))
    return known[key]


@per_rules
def _summaries(rules: Rules) -> dict[object, Summary]:
    return {}


def _asked_by(effect: UnitEffect) -> tuple[Requirement, ...]:
    measure = getattr(effect, "times", None)
    return *effect.if_, *effect.unless, *([measure] if measure else [])


def _is_steady(asked: Requirement) -> bool:
    is_steady_number = type(asked) is Figure and asked.number in ("range", "distance", "flags")
    return is_steady_number or type(asked) in _STEADY
