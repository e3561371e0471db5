"""Who rides in whom, who would get on, and where they would get off."""

from collections.abc import Iterator

from components import Carried, Entity, Impact, Load, Occasion, Unload, View
from systems.effects.placing import free_tiles
from systems.effects.queries import nearest_first, tiles_of, touched
from systems.queries.board import is_unit
from systems.queries.lasting import has_abilities


def passengers(view: View, carrier: Entity) -> list[Entity]:
    """In the order in which they got on. Fog hides an enemy's."""
    riders = (one for one in view.holding(Carried) if one[Carried].by == carrier.uid)
    return sorted(riders, key=lambda one: one[Carried].seat)


def can_board(view: View, unit: Entity, carrier: Entity) -> bool:
    return unit.uid != carrier.uid and unit.owner == carrier.owner and not passengers(view, unit)


def loading(effect: Load, occasion: Occasion) -> list[Impact]:
    view, carrier = occasion.view, occasion.actor
    if not is_unit(carrier) or carrier.uid not in view.entities:
        return []
    found = {
        one.tile: one
        for one in touched(effect, occasion)
        if one.target and can_board(view, one.target, carrier)
    }
    room = max(0, effect.capacity - len(passengers(view, carrier)))
    return [found[tile] for tile in nearest_first(found, occasion.centre, occasion)[:room]]


def unloading(effect: Unload, occasion: Occasion) -> Iterator[Impact]:
    riders = passengers(occasion.view, occasion.actor)
    if not riders:
        return
    tiles = nearest_first(tiles_of(occasion), occasion.centre, occasion)
    for rider in riders:
        for tile in free_tiles(rider, tiles, occasion)[:1]:
            tiles.remove(tile)
            yield Impact(effect, tile, rider)


def passenger_state(view: View, unit: Entity) -> list[tuple[str, object]]:
    riders = passengers(view, unit) if has_abilities(view.rules) else []
    return [("passengers", [one.prefab for one in riders])] if riders else []
