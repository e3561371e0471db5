"""An entry as a line of the log or of a summary, and traces as entities on the board."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import esper

from components import Owner, Phrase
from components.history import Traces
from components.inputs import Action
from components.screen import Control, Drawn, Layer, Marks
from systems.frontend.interface.nodes import Node, node
from systems.frontend.interface.widgets import icon, text
from systems.frontend.resources import Resources
from systems.frontend.screen_world import mark_dirty, set_components
from trench_ecs.screens.battle.history.entries import POWER, Entry

PLACES = Drawn(Layer.MARKS, 150), Drawn(Layer.NUMBERS, -2), Drawn(Layer.SIGHTS, 50)


def is_told(entry: Entry, resources: Resources) -> bool:
    """An event is told if the language has a text for it."""
    return entry.words is not None and entry.words.key in resources.texts


def weightiest(entries: Iterable[Entry], count: int, side: Sequence[int] = ()) -> list[Entry]:
    """Those that matter most, in the order in which they happened. A kill stands for the hits before it.

    Given the viewer and then its allies as a `side`, what concerns them comes first.
    """
    latest = {_subject(one): one for one in entries}
    weighty = [one for one in latest.values() if one.weight]
    dead = {one.hit.victim.uid for one in weighty if one.hit and one.hit.killed}
    kept = (one for one in weighty if not one.hit or one.hit.killed or one.hit.victim.uid not in dead)
    ranked = sorted(enumerate(kept), key=lambda pair: _rank(pair[1], side), reverse=True)[:count]
    return [one for _, one in sorted(ranked, key=lambda pair: (_group(pair[1], side), pair[0]))]


def concern(entry: Entry, side: Sequence[int]) -> int:
    """3 if the viewer was hit, 2 if an ally was, 1 if one of them did the harm, and else 0."""
    if hurt := [seat for seat in side if seat in entry.harmed]:
        return 3 if hurt[0] == side[0] else 2
    return int(bool(entry.harmed) and entry.player in side)


def _group(entry: Entry, side: Sequence[int]) -> tuple[int, bool]:
    return -concern(entry, side), bool(side) and not entry.harmed


def _rank(entry: Entry, side: Sequence[int]) -> tuple[bool, bool, bool, int]:
    """Harm and powers come before flags and purchases, which the board shows in any case."""
    is_great = entry.weight >= POWER
    near = concern(entry, side)
    return near == 3, bool(entry.hit) or is_great, is_great or near > 0, entry.weight


def _subject(entry: Entry) -> object:
    """Of one unit's promotions, or one kind's merges, the last says it all."""
    event = entry.event
    who = getattr(event, "uid", None) or getattr(event, "prefab", None)
    return (type(event), entry.player, who) if who and not entry.harmed else id(entry)


def entry_line(entry: Entry, action: Action | None = None, words: Phrase | None = None) -> Node:
    """In the colour of whoever did it. With an action, it can be pointed at."""
    return node(
        "log_line",
        action and Control(action),
        icon(entry.icon) if entry.icon else node("icon"),
        text("log", words or entry.words or "", entry.player is not None and Owner(entry.player), grow=1),
    )


class TraceEntities:
    """The entities that show one set of traces, and a frame around some tiles."""

    def __init__(self) -> None:
        self._entities: list[int] = []

    def show(self, traces: Traces, framed: Entry | None = None) -> None:
        self._entities = self._entities or [esper.create_entity() for _ in PLACES]
        parts = (
            traces,
            replace(traces, raised=True),
            Marks("pointed", frozenset(framed.tiles if framed else ())),
        )
        for entity, part, place in zip(self._entities, parts, PLACES, strict=True):
            set_components(entity, part, place)
            # The size of a label's type goes by the zoom.
            mark_dirty(entity)
