"""Why a command is not allowed, in a player's words. A command with no such reason is legal."""

from functools import singledispatch

from components import (
    ActionPoints,
    Attack,
    Buy,
    Command,
    Dig,
    Entity,
    ExtraOffer,
    Headquarters,
    Mobility,
    Move,
    Phase,
    Phrase,
    Purse,
    Reroll,
    Shop,
    Spade,
    Tile,
    View,
    Weapon,
)
from systems.queries.board import distance, on_field, terrain_at
from systems.queries.combat import can_be_hit, in_range
from systems.queries.economy import price, spawn_tile
from systems.queries.movement import longest_move, move_cost
from systems.queries.words import name_of, phrase


def why_not(view: View, command: Command) -> Phrase | None:
    """The reason why the player whose turn it is may not do this, or `None`."""
    return phrase("refusal.match_over") if view.outcome else _objection(command, view)


def why_not_act(view: View, tile: Tile) -> Phrase | None:
    """The reason why the tile has no own unit that has yet to act in this phase, or `None`."""
    unit = view.occupants.get(tile)
    if unit is None or Headquarters in unit:
        return phrase("refusal.no_unit", x=tile[0], y=tile[1])
    if unit.owner != view.turn.player:
        return _about(view, unit, "refusal.not_yours")
    if ActionPoints not in unit:
        return _about(view, unit, "refusal.cannot_act")
    if unit[ActionPoints].acted_in == view.turn.phase:
        return _about(view, unit, "refusal.already_acted")
    return None


@singledispatch
def _objection(command: object, view: View) -> Phrase | None:
    return None


@_objection.register
def _to_buy(command: Buy, view: View) -> Phrase | None:
    player = view.turn.player
    offers = view.players[player][Shop].offers
    if reason := _outside(view, "buy"):
        return reason
    if not 0 <= command.offer < len(offers):
        return phrase("refusal.no_offer", offer=command.offer, count=len(offers))
    if (prefab := offers[command.offer]) is None:
        return phrase("refusal.sold")
    if len(view.army(player)) >= view.ruleset.economy.max_units:
        return phrase("refusal.army_full", limit=view.ruleset.economy.max_units)
    if spawn_tile(view, player) is None:
        return phrase("refusal.zone_full")
    return _too_dear(view, price(view, prefab))


@_objection.register
def _to_reroll(command: Reroll, view: View) -> Phrase | None:
    if (shop := view.ruleset.shop) is None or not view.rules.rosters[view.turn.player]:
        return phrase("refusal.no_shop")
    return _outside(view, "buy") or _too_dear(view, shop.reroll_cost)


@_objection.register
def _to_extra_offer(command: ExtraOffer, view: View) -> Phrase | None:
    if (shop := view.ruleset.shop) is None or not view.rules.rosters[view.turn.player]:
        return phrase("refusal.no_shop")
    if reason := _outside(view, "buy"):
        return reason
    if view.players[view.turn.player][Shop].extras >= shop.extra_offers:
        return phrase("refusal.no_more_extras", limit=shop.extra_offers)
    return _too_dear(view, shop.extra_offer_cost)


@_objection.register
def _to_move(command: Move, view: View) -> Phrase | None:
    if reason := _outside(view, "move") or why_not_act(view, command.unit):
        return reason
    unit, to = view.occupants[command.unit], command.to
    if Mobility not in unit:
        return _about(view, unit, "refusal.cannot_move")
    if terrain_at(view.board, to) is None:
        return phrase("refusal.off_board", x=to[0], y=to[1])
    if not on_field(view, to):
        return phrase("refusal.into_zone")
    if to in view.occupants:
        return phrase("refusal.occupied")
    tiles, reach = distance(unit.tile, to), longest_move(view, unit[Mobility])
    if tiles > reach:
        return _about(view, unit, "refusal.too_far", distance=tiles, reach=reach)
    return _too_tiring(view, unit, move_cost(view, unit, to))


@_objection.register
def _to_dig(command: Dig, view: View) -> Phrase | None:
    if view.ruleset.trench is None:
        return phrase("refusal.no_trenches")
    if view.turn.phase == "buy":
        return phrase("refusal.dig_in_buy")
    if reason := why_not_act(view, command.unit):
        return reason
    unit = view.occupants[command.unit]
    if Spade not in unit:
        return _about(view, unit, "refusal.cannot_dig")
    if not on_field(view, unit.tile):
        return phrase("refusal.dig_in_zone")
    if unit.tile in view.trenches:
        return phrase("refusal.already_dug")
    return _too_tiring(view, unit, unit[Spade].ap)


@_objection.register
def _to_attack(command: Attack, view: View) -> Phrase | None:
    if reason := _outside(view, "attack") or why_not_act(view, command.unit):
        return reason
    unit, target = view.occupants[command.unit], view.occupants.get(command.target)
    if (weapon := unit.get(Weapon)) is None:
        return _about(view, unit, "refusal.cannot_attack")
    if target is None:
        return phrase("refusal.no_target", x=command.target[0], y=command.target[1])
    if target.owner == unit.owner:
        return phrase("refusal.own_side")
    if not can_be_hit(view, unit, target):
        return phrase("refusal.sheltered" if Headquarters not in target else "refusal.ruin")
    if not in_range(weapon, unit.tile, command.target):
        tiles = distance(unit.tile, command.target)
        return _about(view, unit, "refusal.out_of_range", distance=tiles, reach=weapon.range)
    return _too_tiring(view, unit, weapon.ap)


def _outside(view: View, needed: Phase) -> Phrase | None:
    if view.turn.phase == needed:
        return None
    return phrase(
        "refusal.wrong_phase", needed=phrase(f"phase.{needed}"), now=phrase(f"phase.{view.turn.phase}")
    )


def _too_dear(view: View, cost: int) -> Phrase | None:
    gold = view.players[view.turn.player][Purse].gold
    return phrase("refusal.too_dear", cost=cost, gold=gold) if cost > gold else None


def _too_tiring(view: View, unit: Entity, cost: int) -> Phrase | None:
    left = unit[ActionPoints].left
    return _about(view, unit, "refusal.no_ap", cost=cost, left=left) if cost > left else None


def _about(view: View, unit: Entity, key: str, **values: int) -> Phrase:
    return phrase(key, unit=name_of(view.rules.prefabs[unit.prefab]), **values)
