"""How skills show on the screen."""

from collections.abc import Iterable, Iterator

from components import (
    Abilities,
    Catalog,
    Command,
    Deployed,
    Entity,
    Fanfare,
    Morale,
    Phrase,
    Prefab,
    Reveal,
    Rules,
    Ruleset,
    Shot,
    Skill,
    SkillUsed,
    Tile,
    UseExtraSkill,
    UsePower,
    UseSkill,
    View,
)
from components.inputs import Selection
from components.screen import Situation
from systems.effects.words import effect_words
from systems.frontend.acting.actor import Actor, Beat, Scene, brief_scene, middle, scene
from systems.frontend.acting.effects import burst, call_out, flash
from systems.frontend.acting.fanfare import proclaim, strike
from systems.frontend.acting.fighting import land_shot, shoot
from systems.frontend.handlers.orders import aim_in_hand, aims_at
from systems.frontend.hits import reasons
from systems.frontend.hooks import (
    AIM_MARKS,
    FORECAST,
    MARKS,
    MATCH_RULEBOOK,
    ORDERS,
    POWER_BUTTONS,
    POWER_LINES,
    RULEBOOK,
    UNIT_BUTTONS,
    UNIT_DETAILS,
    UNIT_LINES,
    Chapter,
)
from systems.frontend.interface.nodes import Node
from systems.frontend.interface.widgets import button, harm_lines, outcome_lines, stat
from systems.frontend.outcomes import FORESEEN, foretold
from systems.frontend.resources import Resources
from systems.frontend.screen_world import cue
from systems.phase.wording import turn_words
from systems.queries.modifiers import traits_of
from systems.queries.naming import name_in
from systems.queries.words import capitalised, joined, name_of, phrase
from systems.rules.preview import Preview
from systems.skills.buttons import extra_buttons, morale_button, power_buttons, skill_words
from systems.skills.checks import holder_of_power
from systems.skills.queries import extra_skills, skill_area, skill_id, skill_targets
from systems.skills.words import User, is_a_sides, is_armed, skill_lines, skill_voice
from systems.world import single

brief_scene(Deployed, "dig", "dust")
FORESEEN[Deployed] = "units"


@foretold.register
def _would_deploy(event: Deployed, view: View) -> Phrase:
    """It has no uid, so that several of a kind are counted."""
    return phrase("forecast.deploys", unit=name_in(event.prefab, view.rules))


def _user(view: View, command: Command) -> tuple[Entity, str, Tile] | None:
    """Who would use which skill on which tile, if the command is about one."""
    if isinstance(command, UsePower):
        holder = holder_of_power(view, command)
        return (holder, command.skill, command.target) if holder else None
    if isinstance(command, UseSkill | UseExtraSkill) and (unit := view.occupants.get(command.unit)):
        return unit, skill_id(view, unit, getattr(command, "skill", "")), command.target
    return None


@ORDERS.add()
def _orders(view: View, unit: Entity, tile: Tile) -> Iterator[Command]:
    if single(Selection).aiming:
        yield from (UseSkill(unit.tile, aim) for aim in aims_at(view, unit, tile))


@MARKS.add()
def _marks(view: View, unit: Entity, plan: Preview | None) -> Iterator[tuple[str, Iterable[Tile]]]:
    if single(Selection).aiming:
        yield "skill", skill_targets(view, unit)


@AIM_MARKS.add()
def _aim_marks(view: View, plan: Preview | None) -> Iterator[tuple[str, Iterable[Tile]]]:
    if users := list(filter(None, (_user(view, command) for command in aim_in_hand()))):
        yield "skill", {tile for user, id, _ in users for tile in skill_targets(view, user, None, id)}
    if plan and (use := _user(view, plan.command)):
        user, id, target = use
        yield "area", skill_area(view, user, target, None, id)


@FORECAST.add()
def _forecast(view: View, plan: Preview) -> Iterator[Node]:
    if use := _user(view, plan.command):
        skill = view.rules.prefabs[use[1]][Skill]
        # A flare has no event of its own.
        flares = (
            effect_words(one, skill_voice(skill, view.rules))
            for one in skill.effects
            if isinstance(one, Reveal)
        )
        lines = [
            *harm_lines(view, plan),
            *reasons(view, plan.command, use[2]),
            *(stat("sight", capitalised(words), "detail") for words in flares),
        ]
        yield from lines or ([] if outcome_lines(plan) else [stat("warning", phrase("forecast.nothing"))])


