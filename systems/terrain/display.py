"""How changes to the ground show on the screen."""

from collections.abc import Iterator

from components import (
    Catalog,
    Phrase,
    Prefab,
    Rules,
    Ruleset,
    Terrain,
    TerrainChanged,
    Trench,
    TrenchCollapsed,
)
from systems.frontend.acting.actor import brief_scene
from systems.frontend.describing import rule_words
from systems.frontend.hooks import POWER_LINES, RULEBOOK, Chapter
from systems.frontend.outcomes import FORESEEN
from systems.queries.words import phrase

brief_scene(TrenchCollapsed, "dig", "dust")
FORESEEN |= {TrenchCollapsed: "dig", TerrainChanged: "cover"}


@POWER_LINES.add(5)
def _conceals(ground: Prefab, rules: Rules) -> Iterator[Phrase]:
    if rules.ruleset.terrain and (ground.get(Terrain) or Terrain()).conceals:
        yield phrase("ground.conceals")


@RULEBOOK.add(72)
def _chapters(rules: Ruleset, catalog: Catalog) -> Iterator[Chapter]:
    if rules.trench and (trench := catalog.get(Prefab, rules.trench)[Trench]).collapses_at:
        yield "digging", "dig", [rule_words("collapse", trench)]
