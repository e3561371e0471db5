"""The band across the screen, and the scene of a skill that has a `Fanfare`, such as a commander's power."""

import math

import esper

from components import Fanfare, Owner, Phrase, Shot, SkillUsed, Tile
from components.screen import Camera, Drawn, Face, Layer, Lifetime, Pose, Proclamation, Situation
from systems.frontend.acting.actor import Beat, Scene, middle
from systems.frontend.acting.effects import burst, flash
from systems.frontend.acting.fighting import land_shot
from systems.frontend.acting.moments import POWER, darken, punctuate
from systems.frontend.acting.sync import centre
from systems.frontend.bodies import missiles
from systems.frontend.camera import keep_in_sight, rect_of
from systems.frontend.resources import Resources
from systems.frontend.screen_world import cue, remove, show
from systems.queries.naming import name_in
from systems.world import single

HIGH, LOW = 0.14, 0.86
"""The band's two places, as shares of the height of the board's area."""


def open_band(words: Phrase, icon: str, player: int, about: Tile, seconds: float) -> None:
    """A band with the player's commander, on the side of the screen that the tile is not on."""
    camera = single(Camera)
    keep_in_sight(camera, about)
    is_high = rect_of(camera, about)[1] < camera.area[1] + camera.area[3] * 0.4
    faces = (face.picture for _, (face, by) in esper.get_components(Face, Owner) if by.player == player)
    band = Proclamation(single(Resources).say(words), (*faces, icon), LOW if is_high else HIGH)
    show(band, Owner(player), Pose(0, 0), Lifetime(seconds), Drawn(Layer.NUMBERS, 1))


def proclaim(event: SkillUsed, fanfare: Fanfare, resources: Resources) -> Scene:
    """The band and the gloom stay while the rest plays."""
    view, (light, _, dark) = single(Situation).shown, resources.shades(event.player)
    assert view
    icon, seconds = resources.icon_of(event.skill).picture, 2 * resources.theme.pace.banner / 1000
    assert isinstance(icon, str)
    open_band(name_in(event.skill, view.rules), icon, event.player, event.target, seconds)
    darken(dark, seconds)
    cue(fanfare.sound)
    yield Beat(resources.theme.pace.aim)
    yield from punctuate(POWER, [middle(event.target)], light)
    for unit in view.units:
        # A skill that covers the whole board lists no tiles.
        if unit.owner == event.player and (unit.tile in event.tiles or not event.tiles):
            burst(fanfare.on_friends, *centre(unit))


def strike(event: SkillUsed, shot: Shot | None, resources: Resources) -> Scene:
    """What a side fires comes from its HQ, with no figure to act it out."""
    if shot is None:
        return
    cue(shot.sound)
    if shot.impact:
        flash(event.tiles)
    start, end = middle(event.at), middle(event.target)
    seconds = min(1, max(0.1, math.dist(start, end) / shot.speed))
    if (missile := missiles.launch(shot, start, end, seconds)) is not None:
        esper.add_component(missile, Owner(event.player))
        # One that flies level is turned to its heading already.
        esper.component_for_entity(missile, Pose).left = bool(shot.arc) and end[0] < start[0]
        yield Beat(1000 * seconds, lambda progress: missiles.fly(missile, progress))
        remove(missile)
    land_shot(shot, event.target, event.tiles)
