"""The reasons that several commands share."""

from functools import singledispatch

from components import (
    ActionPoints,
    Entity,
    Headquarters,
    Phase,
    Phrase,
    Purse,
    Tile,
    View,
)
from systems.queries.words import name_of, phrase


@singledispatch
def objection(command: object, view: View) -> Phrase | None:
    """Each kind of command registers its own."""
    return None


def why_not_own(view: View, tile: Tile) -> Phrase | None:
    unit = view.occupants.get(tile)
    if unit is None or Headquarters in unit:
        return phrase("refusal.no_unit", x=tile[0], y=tile[1])
    return None if unit.owner == view.turn.player else about(view, unit, "refusal.not_yours")


def why_not_act(view: View, tile: Tile) -> Phrase | None:
    """The reason why the tile has no own unit that has yet to act in this phase, or `None`."""
    if reason := why_not_own(view, tile):
        return reason
    unit = view.occupants[tile]
    if ActionPoints not in unit:
        return about(view, unit, "refusal.cannot_act")
    if unit[ActionPoints].acted_in == view.turn.phase:
        return about(view, unit, "refusal.already_acted")
    return None


def outside(view: View, needed: Phase) -> Phrase | None:
    if view.turn.phase == needed:
        return None
    return phrase(
        "refusal.wrong_phase", needed=phrase(f"phase.{needed}"), now=phrase(f"phase.{view.turn.phase}")
    )


def too_dear(view: View, cost: int) -> Phrase | None:
    gold = view.players[view.turn.player][Purse].gold
    return phrase("refusal.too_dear", cost=cost, gold=gold) if cost > gold else None


def too_tiring(view: View, unit: Entity, cost: int) -> Phrase | None:
    left = unit[ActionPoints].left
    return about(view, unit, "refusal.no_ap", cost=cost, left=left) if cost > left else None


def about(view: View, unit: Entity, key: str, **values: int) -> Phrase:
    return phrase(key, unit=name_of(view.rules.prefabs[unit.prefab]), **values)
