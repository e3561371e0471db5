"""Beside the board: synergies, doctrines, the shop's odds, the ranking, and the reserve's buttons."""

from components import Expand, Owner, Phrase, Prefab, Sell, Shop, View
from components.inputs import Action
from components.screen import Control
from systems.frontend.handlers.orders import selected
from systems.frontend.interface.nodes import Node, node
from systems.queries.economy import hq_health
from systems.queries.flags import flag_damage, flags_held
from systems.queries.merging import available_merges
from systems.queries.modifiers import Synergy, doctrines_of, synergies
from systems.queries.reserve import expand_price, sell_price
from systems.queries.shop import tier_odds
from systems.queries.words import description_of, joined, name_of, phrase, team_name
from trench_ecs.screens.battle.describing import power_words
from trench_ecs.screens.parts import button, column, command_button, emblem, row, stat, text

MOST_SYNERGIES = 7


def box(title: Phrase, *items: object) -> Node:
    return node("well", text("gold", title), *items, padding=(10, 6), gap=1)


def army_notes(view: View, player: int) -> list[Node]:
    notes = []
    if found := sorted(synergies(view, player), key=lambda one: -len(one.prefabs))[:MOST_SYNERGIES]:
        notes.append(box(phrase("rail.synergies"), [_synergy(view, one) for one in found]))
    if adopted := doctrines_of(view, player).adopted:
        icons = [row(_explained(view, view.rules.prefabs[id]), emblem(id, 32)) for id in adopted[-4:]]
        notes.append(box(phrase("rail.doctrines"), row(icons, gap=2)))
    return notes


def staff_buttons(view: View, barred: Phrase | None) -> list[Node]:
    """What the Buy phase offers besides the shop."""
    buttons, unit = [], selected()
    if view.turn.phase != "buy" or Shop not in view.players[view.turn.player]:
        return []
    if view.ruleset.merge:
        merges = [] if barred else available_merges(view)
        refusal = barred or (
            None if merges else phrase("refusal.nothing_to_merge", count=view.ruleset.merge.size)
        )
        buttons.append(
            button("merge_ready" if merges else "merge", command=next(iter(merges), None), refusal=refusal)
        )
    if view.ruleset.reserve:
        if unit:
            buttons.append(
                command_button("sell", view, Sell(unit.tile), barred, text("gold", sell_price(view, unit)))
            )
        else:
            buttons.append(button("sell", refusal=barred or phrase("refusal.select_to_sell")))
        price = expand_price(view, view.turn.player)
        buttons.append(
            command_button("expand", view, Expand(), barred, price is not None and text("gold", price))
        )
    if odds := tier_odds(view, view.turn.player):
        tiers = [
            column(
                text("tiny", tier),
                text("small", round(100 * weight / sum(odds.values()))),
                gap=0,
                grow=1,
                align="centre",
            )
            for tier, weight in sorted(odds.items())
        ]
        buttons.append(
            box(
                phrase("rail.odds"),
                Control(Action("about", "odds"), tooltip=phrase("rail.odds_about")),
                row(tiers, gap=0),
            )
        )
    return buttons


def ranking(view: View) -> Node | None:
    """The HQs from strongest to weakest, with what flags are about to take from each."""
    if not (view.ruleset.flags and view.flags):
        return None
    toll = flag_damage(view)
    lines = [
        row(
            text("small", team_name(seat), Owner(seat), grow=1),
            text("small", hq_health(view, seat), width=26),
            text("loss", f"−{toll[seat]}" if toll.get(seat) else "", width=28),
            stat("flag", flags_held(view, seat)),
            gap=4,
        )
        for seat in sorted(range(len(view.players)), key=lambda seat: -hq_health(view, seat))
    ]
    about = phrase("rail.ranking_about", damage=view.ruleset.flags.damage)
    if floor := view.ruleset.flags.floor:
        about = joined("lines", [about, phrase("rulebook.flag_floor", floor=floor)])
    return box(phrase("rail.ranking"), Control(Action("about", "ranking"), tooltip=about), lines)


def _synergy(view: View, synergy: Synergy) -> Node:
    trait, goal = view.rules.prefabs[synergy.trait], synergy.next or synergy.bonus
    assert goal
    count = text("tiny", f"{len(synergy.prefabs)}/{goal.units}")
    return row(
        _explained(view, trait),
        emblem(trait.id),
        text("small" if synergy.bonus else "aside", name_of(trait), grow=1),
        node("badge_lit" if synergy.bonus else "key_cap", count),
        gap=5,
        height=20,
    )


def _explained(view: View, power: Prefab) -> Control:
    lines = [name_of(power), description_of(power), *power_words(power, view.rules)]
    return Control(Action("about", power.id), tooltip=joined("lines", lines))
