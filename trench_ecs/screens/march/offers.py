"""The cards of recruits, kit and doctrines that a reward or a depot offers."""

from collections.abc import Iterator

from components import Phrase, Prefab
from components.screen import Control
from components.veterans import Kit
from systems.frontend.describing import figures, unit_words
from systems.frontend.interface.fitting import is_small
from systems.frontend.interface.nodes import Node, node
from systems.frontend.interface.widgets import column, emblem, row, space, stat, text
from systems.queries.modifiers import traits_of
from systems.queries.naming import alternatives
from systems.queries.words import joined, phrase
from trench_ecs.march.clouds import lacks_cloud
from trench_ecs.march.company import field_size, fielded, top_stars
from trench_ecs.march.pools import content_of
from trench_ecs.march.state import MarchRun, Offer
from trench_ecs.march.trade import gold_with, recruit_for
from trench_ecs.missions.veterans import can_merge, fits
from trench_ecs.screens.company.cards import face
from trench_ecs.screens.company.facts import as_unit, called, carried_words, rules_about, title_of
from trench_ecs.screens.company.synergies import gains
from trench_ecs.screens.march.lines import battle_ruleset, catalog_now, picture_of


def offer_card(
    run: MarchRun, offer: Offer, control: Control, width: int, large: bool, price: Node | None = None
) -> Node:
    """What it is, what it does, and whom it fits. The small print is left to the tooltip."""
    words, is_brief = _words(run, offer), is_small() and price is not None
    name = text("choice" if large else "order", title_of(offer.id))
    gold = gold_with(run, offer, catalog_now())
    purse = gold > 0 and text("good_on_paper", phrase("run.brings_gold", gold=gold))
    title = column(name, text("tiny", _kind(run, offer)), purse, gap=0, grow=1)
    return node(
        "choice_card",
        control,
        row(picture_of(offer.id, 96 if large else 32 if is_small() else 48), title, gap=8 if large else 5),
        offer.kind == "recruit" and not is_brief and _numbers(run, offer),
        not is_brief and [text("prose" if large else "note", one) for one in words[:1]],
        not is_brief and len(words) > 1 and text("fine", joined("lines", words[1:])),
        space(),
        (offer.kind == "kit" or not is_brief) and _fit(run, offer, 32 if large else 24),
        price and row(price, justify="end"),
        width=width,
        **({} if large else {"padding": (10, 8), "gap": 3}),
    )


def _words(run: MarchRun, offer: Offer) -> list[Phrase]:
    """A doctrine's description has no numbers, so its rules are added."""
    if offer.kind == "recruit":
        rules = rules_about(battle_ruleset(run), offer.id)
        return unit_words(rules.prefabs[offer.id], rules)[:1]
    return carried_words(offer.id, battle_ruleset(run))[: 1 if offer.kind == "kit" else 3]


def _kind(run: MarchRun, offer: Offer) -> Phrase:
    if offer.kind == "kit":
        return phrase(f"run.kit_{content_of(run, catalog_now()).get(Prefab, offer.id)[Kit].rarity}")
    return phrase("run.recruit", level=offer.level) if offer.kind == "recruit" else phrase("run.doctrine")


def _numbers(run: MarchRun, offer: Offer) -> Node:
    unit = as_unit(recruit_for(run, offer, catalog_now()), battle_ruleset(run))
    numbers = [stat(name, str(value).rpartition("/")[2]) for name, value in (figures(unit) if unit else ())]
    traits = [row(emblem(id), text("tiny", title_of(id)), gap=2) for id in (traits_of(unit) if unit else ())]
    return column(row(numbers, gap=6, wrap=True), bool(traits) and row(traits, gap=6, wrap=True), gap=2)


def _fit(run: MarchRun, offer: Offer, side: int) -> Iterator[Node]:
    catalog = content_of(run, catalog_now())
    if offer.kind == "recruit":
        recruit, most = recruit_for(run, offer, catalog), top_stars(run, catalog)
        if partner := next((one for one in run.company if can_merge(one, recruit, most)), None):
            yield text("good_on_paper", phrase("run.merges", name=called(partner)))
        if len(fielded(run)) >= (places := field_size(run, catalog)):
            yield text("fine", phrase("run.line_full", count=places))
        elif better := gains(fielded(run), recruit, battle_ruleset(run)):
            yield text("good_on_paper", joined("lines", better))
    elif lacks_cloud(run, offer.id, catalog):
        clouds = [title_of(id) for id in catalog.get(Prefab, offer.id)[Kit].needs]
        yield text("bad_on_paper", phrase("run.no_cloud", clouds=alternatives(clouds)))
    elif offer.kind == "kit":
        takers = [one for one in run.company if fits(offer.id, one, catalog)]
        if len(takers) in (0, len(run.company)):
            style, key = ("good", "run.fits_all") if takers else ("bad", "run.fits_none")
            yield text(f"{style}_on_paper", phrase(key))
        else:
            faces = [face(one, side) for one in takers]
            yield row(text("better", phrase("run.fits")), faces, gap=2, wrap=True)
