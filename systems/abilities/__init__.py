"""Abilities: when something happens, and if this holds, do that."""

from collections.abc import Iterator
from dataclasses import replace

from components import (
    AbilityUsed,
    Arrive,
    Attack,
    Buy,
    Command,
    Commanded,
    Crossed,
    Damage,
    Death,
    Deploy,
    Dig,
    Heal,
    PassTurn,
    Promote,
    Reinforce,
    TakeFlags,
    Tile,
    TurnEnd,
    TurnStart,
    View,
    Walk,
    Wound,
)
from components import abilities as records
from components.abilities import CoolDown
from systems.abilities import bonuses, triggers
from systems.abilities.system import AbilitySystem
from systems.feature import Feature, Reaction
from systems.hooks import BONUSES, HIT_BONUSES, LASTING, PLAYER_STATE, PUBLIC_PARTS, UNIT_BONUSES
from systems.queries.lasting import has_abilities


def _part_in_sight(event: AbilityUsed, seen: frozenset[Tile]) -> Iterator[AbilityUsed]:
    if event.at in seen:
        yield replace(event, tiles=tuple(tile for tile in event.tiles if tile in seen))


def _commander(view: View, player: int) -> Iterator[tuple[str, object]]:
    if view.ruleset.commanders:
        seat = view.players[player]
        yield "commander", seat[Commanded].commander if Commanded in seat else None


FEATURE = Feature(
    "abilities",
    records,
    AbilitySystem,
    needed=has_abilities,
    reactions=[
        Reaction("after", Command, triggers.set_off, order=50),
        Reaction("before", Arrive, triggers.set_off),
        Reaction("before", PassTurn, triggers.set_off),
        Reaction("after", TurnStart, triggers.turn_began, order=45),
        Reaction("after", TurnEnd, triggers.turn_ended, order=25),
        Reaction("before", Attack, triggers.aiming, order=110),
        Reaction("before", Damage, triggers.shot),
        Reaction("after", Wound, triggers.wounded),
        Reaction("after", Death, triggers.died),
        Reaction("after", Promote, triggers.rising),
        Reaction("after", Heal, triggers.healing),
        Reaction("after", Dig, triggers.digging),
        Reaction("after", TakeFlags, triggers.taking_flags),
        Reaction("after", Crossed, triggers.crossing, order=50),
        Reaction("instead", Walk, triggers.stopping),
        Reaction("after", Walk, triggers.walking),
        *(Reaction("after", step, triggers.bringing) for step in (Buy, Deploy, Reinforce)),
    ],
    turn_start={5: CoolDown},
    witnesses={AbilityUsed: _part_in_sight},
    answers=[
        BONUSES.by(bonuses.player_bonuses),
        UNIT_BONUSES.by(bonuses.unit_bonuses),
        HIT_BONUSES.by(bonuses.hit_bonuses),
        LASTING.by(bonuses.standing_effects),
        PUBLIC_PARTS.by(lambda seat: [seat[Commanded]] if Commanded in seat else []),
        PLAYER_STATE.by(_commander),
    ],
    display=f"{__name__}.display",
)
