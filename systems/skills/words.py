"""Skills in words."""

from components import Phrase, Rules, Skill
from systems.effects.clauses import provisos
from systems.effects.words import Voice, effects_words
from systems.queries.naming import counted, listed, name_in
from systems.queries.words import capitalised, phrase


def skill_voice(skill: Skill, rules: Rules, of_side: bool = False) -> Voice:
    return Voice(
        rules,
        me="hq" if of_side else "self",
        other="target",
        subject="self",
        centre="self" if skill.target == "self" else "other",
        centre_is={"enemy": "enemy", "tile": "", "free": ""}.get(skill.target, "friend"),
        shape=skill.shape,
        size=skill.size,
    )


def skill_lines(skill: Skill, rules: Rules, of_side: bool = False) -> list[Phrase]:
    """What it costs and is aimed at, when it can be used, and a line for each effect."""
    voice = skill_voice(skill, rules, of_side)
    terms = [*skill_costs(skill, rules), *_limits(skill), *_aim(skill)]
    lines = [listed(terms)] if terms else []
    if needs := provisos(skill.if_, skill.unless, voice):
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


def _aim(skill: Skill) -> list[Phrase]:
    if skill.target == "self":
        return []
    aim = [phrase(f"aimed_at.{skill.target}")]
    aim += [] if skill.range is None else [phrase("skill.range", value=skill.range)]
    return aim + [phrase("skill.needs_line")] * skill.needs_line
