"""The trigger and the effects that missions add to the vocabulary of abilities."""

from collections.abc import Iterator
from typing import Any

from components import Command, Impact, Notice, Occasion, Reinforce, Rules, SetOff, Step
from components.abilities import Trigger
from components.scripts import ChangeGoals, Conclude, Finish, Said, Say, SendUnits, SetGoals, Speak
from systems.feature import USUAL, EffectRule
from systems.missions.queries import operation_of, with_goals
from systems.queries.lasting import abilities_in
from systems.queries.memo import per_rules
from systems.queries.sides import players_left
from systems.rules.snapshots import snapshot
from systems.world import single

ANYTHING = Trigger("anything_happened", of_side=True)


def notice_command(command: Command) -> list[Step]:
    if not _is_awaited(single(Rules)):
        return []
    return [*(Notice(ANYTHING.name, hq) for hq in snapshot().hqs.values()), SetOff()]


@per_rules
def _is_awaited(rules: Rules) -> bool:
    return any(ability.when == ANYTHING.name for ability in abilities_in(rules))


def _side(effect: Say | SendUnits, occasion: Occasion) -> int:
    return occasion.actor.player if effect.player is None else effect.player


def _say(effect: Say, impact: Impact, occasion: Occasion) -> Iterator[Step]:
    # A unit's ability may name a seat that this map lacks.
    seat = _side(effect, occasion) % len(occasion.view.players)
    yield Speak(Said(effect.text, seat, effect.by))


def _reinforce(effect: SendUnits, impact: Impact, occasion: Occasion) -> Iterator[Step]:
    if (player := _side(effect, occasion)) in players_left(occasion.view):
        yield Reinforce(player, effect.units)


def _set_goals(effect: SetGoals, impact: Impact, occasion: Occasion) -> Iterator[Step]:
    operation = operation_of(occasion.view)
    if operation and with_goals(occasion.view, operation, effect) != operation:
        yield ChangeGoals(effect)


def _end(effect: Conclude, impact: Impact, occasion: Occasion) -> Iterator[Step]:
    yield Finish(occasion.actor.player, effect.result == "win", effect.text)


RULES: list[EffectRule[Any]] = [
    EffectRule(Say, _say, order=0),
    EffectRule(SendUnits, _reinforce, order=2 * USUAL),
    EffectRule(SetGoals, _set_goals, order=3 * USUAL),
    EffectRule(Conclude, _end, order=4 * USUAL),
]
