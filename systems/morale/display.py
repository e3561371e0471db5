"""How morale shows on the screen."""

from collections.abc import Iterator

from components import Catalog, Entity, Morale, Ruleset, View
from components.inputs import Action
from components.screen import Control, Fill
from systems.frontend.describing import rule_words
from systems.frontend.hooks import RULEBOOK, UNIT_TAGS, Chapter
from systems.frontend.interface.nodes import Node, node
from systems.frontend.interface.widgets import icon, row, space, text


@UNIT_TAGS.add(900)
def _bar(view: View, unit: Entity) -> Iterator[Node]:
    if (morale := unit.get(Morale)) and view.ruleset.morale:
        bar = node("progress_bar", Fill(morale.current / view.ruleset.morale.max), width=40, height=12)
        about = Control(Action("about", "morale"), tooltip=rule_words("morale", view.ruleset.morale))
        yield from (space(), row(about, icon("morale"), bar, text("small", morale.current), gap=2))


@RULEBOOK.add(99)
def _chapters(rules: Ruleset, catalog: Catalog) -> Iterator[Chapter]:
    yield "skills", "morale", [rules.morale and rule_words("morale", rules.morale)]
