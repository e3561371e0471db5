"""Warnings about components that do nothing where they are, and units that cannot use what they have."""

from collections.abc import Callable, Iterator
from typing import Any

from components import (
    Abilities,
    ActionPoints,
    Animation,
    Building,
    Component,
    Count,
    EntryPoint,
    Mobility,
    Morale,
    Prefab,
    Rank,
    Recruit,
    Ruleset,
    Skill,
    Spade,
    Terrain,
    Theme,
    Tiling,
    Traits,
    Trench,
    Vehicle,
    Weapon,
    Weather,
)
from components.physics import Brittle, Collider
from systems.queries.turns import has_phase
from trench_ecs.checks.effect_advice import is_by_damage
from trench_ecs.checks.sound_names import sounds_named_by
from trench_ecs.checks.usage import Usage, draws_tier, is_written
from trench_ecs.content.problems import Fault, Keys
from trench_ecs.content.wording import unknown

FEATURES: dict[type[Component], tuple[str, Callable[[Ruleset], Any]]] = {
    Morale: ('"morale"', lambda ruleset: ruleset.morale),
    # Skills and doctrines pick units by trait, too.
    Traits: ('"synergies"', lambda ruleset: ruleset.synergies or ruleset.morale or ruleset.doctrines),
    Rank: ('"promotions"', lambda ruleset: ruleset.promotions),
    Spade: ('"trench"', lambda ruleset: ruleset.trench),
    Weapon: ("attack phase", lambda ruleset: has_phase(ruleset, "attack")),
    Mobility: ("move phase", lambda ruleset: has_phase(ruleset, "move")),
}
"""What a ruleset needs for a unit's component to count."""


def idle_fields(prefab: Prefab, usage: Usage) -> Iterator[Fault]:
    theme = usage.catalog.find(Theme, "theme")
    for place, name in sounds_named_by(prefab):
        if theme and name not in theme.sounds:
            as_file = f'unknown sound "{name}"; give the file a name in the theme\'s "sounds", and use that'
            yield place, as_file if "." in name else unknown("sound", name, theme.sounds)
    if prefab.get(Weather) and (count := prefab.get(Count)) and count.scope != "match":
        yield ("components", "Weather"), 'this is never shown: the counter\'s "scope" is not "match"'
    strips, tiling = prefab.get(Animation), prefab.get(Tiling)
    if strips and strips.ruined and prefab.kind != "hq":
        yield ("components", "Animation", "ruined"), "this is never shown: only an HQ is left as a ruin"
    if tiling and tiling.front and prefab.kind != "trench":
        yield ("components", "Tiling", "front"), "this is never shown: only a trench is drawn over a unit"
    if prefab.get(Brittle) and not prefab.get(Collider) and prefab.kind == "effect":
        yield ("components", "Brittle"), "it never breaks: with no Collider, nothing hits it"
    trench, keys = prefab.get(Trench), ("components", "Trench", "rubble")
    if (
        trench
        and trench.rubble
        and not trench.collapses_at
        and is_written(usage.content.lineages[prefab.id], keys)
    ):
        yield keys, 'this is never left: with no "collapses_at", the trench never collapses'
    if prefab.kind == "terrain" and prefab.get(EntryPoint) and not prefab.get(Building):
        yield ("components", "EntryPoint"), 'nobody can use it: only terrain with "Building": {} has an owner'
    if (terrain := prefab.get(Terrain)) and terrain.crushed_to and not terrain.passable:
        yield ("components", "Terrain", "crushed_to"), "it is never crushed: no vehicle can enter it"


def unit_faults(unit: Prefab, usage: Usage) -> Iterator[Fault]:
    yield from _sale(unit, usage)
    yield from _actions(unit)
    yield from _skill_use(unit, usage)
    yield from _extra_skill_use(unit, usage)
    lineage = usage.content.lineages[unit.id]
    has_class = bool((traits := unit.get(Traits)) and usage.classes.intersection(traits.ids))
    for part, (name, feature) in FEATURES.items():
        keys = "components", part.__name__
        if part is Traits and has_class:
            continue
        if unit.get(part) and is_written(lineage, keys) and usage.no_seller_has(unit, feature):
            yield (
                keys,
                f"{part.__name__} does nothing: there is no {name} in {usage.sellers(unit)}, which sells it",
            )
    if (entry := unit.get(EntryPoint)) and not entry.within:
        yield (
            ("components", "EntryPoint", "within"),
            "nobody can arrive: it fills its own tile; set 1 or more",
        )
    if traits and len(set(traits.ids)) < len(traits.ids):
        yield ("components", "Traits", "ids"), "a trait that comes twice counts once"


