"""The state as scripts read it. A feature's keys are there if the ruleset has the feature."""

from typing import Any

from components import (
    ActionPoints,
    Conditions,
    Entity,
    Health,
    Incoming,
    Morale,
    Player,
    Purse,
    Shop,
    Tally,
    Timer,
    View,
)
from systems.queries.board import in_reserve
from systems.queries.economy import hq_health, income
from systems.queries.flags import flag_damage
from systems.queries.fog import is_foggy
from systems.queries.growth import level_of, stars_of
from systems.queries.modifiers import doctrines_of, stats, synergies
from systems.queries.overwatch import is_watching
from systems.queries.reserve import field_slots
from systems.queries.sides import winners
from trench_ecs.match.snapshot import state_hash

Json = dict[str, Any]


def state_of(view: View) -> Json:
    ruleset = view.ruleset
    state: Json = {
        "round": view.turn.round,
        "player": view.turn.player,
        "phase": view.turn.phase,
        "over": view.outcome is not None,
        "winner": view.outcome.winner if view.outcome else None,
        "players": [_player(view, index, seat) for index, seat in enumerate(view.players)],
        "units": [_unit(view, unit) for unit in view.units],
        "trenches": [list(tile) for tile in sorted(view.trenches)],
        "remains": [list(tile) for tile in sorted(view.remains)],
    }
    if len(view.players) > 2:
        state["winners"] = sorted(winners(view))
    if ruleset.flags:
        state["flags"] = [{"tiles": list(map(list, flag.tiles)), "player": flag.owner} for flag in view.flags]
    if ruleset.morale or ruleset.doctrines:
        state["clouds"] = [_cloud(cloud) for cloud in view.clouds]
    if ruleset.terrain:
        state["terrain"] = list(map(list, view.board.terrain))
    if is_foggy(view):
        state["fog"] = True
    if view.seen is not None:
        state["seen"] = list(map(list, sorted(view.seen)))
    return state | {"hash": state_hash(view)}


def _player(view: View, index: int, seat: Entity) -> Json:
    """What fog hides is `None`."""
    ruleset, known, doctrines = view.ruleset, Purse in seat, doctrines_of(view, index)
    state: Json = {
        "gold": seat[Purse].gold if known else None,
        "income": income(view, index) if known else None,
        "hq": hq_health(view, index),
        "offers": list(seat[Shop].offers) if known else None,
        "score": seat[Tally].score if known else None,
    }
    if len(view.players) > 2:
        state |= {"team": seat[Player].team, "defeated": seat[Player].defeated}
    if ruleset.flags:
        state["flag_damage"] = flag_damage(view).get(index, 0)
    if ruleset.reserve:
        state["slots"] = field_slots(view, index) if known else None
    if ruleset.shop and ruleset.shop.lock:
        state["locked"] = seat[Shop].locked if known else None
    if ruleset.synergies:
        active = {found.trait: found.bonus.units for found in synergies(view, index) if found.bonus}
        state["synergies"] = active if known else None
    if ruleset.doctrines:
        state["doctrines"] = list(doctrines.adopted)
        state["doctrine_offers"] = list(doctrines.offered) if known else None
    return state


def _unit(view: View, unit: Entity) -> Json:
    numbers = stats(view, unit)
    state: Json = {
        "prefab": unit.prefab,
        "player": unit.owner,
        "at": list(unit.tile),
        "hp": unit[Health].current,
        "max_hp": unit[Health].max,
        "ap": unit[ActionPoints].left if ActionPoints in unit else 0,
        "damage": numbers.damage,
        "level": level_of(unit),
        "stars": stars_of(unit),
    }
    if view.ruleset.terrain:
        state |= {"range": numbers.range, "movement": numbers.movement, "armour": numbers.armour}
        state["watching"] = is_watching(view, unit)
    if view.ruleset.reserve:
        state["reserve"] = in_reserve(view, unit.tile)
    if view.ruleset.morale:
        state["morale"] = unit[Morale].current if Morale in unit else 0
        state["conditions"] = {
            one.skill: one.turns for one in (unit.get(Conditions) or Conditions(())).active
        }
    return state


def _cloud(cloud: Entity) -> Json:
    state: Json = {"prefab": cloud.prefab, "player": cloud.owner, "at": list(cloud.tile)}
    return state | (
        {"damage": cloud[Incoming].damage} if Incoming in cloud else {"turns": cloud[Timer].turns}
    )
