"""The rules by which abilities fire: in waves, each worked out from one position."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from operator import itemgetter

import esper

from components import (
    AbilityUsed,
    ChainCut,
    Impact,
    Notice,
    Occasion,
    Player,
    Rules,
    SetOff,
    Step,
    Used,
    View,
)
from components.abilities import Announce, CoolDown, NextWave, NoticeLater, NoticeNew
from components.hiding import GiveAway
from systems.abilities.queries import Listener, is_neutral, listeners, occasion_for
from systems.effects.queries import impacts, work_of_effect
from systems.effects.questions import work_of
from systems.effects.steps import MOST_STEPS, arrival, steps_of
from systems.feature import REGISTRY
from systems.queries.holders import rank_of, use_of
from systems.queries.lasting import awaited_triggers
from systems.queries.sides import are_enemies
from systems.rules.agenda import Consequences, RuleSystem, resolves
from systems.rules.mutations import count_use
from systems.rules.snapshots import entity_of, number_of, on_board, snapshot
from systems.world import create, delete, put, single

MOST_WAVES = 16
MOST_LOOKS = 100_000
"""Abilities and tiles that one chain may look at."""
LAST = 10_000


class TooMuch(Exception):
    """A chain has reached one of its limits."""


@dataclass(slots=True)
class Chain:
    """The triggers that wait, and what the chain that they start has used up. No snapshot has this."""

    notices: dict[object, Notice] = field(default_factory=dict)
    waves: int = 0
    steps: int = 0
    looks: int = 0

    def use(self, steps: int = 0, looks: int = 0) -> None:
        self.steps, self.looks = self.steps + steps, self.looks + looks
        if self.steps > MOST_STEPS or self.looks > MOST_LOOKS or (steps and self.waves > MOST_WAVES):
            raise TooMuch


class AbilitySystem(RuleSystem):
    """Collects triggers while an action resolves, and then fires the abilities that wait for them."""

    @resolves(Notice)
    def notice(self, step: Notice) -> None:
        """Several hits between the same two are one trigger, of their sum."""
        if step.trigger not in awaited_triggers(single(Rules)):
            return
        if not esper.get_component(Chain):
            create(Chain())
        notices = esper.get_component(Chain)[0][1].notices
        place = step.subject.tile if step.trigger == "entered" else None
        key = step.trigger, step.subject.uid, step.other and step.other.uid, step.cause, place
        notices[key] = replace(step, amount=step.amount + notices[key].amount) if key in notices else step

    @resolves(NoticeLater)
    def notice_later(self, step: NoticeLater) -> Consequences:
        if unit := on_board(step.unit):
            yield Notice(step.trigger, unit, amount=step.amount)

    @resolves(NoticeNew)
    def notice_new(self, step: NoticeNew) -> Consequences:
        return [Notice("deployed", unit) for unit in snapshot().units if unit.uid not in step.known]

    @resolves(SetOff)
    def set_off(self, _: SetOff) -> Consequences:
        """Within a chain it does nothing: the next wave takes what has been noticed."""
        return [NextWave() for _, chain in esper.get_component(Chain) if not chain.waves]

    @resolves(NextWave)
    def next_wave(self, _: NextWave) -> Consequences:
        (entity, chain), view = esper.get_component(Chain)[0], snapshot()
        notices, chain.notices, chain.waves = chain.notices, {}, chain.waves + 1
        try:
            steps = [] if view.outcome else _wave(view, list(notices.values()), chain)
        except TooMuch:
            # All or nothing, so that it does not matter whose ability came first.
            steps = []
            yield ChainCut()
        if steps:
            yield from (*steps, NextWave())
        else:
            delete(entity)

    @resolves(Announce)
    def announce(self, step: Announce) -> Consequences:
        if step.holder is not None:
            count_use(step.holder, step.key, step.cooldown)
        yield step.event

    @resolves(CoolDown)
    def cool_down(self, step: CoolDown) -> None:
        for number, used in esper.get_component(Used):
            holder = entity_of(number)
            if step.player == (holder[Player].index if Player in holder else holder.owner):
                uses = (replace(use, wait=max(0, use.wait - 1)) for use in used.uses)
                put(number, Used(tuple(uses)))


def _wave(view: View, notices: list[Notice], chain: Chain) -> list[Step]:
    """All that these triggers set off, sorted by kind: no result depends on which unit was asked first."""
    due = []
    for notice in notices:
        for listener in listeners(view, notice):
            chain.use(looks=1 + work_of(view, *listener.held.ability.if_, *listener.held.ability.unless))
            if occasion := occasion_for(view, listener, notice):
                chain.use(looks=len(occasion.area or ()))
                due.append((listener, occasion))
    due.sort(key=lambda one: _rank(*one))
    steps: list[tuple[int, Step]] = []
    fired: dict[tuple[int, str], int] = {}
    once: set[object] = set()
    for listener, occasion in due:
        ability, key = listener.held.ability, (listener.user.uid, listener.held.key)
        before = fired.get(key, 0)
        if before and (ability.cooldown or use_of(listener.user, key[1]).times + before == ability.uses):
            continue
        occasion = occasion._replace(is_neutral=is_neutral(view, listener))
        if firing := list(_firing(listener, occasion, chain, once)):
            fired[key] = before + 1
            steps += firing
    return [step for _, step in sorted(steps, key=itemgetter(0))]


def _rank(listener: Listener, occasion: Occasion) -> list[tuple[int | str, ...]]:
    parties = listener.actor, occasion.subject, occasion.other
    return [rank_of(occasion.view, one) if one and one.owner is not None else () for one in parties]


def _firing(
    listener: Listener, occasion: Occasion, chain: Chain, once: set[object]
) -> Iterator[tuple[int, Step]]:
    """One ability's steps, each with its order. There are none if it would do nothing."""
    (held, actor, user), view = listener, occasion.view
    done: list[Impact] = []
    is_limited = bool(held.ability.uses or held.ability.cooldown)
    # Ending the walk is all that such a one does, and that must count against its limits.
    does_something = held.ability.stops and not held.ability.effects and is_limited
    for index, effect in enumerate(held.ability.effects):
        chain.use(looks=work_of_effect(effect, occasion))
        found = list(impacts(effect, occasion))
        if occasion.is_neutral:
            # What several sides would each do to the same thing is done once.
            does_something |= bool(found)
            keys = [(held.key, index, _place_of(one)) for one in found]
            found = [one for one, key in zip(found, keys, strict=True) if key not in once]
            once.update(keys)
        done += found
        for step in steps_of(effect, found, occasion):
            chain.use(steps=1)
            does_something = True
            yield REGISTRY.effects[type(effect)].order, step
    if not does_something:
        return
    if actor.uid in view.entities and any(
        one.target and are_enemies(view, actor.owner, one.target.owner) for one in done
    ):
        yield -2, GiveAway(number_of(actor))
    is_counted = is_limited and user.uid in view.entities
    event = AbilityUsed(
        actor.uid, actor.prefab, actor.player, actor.tile, held.source, held.place, occasion.area or ()
    )
    yield -1, Announce(event, number_of(user) if is_counted else None, held.key, held.ability.cooldown)
    yield from ((LAST, step) for step in arrival(done))


def _place_of(impact: Impact) -> object:
    """Whom or what it is on. An effect with no impacts of its own, such as `say`, is on nothing."""
    if impact.target:
        return impact.target.uid
    return impact.tile if REGISTRY.effects[type(impact.effect)].impacts else None