def _sale(unit: Prefab, usage: Usage) -> Iterator[Fault]:
    recruit = unit.get(Recruit)
    if not (usage.offered_by[unit.id] or usage.is_brought(unit.id)):
        if recruit is None:
            why = "it has no Recruit"
        else:
            why = "no ruleset with a shop lists it" if recruit.weight else "its weight is 0"
        yield ("components", "Recruit"), f'no shop can offer "{unit.id}": {why}'
    if recruit is None:
        return
    if usage.no_seller_has(unit, lambda ruleset: recruit.cost <= ruleset.economy.max_gold):
        cause = f'nobody can buy "{unit.id}": it costs more than the "max_gold" of {usage.sellers(unit)}'
        yield ("components", "Recruit", "cost"), cause
    if usage.no_seller_has(unit, lambda ruleset: draws_tier(ruleset, recruit.tier)):
        cause = f'no shop can offer "{unit.id}": tier {recruit.tier} has no odds in {usage.sellers(unit)}'
        yield ("components", "Recruit", "tier"), cause
    if not unit.get(Mobility) and usage.no_seller_has(unit, lambda ruleset: not ruleset.reserve):
        yield ("components", "Mobility"), f'"{unit.id}" can never leave the reserve: it has no Mobility'


def _actions(unit: Prefab) -> Iterator[Fault]:
    points, weapon = unit.get(ActionPoints), unit.get(Weapon)
    if points is None and any(map(unit.get, (Weapon, Mobility, Spade, Morale))):
        yield ("components", "ActionPoints"), f'"{unit.id}" can never act: it has no ActionPoints'
    for verb, part in (("attack", weapon), ("move", unit.get(Mobility)), ("dig", unit.get(Spade))):
        if points and part and part.ap > points.max:
            cause = (
                f'"{unit.id}" can never {verb}: that takes {part.ap} action points, and it has {points.max}'
            )
            yield ("components", type(part).__name__, "ap"), cause
    if weapon and weapon.range < weapon.min_range:
        cause = f'"{unit.id}" can never attack: its range is below its min_range of {weapon.min_range}'
        yield ("components", "Weapon", "range"), cause
    elif weapon and not (unit.get(Morale) or unit.get(Abilities)):
        # With a skill or an ability, a weapon may be there only to aim that or to give it strength.
        if not weapon.range:
            yield ("components", "Weapon", "range"), f'"{unit.id}" can never attack: its range is 0'
        if not weapon.damage:
            yield ("components", "Weapon", "damage"), f'"{unit.id}" attacks to no effect: its damage is 0'
    if unit.get(Spade) and unit.get(Vehicle):
        yield ("components", "Spade"), 'a Vehicle cannot dig; remove this with "Spade": null'


def _skill_use(unit: Prefab, usage: Usage) -> Iterator[Fault]:
    morale = unit.get(Morale)
    prefab = usage.catalog.find(Prefab, morale.skill) if morale else None
    if prefab is None or (skill := prefab.get(Skill)) is None:
        return
    keys, never = ("components", "Morale", "skill"), f'"{unit.id}" can never use "{prefab.id}"'
    limits = [ruleset.morale.max for ruleset in usage.offered_by[unit.id] if ruleset.morale]
    anywhere = any(one.morale and one.morale.max >= skill.morale for one in usage.catalog.all(Ruleset))
    if limits and anywhere and skill.morale > max(limits) and not usage.is_brought(unit.id):
        yield keys, f"{never}: it holds at most {max(limits)} morale, and that takes {skill.morale}"
    if not unit.get(Weapon):
        yield from _unarmed_use(unit, prefab.id, skill, keys)


def _extra_skill_use(unit: Prefab, usage: Usage) -> Iterator[Fault]:
    for index, id in enumerate((unit.get(Abilities) or Abilities()).skills):
        keys, skill = ("components", "Abilities", "skills", index), usage.part(id, Skill)
        if skill and (points := unit.get(ActionPoints)) and (skill.ap or 0) > points.max:
            yield keys, f'"{unit.id}" can never use "{id}": that takes {skill.ap} action points'
        elif skill and not unit.get(Weapon):
            yield from _unarmed_use(unit, id, skill, keys)


def _unarmed_use(unit: Prefab, id: str, skill: Skill, keys: Keys) -> Iterator[Fault]:
    never, points = f'"{unit.id}" can never use "{id}"', unit.get(ActionPoints)
    if skill.range is None and skill.target != "self":
        yield keys, f'{never}: a skill with no "range" is aimed by a Weapon, and it has none'
    elif points and not points.max and not skill.free and skill.ap is None:
        yield keys, f"{never}: it has no action points"
    elif any(map(is_by_damage, skill.effects)):
        yield (
            keys,
            f'"{id}" works by a percentage of its user\'s damage, but "{unit.id}" has no Weapon',
        )
