"""The PhysicsSystem with as many particles as the theme allows."""

from collections.abc import Iterator
from statistics import median
from time import perf_counter

import esper

from components.inputs import Focus
from components.physics import Blast
from components.screen import Lifetime, Redraw, Situation
from components.theme import Settings
from systems import PhysicsSystem
from systems.frontend.bodies.motion import STEP
from systems.frontend.resources import Resources
from systems.world import World
from tools.benchmarks import Figure
from trench_ecs.match import Match
from trench_ecs.mods.loading import load_catalog


def measure(quick: bool) -> Iterator[Figure]:
    resources, view = Resources(load_catalog(), Settings()), Match.new(ruleset="classic").view(0)
    physics, system = resources.theme.physics, PhysicsSystem()
    blasts = physics.most_particles // sum(spray.count for spray in physics.blast) + 1
    flying: list[float] = []
    with World():
        esper.create_entity(resources, Situation(view, view), Redraw(), Focus())
        for _ in range(2 if quick else 20):
            for index in range(blasts):
                esper.create_entity(Blast(8 + index / 2, 6, 100))
            system.process(0)
            flying += [_step_ms(system) for _ in range(20)]
        # Nothing here ages the smoke away.
        for entity, _ in esper.get_component(Lifetime):
            esper.delete_entity(entity, immediate=True)
        for _ in range(300):
            system.process(STEP)
        settled = [_step_ms(system) for _ in range(100)]
    yield Figure("physics_step_ms", median(flying), "a step with the most particles, all in the air")
    yield Figure("physics_settled_step_ms", median(settled), "a step once they have settled")


def _step_ms(system: PhysicsSystem) -> float:
    started = perf_counter()
    system.process(STEP)
    return (perf_counter() - started) * 1000
