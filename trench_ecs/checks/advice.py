"""Warnings: content that loads, but is probably not what its author meant."""

from collections.abc import Iterator
from dataclasses import replace
from difflib import get_close_matches

from components import (
    Catalog,
    Commander,
    Count,
    Doctrine,
    Language,
    Mission,
    Prefab,
    Ruleset,
    Skill,
    Theme,
    Trait,
)
from components.base import Definition
from components.content import GAME
from systems.hooks import DOUBTS
from trench_ecs.checks.ability_advice import ability_faults, commander_faults
from trench_ecs.checks.counter_advice import counter_faults
from trench_ecs.checks.look_advice import look_faults
from trench_ecs.checks.piece_advice import idle_fields, unit_faults
from trench_ecs.checks.placing import Homes, homes, misplaced
from trench_ecs.checks.ruleset_advice import idle_rules
from trench_ecs.checks.skill_advice import doctrine_faults, skill_faults, trait_faults
from trench_ecs.checks.text_advice import language_faults, mission_faults, theme_faults, widget_faults
from trench_ecs.checks.usage import Usage, is_written, listed
from trench_ecs.checks.variant_advice import in_rulesets
from trench_ecs.content.lineage import Lineage
from trench_ecs.content.problems import Fault, Problem
from trench_ecs.content.resolving import Content

NEARLY = 0.82
"""The likeness of two ids of six letters that differ in one."""
MAX_NEIGHBOURS = 1000
NAMED_TO_COUNT = (
    "hq",
    "trench",
    "remains",
    "flag",
    "cloud",
    "skill",
    "trait",
    "effect",
    "widget",
    "ability",
    "counter",
)
"""The kinds that no menu lists, so that one does nothing until something names it."""


def advice(content: Content, shipped: Catalog) -> Iterator[Problem]:
    usage, kinds = Usage(content, shipped), homes(shipped)
    earlier: list[Lineage] = []
    of_this_mod: list[Lineage] = []
    for lineage in (content.lineages[id] for id in content.layers if id in content.lineages):
        if of_this_mod and of_this_mod[0].layers[0].assets is not lineage.layers[0].assets:
            earlier, of_this_mod = [*earlier, *of_this_mod][:MAX_NEIGHBOURS], []
        of_this_mod.append(lineage)
        # What a later ruleset inherits from a mod has been said of its parent.
        if not lineage.is_modded or (lineage.kind == "ruleset" and lineage.is_later):
            continue
        yield from _near_miss(lineage, earlier)
        if definition := content.catalog.definitions.get(lineage.id):
            faults = _faults(definition, usage, kinds)
            yield from (lineage.problem(keys, cause, warning=True) for keys, cause in faults)
            yield from _assumed_shop(lineage, usage)
    yield from in_rulesets(content, lambda one, seen: _faults(one, usage.seen_as(seen), kinds))


def _faults(definition: Definition, usage: Usage, kinds: Homes) -> Iterator[Fault]:
    lineage = usage.content.lineages[definition.id]
    yield from (fault for fault in DOUBTS(definition) if is_written(lineage, fault[0][:2]))
    yield from ability_faults(definition, usage)
    yield from look_faults(definition, usage)
    match definition:
        case Commander():
            yield from commander_faults(definition, usage)
        case Prefab():
            yield from misplaced(definition.kind, usage.content.bodies[definition.id], kinds)
            yield from _prefab_faults(definition, usage)
        case Ruleset():
            yield from idle_rules(definition, lineage, usage.catalog.under(definition.id))
        case Language():
            yield from language_faults(definition, usage)
        case Mission():
            yield from mission_faults(definition, usage)
        case Theme():
            yield from theme_faults(definition, usage)


def _prefab_faults(prefab: Prefab, usage: Usage) -> Iterator[Fault]:
    yield from idle_fields(prefab, usage)
    is_new = prefab.id.removeprefix(GAME) not in usage.shipped.definitions
    if (
        is_new
        and prefab.kind in NAMED_TO_COUNT
        and not (usage.named_by[prefab.id] or prefab.id in usage.parents)
    ):
        yield ("id",), f'nothing uses the {prefab.kind} "{prefab.id}"'
    if prefab.kind == "unit":
        yield from unit_faults(prefab, usage)
    elif prefab.kind == "widget":
        yield from widget_faults(prefab, usage)
    elif skill := prefab.get(Skill):
        yield from skill_faults(prefab, skill, usage)
    elif count := prefab.get(Count):
        yield from counter_faults(prefab, count, usage)
    elif trait := prefab.get(Trait):
        yield from trait_faults(prefab, trait, usage)
    elif doctrine := prefab.get(Doctrine):
        yield from doctrine_faults(prefab, doctrine, usage)


def _assumed_shop(lineage: Lineage, usage: Usage) -> Iterator[Problem]:
    """A note for a new unit that is in Classic's shop only because nothing says where it is sold."""
    keys = "components", "Recruit", "rulesets"
    sellers = usage.offered_by[lineage.id] if lineage.kind == "unit" else []
    if not sellers or any(ruleset.roster for ruleset in sellers) or lineage.id in usage.shipped.definitions:
        return
    is_from_nothing = not any(entry.assets.trusted and entry.depth_of(keys) >= 2 for entry in lineage.entries)
    if is_from_nothing and all(
        one.depth_of(keys) < len(keys) for one in (*lineage.entries, *lineage.changes)
    ):
        where = listed(ruleset.id for ruleset in sellers)
        cause = f'"{lineage.id}" is sold only in {where}, as it has no "rulesets"'
        hint = 'for Frontline too, add "rulesets": ["classic", "frontline"]'
        yield lineage.layers[0].note(keys[:2], f"{cause}; {hint}")


def _near_miss(lineage: Lineage, earlier: list[Lineage]) -> Iterator[Problem]:
    first, id = lineage.layers[0], lineage.id.casefold()
    if first.written_id:
        return
    kind_is_known = first.heading.kind or lineage.parent
    ids = {other.id.casefold(): other for other in earlier if other.kind == lineage.kind or not kind_is_known}
    for close in get_close_matches(id, [other for other in ids if other[0] == id[0]], n=1, cutoff=NEARLY):
        # "gunner_2" is a name of its own, as "runner" is, where "gunners" is a slip.
        if close not in id or len(id) - len(close) < 2:
            other = ids[close]
            cause = f'"{lineage.id}" is a new id; did you mean "{other.id}", to patch it?'
            yield replace(first.problem(("id",), cause, warning=True), note=other.is_later)
