"""A soldier's numbers, and its kit and perks in words, while no match is under way."""

from functools import lru_cache

from components import Catalog, Entity, Health, Phrase, Prefab, Rules, Ruleset, Weapon
from components.veterans import Fits
from systems.frontend.describing import power_words
from systems.frontend.resources import Resources
from systems.queries.making import make
from systems.queries.memo import IdentityKey
from systems.queries.naming import alternatives, battles_and_kills
from systems.queries.words import joined, name_of, phrase, verbatim
from systems.world import single
from trench_ecs.content.offering import first_ruleset
from trench_ecs.content.rules import completed
from trench_ecs.missions.veterans import KIT_SLOTS, Veteran, fits, hp_left, without_missing

AnyRuleset = Ruleset | str | None
"""The rules that the company fights by, or their id. `None` is those that the window offers first."""


def rules_about(ruleset: AnyRuleset, *ids: str) -> Rules:
    """Rules that have these prefabs, except those whose mod is gone."""
    catalog = single(Resources).catalog
    found = catalog.find(Ruleset, ruleset) if isinstance(ruleset, str) else ruleset
    return _rules(IdentityKey(catalog), IdentityKey(found), ids)


@lru_cache(maxsize=256)
def _rules(
    catalog: IdentityKey[Catalog], ruleset: IdentityKey[Ruleset | None], ids: tuple[str, ...]
) -> Rules:
    present = [id for id in ids if catalog.value.find(Prefab, id)]
    return completed(Rules(ruleset.value or first_ruleset(catalog.value), {}, (), ()), catalog.value, present)


def as_unit(veteran: Veteran, ruleset: AnyRuleset) -> Entity | None:
    """The unit that it would be in a battle, or `None` if its mod is gone."""
    veteran = without_missing(veteran, single(Resources).catalog)
    carries = *veteran.perks, *veteran.kit
    rules = rules_about(ruleset, veteran.prefab, *carries)
    if veteran.prefab not in rules.prefabs or not rules.prefabs[veteran.prefab].get(Health):
        return None
    unit = make(rules, veteran.prefab, 0, (0, 0), 0, veteran.level, veteran.stars, carries=carries)
    return unit.having(Health(unit[Health].max, hp_left(veteran, unit[Health].max)))


def growth_words(before: Veteran, after: Veteran, ruleset: AnyRuleset) -> list[Phrase]:
    """How its HP and damage differ, such as "HP 115 → 172"."""
    old, new = as_unit(before, ruleset), as_unit(after, ruleset)
    if old is None or new is None:
        return []
    pairs = {"health": (old[Health].max, new[Health].max)}
    if Weapon in old and Weapon in new:
        pairs["damage"] = old[Weapon].damage, new[Weapon].damage
    return [
        phrase(f"stat.{name}", value=f"{one} → {two}") for name, (one, two) in pairs.items() if one != two
    ]


def title_of(id: str) -> Phrase:
    """The name of a unit, a kit or a perk."""
    found = single(Resources).catalog.find(Prefab, id)
    return name_of(found) if found else verbatim(id)


def called(veteran: Veteran) -> Phrase:
    return verbatim(veteran.name) if veteran.name else title_of(veteran.prefab)


def record_words(veteran: Veteran) -> Phrase:
    return battles_and_kills(veteran.battles, veteran.kills)


def carried_words(id: str, ruleset: AnyRuleset = None) -> list[Phrase]:
    """What a kit or a perk does: its description, and then its rules with their numbers."""
    rules = rules_about(ruleset, id)
    return power_words(rules.prefabs[id], rules) if id in rules.prefabs else [phrase("company.gone")]


def summary_words(id: str, ruleset: AnyRuleset = None) -> Phrase:
    """Its description, or its rules if it has none."""
    found, lines = single(Resources).catalog.find(Prefab, id), carried_words(id, ruleset)
    return lines[0] if found and found.description else joined("spaced", lines)


def carried_tip(id: str, ruleset: AnyRuleset = None) -> Phrase:
    """The same with its name, as a tooltip."""
    return joined("lines", [title_of(id), *carried_words(id, ruleset)])


def why_not_equip(id: str, veteran: Veteran) -> Phrase | None:
    catalog = single(Resources).catalog
    if not fits(id, veteran, catalog):
        kit = catalog.find(Prefab, id)
        wanted = (kit and kit.get(Fits)) or Fits()
        whom = [title_of(one) for one in (*wanted.traits, *wanted.units)]
        if whom and not wanted.without:
            return phrase("refusal.kit_only_for", whom=alternatives(whom))
        return phrase("refusal.kit_misfit", unit=title_of(veteran.prefab))
    if id in veteran.kit:
        return phrase("refusal.kit_twice", name=called(veteran))
    return phrase("refusal.kit_full", name=called(veteran)) if len(veteran.kit) >= KIT_SLOTS else None
