"""How hiding shows on the screen."""

from collections.abc import Iterator

from components import Entity, Phrase, Rules, View
from components.badges import Sign
from components.screen import Faint
from systems.frontend.describing import rule_words
from systems.frontend.hooks import LOOKS_IN_VIEW, MATCH_RULEBOOK, UNIT_NOTES, Chapter
from systems.frontend.legend import LEGEND, SIGNS, Key, sample, wearing
from systems.hiding.queries import is_hiding
from systems.queries.lasting import can_hide
from systems.queries.words import phrase


@LOOKS_IN_VIEW.add()
def _faint(view: View, thing: Entity) -> list[Faint]:
    return [Faint()] if can_hide(view.rules) and is_hiding(view, thing) else []


@SIGNS.add(20)
def _sign(view: View, unit: Entity) -> list[Sign]:
    return [Sign("hidden")] if can_hide(view.rules) and is_hiding(view, unit) else []


@LEGEND.add(55)
def _legend(rules: Rules) -> Iterator[Key]:
    if can_hide(rules):
        yield Key("units", "hidden", sample((*wearing(rules, Sign("hidden")), Faint())))


@UNIT_NOTES.add(30)
def _note(view: View, unit: Entity) -> Iterator[Phrase]:
    if can_hide(view.rules) and is_hiding(view, unit):
        yield phrase("unit.hidden")


@MATCH_RULEBOOK.add(20)
def _chapters(rules: Rules) -> Iterator[Chapter]:
    yield "abilities", "skill", [can_hide(rules) and rule_words("hiding")]
