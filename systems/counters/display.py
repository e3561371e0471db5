"""How counters show on the screen."""

from collections.abc import Iterator
from dataclasses import replace

from components import (
    MATCH_UID,
    Abilities,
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
from components.screen import Control, Situation
from systems.counters.mentions import mentioned_by_side
from systems.counters.queries import bounds, count_of, counters_of, value_in
from systems.counters.words import counter_lines
from systems.effects.voice import counter_value
from systems.frontend.hooks import COUNTER_LINES, MATCH_RULEBOOK, SIDE_NOTES, UNIT_NOTES, Chapter
from systems.frontend.interface.nodes import Node, node
from systems.frontend.interface.widgets import text
from systems.frontend.outcomes import FORESEEN, SUMMARIES, log_line, told
from systems.queries.holders import held_by, sources_of
from systems.queries.lasting import has_abilities
from systems.queries.naming import name_in, signed
from systems.queries.words import description_of, joined, name_of, phrase, team_name, verbatim
from systems.world import single

MOST_SHOWN = 4
"""The side's and the match's. Further ones are in a tooltip."""
MOST_USES = 4
"""The abilities that a counter's tooltip tells of."""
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
    ids = [*(thing.get(Abilities) or Abilities()).holds, *dict((thing.get(Counters) or Counters()).values)]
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
        is_secret = holder is holders["side"] and Purse not in holder
        value = verbatim("?") if is_secret else _value(view, holder, id)
        yield _chip(
            id, _about(view, player, id), text("aside", name_in(id, view.rules)), text("label", value)
        )
    if rest := [_reading(view, holder, id) for holder, id in found[MOST_SHOWN:]]:
        yield _chip("counters", rest, text("label", f"+{len(rest)}"))


def _matters(view: View, player: int, counter: str) -> bool:
    """A side's counter that it has no use for is shown only if another side has changed it."""
    if count_of(view, counter).scope == "match" or counter in mentioned_by_side(view, player):
        return True
    seat = view.players[player]
    return value_in(view, seat, counter) != bounds(view, seat, counter)[0]


def _chip(id: str, about: list[Phrase], *words: Node) -> Node:
    control = Control(Action("about", ("counter", id)), tooltip=joined("lines", about))
    return node("well", control, *words, flow="row", align="centre", gap=6, padding=(10, 0), height=30)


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
    return [*lines, *uses, *counter_lines(prefab, view.rules)]


@told.register
def _changed(event: CounterChanged, view: View) -> Phrase:
    value, thing = counter_value(event.counter, event.value, view.rules), view.entities.get(event.uid or -1)
    if event.value >= len(count_of(view, event.counter).labels):
        value = phrase("noted", words=value, notes=signed(event.change))
    line = log_line(event, view, counter=name_in(event.counter, view.rules), value=value)
    if thing:
        return phrase("log.of_unit", unit=name_in(thing.prefab, view.rules), words=line)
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


@MATCH_RULEBOOK.add(30)
def _chapters(rules: Rules) -> Iterator[Chapter]:
    for prefab in (one for one in rules.prefabs.values() if one.get(Count)):
        facts = [phrase("sentence", words=line) for line in counter_lines(prefab, rules)]
        words = joined("spaced", [*[description_of(prefab)] * bool(prefab.description), *facts])
        yield "counters", "slots", [phrase("ability.named", name=name_of(prefab), words=words)]
