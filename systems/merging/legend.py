"""What the field manual's legend says of stars and merging."""

from collections.abc import Iterator

from components import Rules, Stars
from components.merging import merge_rules
from systems.frontend.legend import LEGEND, Key, marks, piece, plain_unit, sample


@LEGEND.add(20)
def _legend(rules: Rules) -> Iterator[Key]:
    if merge := merge_rules(rules.ruleset):
        unit, counts = plain_unit(rules), range(2, min(3, merge.max_stars) + 1)
        starred = [piece(unit, Stars(count), x=x) for x, count in enumerate(counts)]
        yield Key("units", "stars", sample(*starred, tiles=len(starred)))
        yield Key("marks", "merge", sample(marks("merge"), piece(unit)))
