"""How bandages show on the screen."""

from collections.abc import Iterator

from components import Entity, Phrase, Prefab, Rules, View
from systems.effects.words import Voice, deed, number
from systems.frontend.acting.actor import brief_scene
from systems.frontend.hooks import UNIT_BUTTONS, UNIT_LINES, UNIT_TAGS
from systems.frontend.interface.nodes import Node
from systems.frontend.interface.widgets import command_button, stat
from systems.queries.words import phrase
from trench_bandages import Bandage, BandageCount, Bandaged, Bandages, Resupply

brief_scene(Bandaged, "select", "reward")


@UNIT_BUTTONS.add()
def _button(view: View, unit: Entity | None, barred: Phrase | None) -> Iterator[Node]:
    if unit and Bandages in unit:
        yield command_button("bandage", view, Bandage(unit.tile), barred, grow=3, height=None)


@UNIT_TAGS.add()
def _left(view: View, unit: Entity) -> Iterator[Node]:
    if Bandages in unit:
        yield stat("health", f"×{unit[Bandages].left}")


@UNIT_LINES.add()
def _line(unit: Prefab, rules: Rules) -> Iterator[Phrase]:
    if bandages := unit.get(Bandages):
        yield phrase("unit.bandages", count=bandages.count, hp=bandages.hp)


@number.register
def _count(measure: BandageCount, voice: Voice) -> Phrase:
    return phrase(f"number.bandages_{measure.bandages}")


@deed.register
def _resupply(effect: Resupply, voice: Voice) -> Phrase:
    return phrase("deed.resupply", count=effect.count, whom=voice.touched(effect))
