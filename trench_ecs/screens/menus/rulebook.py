"""A ruleset in words, with its own numbers. A section that it lacks is not told."""

from collections.abc import Iterator

from components import Catalog, Health, Phrase, Prefab, Ruleset, Trench
from systems.queries.words import description_of, phrase

Chapter = tuple[str, str, list[Phrase]]
"""A name, an icon and paragraphs."""


def chapters(ruleset: Ruleset, catalog: Catalog) -> Iterator[Chapter]:
    hq = catalog.get(Prefab, ruleset.hq)[Health].max
    yield (
        "goal",
        "trophy",
        [description_of(ruleset), *(phrase(f"rulebook.{way}", hp=hq) for way in ruleset.victory)],
    )
    yield "turn", "ap", [phrase("rulebook.phases"), phrase("rulebook.action_points"), phrase("rulebook.undo")]
    if shop := ruleset.shop:
        told = [
            phrase(
                "rulebook.offers",
                offers=shop.offers,
                reroll=shop.reroll_cost,
                units=ruleset.economy.max_units,
            )
        ]
        if shop.extra_offers:
            told.append(phrase("rulebook.extra_offers", extras=shop.extra_offers, cost=shop.extra_offer_cost))
        yield "buying", "buy", told
    told = [phrase("rulebook.move")]
    if sprint := ruleset.sprint:
        told.append(phrase("rulebook.sprint", tiles=sprint.tiles, factor=sprint.ap_factor))
    yield "moving", "move", told
    told = [phrase("rulebook.attack")]
    if ruleset.promotions:
        told.append(
            phrase("rulebook.promotion", level=1 + len(ruleset.promotions), percent=ruleset.promotions[0])
        )
    yield "attacking", "attack", told
    if ruleset.trench:
        yield (
            "digging",
            "dig",
            [phrase("rulebook.dig", cover=catalog.get(Prefab, ruleset.trench)[Trench].cover)],
        )
    if income := ruleset.income:
        percent = f"{income.depth_per_mille / 10:g}"
        told = [phrase("rulebook.base_income", round=income.from_round, base=income.base)]
        if income.depth_per_mille:
            told.append(phrase("rulebook.depth_income", base=income.base, percent=percent))
        yield "income", "income", told
