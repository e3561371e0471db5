"""Warnings about parts of a ruleset that the rest of it switches off."""

from collections.abc import Iterator

from components import Catalog, Commander, Map, Phase, Prefab, Recruit, Ruleset
from systems.queries.turns import has_phase
from trench_ecs.checks.usage import draws_tier, is_written
from trench_ecs.content.lineage import Lineage
from trench_ecs.content.problems import Fault, Keys
from trench_ecs.content.rules import doctrine_pool, roster

PHASES: dict[str, Phase] = {"shop": "buy", "sprint": "move", "morale": "attack", "combat": "attack"}
"""The phase without which a section does nothing."""
TRENCH_PAY = ("depth_per_mille", "per_distance")


def idle_rules(ruleset: Ruleset, lineage: Lineage, catalog: Catalog) -> Iterator[Fault]:
    for keys, why in _switched_off(ruleset, catalog):
        if is_written(lineage, keys):
            yield keys, f"this does nothing: {why}"
    for id in roster(catalog, ruleset) if is_written(lineage, ("shop", "tiers")) else ():
        if not draws_tier(ruleset, tier := catalog.get(Prefab, id)[Recruit].tier):
            yield ("shop", "tiers"), f'"{id}" is never offered: tier {tier} has no odds'
    yield from _contradictions(ruleset, catalog)


def _switched_off(ruleset: Ruleset, catalog: Catalog) -> Iterator[tuple[Keys, str]]:
    for section, phase in PHASES.items():
        if getattr(ruleset, section) and not has_phase(ruleset, phase):
            yield (section,), f'"phases" has no "{phase}"'
    if ruleset.roster and not ruleset.shop:
        yield ("roster",), 'there is no "shop"'
    if income := ruleset.income:
        for key, cause, why in (
            *((key, ruleset.trench, 'there is no "trench"') for key in TRENCH_PAY),
            ("per_flag", ruleset.flags, 'there are no "flags"'),
            ("max_interest", income.interest, '"interest" is 0'),
            ("max_per_trench", income.per_distance, '"per_distance" is 0'),
            ("max_from_trenches", income.per_distance, '"per_distance" is 0'),
        ):
            if getattr(income, key) and not cause:
                yield ("income", key), why
    for kind in ("direct", "shells", "assault") if not ruleset.trench else ():
        if getattr(ruleset.combat, kind).pounds:
            yield ("combat", kind, "pounds"), 'there is no "trench"'
    if ruleset.shop and ruleset.shop.extra_offer_cost and not ruleset.shop.extra_offers:
        yield ("shop", "extra_offer_cost"), '"extra_offers" is 0'
    layout = catalog.find(Map, ruleset.map)
    if ruleset.flags and layout and all(ground.flag is None for ground in layout.legend.values()):
        yield ("flags",), f'on the map "{ruleset.map}" there are no flags'
    last = ruleset.round_limit
    if last and income and income.from_round > last:
        yield ("income", "from_round"), f"the match ends after round {last}"
    for index, round in enumerate(ruleset.doctrines.rounds if ruleset.doctrines and last else ()):
        if last and round > last:
            yield ("doctrines", "rounds", index), f"the match ends after round {last}"


def _contradictions(ruleset: Ruleset, catalog: Catalog) -> Iterator[Fault]:
    economy, gold = ruleset.economy, ruleset.economy.starting_gold
    if (gold if isinstance(gold, int) else max(gold)) > economy.max_gold:
        yield ("economy", "starting_gold"), f'gold past the "max_gold" of {economy.max_gold} is lost'
    if not economy.max_units:
        yield ("economy", "max_units"), "nobody can have a unit"
    is_led = ruleset.commanders and any(one.roster for one in catalog.all(Commander))
    if ruleset.shop and not (roster(catalog, ruleset) or is_led):
        yield (
            ("roster",),
            'the shop is empty: list units here, or name this ruleset in their "Recruit.rulesets"',
        )
    for index, id in enumerate(ruleset.roster or ()):
        if (unit := catalog.find(Prefab, id)) and (recruit := unit.get(Recruit)) and not recruit.weight:
            yield ("roster", index), f'"{id}" is never offered: its weight is 0'
    if ruleset.reserve and not ruleset.reserve.max_slots:
        yield ("reserve", "max_slots"), "with no field slots, no unit can leave the reserve"
    if (morale := ruleset.morale) and not (morale.per_turn or morale.per_attack or morale.per_hit):
        yield ("morale",), "no unit ever gains morale"
    if ruleset.doctrines and not (ruleset.doctrines.rounds and doctrine_pool(catalog, ruleset)):
        lacking = "no doctrine is in its pool" if ruleset.doctrines.rounds else 'it has no "rounds"'
        yield ("doctrines",), f"no doctrine is ever offered: {lacking}"
