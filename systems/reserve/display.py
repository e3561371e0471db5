"""How the reserve shows on the screen."""

from collections.abc import Iterator

from components import (
    Arrange,
    Catalog,
    Command,
    Entity,
    Expand,
    Expanded,
    Owner,
    Phrase,
    Ruleset,
    Sell,
    Sold,
    Tile,
    View,
)
from systems.frontend.acting.actor import brief_scene
from systems.frontend.describing import rule_words
from systems.frontend.handlers.orders import means_rearranging
from systems.frontend.hooks import BUY_BUTTONS, ORDERS, RULEBOOK, Chapter
from systems.frontend.interface.nodes import Node, node
from systems.frontend.interface.sums import in_full
from systems.frontend.interface.widgets import button, command_button, text
from systems.frontend.resources import Resources
from systems.phase.wording import turn_words
from systems.queries.board import corners_over, distance
from systems.queries.words import description_of, joined, phrase
from systems.reserve.breakdown import sale_parts
from systems.reserve.queries import expand_price
from systems.world import single

brief_scene(Sold, "coins", "reward", gold=True)
brief_scene(Expanded, "coins")


@ORDERS.add()
def _orders(view: View, unit: Entity, tile: Tile) -> Iterator[Command]:
    if means_rearranging(view, unit, tile):
        # A big unit goes to the nearest place that covers the tile.
        corners = sorted(corners_over(unit, [tile]), key=lambda corner: (distance(corner, unit.tile), corner))
        yield from (Arrange(unit.tile, corner) for corner in corners)


@BUY_BUTTONS.add()
def _buttons(view: View, unit: Entity | None, barred: Phrase | None) -> Iterator[Node]:
    if view.ruleset.reserve is None:
        return
    if unit:
        sale = sale_parts(view, unit)
        about = joined(
            "lines", [description_of(single(Resources).catalog.widget("button_sell")), in_full(sale)]
        )
        sell = command_button("sell", view, Sell(unit.tile), barred, text("gold", sale.total), about=about)
        # The card beside it may show another unit, so it wears the face of the one that it would sell.
        face = node("big_icon", single(Resources).portrait(unit.prefab, unit.player), Owner(unit.player))
        yield sell._replace(children=(face, *(one for one in sell.children if one.prefab != face.prefab)))
    else:
        yield button("sell", refusal=barred or phrase("refusal.select_to_sell"))
    cost = expand_price(view, view.turn.player)
    yield command_button("expand", view, Expand(), barred, cost is not None and text("gold", cost))


@RULEBOOK.add(30)
def _chapters(rules: Ruleset, catalog: Catalog) -> Iterator[Chapter]:
    if reserve := rules.reserve:
        yield "reserve", "slots", [rule_words("slots", reserve), turn_words("selling", rules, reserve)]
