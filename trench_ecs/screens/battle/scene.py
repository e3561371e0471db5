"""Giving a battle screen its map's look, and the names that its landscape has for the ground."""

from copy import copy

import esper

from components import Language, Prefab, View
from components.scenery import MapLook
from systems.frontend.land.choosing import landscape_of, scenery_for
from systems.frontend.resources import Resources
from systems.queries.words import name_of
from trench_ecs.maps.recognising import recognised_look
from trench_ecs.mods.loading import load_catalog
from trench_ecs.screens.screen import Screen


def set_scene(screen: Screen, view: View, kept: MapLook | None) -> None:
    """`kept` is the look that came with the match. Call this again when the screen has new resources."""
    situation = screen.situation
    earlier, situation.look = situation.look, kept or recognised_look(view, screen.resources.catalog)
    screen.resources = _with_local_names(screen.resources, situation.look, view)
    with screen.world:
        for stage, _ in esper.get_component(Resources):
            esper.add_component(stage, screen.resources)
    if situation.view and situation.look != earlier:
        screen.jump_to(situation.view, situation.commanding)


def _with_local_names(resources: Resources, look: MapLook, view: View) -> Resources:
    """Each terrain is called as it is drawn, wherever this screen names it."""
    catalog, local = resources.catalog, copy(resources)
    landscape = landscape_of(look, view.board, catalog)
    drawn = ((id, scenery_for(id, landscape, look, catalog)) for id in landscape.scenery | look.scenery)
    local.texts = resources.texts | {
        f"name.{id}": resources.say(name_of(scenery))
        for id, scenery in drawn
        if scenery and scenery.name and not _is_renamed(id, resources)
    }
    return local


def _is_renamed(terrain: str, resources: Resources) -> bool:
    """A mod's name for one of the game's terrains holds in every landscape."""
    shipped, key = load_catalog(), f"name.{terrain}"
    if (prefab := shipped.find(Prefab, terrain)) is None:
        return False
    return resources.texts.get(key) not in (
        prefab.name,
        *(one.texts.get(key) for one in shipped.all(Language)),
    )
