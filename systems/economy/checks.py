"""Why a command of economy would be refused, and the ways to send it."""

from collections.abc import Iterator

from components import Buy, ExtraOffer, Lock, Phrase, Reroll, Shop, Size, View
from systems.economy.queries import price, spawn_tile
from systems.queries.refusals import too_dear, wrong_phase
from systems.queries.slots import free_slots
from systems.queries.words import name_of, phrase


def why_not_buy(command: Buy, view: View) -> Phrase | None:
    player = view.turn.player
    offers = view.players[player][Shop].offers
    if reason := wrong_phase(view, "buy"):
        return reason
    if not 0 <= command.offer < len(offers):
        return phrase("refusal.no_offer", offer=command.offer, count=len(offers))
    if (prefab := offers[command.offer]) is None:
        return phrase("refusal.sold")
    if len(view.army(player)) >= view.ruleset.economy.max_units:
        return phrase("refusal.army_full", limit=view.ruleset.economy.max_units)
    return why_no_room(view, player, prefab) or too_dear(view, price(view, prefab))


def why_no_room(view: View, player: int, prefab: str) -> Phrase | None:
    """The reason why a recruit of this kind would have nowhere to appear, or `None`."""
    tile, recruit = spawn_tile(view, player, prefab), view.rules.prefabs[prefab]
    if (size := recruit.get(Size)) is None:
        return None if tile else phrase("refusal.zone_full")
    if tile is None:
        return phrase("refusal.no_room", unit=name_of(recruit), width=size.width, height=size.height)
    if tile not in view.zones and free_slots(view, player) <= 0:
        return phrase("refusal.big_needs_slot", unit=name_of(recruit))
    return None


def why_not_reroll(command: Reroll, view: View) -> Phrase | None:
    if (shop := view.ruleset.shop) is None or not view.rules.rosters[view.turn.player]:
        return phrase("refusal.no_shop")
    return wrong_phase(view, "buy") or too_dear(view, shop.reroll_cost)


def why_not_extra_offer(command: ExtraOffer, view: View) -> Phrase | None:
    if (shop := view.ruleset.shop) is None or not view.rules.rosters[view.turn.player]:
        return phrase("refusal.no_shop")
    if reason := wrong_phase(view, "buy"):
        return reason
    if not shop.extra_offers:
        return phrase("refusal.no_extras")
    if view.players[view.turn.player][Shop].extras >= shop.extra_offers:
        return phrase("refusal.no_more_extras", limit=shop.extra_offers)
    return too_dear(view, shop.extra_offer_cost)


def why_not_lock(command: Lock, view: View) -> Phrase | None:
    shop = view.ruleset.shop
    return wrong_phase(view, "buy") if shop and shop.lock else phrase("refusal.no_lock")


def purchases(view: View) -> Iterator[Buy]:
    return map(Buy, range(len((view.players[view.turn.player].get(Shop) or Shop()).offers)))
