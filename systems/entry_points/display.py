"""How entry points are explained."""

from collections.abc import Iterator

from components import EntryPoint, Phrase, Prefab, Rules
from systems.frontend.hooks import MATCH_RULEBOOK, POWER_LINES, UNIT_LINES, Chapter
from systems.queries.words import phrase


def _lines(prefab: Prefab, rules: Rules) -> Iterator[Phrase]:
    if point := prefab.get(EntryPoint):
        key = f"entry.{'beside' if point.within else 'onto'}{'_if_safe' if point.blocked_within else ''}"
        yield phrase(key, within=point.within, near=point.blocked_within)


UNIT_LINES.add(15)(_lines)
POWER_LINES.add(15)(_lines)


@MATCH_RULEBOOK.add()
def _chapter(rules: Rules) -> Iterator[Chapter]:
    if any(prefab.get(EntryPoint) for prefab in rules.prefabs.values()):
        yield "entry_points", "move", [phrase("rulebook.entering")]
