"""What explosions throw: debris and smoke."""

import math
from random import Random

import esper

from components import Animation
from components.physics import Acceleration, Blast, Particle, Spray, Throw, Thrown, Velocity
from components.screen import Drawn, Layer, Lifetime, Pose
from systems.frontend.acting.effects import figure, frames_of
from systems.frontend.resources import Resources
from systems.frontend.screen_world import remove
from systems.world import single

LYING = Drawn(Layer.LITTER, -1)
FLYING = Drawn(Layer.EFFECTS, -1)
"""Each lies below all else of its layer: remains, and the flash of the explosion."""
FEET = 0.25
"""How far below the middle of its tile a figure meets the ground."""
HEAD_START = 0.05
"""Seconds of flight that a particle is born with, so that a spray does not collide with itself."""


def explode(blast: Blast, random: Random) -> None:
    for spray in single(Resources).theme.physics.blast:
        scatter(spray, Pose(blast.x, blast.y + FEET), Velocity(), random, blast.percent / 100)


def scatter(spray: Spray, origin: Pose, carried: Velocity, random: Random, share: float = 1) -> None:
    """Throw particles all round a point, on top of the velocity that they already had."""
    resources = single(Resources)
    physics, tile = resources.theme.physics, resources.theme.tile
    particle, count = resources.look(spray.effect, Particle) or Particle(), math.ceil(spray.count * share)
    turn = random.random()
    for index in range(count):
        own = thrown(spray.throw, math.tau * (turn + (index + random.random() / 2) / count), random)
        x, y = origin.x + own.x * HEAD_START, origin.y + own.y * HEAD_START
        pose = Pose(x, y, origin.lift, frame=random.choice(particle.frames), light=1 + particle.glow / 100)
        entity = figure(spray.effect, pose)
        velocity = Velocity(carried.x + own.x, carried.y + own.y, carried.z + own.z)
        if particle.floats:
            pull = Acceleration(physics.wind[0] / tile, physics.wind[1] / tile)
            seconds = frames_of(entity, "idle") / (esper.try_component(entity, Animation) or Animation()).fps
            esper.add_component(entity, Lifetime(seconds * random.uniform(0.6, 1)))
        else:
            pull = Acceleration(z=-physics.gravity / tile)
        for part in (velocity, pull, Thrown(), FLYING):
            esper.add_component(entity, part)


def thrown(throw: Throw, angle: float, random: Random) -> Velocity:
    tile = single(Resources).theme.tile
    speed, rise = (most / tile * random.uniform(1 / 3, 1) for most in (throw.speed, throw.rise))
    return Velocity(speed * math.cos(angle), speed * math.sin(angle), rise)


def keep_newest(kind: type[object], most: int) -> None:
    """Entities are numbered in the order of their making."""
    found = esper.get_component(kind)
    if len(found) > most:
        for entity in sorted(entity for entity, _ in found)[: len(found) - most]:
            remove(entity)
