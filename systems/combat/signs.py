"""How a unit's rank shows on the board."""

from collections.abc import Iterator

from components import Entity, Rank, Rules, Stars, View
from components.badges import Sign
from systems.frontend.legend import LEGEND, SIGNS, Key, sample, wearing


@SIGNS.add(50)
def _sign(view: View, unit: Entity) -> Iterator[Sign]:
    """Stars take its place, and the card has both."""
    if (rank := unit.get(Rank)) and rank.level > 1 and Stars not in unit:
        yield Sign("rank", rank.level - 2)


@LEGEND.add(40)
def _legend(rules: Rules) -> Iterator[Key]:
    if rules.ruleset.promotions:
        yield Key("units", "rank", sample(wearing(rules, Sign("rank", 1))))
