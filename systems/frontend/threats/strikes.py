"""The ways in which an enemy could strike: its weapon with what that sets off, and its ready skills."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from components import Afflict, Effect, Entity, Harm, Occasion, Skill, Tile, View, Weapon
from systems.combat.queries import can_be_hit, can_fire, damage, weapon_rules
from systems.effects.queries import area_of, impacts
from systems.effects.questions import all_hold
from systems.movement.threats import can_move_and_fire
from systems.queries.board import distance_to, on_field, tiles_within
from systems.queries.holders import Held, held_by
from systems.queries.lasting import has_abilities, is_forbidden
from systems.queries.memo import per_view
from systems.skills.queries import (
    can_target,
    extra_skills,
    meets_conditions,
    skill_id,
    skill_occasion,
    why_not_ready,
)


class Strike(NamedTuple):
    id: str
    """The skill's. It is empty for the weapon."""
    skill: Skill | None
    range: int | None
    """`None` is the weapon's."""
    spread: int
    """How far from its aim it hurts."""
    walks: bool
    """Whether it can follow a walk."""
    needs_line: bool
    pounds: bool
    """Whether it wears a trench down."""


@per_view
def strikes(view: View, enemy: Entity) -> list[Strike]:
    if not can_fire(enemy):
        return []
    rules, walks = weapon_rules(view, enemy[Weapon]), can_move_and_fire(view, enemy)
    spread = max((held.ability.size for held in _on_firing(view, enemy)), default=0)
    weapon = Strike("", None, None, spread, walks, rules.needs_line, rules.pounds)
    found = [] if is_forbidden(view, enemy, "attack") else [weapon]
    for id in filter(None, (skill_id(view, enemy), *extra_skills(view, enemy))):
        skill = view.rules.prefabs[id][Skill]
        if _hurts(skill.effects) and why_not_ready(view, enemy, id) is None:
            reach = 0 if skill.target == "self" else skill.range
            size = view.board.width + view.board.height if skill.shape == "board" else skill.size
            pounds = any(isinstance(effect, Harm) and effect.pounds for effect in skill.effects)
            own = Strike(id, skill, reach, size, True, skill.needs_line, pounds)
            found.append(own._replace(walks=walks, needs_line=rules.needs_line) if reach is None else own)
    return found


def aims(view: View, enemy: Entity, strike: Strike, victim: Entity) -> list[Tile]:
    """Where it could be aimed so as to catch the victim, the victim's own tiles first."""
    if not strike.spread:
        return list(victim.tiles)
    if strike.skill and strike.skill.target != "enemy":
        near = [tile for tile in tiles_within(view.board, victim.tile, strike.spread) if on_field(view, tile)]
    else:
        near = [
            tile
            for tile, other in view.occupants.items()
            if distance_to(tile, victim) <= strike.spread and can_be_hit(view, enemy, other)
        ]
    return list(dict.fromkeys([*victim.tiles, *near]))


def harm_by(view: View, shooter: Entity, strike: Strike, aim: Tile, victim: Entity) -> int | None:
    """What the victim would lose, or `None` if the skill cannot be aimed so. A spotter is counted on."""
    if skill := strike.skill:
        allows = meets_conditions if strike.range is None else can_target
        if not allows(view, shooter, skill, shooter.tile, aim):
            return None
        return _harm(skill.effects, skill_occasion(view, shooter, aim, None, strike.id), victim)
    amount = damage(view, shooter, aim, victim) if aim in victim.tiles else 0
    for source, _, ability in _on_firing(view, shooter):
        centre = aim if ability.at == "other" else shooter.tile
        area = area_of(view, shooter, shooter.tile, centre, ability.shape, ability.size)
        now = Occasion(view, source, shooter, shooter.tile, centre, area, view.occupants.get(aim))
        if all_hold(ability.if_, ability.unless, now):
            amount += _harm(ability.effects, now, victim)
    return amount


def _harm(effects: Iterable[Effect], occasion: Occasion, victim: Entity) -> int:
    """A burn hurts once before its victim can act."""
    return sum(
        effect.damage if isinstance(effect, Afflict) else impact.amount
        for effect in effects
        if _hurts([effect])
        for impact in impacts(effect, occasion)
        if impact.target and impact.target.uid == victim.uid
    )


def _hurts(effects: Iterable[Effect]) -> bool:
    return any(isinstance(one, Harm) or (isinstance(one, Afflict) and one.damage) for one in effects)


def _on_firing(view: View, unit: Entity) -> Iterator[Held]:
    for held in held_by(view, unit) if has_abilities(view.rules) else ():
        if (held.ability.when, held.ability.whose) == ("fired", "self") and _hurts(held.ability.effects):
            yield held
