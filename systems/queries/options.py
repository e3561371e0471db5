"""Everything that the player whose turn it is may do."""

from collections.abc import Iterator

from components import (
    Arrange,
    Attack,
    Buy,
    Command,
    Dig,
    EndTurn,
    Entity,
    Expand,
    ExtraOffer,
    Lock,
    Move,
    NextPhase,
    PickDoctrine,
    Reroll,
    Sell,
    Shop,
    UseSkill,
    View,
)
from systems.queries.combat import targets
from systems.queries.merging import available_merges
from systems.queries.modifiers import doctrines_of
from systems.queries.movement import destinations
from systems.queries.refusals import why_not, why_not_act, why_not_skill
from systems.queries.reserve import reserve_tiles
from systems.queries.skills import skill_targets


def unit_commands(view: View, unit: Entity) -> Iterator[Move | Attack | UseSkill | Dig]:
    if why_not(view, EndTurn()) or why_not_act(view, unit.tile):
        return
    if why_not(view, Dig(unit.tile)) is None:
        yield Dig(unit.tile)
    if view.turn.phase == "move":
        yield from (Move(unit.tile, to) for to in destinations(view, unit))
    elif view.turn.phase == "attack":
        tiles = {tile for target in targets(view, unit) for tile in view.occupants[target].tiles}
        attacks = (Attack(unit.tile, tile) for tile in sorted(tiles))
        yield from (attack for attack in attacks if why_not(view, attack) is None)
        if why_not_skill(view, unit.tile) is None:
            yield from (UseSkill(unit.tile, target) for target in skill_targets(view, unit))


def ready_units(view: View) -> list[Entity]:
    """The units that can do something in this phase, sorted by tile."""
    return [unit for unit in view.army(view.turn.player) if any(unit_commands(view, unit))]


def shop_commands(view: View) -> list[Command]:
    offers = (view.players[view.turn.player].get(Shop) or Shop()).offers
    wishes: list[Command] = [*(Buy(offer) for offer in range(len(offers))), Reroll(), ExtraOffer()]
    return [wish for wish in wishes if why_not(view, wish) is None]


def staff_commands(view: View) -> list[Command]:
    """The Buy phase apart from the offers: doctrines, the lock, slots, merging, selling and arranging."""
    if view.turn.phase != "buy":
        return []
    player = view.turn.player
    army, places = view.army(player) if view.ruleset.reserve else [], reserve_tiles(view, player)
    wishes: list[Command] = [
        *map(PickDoctrine, range(len(doctrines_of(view, player).offered))),
        Lock(),
        Expand(),
        *available_merges(view),
        *(Sell(unit.tile) for unit in army),
        *(Arrange(unit.tile, to) for unit in army if unit.tile in view.zones for to in places),
    ]
    return [wish for wish in wishes if why_not(view, wish) is None]


def legal_commands(view: View) -> list[Command]:
    """Every command that plays on, in a fixed order. Resigning, undo and redo are not listed."""
    if why_not(view, EndTurn()):
        return []
    by_units = (command for unit in view.army(view.turn.player) for command in unit_commands(view, unit))
    return [*shop_commands(view), *staff_commands(view), *by_units, NextPhase(), EndTurn()]
