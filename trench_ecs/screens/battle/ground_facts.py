"""What a tile is, and what it does to whoever is there."""

from collections.abc import Mapping
from typing import NamedTuple

from components import Entity, Loot, Phrase, Tile, Trench, View
from systems.buildings.queries import buildings
from systems.queries.board import terrain_at
from systems.queries.fog import is_clear
from systems.queries.grid import grid, grid_for, is_ordinary
from systems.queries.naming import name_in, noted
from systems.queries.sight import walls
from systems.queries.words import joined, phrase, team_name, verbatim


class Ground(NamedTuple):
    name: Phrase
    cover: int
    """What it gives by itself, to a unit on foot with no bonuses."""
    facts: list[Phrase]

    @property
    def all_facts(self) -> list[Phrase]:
        return [*[phrase("ground.cover", percent=self.cover)] * bool(self.cover), *self.facts]


def ground_at(
    view: View, tile: Tile | None, walker: Entity | None = None, texts: Mapping[str, str] | None = None
) -> Ground | None:
    """With a `walker`, the way in is told as that unit meets it. `texts` may name it as it is drawn."""
    if tile is None or (terrain := terrain_at(view.board, tile)) is None:
        return None
    trench, ground = view.trenches.get(tile), grid(view).ground.get(tile)
    things = [one.prefab for one in (*view.flags, *view.clouds) if tile in one.tiles]
    names = [name_in(id, view.rules) for id in (trench.prefab if trench else terrain, *things)]
    if texts and not trench and (drawn := texts.get(f"drawn.{terrain}")):
        names[0] = noted(verbatim(drawn), names[:1])
    facts = []
    if building := buildings(view).get(tile):
        owner = building.owner
        facts.append(
            phrase("ground.unowned") if owner is None else phrase("ground.owned", team=team_name(owner))
        )
    if tile in view.zones:
        facts.append(phrase("ground.reserve" if view.ruleset.reserve else "ground.zone"))
    facts += _way_in(view, tile, walker)
    if tile in walls(view):
        facts.append(phrase("ground.wall"))
    if remains := view.remains.get(tile):
        facts.append(phrase("ground.loot", gold=remains[Loot].gold))
    if ground and ground.conceals and view.seen is not None and not is_clear(view):
        facts.append(phrase("ground.hides"))
    if view.ruleset.trench and ground and not trench and (tile in view.zones or not ground.diggable):
        facts.append(
            phrase(
                "ground.no_digging_in_zone" if tile in view.zones else "ground.too_hard",
                terrain=name_in(terrain, view.rules),
            )
        )
    if trench and (most := trench[Trench].collapses_at):
        facts.append(phrase("ground.collapses", count=most - trench[Trench].hits))
    if view.seen is not None and tile not in view.seen:
        facts.append(phrase("ground.unseen"))
    shelter = trench[Trench].cover if trench else ground.cover if ground else 0
    return Ground(joined("list", names), min(shelter, view.ruleset.combat.max_cover), facts)


def _way_in(view: View, tile: Tile, walker: Entity | None) -> list[Phrase]:
    is_special = walker is not None and len(walker.tiles) == 1 and not is_ordinary(walker)
    usual = grid(view).ground.get(tile)
    met = grid_for(view, walker).ground.get(tile) if walker and is_special else usual
    own = {"unit": name_in(walker.prefab, view.rules)} if walker and met != usual else {}
    if met is None:
        return [phrase("ground.closed_to" if own else "ground.impassable", **own)]
    if view.ruleset.terrain and met.move_cost > 1 and tile not in view.trenches:
        return [phrase("ground.slow_for" if own else "ground.slow", cost=met.move_cost, **own)]
    return []
