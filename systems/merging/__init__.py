"""Merging: like units become fewer, with one more star."""

from collections.abc import Iterator

from components import Merge, Ruleset
from components import merging as records
from components.base import Definition
from components.merging import merge_rules
from systems.feature import Feature, PlayerCommand, Reaction
from systems.hooks import DOUBTS, FAULTS, STAR_RULES, Finding
from systems.merging.queries import available_merges, why_not_merge
from systems.merging.system import MergeSystem, notice_merge
from systems.queries.turns import has_phase


def _faults(rules: Definition) -> Iterator[Finding]:
    merge = merge_rules(rules) if isinstance(rules, Ruleset) else None
    if merge and merge.pair_size and merge.pair_size <= merge.size:
        yield ("merge", "pair_size"), f"expected more than the {merge.size} that become one"


def _doubts(rules: Definition) -> Iterator[Finding]:
    if isinstance(rules, Ruleset) and (merge := merge_rules(rules)):
        if not has_phase(rules, "buy"):
            yield ("merge",), 'this does nothing: "phases" has no "buy"'
        if merge.size > rules.economy.max_units > 0:
            cause = f'nobody can merge: it takes {merge.size}, and "max_units" is {rules.economy.max_units}'
            yield from ((("merge", "size"), cause), (("economy", "max_units"), cause))


FEATURE = Feature(
    "merging",
    records,
    MergeSystem,
    commands=[PlayerCommand(Merge, why_not_merge, available_merges, order=50, phase="buy")],
    reactions=[Reaction("after", Merge, notice_merge)],
    answers=[
        FAULTS.by(_faults),
        DOUBTS.by(_doubts),
        STAR_RULES.by(lambda ruleset: filter(None, [merge_rules(ruleset)])),
    ],
    display=f"{__name__}.display",
)
