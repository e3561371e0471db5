"""How counters show on the screen."""

from collections.abc import Iterator
from dataclasses import replace

from components import (
    MATCH_UID,
    Adjust,
    Count,
    CounterChanged,
    Counters,
    Entity,
    Event,
    Phrase,
    Purse,
    Rules,
    Skill,
    View,
)
from components.inputs import Action
from components.screen import Control, Fill, Situation, Viewport
from systems.counters.meanings import charges, in_force, namesake
from systems.counters.mentions import mentioned_by_side
from systems.counters.queries import bounds, count_of, counters_of, holds_of, value_in
from systems.counters.words import counter_lines, odds_lines
from systems.effects.voice import counter_value
from systems.frontend.hooks import COUNTER_LINES, MATCH_RULEBOOK, SIDE_NOTES, UNIT_NOTES, Chapter
from systems.frontend.interface.nodes import Node, node
from systems.frontend.interface.widgets import text
from systems.frontend.outcomes import FORESEEN, SUMMARIES, foretold, log_line, told
from systems.queries.holders import held_by, side_sources, sources_of
from systems.queries.lasting import has_abilities
from systems.queries.memo import per_view
from systems.queries.naming import name_in, signed, unit_name
from systems.queries.words import description_of, joined, name_of, phrase, team_name, verbatim
from systems.world import single

MOST_SHOWN = 4
"""The side's and the match's. Further ones are in a tooltip."""
MOST_USES = 4
"""The abilities that a counter's tooltip tells of."""
GAUGE, LONGEST_GIST, ROOMY = 90, 190, 1000
"""Widths. A screen that is less than roomy, as half of one is, leaves a state's gist to the tooltip."""
FEW_POWERS = 2
"""More buttons than this need that room too."""
FORESEEN[CounterChanged] = "slots"


def _value(view: View, holder: Entity, counter: str) -> Phrase:
    value, (_, most) = value_in(view, holder, counter), bounds(view, holder, counter)
    if value < len(count_of(view, counter).labels) or most == Count().max:
        return counter_value(counter, value, view.rules)
    return verbatim(f"{value}/{most}")


def _reading(view: View, holder: Entity, counter: str) -> Phrase:
    return phrase("counter.reading", name=name_in(counter, view.rules), value=_value(view, holder, counter))


def _own_counters(view: View, thing: Entity) -> list[str]:
    """Every unit has every counter. Those are shown that it holds, spends or changes, or that have moved."""
    ids = [*holds_of(view.rules, thing), *dict((thing.get(Counters) or Counters()).values)]
    skills = [view.rules.prefabs[id][Skill] for _, lent in sources_of(view, thing) for id in lent.skills]
    ids += (id for skill in skills for id in skill.spends)
    effects = [effect for skill in skills for effect in skill.effects]
    effects += (effect for held in held_by(view, thing) for effect in held.ability.effects)
    ids += (effect.counter for effect in effects if isinstance(effect, Adjust) and effect.on == "self")
    return [id for id in sorted(set(ids)) if count_of(view, id).scope == "unit"]


@UNIT_NOTES.add(10)
def _on_the_card(view: View, unit: Entity) -> list[Phrase]:
    return [_reading(view, unit, id) for id in _own_counters(view, unit)] if has_abilities(view.rules) else []


@SIDE_NOTES.add()
def _of_side_and_match(view: View, player: int) -> Iterator[Node]:
    holders = {"match": view.entities[MATCH_UID], "side": view.players[player]}
    found = [(holder, id) for scope, holder in holders.items() for id in counters_of(view, holder, scope)]
    found = [(holder, id) for holder, id in found if _matters(view, player, id)]
    for holder, id in found[:MOST_SHOWN]:
        yield _chip(id, _about(view, player, id), *_face(view, player, holder, id))
    if rest := [_reading(view, holder, id) for holder, id in found[MOST_SHOWN:]]:
        yield _chip("counters", rest, text("label", f"+{len(rest)}"))


def _face(view: View, player: int, holder: Entity, counter: str) -> Iterator[Node]:
    """Its name and value. A power's charge has a gauge, and a state of the battle says what it does."""
    yield text("aside", name_in(counter, view.rules))
    if count_of(view, counter).scope == "side" and Purse not in holder:
        yield text("label", "?")
        return
    now, viewport = value_in(view, holder, counter), single(Viewport)
    if costs := [one.cost for one in charges(view, player) if one.counter == counter]:
        yield node("progress_bar", Fill(min(1, now / max(costs))), width=GAUGE)
    sources = [held.source for value, held in in_force(counter, view.rules) if value == now]
    yield text("gold" if sources else "label", _value(view, holder, counter))
    told = [one for one in map(view.rules.prefabs.get, sources) if one and one.description]
    powers = sum(len(abilities.skills) for _, abilities in side_sources(view, player))
    if told and viewport.width / viewport.scale >= ROOMY and powers <= FEW_POWERS:
        yield text("small", description_of(told[0]), max_width=LONGEST_GIST)


