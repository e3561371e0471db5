"""The shots that a unit could fire in this turn, with its weapon or its skill."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from components import Attack, Command, Entity, Harm, Tile, UseSkill, View
from systems.combat.queries import can_aim, can_be_hit, can_fire_from, damage
from systems.queries.board import distance
from systems.queries.modifiers import stats
from systems.skills.effects import skill_impacts
from systems.skills.queries import can_target, has_morale, skill_of, skill_range
from trench_ecs.ai.sparring.worth import is_armed


class Shot(NamedTuple):
    command: Command
    """For a unit that fires from where it stands."""
    hits: dict[int, int]
    """The damage, by the victim's uid."""
    posts: list[Tile]
    """The tiles that it can be fired from."""


def shots(view: View, unit: Entity, posts: Sequence[Tile], enemies: Sequence[Entity]) -> Iterator[Shot]:
    """At each enemy that can be hit from one of the posts."""
    if not is_armed(unit) or not (posts := [post for post in posts if can_fire_from(view, unit, post)]):
        return
    skill = skill_of(view, unit) if has_morale(view, unit) else None
    if skill and not any(isinstance(effect, Harm) for effect in skill.effects):
        skill = None
    reach = max(stats(view, unit).range, skill_range(view, unit, skill) if skill else 0)
    reach += distance(unit.tile, unit.tiles[-1])
    for enemy in enemies:
        for x, y in enemy.tiles:
            aim, near = (x, y), [post for post in posts if abs(post[0] - x) + abs(post[1] - y) <= reach]
            if not (near and can_be_hit(view, unit, enemy)):
                continue
            plain = damage(view, unit, aim)
            if able := [post for post in near if can_aim(view, unit, post, aim)]:
                yield Shot(Attack(unit.tile, aim), {enemy.uid: plain}, able)
            if skill and (skilled := [post for post in near if can_target(view, unit, skill, post, aim)]):
                hits = _skill_hits(view, unit, skilled[0], aim)
                if not able or sum(hits.values()) > plain:
                    yield Shot(UseSkill(unit.tile, aim), hits, skilled)


def _skill_hits(view: View, unit: Entity, post: Tile, aim: Tile) -> dict[int, int]:
    hits = Counter[int]()
    for impact in skill_impacts(view, unit, aim, post):
        if isinstance(impact.effect, Harm) and impact.target:
            hits[impact.target.uid] += impact.amount
    return dict(hits)