@UNIT_BUTTONS.add()
def _buttons(view: View, unit: Entity | None, barred: Phrase | None) -> Iterator[Node]:
    if unit and skill_id(view, unit):
        yield morale_button(view, unit, barred)
    elif view.ruleset.morale:
        yield button("skill", refusal=barred or phrase("refusal.no_skill_here"), grow=3, height=None)


@POWER_BUTTONS.add()
def _powers(view: View, player: int, unit: Entity | None, barred: Phrase | None) -> Iterator[Node]:
    yield from extra_buttons(view, unit, barred) if unit else ()
    yield from power_buttons(view, player, barred)


def _told(ids: Iterable[str], rules: Rules, user: User) -> Iterator[Phrase]:
    """A paragraph for each of some skills."""
    for skill in filter(None, map(rules.prefabs.get, dict.fromkeys(ids))):
        about = joined("spaced", skill_words(skill, rules, user, in_sentences=True))
        yield phrase("unit.power" if is_a_sides(user) else "unit.skill", skill=name_of(skill), about=about)


def _listed(prefab: Prefab | None) -> tuple[str, ...]:
    return ((prefab and prefab.get(Abilities)) or Abilities()).skills


@UNIT_LINES.add(20)
def _skills(unit: Prefab, rules: Rules) -> Iterator[Phrase]:
    own = [unit[Morale].skill] if rules.ruleset.morale and unit.get(Morale) else []
    lent = (id for trait in traits_of(unit) for id in _listed(rules.prefabs.get(trait)))
    return _told([*own, *_listed(unit), *lent], rules, unit)


@UNIT_DETAILS.add(20)
def _in_play(view: View, unit: Entity) -> Iterator[Phrase]:
    return _told(extra_skills(view, unit), view.rules, unit)


@POWER_LINES.add(0)
def _numbers(power: Prefab, rules: Rules) -> list[Phrase]:
    """Told as one who has it would use it, and an armed one if there is any."""
    if (skill := power.get(Skill)) is None:
        return []
    users: list[User] = [one for one in rules.prefabs.values() if power.id in _listed(one)]
    users += [rules.ruleset] * (power.id in (rules.ruleset.abilities or Abilities()).skills)
    return skill_lines(skill, rules, max(users, key=is_armed, default=None))


@POWER_LINES.add(120)
def _brought(prefab: Prefab, rules: Rules) -> Iterator[Phrase]:
    return _told(() if prefab.get(Skill) else _listed(prefab), rules, prefab)


@RULEBOOK.add(100)
def _chapters(rules: Ruleset, catalog: Catalog) -> Iterator[Chapter]:
    yield "skills", "morale", [rules.morale and turn_words("skill", rules)]


@MATCH_RULEBOOK.add(11)
def _of_every_side(rules: Rules) -> Iterator[Chapter]:
    yield "special", "star", [*_told((rules.ruleset.abilities or Abilities()).skills, rules, rules.ruleset)]


@scene.register
def _skill_used(event: SkillUsed, resources: Resources) -> Scene:
    view, shot = single(Situation).view, resources.look(event.skill, Shot)
    assert view
    burst(resources.theme.effects.reward, *middle(event.at))
    is_a_unit = view.rules.prefabs[event.prefab].kind == "unit"
    if fanfare := resources.look(event.skill, Fanfare):
        yield from proclaim(event, fanfare, resources)
        if not is_a_unit:
            yield from strike(event, shot, resources)
            return
    if shot and is_a_unit:
        actor = Actor(event.uid, event.prefab, event.player, event.at)
        yield from shoot(actor, shot, event.at, event.target, event.tiles, resources)
        return
    call_out(name_in(event.skill, view.rules), *middle(event.target))
    flash(event.tiles)
    cue(shot.sound if shot else "whistle")
    yield Beat(resources.theme.pace.aim)
    land_shot(shot or Shot(), event.target, event.tiles)
