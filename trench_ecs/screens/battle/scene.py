"""Giving a battle screen its map's look, and the names that its landscape has for the ground."""

from copy import copy
from dataclasses import replace

import esper

from components import Language, Phrase, Prefab, Terrain, View
from components.maps import Landscape
from components.scenery import MapLook
from systems.frontend.land.choosing import landscape_of, scenery_for
from systems.frontend.resources import Resources
from systems.queries.words import name_of
from trench_ecs.maps.recognising import recognised_look
from trench_ecs.mods.loading import load_catalog
from trench_ecs.saves.file import Details
from trench_ecs.screens.screen import Screen


def set_scene(screen: Screen, view: View, details: Details) -> None:
    """Call this again when the screen has new resources."""
    situation, catalog = screen.situation, screen.resources.catalog
    earlier, look = situation.look, details.look or recognised_look(view, catalog, details.mission)
    situation.look = look = replace(look, landscape=landscape_of(look, view.board, catalog).id)
    usual, screen.resources = screen.resources, copy(screen.resources)
    # Plain ground is called as it is drawn. Other terrain keeps the name that the rules and the manual use.
    screen.resources.texts = usual.texts | {
        f"{'drawn' if view.rules.terrain.get(id, Terrain()) != Terrain() else 'name'}.{id}": usual.say(name)
        for id, name in local_names(look, usual).items()
    }
    with screen.world:
        for stage, _ in esper.get_component(Resources):
            esper.add_component(stage, screen.resources)
    if situation.view and look != earlier:
        screen.jump_to(situation.view, situation.commanding)


def local_names(look: MapLook, resources: Resources) -> dict[str, Phrase]:
    """By terrain, the name of its scenery, if that has one."""
    if (landscape := resources.catalog.find(Landscape, look.landscape or "")) is None:
        return {}
    drawn = (
        (id, scenery_for(id, landscape, look, resources.catalog)) for id in landscape.scenery | look.scenery
    )
    return {id: name_of(one) for id, one in drawn if one and one.name and not _is_renamed(id, resources)}


def _is_renamed(terrain: str, resources: Resources) -> bool:
    """A mod's name for one of the game's terrains holds in every landscape."""
    shipped, key = load_catalog(), f"name.{terrain}"
    if (prefab := shipped.find(Prefab, terrain)) is None:
        return False
    return resources.texts.get(key) not in (
        prefab.name,
        *(one.texts.get(key) for one in shipped.all(Language)),
    )
