"""Everybody knows the buildings of the starting map. One that is put up later must be seen."""

import pytest

from components import BuildingTaken, EndTurn, UseExtraSkill
from systems.buildings.queries import buildings
from systems.queries.fog import as_witnessed, view_for
from tests.abilities.arena import arena, skill, soldier
from trench_ecs.engine.spectators import public_view

OLD, NEW = (4, 1), (4, 9)


def built(enemy_at):
    """Blue has put up a depot under its own mason, and holds an old one too."""
    build = skill("build", "self", {"effect": "terrain", "terrain": "ruins"}, size=0)
    depot = {"id": "ruins", "components": {"Building": {}}}
    world = arena(depot, build, soldier("mason", skills=["build"]), terrain={OLD: "#"}, fog=True)
    world.spawn("mason", 0, NEW)
    world.spawn("soldier", 0, OLD)
    world.spawn("soldier", 1, enemy_at)
    world.play(UseExtraSkill(NEW, NEW, "build"))
    return world


@pytest.mark.parametrize(("enemy_at", "known"), [((18, 1), {OLD}), ((6, 9), {OLD, NEW})])
def test_a_new_building_and_its_capture_are_known_only_in_sight(enemy_at, known):
    world = built(enemy_at)
    assert buildings(view_for(world.view, 1)).keys() == known
    taken = [event for event in world.play(EndTurn()) if isinstance(event, BuildingTaken)]
    for viewer, tiles in ((0, {OLD, NEW}), (1, known), (None, {OLD})):
        view = public_view(world.view) if viewer is None else view_for(world.view, viewer)
        assert buildings(view).keys() == tiles
        assert {told.at for event in taken for told in as_witnessed(event, world.view, viewer)} == tiles
