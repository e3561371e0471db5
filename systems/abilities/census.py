"""Who on the board has which kit of abilities. Most steps of a match leave that as it was."""

from dataclasses import dataclass, field

from components import (
    Abilities,
    Area,
    Board,
    Building,
    Camp,
    Cloud,
    Commanded,
    Conditions,
    Counters,
    Doctrines,
    Entity,
    Flag,
    Headquarters,
    Identity,
    Mobility,
    Owner,
    Player,
    Position,
    Rules,
    Size,
    Traits,
    Trench,
    Vehicle,
    View,
    Weapon,
)
from systems.abilities.kits import Kit, kit_of
from systems.queries.holders import held_by, held_by_side, unsorted_holders
from systems.queries.memo import reading
from systems.queries.sides import players_left

_PLACES = Rules, Board, Identity, Owner, Position, Area, Size, Trench
_LENDERS = Abilities, Traits, Conditions, Mobility, Vehicle, Headquarters, Player, Commanded, Doctrines
STEADY = *_PLACES, *_LENDERS, Building, Camp, Cloud, Counters, Flag, Weapon
"""All that most bonuses depend on. HP, action points, morale, gold and the turn are not among them."""


@dataclass(slots=True)
class Census:
    """The holders whose players are still in, by uid."""

    kits: dict[int, Kit] = field(default_factory=dict)
    radiant: list[int] = field(default_factory=list)
    """Those that have an aura."""
    is_steady: bool = True
    most_looks: int = 0
    """No fewer than `standing.survey` would count."""


@reading(*_PLACES, *_LENDERS)
def census(view: View) -> Census:
    found, latest, trenches, crowd = Census(), _latest_kits(view), view.trenches, 0
    sides = {player: held_by_side(view, player) for player in players_left(view)}
    for thing in unsorted_holders(view):
        crowd += len(thing.tiles)
        if (of_side := sides.get(thing.player)) is None:
            continue
        known, trench = latest.get(thing.uid), trenches.get(thing.tile)
        if not (known and known[0] is thing and known[1] is trench and known[2].of_side is of_side):
            kit = kit_of(view.rules, thing, held_by(view, thing), of_side)
            known = latest[thing.uid] = thing, trench, kit
        kit = found.kits[thing.uid] = known[2]
        found.is_steady &= kit.is_steady
        if kit.auras:
            found.radiant.append(thing.uid)
    found.most_looks = sum([kit.most_looks(crowd) for kit in found.kits.values()])
    return found


@reading(Rules, Board)
def _latest_kits(view: View) -> dict[int, tuple[Entity, Entity | None, Kit]]:
    """By uid: the thing as it was last met, the trench under it, and its kit then."""
    return {}
