"""What each of a skill's effects would do, and to whom."""

from components import Entity, Impact, Tile, View
from systems.effects.queries import impacts
from systems.skills.queries import skill_occasion, skill_of

__all__ = ["Impact", "skill_impacts"]


def skill_impacts(
    view: View, unit: Entity, target: Tile, origin: Tile | None = None, skill: str = ""
) -> list[Impact]:
    """All that the skill would do, in order, from the unit's tile or after a move to `origin`."""
    if (rules := skill_of(view, unit, skill)) is None:
        return []
    occasion = skill_occasion(view, unit, target, origin, skill)
    return [impact for effect in rules.effects for impact in impacts(effect, occasion)]
