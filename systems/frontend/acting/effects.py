"""Things that appear on the board, play once and go."""

import esper

from components import Animation, Owner, Sprite
from components.screen import Camera, Drawn, Layer, Lifetime, Number, Pose
from components.widgets import Colour
from systems.frontend.resources import Resources, for_team
from systems.frontend.screen_world import mark_dirty, remove, show
from systems.world import single


def figure(effect: str, pose: Pose) -> int:
    """An effect that stays until it is removed."""
    return show(pose, Drawn(Layer.EFFECTS, pose.y), *single(Resources).looks(effect))


def burst(effect: str | None, x: float, y: float, left: bool = False) -> None:
    """An effect that plays its strip once."""
    if effect:
        entity = figure(effect, Pose(x, y, left=left))
        fps = (esper.try_component(entity, Animation) or Animation()).fps
        esper.add_component(entity, Lifetime(frames_of(entity, "idle") / fps))


def rising_number(value: int, colour: Colour, x: float, y: float) -> None:
    seconds = single(Resources).theme.pace.number / 1000
    show(Pose(x, y - 0.5), Number(f"{value:+d}", colour), Lifetime(seconds), Drawn(Layer.NUMBERS))


def shake(seconds: float) -> None:
    if single(Resources).settings.shake:
        single(Camera).shake = max(single(Camera).shake, seconds)


def clear_effects() -> None:
    """Remove every figure that is no player's."""
    for entity, _ in esper.get_components(Pose, Sprite):
        if not esper.has_component(entity, Owner):
            remove(entity)


def strip_of(entity: int, clip: str) -> str | None:
    strip = getattr(esper.try_component(entity, Animation), clip, None)
    return for_team(strip, 0) if strip else None


def frames_of(entity: int, clip: str) -> int:
    picture = strip_of(entity, clip) or for_team(esper.component_for_entity(entity, Sprite).image, 0)
    return single(Resources).gallery.frames(picture)


def age(dt: float) -> None:
    for entity, (lifetime, pose) in esper.get_components(Lifetime, Pose):
        lifetime.age += dt
        progress = lifetime.age / lifetime.seconds
        if progress >= 1:
            remove(entity)
            continue
        if esper.has_component(entity, Number):
            pose.lift, pose.opacity = 0.6 * (1 - (1 - progress) ** 3), min(1, 4 * (1 - progress))
        else:
            pose.frame = int(progress * frames_of(entity, "idle"))
        mark_dirty(entity)
