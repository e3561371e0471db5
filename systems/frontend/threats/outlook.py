"""What happens between now and a player's next turn if nobody gives an order.

The turn is ended on a copy of the view, so gas, guards, weather and whatever wears off are the rules' own.
"""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from components import AbilityUsed, Damaged, EndTurn, Entity, Health, View
from systems.conditions.queries import conditions_of
from systems.queries.board import field_army
from systems.queries.memo import per_view
from systems.queries.sides import are_enemies, enemies_of
from systems.rules.preview import preview


class Threat(NamedTuple):
    amount: int
    prefab: str
    """What would deal it. It is empty if the events do not say."""
    source: Entity | None = None
    """The enemy unit or HQ, if it is one."""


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
    used = None
    for event in preview(then, EndTurn()).events:
        if isinstance(event, AbilityUsed):
            used = event
        elif isinstance(event, Damaged) and event.cause == "ability" and used:
            source = view.entities.get(used.uid)
            is_foe = source and Health in source and are_enemies(view, source.owner, event.player)
            yield event.uid, used.source, source if is_foe else None, event.amount
        elif isinstance(event, Damaged) and event.cause != "condition":
            clouds = (one.prefab for one in then.clouds if one.tile == event.at and event.cause == "cloud")
            yield event.uid, next(clouds, ""), None, event.amount
