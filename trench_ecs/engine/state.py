"""The state as scripts read it. Each feature adds its own keys."""

from typing import Any

from components import ActionPoints, Entity, Health, Player, Purse, Shop, Tally, View
from systems.economy.queries import hq_health, income
from systems.hooks import CLOUD_STATE, MATCH_STATE, PLAYER_STATE, UNIT_STATE
from systems.queries.fog import is_foggy
from systems.queries.growth import level_of, stars_of
from systems.queries.lasting import has_abilities
from systems.queries.modifiers import stats
from systems.queries.sides import winners
from trench_ecs.engine.encoding import state_hash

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
    if ruleset.morale or ruleset.doctrines or has_abilities(view.rules):
        state["clouds"] = [_cloud(cloud) for cloud in view.clouds]
    if ruleset.terrain:
        state["terrain"] = list(map(list, view.board.terrain))
    if is_foggy(view):
        state["fog"] = True
    if view.seen is not None:
        state["seen"] = list(map(list, sorted(view.seen)))
    return state | dict(MATCH_STATE(view)) | {"hash": state_hash(view)}


def _player(view: View, index: int, seat: Entity) -> Json:
    """What fog hides is `None`."""
    ruleset, known = view.ruleset, Purse in seat
    state: Json = {
        "gold": seat[Purse].gold if known else None,
        "income": income(view, index) if known else None,
        "hq": hq_health(view, index),
        "offers": list(seat[Shop].offers) if known else None,
        "score": seat[Tally].score if known else None,
    }
    if len(view.players) > 2:
        state |= {"team": seat[Player].team, "defeated": seat[Player].defeated}
    if ruleset.shop and ruleset.shop.lock:
        state["locked"] = seat[Shop].locked if known else None
    return state | dict(PLAYER_STATE(view, index))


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
    return state | dict(UNIT_STATE(view, unit))


def _cloud(cloud: Entity) -> Json:
    return {"prefab": cloud.prefab, "player": cloud.owner, "at": list(cloud.tile), **dict(CLOUD_STATE(cloud))}
