"""Everything that the player whose turn it is may do."""

from collections.abc import Iterator

from components import (
    Attack,
    Buy,
    Command,
    Dig,
    EndTurn,
    Entity,
    ExtraOffer,
    Move,
    NextPhase,
    Reroll,
    Shop,
    View,
)
from systems.queries.combat import targets
from systems.queries.movement import destinations
from systems.queries.refusals import why_not, why_not_act


def unit_commands(view: View, unit: Entity) -> Iterator[Move | Attack | Dig]:
    if view.outcome or why_not_act(view, unit.tile):
        return
    if why_not(view, Dig(unit.tile)) is None:
        yield Dig(unit.tile)
    if view.turn.phase == "move":
        yield from (Move(unit.tile, to) for to in destinations(view, unit))
    elif view.turn.phase == "attack":
        attacks = (Attack(unit.tile, target) for target in targets(view, unit))
        yield from (attack for attack in attacks if why_not(view, attack) is None)


def ready_units(view: View) -> list[Entity]:
    """The units that can do something in this phase, sorted by tile."""
    return [unit for unit in view.army(view.turn.player) if any(unit_commands(view, unit))]


def shop_commands(view: View) -> list[Command]:
    offers = view.players[view.turn.player][Shop].offers
    wishes: list[Command] = [*(Buy(offer) for offer in range(len(offers))), Reroll(), ExtraOffer()]
    return [wish for wish in wishes if why_not(view, wish) is None]


def legal_commands(view: View) -> list[Command]:
    """Every command that plays on, in a fixed order. Resigning, undo and redo are not listed."""
    if view.outcome:
        return []
    by_units = (command for unit in view.army(view.turn.player) for command in unit_commands(view, unit))
    return [*shop_commands(view), *by_units, NextPhase(), EndTurn()]
