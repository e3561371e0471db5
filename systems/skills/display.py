"""How skills show on the screen."""

from collections.abc import Iterable, Iterator

from components import (
    Catalog,
    Command,
    Deployed,
    Entity,
    Harm,
    Healed,
    Mend,
    Morale,
    Phrase,
    Prefab,
    Rules,
    Ruleset,
    Shot,
    Skill,
    SkillUsed,
    Tile,
    UseSkill,
    View,
)
from components.inputs import Selection
from systems.effects.words import effect_words
from systems.frontend.acting.actor import Actor, Scene, brief_scene, middle, scene
from systems.frontend.acting.effects import burst
from systems.frontend.acting.fighting import shoot
from systems.frontend.handlers.orders import aims_at
from systems.frontend.hooks import (
    FORECAST,
    MARKS,
    ORDERS,
    POWER_LINES,
    RULEBOOK,
    UNIT_BUTTONS,
    UNIT_LINES,
    Chapter,
)
from systems.frontend.interface.nodes import Node
from systems.frontend.interface.widgets import button, harm_lines, stat
from systems.frontend.resources import Resources
from systems.phase.wording import turn_words
from systems.queries.turns import allows
from systems.queries.words import capitalised, description_of, joined, name_of, phrase
from systems.rules.preview import Preview
from systems.skills.checks import uses, why_not_skill
from systems.skills.effects import skill_impacts
from systems.skills.queries import skill_area, skill_targets
from systems.skills.words import skill_lines, skill_voice
from systems.world import single

brief_scene(Deployed, "dig", "dust")


@ORDERS.add()
def _orders(view: View, unit: Entity, tile: Tile) -> Iterator[Command]:
    if single(Selection).aiming:
        yield from (UseSkill(unit.tile, aim) for aim in aims_at(view, unit, tile))


@MARKS.add()
def _marks(view: View, unit: Entity, plan: Preview | None) -> Iterator[tuple[str, Iterable[Tile]]]:
    if allows(view, "attack") and single(Selection).aiming:
        yield "skill", skill_targets(view, unit)
        if plan and isinstance(plan.command, UseSkill):
            yield "area", skill_area(view, unit, plan.command.target)


@FORECAST.add()
def _forecast(view: View, plan: Preview) -> Iterator[Node]:
    if isinstance(use := plan.command, UseSkill):
        lines = list(harm_lines(view, plan))
        for healed in (event for event in plan.events if isinstance(event, Healed)):
            name = name_of(view.rules.prefabs[healed.prefab])
            lines.append(stat("health", phrase("forecast.heals", unit=name, hp=healed.amount), "label"))
        effects = dict.fromkeys(
            one.effect for one in skill_impacts(view, view.occupants[use.unit], use.target)
        )
        others = (effect for effect in effects if not isinstance(effect, Harm | Mend))
        voice = skill_voice(view.rules.prefabs[view.occupants[use.unit][Morale].skill][Skill], view.rules)
        lines += [stat("skill", capitalised(effect_words(effect, voice)), "detail") for effect in others]
        yield from lines or [stat("warning", phrase("forecast.nothing"))]


@UNIT_BUTTONS.add()
def _buttons(view: View, unit: Entity | None, barred: Phrase | None) -> Iterator[Node]:
    """A skill with one way to use it is used at once. For others, the button starts aiming."""
    if unit and view.ruleset.morale and Morale in unit:
        skill, on_self, ways = (
            view.rules.prefabs[unit[Morale].skill],
            UseSkill(unit.tile, unit.tile),
            uses(view, unit),
        )
        refusal = None if ways else why_not_skill(view, unit.tile) or phrase("refusal.no_skill_target")
        yield button(
            "skill_aiming" if single(Selection).aiming else "skill",
            command=on_self if ways == [on_self] else None,
            refusal=barred or refusal,
            shows=skill,
            about=joined("lines", [description_of(skill), *POWER_LINES(skill, view.rules)]),
            grow=3,
            height=None,
        )
    elif view.ruleset.morale:
        yield button("skill", refusal=barred or phrase("refusal.no_skill_here"), grow=3, height=None)


@UNIT_LINES.add(20)
def _skill(unit: Prefab, rules: Rules) -> Iterator[Phrase]:
    if rules.ruleset.morale and (morale := unit.get(Morale)) and (skill := rules.prefabs.get(morale.skill)):
        yield phrase("unit.skill", skill=name_of(skill), about=description_of(skill))


@POWER_LINES.add()
def _numbers(power: Prefab, rules: Rules) -> Iterator[Phrase]:
    if skill := power.get(Skill):
        yield from skill_lines(skill, rules)


@RULEBOOK.add(100)
def _chapters(rules: Ruleset, catalog: Catalog) -> Iterator[Chapter]:
    yield "skills", "morale", [rules.morale and turn_words("skill", rules)]


@scene.register
def _skill_used(event: SkillUsed, resources: Resources) -> Scene:
    actor = Actor(event.uid, event.prefab, event.player, event.at)
    burst(resources.theme.effects.reward, *middle(event.at))
    yield from shoot(
        actor, resources.look(event.skill, Shot) or Shot(), event.at, event.target, event.tiles, resources
    )
