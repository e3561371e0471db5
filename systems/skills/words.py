"""Skills in words."""

from components import Building, Entity, Headquarters, Phrase, Prefab, Rules, Ruleset, Skill, Weapon
from systems.effects.clauses import provisos
from systems.effects.opponents import A_UNIT
from systems.effects.words import Voice, effects_words
from systems.queries.naming import counted, listed, name_in
from systems.queries.words import capitalised, phrase

User = Entity | Prefab | Ruleset | None
"""Who has a skill, or lends it. `None` is any unit with a weapon."""


def is_a_sides(user: User) -> bool:
    if isinstance(user, Prefab):
        return user.kind in ("commander", "doctrine", "hq")
    return isinstance(user, Ruleset) or (user is not None and Headquarters in user)


def is_armed(user: User) -> bool:
    """A trait or the ground lends its skills to units, which count as armed."""
    if isinstance(user, Prefab) and user.kind in ("trait", "terrain", "trench"):
        return user.get(Building) is None
    return user is None or (not isinstance(user, Ruleset) and user.get(Weapon) is not None)


def skill_voice(skill: Skill, rules: Rules, user: User = None) -> Voice:
    is_building = isinstance(user, Entity | Prefab) and user.get(Building) is not None
    return Voice(
        rules,
        me="hq" if is_a_sides(user) else "building" if is_building else "self",
        other="target",
        subject="self",
        centre="self" if skill.target == "self" else "other",
        centre_is={"enemy": "enemy", "tile": "", "free": ""}.get(skill.target, "friend"),
        shape=skill.shape,
        size=skill.size,
        armed=is_armed(user),
        at_tile=skill.target in ("tile", "free"),
    )


def skill_lines(skill: Skill, rules: Rules, user: User = None) -> list[Phrase]:
    """What it costs and is aimed at, when it can be used, and a line for each effect."""
    voice = skill_voice(skill, rules, user)
    at_units = A_UNIT in skill.if_ and skill.target in ("enemy", "friend")
    terms = [*skill_costs(skill, rules), *_limits(skill), *_aim(skill, at_units)]
    lines = [listed(terms)] if terms else []
    if needs := provisos(
        tuple(one for one in skill.if_ if one != A_UNIT or not at_units), skill.unless, voice
    ):
        lines.append(phrase("skill.usable", provisos=listed(needs)))
    return [capitalised(line) for line in (*lines, *effects_words(skill.effects, voice))]


def skill_costs(skill: Skill, rules: Rules) -> list[Phrase]:
    costs = [phrase("stat.morale", value=skill.morale)] if skill.morale and rules.ruleset.morale else []
    costs += [phrase("stat.cost", value=skill.gold)] if skill.gold else []
    costs += [
        phrase("skill.spends", count=count, what=name_in(id, rules)) for id, count in skill.spends.items()
    ]
    return costs + ([] if skill.ap is None else [phrase("stat.ap", value=skill.ap)])


def _limits(skill: Skill) -> list[Phrase]:
    limits = [phrase("skill.free")] * skill.free
    limits += [counted("uses", skill.charges)] if skill.charges else []
    return limits + ([phrase("cooldown", turns=counted("turns", skill.cooldown))] if skill.cooldown else [])


def _aim(skill: Skill, at_units: bool) -> list[Phrase]:
    if skill.target == "self":
        return []
    aim = [phrase(f"aimed_at.{skill.target}{'_unit' if at_units else ''}")]
    aim += [] if skill.range is None else [phrase("skill.range", value=skill.range)]
    return aim + [phrase("skill.needs_line")] * skill.needs_line
