"""Things that appear on the board, play once and go."""

import math
from collections.abc import Iterable

import esper

from components import Animation, Owner, Phrase, Sprite, Tile
from components.screen import (
    Callout,
    Camera,
    Drawn,
    Layer,
    Lifetime,
    Marks,
    Number,
    Pose,
    Proclamation,
    Situation,
)
from components.spectacle import Gloom, Shockwave
from components.widgets import Colour
from systems.frontend.resources import Resources, for_team
from systems.frontend.screen_world import mark_dirty, remove, show
from systems.world import single

LONGEST_CALLOUT = 48
EARSHOT = 4
"""Within this many tiles, the same words are not called out twice at once."""
CALLOUT_PLACES = {-0.9: 0, 1.2: 0.1, 0.3: 0.2, -1.6: 1.3, 1.9: 1.4, -2.3: 2.5}
"""How far below a place its words can be, and how much worse that is, in units hidden."""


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


def call_out(words: Phrase, x: float, y: float, above: bool = True) -> bool:
    """Let words rise by a place, where they hide least. False if they have only just been said."""
    resources = single(Resources)
    said = " ".join(resources.say(words).split())[:LONGEST_CALLOUT]
    near = [
        (other.text, pose, lifetime)
        for _, (other, pose, lifetime) in esper.get_components(Callout, Pose, Lifetime)
        if math.dist((pose.x, pose.y), (x, y)) < EARSHOT
    ]
    if any(text == said and lifetime.age < lifetime.seconds * 2 / 3 for text, _, lifetime in near):
        return False
    shown = single(Situation).shown

    def cost(down: float) -> float:
        row = math.floor(y + down - 0.3)
        units = sum((int(x) + aside, row) in shown.occupants for aside in (-1, 0, 1)) if shown else 0
        others = sum(abs(other.y - y - down) < 0.65 for _, other, _ in near)
        is_outside = shown is not None and not 0 <= row < shown.board.height
        return CALLOUT_PLACES[down] + units + 10 * others + 5 * (is_outside or (down < 1 and not above))

    pose = Pose(x, y + min(CALLOUT_PLACES, key=cost))
    seconds = 1.5 * resources.theme.pace.number / 1000
    show(pose, Callout(said, resources.theme.inks.gold), Lifetime(seconds), Drawn(Layer.NUMBERS, -1))
    return True


def flash(tiles: Iterable[Tile]) -> None:
    """Light some tiles up for a moment."""
    seconds = single(Resources).theme.pace.number / 1000
    show(Pose(0, 0), Marks("area", frozenset(tiles)), Lifetime(seconds), Drawn(Layer.SIGHTS, -1))


def shake(seconds: float) -> None:
    if single(Resources).settings.shake:
        single(Camera).shake = max(single(Camera).shake, seconds)


def clear_effects() -> None:
    """Remove every figure that is no player's, and what has been called out or lit up."""
    for kind in (Callout, Marks, Proclamation, Gloom, Shockwave):
        for entity, _ in esper.get_components(Lifetime, kind):
            remove(entity)
    for entity, _ in esper.get_components(Pose, Sprite):
        if not esper.has_component(entity, Owner):
            remove(entity)


def cut_short(seconds: float) -> None:
    """Let whatever covers the board for a big moment, and the shaking, be over within these seconds."""
    single(Camera).shake = min(single(Camera).shake, seconds)
    for kind in (Proclamation, Gloom, Shockwave):
        for _, (life, _) in esper.get_components(Lifetime, kind):
            if (left := life.seconds - life.age) > seconds:
                life.age, life.seconds = life.age * seconds / left, life.seconds * seconds / left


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
        if not esper.has_component(entity, Sprite):
            pose.lift, pose.opacity = 0.6 * (1 - (1 - progress) ** 3), min(1, 4 * (1 - progress))
        else:
            pose.frame = int(progress * frames_of(entity, "idle"))
        mark_dirty(entity)
