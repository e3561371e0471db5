"""What a unit's or a doctrine's abilities add: the difference between skirmishes with and without them."""

from dataclasses import replace
from hashlib import blake2b
from typing import NamedTuple

from components import (
    Abilities,
    ActionPoints,
    Armour,
    Doctrine,
    EntryPoint,
    Health,
    Mobility,
    Morale,
    Prefab,
    Rank,
    Recruit,
    Rules,
    Sight,
    Size,
    Skill,
    Spade,
    Summon,
    Traits,
    Vehicle,
    Weapon,
)
from systems.queries.lasting import PLAIN_EFFECTS, has_abilities
from systems.queries.memo import per_rules
from systems.queries.modifiers import traits_of
from trench_ecs.ai.paper.merits import paper_merit
from trench_ecs.ai.paper.simple import is_simple, own_abilities
from trench_ecs.ai.trials.skirmish import Script, Tally, fight
from trench_ecs.ai.trials.stage import SUBJECT, named_by, soldier, staged_rules, typical_of
from trench_ecs.engine.encoding import encode

NUMBERS = Health, ActionPoints, Weapon, Mobility, Armour, Sight, Vehicle, Size, Spade, Rank
"""The components that are valued without a trial."""
MOST_TRIALS = 64
"""Further kinds of unit and doctrine go by their numbers alone."""
MOST_SKILLS = 5


class Merit(NamedTuple):
    damage: int = 0
    """It does as much good as this much more damage in each turn. It may be below 0."""
    reach: int = 0
    """From how far away it does that."""


def merit_of(rules: Rules, id: str) -> Merit:
    """Nothing is played for what has only numbers, a plain skill and simple abilities."""
    known = _merits(rules)
    if id not in known:
        prefab = rules.prefabs[id]
        if id in on_trial(rules):
            known[id] = _of_unit(rules, prefab) if prefab.kind == "unit" else _of_doctrine(rules, prefab)
        else:
            known[id] = _on_paper(rules, prefab) if prefab.kind == "unit" else Merit()
    return known[id]


@per_rules
def on_trial(rules: Rules) -> frozenset[str]:
    """The units and doctrines that their numbers do not explain. Those for sale with no weapon go first."""
    found = [one for one in rules.prefabs.values() if _needs_trial(rules, one)]
    found.sort(key=lambda one: (one.kind == "unit" and not one.get(Recruit), bool(one.get(Weapon)), one.id))
    return frozenset(one.id for one in found[:MOST_TRIALS])


def has_plain_skill(rules: Rules, unit: Prefab) -> bool:
    """Whether the skill of its `Morale` is little more than a better use of its weapon."""
    morale, weapon = unit.get(Morale), unit.get(Weapon)
    if not (morale and rules.ruleset.morale and weapon and 4 * weapon.damage >= typical_of(rules).damage):
        return False
    return morale.skill in plain_skills(rules)


@per_rules
def plain_skills(rules: Rules) -> frozenset[str]:
    """The skills that cost only morale, whose effects all go by the weapon or are known to `skills.py`."""

    def is_plain(prefab: Prefab, skill: Skill) -> bool:
        named = named_by(rules, prefab).values() if has_abilities(rules) else ()
        return (
            all(type(one) in PLAIN_EFFECTS and not isinstance(one, Summon) for one in skill.effects)
            and not any(getattr(one, "amount", 0) for one in skill.effects)
            and not (skill.free or skill.charges or skill.gold or skill.spends)
            and not any(one.get(Abilities) for one in named)
        )

    return frozenset(id for id, one in rules.prefabs.items() if one.get(Skill) and is_plain(one, one[Skill]))


@per_rules
def _merits(rules: Rules) -> dict[str, Merit]:
    return {}


def _needs_trial(rules: Rules, prefab: Prefab) -> bool:
    if prefab.kind not in ("unit", "doctrine"):
        return False
    lists = (one.get(Abilities) for one in (prefab, *filter(None, map(rules.prefabs.get, traits_of(prefab)))))
    if any(one and one.skills for one in lists):
        return True
    if not all(is_simple(rules, one) for one in own_abilities(rules, prefab)):
        return True
    known = *NUMBERS, Recruit, Traits, Morale, Abilities, EntryPoint
    is_odd = any(not isinstance(part, known) for part in prefab.components) or _has_odd_skill(rules, prefab)
    return prefab.kind == "unit" and is_odd


