"""The state as scripts read it."""

from typing import Any

from components import ActionPoints, Entity, Health, Purse, Rank, Shop, Tally, View, Weapon
from systems.queries.economy import hq_health, income
from trench_ecs.match.snapshot import state_hash


def state_of(view: View) -> dict[str, Any]:
    return {
        "round": view.turn.round,
        "player": view.turn.player,
        "phase": view.turn.phase,
        "over": view.outcome is not None,
        "winner": view.outcome.winner if view.outcome else None,
        "players": [
            {
                "gold": player[Purse].gold,
                "income": income(view, index),
                "hq": hq_health(view, index),
                "offers": list(player[Shop].offers),
                "score": player[Tally].score,
            }
            for index, player in enumerate(view.players)
        ],
        "units": [_unit(unit) for unit in view.units],
        "trenches": [list(tile) for tile in sorted(view.trenches)],
        "remains": [list(tile) for tile in sorted(view.remains)],
        "hash": state_hash(view),
    }


def _unit(unit: Entity) -> dict[str, Any]:
    return {
        "prefab": unit.prefab,
        "player": unit.owner,
        "at": list(unit.tile),
        "hp": unit[Health].current,
        "max_hp": unit[Health].max,
        "ap": unit[ActionPoints].left if ActionPoints in unit else 0,
        "damage": unit[Weapon].damage if Weapon in unit else 0,
        "level": unit[Rank].level if Rank in unit else 1,
        "stars": 1,
    }
