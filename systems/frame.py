"""One frame of the game.

screen world         match world                                       screen world
   Input    ──────▶  Phase → Movement → Combat → Economy → …  ──────▶  Animation → … → Render
           commands                                       events and a view
"""

from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager
from functools import partial

import esper

from components import Agenda
from systems.frontend.animation import AnimationSystem
from systems.frontend.audio import AudioSystem
from systems.frontend.carrying import CarrySystem
from systems.frontend.input import InputSystem
from systems.frontend.markers import MarkerSystem
from systems.frontend.physics import PhysicsSystem
from systems.frontend.planning.system import OrderSystem
from systems.frontend.render import RenderSystem
from systems.frontend.threats.system import ThreatSystem
from systems.rules.agenda import rule_systems
from systems.world import World

Stopwatch = Callable[[str], AbstractContextManager[object]]
RunRules = Callable[[Agenda], None]


def run_frame(
    dt: float, play: Callable[[RunRules], None], lay_out: Callable[[], None], timing: Stopwatch
) -> None:
    """Run one frame in the current screen world.

    `play` takes the commands that wait to their match, whose world it enters to run the rule systems.
    """
    _run([InputSystem, OrderSystem], timing, dt)
    play(partial(_run, rule_systems(), timing))
    _run([AnimationSystem, CarrySystem, PhysicsSystem, MarkerSystem, ThreatSystem], timing, dt)
    lay_out()
    _run([AudioSystem, RenderSystem], timing, dt)


def screen_world() -> World:
    """An empty world with the systems that turn gestures into commands, and events into pictures."""
    systems = (
        InputSystem,
        OrderSystem,
        AnimationSystem,
        CarrySystem,
        PhysicsSystem,
        MarkerSystem,
        ThreatSystem,
        AudioSystem,
        RenderSystem,
    )
    return World(system() for system in systems)


def _run(kinds: Iterable[type[esper.Processor]], timing: Stopwatch, argument: float | Agenda) -> None:
    for kind in kinds:
        system = esper.get_processor(kind)
        assert system
        with timing(kind.__name__):
            system.process(argument)
