"""Warnings: scenery, landscapes and landmarks that load, but will not show as their author meant."""

from collections.abc import Iterator

from components import Catalog, Ground, Map, Mission, Prefab, Theme, Weather
from components.base import Definition
from components.maps import Landscape
from components.scenery import Scenery
from systems.frontend.land.survey import bears_landmark
from trench_ecs.checks.usage import Usage, is_written
from trench_ecs.content.problems import Fault, Keys
from trench_ecs.content.wording import unknown
from trench_ecs.maps.ground import grounds, terrains_of
from trench_ecs.maps.recognising import written_map


def look_faults(definition: Definition, usage: Usage) -> Iterator[Fault]:
    catalog, lineage = usage.catalog, usage.content.lineages[definition.id]
    match definition:
        case Scenery() if not (definition.fill or definition.patch or definition.joined or definition.props):
            yield ("id",), 'this scenery shows nothing; give it "props", "fill", "patch" or "joined"'
        case Landscape():
            yield from _sky(definition.sky, ("sky",), catalog)
            sounds = catalog.get(Theme, "theme").sounds
            if definition.ambience and definition.ambience not in sounds:
                yield ("ambience",), unknown("sound", definition.ambience, sounds)
        # A map that extends another need not care for landmarks that it did not place.
        case Map() if is_written(lineage, ("look",)):
            yield from _map_faults(definition, ("look",), catalog)
        case Mission() if layout := written_map(definition.scenario.get("map")):
            yield from _map_faults(layout, ("scenario", "map", "look"), catalog)


def _sky(id: str | None, keys: Keys, catalog: Catalog) -> Iterator[Fault]:
    if (effect := catalog.find(Prefab, id or "")) and not effect.get(Weather):
        skies = ", ".join(one.id for one in catalog.prefabs("effect") if one.get(Weather))
        yield keys, f'"{id}" has no Weather, so it shows nothing; the skies are {skies}'


def _map_faults(layout: Map, keys: Keys, catalog: Catalog) -> Iterator[Fault]:
    if layout.look is None:
        return
    yield from _sky(layout.look.sky, (*keys, "sky"), catalog)
    tiles, taken = grounds(layout), set()
    for index, landmark in enumerate(layout.look.landmarks):
        place, at, scenery = (
            (*keys, "landmarks", index),
            list(landmark.at),
            catalog.find(Scenery, landmark.scenery),
        )
        if scenery and not scenery.props:
            yield (*place, "scenery"), f'"{scenery.id}" has no "props", so it shows nothing as a landmark'
        elif landmark.at in tiles and not _has_room(tiles[landmark.at], catalog):
            cause = f"the landmark at {at} is not shown, as it would pass for cover on open ground"
            yield (*place, "at"), f"{cause}; put it on cover, water, a hole or a spawn zone, or off the board"
        elif landmark.at in taken:
            yield (*place, "at"), f"two landmarks are at {at}, and only this one is shown"
        taken.add(landmark.at)
    for index, tile in enumerate(layout.look.crossings):
        if tile not in tiles:
            yield (*keys, "crossings", index), f"{list(tile)} is no tile of this map"


def _has_room(ground: Ground, catalog: Catalog) -> bool:
    return ground.zone is not None or all(map(bears_landmark, terrains_of(ground, catalog)))
