"""Whom the card shows: the unit under the pointer, the one that it last rested on, or the selected one."""

import esper

from components import Entity, Tile, View
from components.inputs import Focus, Selection
from components.pinning import Pin
from systems.world import single

TO_PIN, TO_RELEASE = 0.25, 0.7
"""The seconds of rest, on a unit and on free ground. Passing over either changes nothing."""


def pinned() -> Tile | None:
    return next((pin.tile for _, pin in esper.get_component(Pin)), None)


def follow_pointer(pin: Pin, view: View, dt: float) -> None:
    cursor = single(Selection).cursor
    pin.seconds, pin.pointed = pin.seconds + dt if cursor == pin.pointed else 0, cursor
    if single(Focus).by_keys and cursor:
        # The keys' cursor stays where it is while they walk to the card.
        pin.tile = None
    elif cursor and pin.seconds >= (TO_PIN if cursor in view.occupants else TO_RELEASE):
        pin.tile = cursor


def subject(view: View, tile: Tile | None, chosen: Entity | None) -> tuple[Entity | None, Tile | None]:
    """The unit and the tile of the card, given the cursor's tile and the selected unit."""
    kept = pinned()
    pointed = (view.occupants.get(one) for one in (tile, kept) if one)
    piece = next(filter(None, pointed), chosen if chosen and chosen.tiles else None)
    return piece, tile or kept or (piece.tile if piece else None)