def _on_paper(rules: Rules, unit: Prefab) -> Merit:
    simple = [one for one in own_abilities(rules, unit) if is_simple(rules, one)]
    return Merit(
        paper_merit(rules, unit, simple), (unit.get(Weapon) or Weapon(0, typical_of(rules).range)).range
    )


def _has_odd_skill(rules: Rules, unit: Prefab) -> bool:
    return bool(unit.get(Morale) and rules.ruleset.morale) and not has_plain_skill(rules, unit)


def _of_unit(rules: Rules, unit: Prefab) -> Merit:
    """A plain skill is left out of both skirmishes, since the unit's numbers already tell of that."""
    lists = (one.get(Abilities) for one in (unit, *filter(None, map(rules.prefabs.get, traits_of(unit)))))
    skills = {id: rules.prefabs[id][Skill] for one in lists if one for id in one.skills}
    if _has_odd_skill(rules, unit):
        skills = {"": rules.prefabs[unit[Morale].skill][Skill]} | skills
    else:
        unit = replace(unit, components=tuple(one for one in unit.components if not isinstance(one, Morale)))
    bare = Prefab(SUBJECT, components=tuple(one for one in unit.components if isinstance(one, NUMBERS)))
    fires = (unit.get(Weapon) or Weapon(0, 0)).range
    reaches = {id: _reach(skill, fires) for id, skill in list(skills.items())[:MOST_SKILLS]}
    return _compared(rules, bare, unit, None, fires, reaches)


def _of_doctrine(rules: Rules, doctrine: Prefab) -> Merit:
    """What it adds to a side of three typical units."""
    unit, reach = soldier(typical_of(rules)), typical_of(rules).range
    abilities = replace(doctrine, components=(Doctrine(), doctrine[Abilities]))
    return _compared(rules, unit, unit, abilities, reach, dict.fromkeys(doctrine[Abilities].skills, reach))


def _reach(skill: Skill, weapon: int) -> int:
    """How near to an enemy the user of a skill must go."""
    if skill.target == "self":
        return weapon or skill.size
    if skill.target in ("enemy", "tile") and skill.range is not None:
        return min(weapon, skill.range) if weapon else skill.range
    return weapon


def _compared(
    rules: Rules, bare: Prefab, able: Prefab, doctrine: Prefab | None, reach: int, skills: dict[str, int]
) -> Merit:
    """What works by itself, and then what each skill adds to that, at a distance and at close quarters."""
    total, best = 0, Merit(0, reach)
    for close in (False, True):
        without = _script(rules, bare, None, close, reach)
        having = _script(rules, able, doctrine, close, reach)
        total += _per_turn(rules, fight(without), fight(having))
        for id, near in skills.items():
            idle = replace(having, reach=near)
            gain = max(0, _per_turn(rules, fight(idle), fight(replace(idle, skill=id))))
            skill = rules.prefabs[id or able[Morale].skill][Skill]
            total, best = total + gain, max(best, Merit(gain, skill.range or near))
    return Merit(total // 2, best.reach if best.damage else reach)


def _script(rules: Rules, subject: Prefab, doctrine: Prefab | None, close: bool, reach: int) -> Script:
    staged = staged_rules(rules, subject, doctrine, close)
    digest = blake2b(encode(staged), digest_size=16).digest()
    return Script(staged, digest, subject.id, doctrine.id if doctrine else None, close, reach)


def _per_turn(rules: Rules, without: tuple[Tally, ...], having: tuple[Tally, ...]) -> int:
    """The HP that the second skirmish gains on the first, for each turn that the one on trial has."""
    rounds, typical = min(len(without), len(having)), typical_of(rules)
    if not rounds:
        return 0
    old, new = without[rounds - 1], having[rounds - 1]
    gain = new.lead - old.lead + (new.gold - old.gold) * typical.hp // typical.price
    return gain // max(1, min(old.turns, new.turns))
