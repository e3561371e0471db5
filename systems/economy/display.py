"""How gold and the shop show on the screen."""

from collections.abc import Iterator

from components import Bought, Catalog, IncomePaid, Looted, OffersDrawn, Ruleset, ShopLocked, View
from components.screen import Situation
from systems.frontend.acting.actor import Scene, brief_scene, scene
from systems.frontend.acting.effects import rising_number
from systems.frontend.acting.sync import centre
from systems.frontend.describing import rule_words
from systems.frontend.hooks import FORECAST, RULEBOOK, Chapter
from systems.frontend.interface.nodes import Node
from systems.frontend.interface.widgets import stat
from systems.frontend.resources import Resources
from systems.frontend.screen_world import cue
from systems.rules.preview import Preview
from systems.world import single

brief_scene(Bought, "coins", "dust")
brief_scene(Looted, "coins", "reward", gold=True)
brief_scene(OffersDrawn, "offers_drawn")
brief_scene(ShopLocked, "select")


@FORECAST.add()
def _forecast(view: View, plan: Preview) -> Iterator[Node]:
    return (stat("gold", f"+{event.gold}") for event in plan.events if isinstance(event, Looted))


@RULEBOOK.add(20)
def _chapters(rules: Ruleset, catalog: Catalog) -> Iterator[Chapter]:
    if shop := rules.shop:
        extras, tiers = (
            shop.extra_offers and rule_words("extra_offers", shop),
            shop.tiers and rule_words("tiers"),
        )
        offers = rule_words("offers", shop, units=rules.economy.max_units)
        yield "buying", "buy", [offers, extras, tiers, shop.lock and rule_words("lock")]


@RULEBOOK.add(90)
def _income(rules: Ruleset, catalog: Catalog) -> Iterator[Chapter]:
    if income := rules.income:
        percent = f"{income.depth_per_mille / 10:g}"
        depth = income.depth_per_mille and rule_words("depth_income", income, percent=percent)
        sources = (
            rule_words(key, income)
            for key in ("per_flag", "interest", "per_distance")
            if getattr(income, key)
        )
        yield "income", "income", [rule_words("base_income", income), depth, *sources]


@scene.register
def _income_paid(event: IncomePaid, resources: Resources) -> Scene:
    if shown := single(Situation).shown:
        cue("coins")
        rising_number(event.gold, resources.theme.inks.gold, *centre(shown.hqs[event.player]))
    yield from ()
