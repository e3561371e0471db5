"""Objections to the commands of the Buy phase."""

from components import (
    Arrange,
    Buy,
    Expand,
    ExtraOffer,
    Lock,
    Merge,
    Phrase,
    PickDoctrine,
    Reroll,
    Sell,
    Shop,
    View,
)
from systems.queries.board import in_reserve
from systems.queries.economy import price, spawn_tile
from systems.queries.growth import stars_of
from systems.queries.merging import are_alike, merge_group
from systems.queries.modifiers import doctrines_of
from systems.queries.refusals.common import (
    about,
    objection,
    outside,
    too_dear,
    why_not_own,
)
from systems.queries.reserve import expand_price, reserve_tiles
from systems.queries.words import phrase


@objection.register
def _to_buy(command: Buy, view: View) -> Phrase | None:
    player = view.turn.player
    offers = view.players[player][Shop].offers
    if reason := outside(view, "buy"):
        return reason
    if not 0 <= command.offer < len(offers):
        return phrase("refusal.no_offer", offer=command.offer, count=len(offers))
    if (prefab := offers[command.offer]) is None:
        return phrase("refusal.sold")
    if len(view.army(player)) >= view.ruleset.economy.max_units:
        return phrase("refusal.army_full", limit=view.ruleset.economy.max_units)
    if spawn_tile(view, player) is None:
        return phrase("refusal.zone_full")
    return too_dear(view, price(view, prefab))


@objection.register
def _to_reroll(command: Reroll, view: View) -> Phrase | None:
    if (shop := view.ruleset.shop) is None or not view.rules.rosters[view.turn.player]:
        return phrase("refusal.no_shop")
    return outside(view, "buy") or too_dear(view, shop.reroll_cost)


@objection.register
def _to_extra_offer(command: ExtraOffer, view: View) -> Phrase | None:
    if (shop := view.ruleset.shop) is None or not view.rules.rosters[view.turn.player]:
        return phrase("refusal.no_shop")
    if reason := outside(view, "buy"):
        return reason
    if not shop.extra_offers:
        return phrase("refusal.no_extras")
    if view.players[view.turn.player][Shop].extras >= shop.extra_offers:
        return phrase("refusal.no_more_extras", limit=shop.extra_offers)
    return too_dear(view, shop.extra_offer_cost)


@objection.register
def _to_lock(command: Lock, view: View) -> Phrase | None:
    shop = view.ruleset.shop
    return outside(view, "buy") if shop and shop.lock else phrase("refusal.no_lock")


@objection.register
def _to_expand(command: Expand, view: View) -> Phrase | None:
    if reason := _no_reserve(view):
        return reason
    cost = expand_price(view, view.turn.player)
    return phrase("refusal.no_more_slots") if cost is None else too_dear(view, cost)


@objection.register
def _to_sell(command: Sell, view: View) -> Phrase | None:
    if reason := _no_reserve(view) or why_not_own(view, command.unit):
        return reason
    is_last = "destroy_army" in view.ruleset.victory and len(view.army(view.turn.player)) == 1
    return phrase("refusal.last_unit") if is_last else None


@objection.register
def _to_arrange(command: Arrange, view: View) -> Phrase | None:
    if reason := _no_reserve(view) or why_not_own(view, command.unit):
        return reason
    if not in_reserve(view, command.unit) or command.to not in reserve_tiles(view, view.turn.player):
        return phrase("refusal.arrange_outside")
    if command.to == command.unit:
        return phrase("refusal.already_there")
    return why_not_own(view, command.to) if command.to in view.occupants else None


@objection.register
def _to_merge(command: Merge, view: View) -> Phrase | None:
    if (rules := view.ruleset.merge) is None:
        return phrase("refusal.no_merging")
    if reason := outside(view, "buy") or why_not_own(view, command.unit) or why_not_own(view, command.onto):
        return reason
    unit, onto = view.occupants[command.unit], view.occupants[command.onto]
    if unit.tile not in view.zones:
        return phrase("refusal.merge_from_field")
    if unit is onto:
        return phrase("refusal.already_there")
    if not are_alike(unit, onto):
        return about(view, unit, "refusal.not_alike")
    if stars_of(unit) >= rules.max_stars:
        return about(view, unit, "refusal.most_stars")
    count = len(merge_group(view, unit, onto))
    return phrase("refusal.too_few", needed=rules.size, count=count) if count < rules.size else None


@objection.register
def _to_pick_doctrine(command: PickDoctrine, view: View) -> Phrase | None:
    count = len(doctrines_of(view, view.turn.player).offered)
    if not count:
        return phrase("refusal.no_doctrines")
    if not 0 <= command.choice < count:
        return phrase("refusal.no_choice", choice=command.choice, count=count)
    return None


def _no_reserve(view: View) -> Phrase | None:
    return outside(view, "buy") if view.ruleset.reserve else phrase("refusal.no_reserve")
