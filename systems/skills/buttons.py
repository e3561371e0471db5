"""The buttons of skills and powers."""

from collections.abc import Iterator, Sequence

from components import Command, Entity, Phrase, Prefab, Rules, Skill, UseExtraSkill, UsePower, UseSkill, View
from components.abilities import Use
from components.inputs import Action, Selection
from components.screen import Control
from systems.counters.meanings import charges
from systems.frontend.handlers.orders import aim_in_hand
from systems.frontend.hooks import POWER_LINES
from systems.frontend.interface.nodes import Node, node
from systems.frontend.interface.widgets import button, stat, text
from systems.frontend.resources import Resources
from systems.queries.holders import use_of
from systems.queries.memo import per_definition
from systems.queries.refusals import why_not
from systems.queries.words import capitalised, description_of, joined, name_of, phrase
from systems.skills.checks import uses, why_no_target, why_not_skill
from systems.skills.queries import extra_skills, powers, skill_id, skill_targets, user_of, why_not_ready
from systems.skills.words import User, skill_lines
from systems.world import single


def skill_words(skill: Prefab, rules: Rules, user: User, in_sentences: bool = False) -> list[Phrase]:
    """All that is to be said of a skill, as this user has it."""
    return list(_skill_words(skill, rules, user, in_sentences))


@per_definition
def _skill_words(skill: Prefab, rules: Rules, user: User, in_sentences: bool) -> list[Phrase]:
    own = skill_lines(skill[Skill], rules, user)
    own = [phrase("sentence", words=line) for line in own] if in_sentences else own
    # The lines that other features add are whole sentences.
    return [*[description_of(skill)] * bool(skill.description), *own, *POWER_LINES(skill, rules)[len(own) :]]


def morale_button(view: View, unit: Entity, barred: Phrase | None) -> Node:
    """A skill with one way to use it is used at once. For others, the button starts aiming."""
    skill, on_self = view.rules.prefabs[skill_id(view, unit)], UseSkill(unit.tile, unit.tile)
    ways, use = uses(view, unit), use_of(unit, skill.id)
    refusal = None if ways else why_not_skill(view, unit.tile) or why_no_target(view, unit, skill[Skill])
    return button(
        "skill_aiming" if single(Selection).aiming and not aim_in_hand() else "skill",
        *_badges(skill, use),
        command=on_self if ways == [on_self] else None,
        refusal=barred or refusal,
        shows=skill,
        about=joined("lines", [*skill_words(skill, view.rules, unit), *_state(skill, use)]),
        grow=3,
        height=None,
    )


def extra_buttons(view: View, unit: Entity, barred: Phrase | None) -> Iterator[Node]:
    for id in extra_skills(view, unit):
        refusal = barred or why_not_skill(view, unit.tile, id)
        yield _button(view, id, [(unit, UseExtraSkill(unit.tile, unit.tile, id))], refusal)


def power_buttons(view: View, player: int, barred: Phrase | None) -> Iterator[Node]:
    """One for each power, however many buildings have it."""
    holders: dict[str, list[Entity]] = {}
    for holder, id in powers(view, player):
        holders.setdefault(id, []).append(holder)
    for id, those in holders.items():
        ready = [one for one in those if not why_not_ready(view, one, id)]
        refusal = barred or (None if ready else why_not_ready(view, those[0], id))
        yield _button(view, id, [(one, UsePower(one.tile, id, one.tile)) for one in ready or those], refusal)


def _button(
    view: View, id: str, users: Sequence[tuple[Entity, UseExtraSkill | UsePower]], refusal: Phrase | None
) -> Node:
    """Each user has a command that is aimed at itself, until the player aims it."""
    skill, (first, on_self), resources = view.rules.prefabs[id], users[0], single(Resources)
    aim: tuple[Command, ...] = tuple(command for _, command in users)
    if not (refusal or any(skill_targets(view, user, None, id) for user, _ in users)):
        is_own = skill[Skill].target == "self"
        refusal = (why_not(view, on_self) if is_own else None) or why_no_target(view, first, skill[Skill])
    at_once = on_self if skill[Skill].target == "self" and len(users) == 1 else None
    use = use_of(user_of(view, first), id)
    about = joined("lines", [name_of(skill), *skill_words(skill, view.rules, first), *_state(skill, use)])
    is_lit = any(type(one) is type(on_self) and getattr(one, "skill", "") == id for one in aim_in_hand())
    is_charged = not refusal and any(one.power == id for one in charges(view, first.player))
    is_alone = len(powers(view, first.player)) == 1
    return node(
        "button_power_aiming" if is_lit or is_charged else "button_power",
        Control(Action("aim", aim), at_once, refusal, about),
        node("icon", resources.icon_of(id)),
        text("value", name_of(skill)),
        _badges(skill, use),
        is_charged and is_alone and not is_lit and node("key_cap", text("tiny", phrase("hud.power_ready"))),
    )


def _badges(skill: Prefab, use: Use) -> list[Node]:
    """The charges that are left, and the turns to wait or else the price."""
    most, gold = skill[Skill].charges, skill[Skill].gold
    badges = [node("key_cap", text("tiny", f"{most - use.times}/{most}"))] if most else []
    if use.wait and use.times != most:
        badges.append(node("badge_wait", text("wait", phrase("skill.wait", turns=use.wait))))
    elif gold:
        badges.append(stat("gold", gold, "label"))
    return badges


def _state(skill: Prefab, use: Use) -> Iterator[Phrase]:
    if most := skill[Skill].charges:
        yield capitalised(phrase("uses_left", count=most - use.times))
