"""How phases and turns show on the screen."""

from collections.abc import Iterator

from components import Catalog, Health, PhaseBegan, Prefab, Ruleset, TurnBegan
from systems.frontend.acting.actor import brief_scene
from systems.frontend.describing import rule_words
from systems.frontend.hooks import RULEBOOK, Chapter
from systems.phase.wording import turn_words
from systems.queries.words import description_of

brief_scene(TurnBegan, "turn_began")
brief_scene(PhaseBegan, "phase_began")


@RULEBOOK.add(10)
def _chapters(rules: Ruleset, catalog: Catalog) -> Iterator[Chapter]:
    hq = catalog.get(Prefab, rules.hq)[Health].max
    yield "goal", "trophy", [description_of(rules), *(rule_words(way, hp=hq) for way in rules.victory)]
    yield "turn", "ap", [turn_words("phases", rules), turn_words("action_points", rules), rule_words("undo")]


@RULEBOOK.add(900)
def _last_words(rules: Ruleset, catalog: Catalog) -> Iterator[Chapter]:
    yield "goal", "trophy", [rules.round_limit and rule_words("round_limit", round=rules.round_limit)]
