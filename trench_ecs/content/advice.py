"""Warnings: content that loads, but is probably not what its author meant."""

from collections.abc import Iterator, Mapping
from difflib import get_close_matches

from components import (
    ActionPoints,
    Catalog,
    Language,
    Mission,
    Mobility,
    Prefab,
    Recruit,
    Ruleset,
    Skill,
    Spade,
    Weapon,
)
from systems.queries.words import PLACEHOLDER
from trench_ecs.content.lineage import MAX_SUGGESTIONS, Lineage
from trench_ecs.content.problems import Fault, Problem, did_you_mean
from trench_ecs.content.resolving import Content
from trench_ecs.content.rules import roster
from trench_ecs.content.texts import ENGLISH, WORDS, english_texts
from trench_ecs.content.wording import unknown

NEARLY = 0.82
"""The likeness of two ids of six letters that differ in one."""
MAX_NEIGHBOURS = 500


def advice(content: Content) -> Iterator[Problem]:
    catalog = content.catalog
    for_sale = {id for ruleset in catalog.all(Ruleset) if ruleset.shop for id in roster(catalog, ruleset)}
    # A unit that others extend may be there for them alone.
    wanted = for_sale | set(catalog.parents.values()) | set(_mission_units(catalog))
    english = english_texts(catalog) if catalog.find(Language, ENGLISH) else {}
    earlier: list[Lineage] = []
    of_this_mod: list[Lineage] = []
    for lineage in (content.lineages[id] for id in content.layers if id in content.lineages):
        if of_this_mod and of_this_mod[0].layers[0].assets is not lineage.layers[0].assets:
            earlier, of_this_mod = [*earlier, *of_this_mod][:MAX_NEIGHBOURS], []
        of_this_mod.append(lineage)
        if not lineage.is_modded:
            continue
        yield from _near_miss(lineage, earlier)
        definition = catalog.definitions.get(lineage.id)
        faults: list[Fault] = []
        if isinstance(definition, Prefab) and definition.kind == "unit":
            faults += _unit(definition, wanted)
        elif isinstance(definition, Prefab) and (skill := definition.get(Skill)):
            faults += _skill(skill, catalog)
        elif isinstance(definition, Language) and english:
            faults += _translation(definition, english, catalog)
        yield from (lineage.problem(keys, cause, warning=True) for keys, cause in faults)


def _mission_units(catalog: Catalog) -> Iterator[str]:
    for mission in catalog.all(Mission):
        yield from (unit.prefab for wave in mission.waves for unit in wave.units)
        layout = mission.scenario.get("map")
        for holder in (mission.scenario, layout if isinstance(layout, dict) else {}):
            units = holder.get("units")
            if isinstance(units, list):
                yield from (str(unit.get("prefab")) for unit in units if isinstance(unit, dict))


def _near_miss(lineage: Lineage, earlier: list[Lineage]) -> Iterator[Problem]:
    first, id = lineage.layers[0], lineage.id.casefold()
    kind_is_known = first.heading.kind or lineage.parent
    ids = {
        other.id.casefold(): other.id for other in earlier if other.kind == lineage.kind or not kind_is_known
    }
    for close in get_close_matches(id, [other for other in ids if other[0] == id[0]], n=1, cutoff=NEARLY):
        # "gunner_2" is a name of its own, as "runner" is, where "gunners" is a slip.
        if close not in id or len(id) - len(close) < 2:
            cause = f'"{lineage.id}" is a new id; did you mean "{ids[close]}", to patch it?'
            yield first.problem(("id",), cause, warning=True)


def _unit(unit: Prefab, wanted: set[str]) -> Iterator[Fault]:
    if unit.id not in wanted:
        recruit = unit.get(Recruit)
        if recruit is None:
            why = "it has no Recruit"
        else:
            why = "no ruleset with a shop lists it" if recruit.weight else "its weight is 0"
        yield ("components", "Recruit"), f'no shop can offer "{unit.id}": {why}'
    if unit.get(ActionPoints) is None and any(map(unit.get, (Weapon, Mobility, Spade))):
        yield ("components", "ActionPoints"), f'"{unit.id}" can never act: it has no ActionPoints'


def _skill(skill: Skill, catalog: Catalog) -> Iterator[Fault]:
    most = max(
        (ruleset.morale.max for ruleset in catalog.all(Ruleset) if ruleset.morale), default=skill.morale
    )
    if skill.morale > most:
        yield ("components", "Skill", "morale"), f"no unit can use it: none holds more than {most} morale"
    for index, effect in enumerate(skill.effects):
        if skill.target in ("self", "friend") and not skill.size and getattr(effect, "on", "") == "enemy":
            cause = (
                f'it touches nobody: it is aimed at "{skill.target}", but "on" is "enemy" unless you set it'
            )
            yield ("components", "Skill", "effects", index), cause


def _translation(language: Language, english: Mapping[str, str], catalog: Catalog) -> Iterator[Fault]:
    known_keys = {*english, *(f"{prefix}.{id}" for prefix in WORDS for id in catalog.definitions)}
    strays = [key for key in language.texts if key not in known_keys]
    for index, key in enumerate(strays):
        hint = did_you_mean(key, english) if index < MAX_SUGGESTIONS else ""
        yield ("texts", key), f"the game has no text with this key{hint}"
    for key, text in language.texts.items():
        known = PLACEHOLDER.findall(english.get(key, text))
        for name in PLACEHOLDER.findall(text):
            if name not in known:
                yield ("texts", key), unknown("placeholder", name, known)
