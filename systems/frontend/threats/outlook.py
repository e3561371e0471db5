"""What happens between now and a player's next turn if nobody gives an order.

The turn is ended on a copy of the view, so gas, guards, weather and whatever wears off are the rules' own.
"""

from collections import Counter
from collections.abc import Iterator
from typing import Literal, NamedTuple

from components import AbilityUsed, Damaged, EndTurn, Entity, Harm, Health, View
from systems.conditions.queries import conditions_of
from systems.queries.board import field_army
from systems.queries.holders import ability_at
from systems.queries.memo import per_view
from systems.queries.sides import are_enemies, enemies_of
from systems.rules.preview import preview


class Threat(NamedTuple):
    amount: int
    prefab: str
    """What would deal it. It is empty if the events do not say."""
    source: Entity | None = None
    """The enemy unit or HQ, if it is one."""
    hits: Literal["one", "area", "all"] = "all"
    """Whether its source must choose one victim, or aim at an area, or hits all with no order."""
    skill: str = ""
    """The skill that it would take, if any."""


class Outlook(NamedTuple):
    turns: list[View]
    """The view as each enemy's turn begins."""
    harm: dict[int, list[Threat]]
    """By uid: the harm that comes with no attack."""


@per_view
def outlook(view: View, player: int) -> Outlook:
    """It passes the turn on until each enemy has begun one."""
    turns, waiting, then = [], enemies_of(view, player), view
    amounts: Counter[tuple[int, str, Entity | None]] = Counter()
    for _ in view.players:
        if then.turn.player in waiting and not then.outcome:
            waiting.remove(then.turn.player)
            turns.append(then)
        if then.outcome or not waiting:
            break
        for victim, prefab, source, amount in _passing_harm(view, then):
            amounts[victim, prefab, source] += amount
        then = preview(then, EndTurn()).after
    for unit in field_army(then, player):
        for condition in conditions_of(unit):
            amounts[unit.uid, condition.skill, None] += condition.damage
    harm: dict[int, list[Threat]] = {}
    for (victim, prefab, source), amount in (+amounts).items():
        harm.setdefault(victim, []).append(Threat(amount, prefab, source))
    return Outlook(turns, harm)


def _passing_harm(view: View, then: View) -> Iterator[tuple[int, str, Entity | None, int]]:
    """Who is hurt as a turn passes, by what, and how much."""
    used: list[AbilityUsed] = []
    for event in preview(then, EndTurn()).events:
        if isinstance(event, AbilityUsed) and _harms(view, event):
            used.append(event)
        elif isinstance(event, Damaged) and event.cause != "condition":
            victim = then.entities.get(event.uid)
            tiles = set(victim.tiles if victim else [event.at])
            # Abilities that fire together are all announced before their harm.
            fitting = [one for one in used if not one.tiles or tiles.intersection(one.tiles)]
            if event.cause == "ability" and fitting:
                source = view.entities.get(fitting[-1].uid)
                is_foe = source and Health in source and are_enemies(view, source.owner, event.player)
                yield event.uid, fitting[-1].source, source if is_foe else None, event.amount
            else:
                clouds = (one.prefab for one in then.clouds if one.tile in tiles and event.cause == "cloud")
                yield event.uid, next(clouds, ""), None, event.amount


def _harms(view: View, used: AbilityUsed) -> bool:
    ability = ability_at(view.rules, used.source, used.index)
    return ability is not None and any(isinstance(effect, Harm) for effect in ability.effects)