def _matters(view: View, player: int, counter: str) -> bool:
    """A side's counter that it has no use for is shown only if another side has changed it."""
    if count_of(view, counter).scope == "match" or counter in mentioned_by_side(view, player):
        return True
    seat = view.players[player]
    return value_in(view, seat, counter) != bounds(view, seat, counter)[0]


def _chip(id: str, about: list[Phrase], *words: Node) -> Node:
    control = Control(Action("about", ("counter", id)), tooltip=joined("lines", about))
    return node("well", control, *words, flow="row", align="centre", gap=6, padding=(10, 0), height=30)


@per_view
def _about(view: View, player: int, counter: str) -> list[Phrase]:
    prefab = view.rules.prefabs[counter]
    lines = [name_of(prefab), *[description_of(prefab)] * bool(prefab.description)]
    if count_of(view, counter).scope == "side":
        known = ((index, seat) for index, seat in enumerate(view.players) if Purse in seat)
        lines += (
            phrase("counter.reading", name=team_name(index), value=_value(view, seat, counter))
            for index, seat in known
            if _matters(view, index, counter)
        )
    uses = COUNTER_LINES(view, player, counter)
    if len(uses) > MOST_USES:
        uses[MOST_USES:] = [phrase("hud.more_in_manual")]
    return [*lines, *uses, *(odds_lines if prefab.description else counter_lines)(prefab, view.rules)]


@told.register
def _logged(event: CounterChanged, view: View) -> Phrase | None:
    """A charge and a forecast change all the time, and are always in view."""
    is_a_charge = event.player is not None and any(
        one.counter == event.counter for one in charges(view, event.player)
    )
    return (
        None if is_a_charge or namesake(event.counter, view.rules) != event.counter else _changed(event, view)
    )


@foretold.register
def _changed(event: CounterChanged, view: View) -> Phrase:
    value, thing = counter_value(event.counter, event.value, view.rules), view.entities.get(event.uid or -1)
    if event.value >= len(count_of(view, event.counter).labels):
        value = phrase("noted", words=value, notes=signed(event.change))
    line = log_line(event, view, counter=name_in(event.counter, view.rules), value=value)
    if thing:
        return phrase("log.of_unit", unit=unit_name(view, thing), words=line)
    is_a_sides = event.uid is None and event.player is not None
    return phrase("log.of_unit", unit=team_name(event.player or 0), words=line) if is_a_sides else line


def _net_changes(events: list[Event]) -> Iterator[Event]:
    """One for each counter, last of all. Where fog hides an enemy side's, its value would be a guess."""
    view, last = single(Situation).view, dict[object, CounterChanged]()
    for event in events:
        if not isinstance(event, CounterChanged):
            yield event
        elif event.uid is not None or event.player is None or (view and Purse in view.players[event.player]):
            key = event.counter, event.player, event.uid
            last[key] = replace(event, change=event.change + last[key].change) if key in last else event
    yield from (event for event in last.values() if event.change)


SUMMARIES.append(_net_changes)


@MATCH_RULEBOOK.add(5)
def _own_chapters(rules: Rules) -> Iterator[Chapter]:
    """A counter with a description has a chapter under its id, which it shares with its forecast."""
    for prefab in (one for one in rules.prefabs.values() if one.get(Count) and one.description):
        if namesake(prefab.id, rules) == prefab.id:
            yield prefab.id, "fog" if prefab[Count].scope == "match" else "star", [description_of(prefab)]


@MATCH_RULEBOOK.add(30)
def _chapters(rules: Rules) -> Iterator[Chapter]:
    for prefab in (one for one in rules.prefabs.values() if one.get(Count)):
        first = rules.prefabs[namesake(prefab.id, rules)]
        lines = odds_lines if first.description and prefab[Count].labels else counter_lines
        facts = [phrase("sentence", words=line) for line in lines(prefab, rules)]
        facts[:0] = [description_of(prefab)] * bool(prefab.description and first is not prefab)
        words = facts and phrase("ability.named", name=name_of(prefab), words=joined("spaced", facts))
        yield first.id if first.description else "counters", "slots", [words]
