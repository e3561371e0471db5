"""What conditions and clouds add to numbers, and to the state that scripts read."""

from collections.abc import Iterator

from components import Cloud, Condition, Conditions, Entity, Tile, View
from systems.hooks import Grant
from systems.queries.lasting import has_abilities


def conditions_of(unit: Entity) -> tuple[Condition, ...]:
    return unit[Conditions].active if Conditions in unit else ()


def condition_bonuses(view: View, unit: Entity) -> list[Grant]:
    held = unit.parts.get(Conditions)
    return [Grant(one.skill, one.modifiers) for one in held.active] if held else []


def harmful_clouds(view: View, player: int) -> list[tuple[Tile, int]]:
    return [(cloud.tile, cloud[Cloud].damage) for cloud in view.clouds if cloud[Cloud].damage]


def conditions_state(view: View, unit: Entity) -> Iterator[tuple[str, object]]:
    if view.ruleset.morale or has_abilities(view.rules):
        yield "conditions", {condition.skill: condition.turns for condition in conditions_of(unit)}
