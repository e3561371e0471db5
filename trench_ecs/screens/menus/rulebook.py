"""A ruleset in words, with its own numbers. A section that it lacks is not told."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from components import Catalog, Health, Phrase, Prefab, Ruleset, Trench
from systems.queries.words import description_of, phrase

Chapter = tuple[str, str, list[Phrase]]
"""A name, an icon and paragraphs."""


def chapters(ruleset: Ruleset, catalog: Catalog) -> Iterator[Chapter]:
    for name, picture, paragraphs in _all_chapters(ruleset, catalog):
        if told := [words for words in paragraphs if isinstance(words, Phrase)]:
            yield name, picture, told


def _told(key: str, section: Any = None, **values: int | str) -> Phrase:
    """A section's own fields are its text's placeholders."""
    numbers = (
        {name: value for name, value in asdict(section).items() if isinstance(value, int)} if section else {}
    )
    return phrase(f"rulebook.{key}", **{**numbers, **values})


def _all_chapters(rules: Ruleset, catalog: Catalog) -> Iterator[tuple[str, str, list[object]]]:
    hq, shop, income, combat = (
        catalog.get(Prefab, rules.hq)[Health].max,
        rules.shop,
        rules.income,
        rules.combat,
    )
    limit = rules.round_limit and _told("round_limit", round=rules.round_limit)
    toll = rules.flags and _told("flag_damage", rules.flags)
    floor = rules.flags and rules.flags.floor and _told("flag_floor", rules.flags)
    yield (
        "goal",
        "trophy",
        [description_of(rules), *(_told(way, hp=hq) for way in rules.victory), toll, floor, limit],
    )
    yield "turn", "ap", [_told("phases"), _told("action_points"), _told("undo")]
    if shop:
        extras, tiers = shop.extra_offers and _told("extra_offers", shop), shop.tiers and _told("tiers")
        offers = _told("offers", shop, units=rules.economy.max_units)
        yield "buying", "buy", [offers, extras, tiers, shop.lock and _told("lock")]
    yield "reserve", "slots", [rules.reserve and _told(key, rules.reserve) for key in ("slots", "selling")]
    if merge := rules.merge:
        yield (
            "merging",
            "merge",
            [_told("merge", merge), merge.pair_size and _told("merge_pair", merge), _told("stars", merge)],
        )
    yield (
        "moving",
        "move",
        [_told("move"), rules.terrain and _told("paths"), rules.sprint and _told("sprint", rules.sprint)],
    )
    promotion = rules.promotions and _told(
        "promotion", level=1 + len(rules.promotions), percent=rules.promotions[0]
    )
    yield "attacking", "attack", [_told("attack"), promotion]
    if combat.direct != combat.shells:
        kinds = {"direct": combat.direct, "shells": combat.shells, "assault": combat.assault}
        siege = _told("against_hq", **{name: kind.against_hq for name, kind in kinds.items()})
        yield "weapons", "direct", [*(_told(name, kind) for name, kind in kinds.items()), siege]
    if rules.trench:
        trench = catalog.get(Prefab, rules.trench)[Trench]
        collapse = trench.collapses_at and _told("collapse", trench)
        yield (
            "digging",
            "dig",
            [_told("dig", trench), combat.direct.overwatch and _told("overwatch", combat.direct), collapse],
        )
    if rules.flags:
        yield (
            "flags",
            "flag",
            [_told("take_flags"), toll, floor],
        )
    if income:
        depth = income.depth_per_mille and _told(
            "depth_income", income, percent=f"{income.depth_per_mille / 10:g}"
        )
        sources = [
            getattr(income, key) and _told(key, income) for key in ("per_flag", "interest", "per_distance")
        ]
        yield "income", "income", [_told("base_income", income), depth, *sources]
    yield (
        "skills",
        "morale",
        [rules.morale and _told("morale", rules.morale), rules.morale and _told("skill")],
    )
    rounds = rules.doctrines and ", ".join(map(str, rules.doctrines.rounds))
    yield (
        "bonuses",
        "star",
        [
            rules.synergies and _told("synergies"),
            rounds and _told("doctrines", rules.doctrines, rounds=rounds),
        ],
    )
    yield "fog", "fog", [rules.sight and _told("fog_rule", sight=rules.sight)]
