"""Making a screen world, and the small changes that several of its systems make."""

from collections.abc import Iterable

import esper

from components import Event, View
from components.inputs import Focus, Gestures, Outbox, Pointer, Selection
from components.orders import StandingOrders
from components.screen import Camera, Cues, Drawn, Inbox, Outdoors, Redraw, Situation, Viewport
from components.spectacle import Haste
from systems.features import add_displays
from systems.frontend.devices import Devices
from systems.frontend.resources import Resources
from systems.queries.options import ready_units
from systems.world import single


def add_singletons(resources: Resources, devices: Devices, width: int, height: int, share: float = 1) -> int:
    """Give the current world the components of which a screen has one each."""
    add_displays()
    stage = esper.create_entity(
        resources, devices, Viewport(width, height, share=share), Camera(), Redraw(), Cues(), StandingOrders()
    )
    for part in (Gestures(), Pointer(), Focus(), Selection(), Outbox(), Inbox(), Situation(), Outdoors()):
        esper.add_component(stage, part)
    esper.add_component(stage, Haste())
    resize(width, height)
    return stage


def resize(width: int, height: int) -> None:
    resources, viewport = single(Resources), single(Viewport)
    fit = min(width / viewport.share / resources.theme.window[0], height / resources.theme.window[1])
    viewport.width, viewport.height, viewport.scale = (
        width,
        height,
        fit * resources.settings.interface_scale / 100,
    )
    single(Redraw).entities.update(entity for entity, _ in esper.get_component(Drawn))


def show(*components: object) -> int:
    """Make an entity that is drawn."""
    entity = esper.create_entity(*components)
    mark_dirty(entity)
    return entity


def mark_dirty(entity: int) -> None:
    """Say that an entity looks different now. Nothing else makes the RenderSystem look at it."""
    single(Redraw).entities.add(entity)


def remove(entity: int) -> None:
    esper.delete_entity(entity, immediate=True)
    mark_dirty(entity)


def parts_of(entity: int) -> dict[type, object]:
    parts: tuple[object, ...] = esper.components_for_entity(entity)
    return {type(part): part for part in parts}


def set_components(entity: int, *components: object) -> None:
    """Give an entity exactly these components, touching it only if that changes anything."""
    before = parts_of(entity)
    wanted = {type(part): part for part in components}
    if before != wanted:
        for kind in before.keys() - wanted.keys():
            esper.remove_component(entity, kind)
        for part in components:
            esper.add_component(entity, part)
        mark_dirty(entity)


def post(events: Iterable[Event], view: View, commanding: bool) -> None:
    """Hand the screen what has happened, and the view that it led to."""
    situation = single(Situation)
    situation.view, situation.commanding = view, commanding and not view.outcome
    situation.ready = ready_units(view)
    single(Inbox).queue.extend([*events, view])


def cue(sound: str) -> None:
    single(Cues).sounds.append(sound)
