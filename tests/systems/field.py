"""A battle screen with no window, for the tests of physics."""

from random import Random

import esper

from components.physics import Spray, Throw, Thrown, Velocity
from components.screen import Pose
from systems.frontend.bodies.particles import scatter
from systems.frontend.devices import Devices
from trench_ecs.match import Match
from trench_ecs.saves.file import Details
from trench_ecs.screens.router import Router
from trench_ecs.screens.screen import Game


class Surface:
    """Keeps what is drawn, and which entities were painted."""

    def __init__(self):
        self.quads, self.painted = {}, set()

    def put(self, entity, drawn, quads):
        self.quads[entity] = quads
        self.painted.add(entity)

    def drop(self, entity):
        self.quads.pop(entity, None)

    def aim(self, lens):
        pass


def battle(players=("human", "human"), mods=(), **scenario):
    game = Game(Router, lambda: Devices(Surface()), (1280, 720), mods)
    match = Match.from_catalog(game.resources.catalog, {"ruleset": "classic", **scenario})
    game.open.match(match, Details(players=players))
    return game.screen


def run(screen, seconds, rate=60):
    for _ in range(round(seconds * rate)):
        screen.frame(1 / rate)


def having(screen, *kinds):
    """The pose of each entity that has these components, oldest first."""
    with screen.world:
        return {entity: parts[0] for entity, parts in sorted(esper.get_components(Pose, *kinds))}


def part(screen, entity, kind):
    with screen.world:
        return esper.try_component(entity, kind)


def drop(screen, effect, x, y, lift=0, east=0):
    """One particle, moving east at so many pixels a second."""
    with screen.world:
        velocity = Velocity(east / screen.resources.theme.tile)
        scatter(Spray(effect, 1, Throw(0, 0)), Pose(x, y, lift), velocity, Random(0))
    return max(having(screen, Thrown))
