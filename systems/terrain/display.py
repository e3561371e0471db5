"""How changes to the ground show on the screen."""

from collections.abc import Iterator

from components import Catalog, Prefab, Ruleset, TerrainChanged, Trench, TrenchCollapsed
from systems.frontend.acting.actor import brief_scene
from systems.frontend.describing import rule_words
from systems.frontend.hooks import RULEBOOK, Chapter
from systems.frontend.outcomes import FORESEEN

brief_scene(TrenchCollapsed, "dig", "dust")
FORESEEN |= {TrenchCollapsed: "dig", TerrainChanged: "cover"}


@RULEBOOK.add(72)
def _chapters(rules: Ruleset, catalog: Catalog) -> Iterator[Chapter]:
    if rules.trench and (trench := catalog.get(Prefab, rules.trench)[Trench]).collapses_at:
        yield "digging", "dig", [rule_words("collapse", trench)]
