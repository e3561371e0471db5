"""Who on the board has which abilities. Most steps of a match leave that as it was."""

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
from components.veterans import Carries
from systems.abilities.summaries import Summary, summary_of
from systems.queries.holders import held_by, held_by_side, unsorted_holders
from systems.queries.memo import reading
from systems.queries.sides import players_left

_PLACES = Rules, Board, Identity, Owner, Position, Area, Size, Trench
_OWN = Abilities, Traits, Carries, Conditions, Mobility, Vehicle
_LENDERS = *_OWN, Headquarters, Player, Commanded, Doctrines
STEADY = *_PLACES, *_LENDERS, Building, Camp, Cloud, Counters, Flag, Weapon
"""All that most bonuses depend on. HP, action points, morale, gold and the turn are not among them."""


@dataclass(slots=True)
class Census:
    """The holders whose players are still in, by uid."""

    summaries: dict[int, Summary] = field(default_factory=dict)
    radiant: list[int] = field(default_factory=list)
    """Those that have an aura."""
    is_steady: bool = True
    most_looks: int = 0
    """No fewer than `standing.survey` would count."""


@reading(*_PLACES, *_LENDERS)
def census(view: View) -> Census:
    found, latest, trenches, crowd = Census(), _latest_summaries(view), view.trenches, 0
    sides = {player: held_by_side(view, player) for player in players_left(view)}
    for thing in unsorted_holders(view):
        crowd += len(thing.tiles)
        if (of_side := sides.get(thing.player)) is None:
            continue
        known, trench = latest.get(thing.uid), trenches.get(thing.tile)
        if not (known and known[0] is thing and known[1] is trench and known[2].of_side is of_side):
            summary = summary_of(view.rules, thing, held_by(view, thing), of_side)
            known = latest[thing.uid] = thing, trench, summary
        summary = found.summaries[thing.uid] = known[2]
        found.is_steady &= summary.is_steady
        if summary.auras:
            found.radiant.append(thing.uid)
    found.most_looks = sum([summary.most_looks(crowd) for summary in found.summaries.values()])
    return found


@reading(Rules, Board)
def _latest_summaries(view: View) -> dict[int, tuple[Entity, Entity | None, Summary]]:
    """By uid: the thing as it was last met, the trench under it, and its summary then."""
    return {}
