"""Beside the board: synergies, doctrines, the shop's odds, the ranking, and the reserve's buttons."""

from components import Owner, Phrase, Prefab, View
from components.inputs import Action
from components.screen import Control
from systems.doctrines.queries import doctrines_of
from systems.economy.queries import hq_health, tier_odds
from systems.flags.queries import flag_damage, flags_held
from systems.frontend.describing import power_words
from systems.frontend.handlers.orders import selected
from systems.frontend.hooks import BUY_BUTTONS
from systems.frontend.interface.nodes import Node, node
from systems.frontend.interface.widgets import column, emblem, row, stat, text
from systems.queries.turns import is_open
from systems.queries.words import joined, name_of, phrase, team_name
from systems.synergies.queries import Synergy, synergies
from trench_ecs.screens.battle.power_bar import has_power_bar
from trench_ecs.screens.battle.tray import open_shop

MOST_SYNERGIES, MOST_IF_LOW = 7, 5
"""The rail is low above both an open turn's shop and the bar of powers."""


def box(title: Phrase, *items: object) -> Node:
    return node("well", text("gold", title), *items, padding=(10, 6), gap=1)


def army_notes(view: View, player: int) -> list[Node]:
    notes = []
    if lines := synergy_lines(view, player):
        is_low = is_open(view) and has_power_bar(view)
        notes.append(box(phrase("rail.synergies"), lines[:MOST_IF_LOW] if is_low else lines))
    if icons := doctrine_icons(view, player, 32):
        notes.append(box(phrase("rail.doctrines"), row(icons, gap=2)))
    return notes


def synergy_lines(view: View, player: int, named: bool = True) -> list[Node]:
    # A trait with no bonuses only marks units for skills and doctrines.
    rewarded = (one for one in synergies(view, player) if one.next or one.bonus)
    found = sorted(rewarded, key=lambda one: -len(one.prefabs))
    return [_synergy(view, one, named) for one in found[:MOST_SYNERGIES]]


def doctrine_icons(view: View, player: int, side: int) -> list[Node]:
    adopted = doctrines_of(view, player).adopted[-4:]
    return [row(_explained(view, view.rules.prefabs[id]), emblem(id, side)) for id in adopted]


def buy_phase_tools(view: View, barred: Phrase | None) -> list[Node]:
    """What the Buy phase offers besides the shop."""
    # An open turn's shop leaves no room for both the odds and a long ranking, or the bar of powers.
    crowded = is_open(view) and (len(view.players) > 2 or has_power_bar(view)) and ranking(view)
    return [*reserve_buttons(view, barred), *filter(None, [None if crowded else odds_box(view)])]


def reserve_buttons(view: View, barred: Phrase | None) -> list[Node]:
    return BUY_BUTTONS(view, selected(), barred) if open_shop(view) else []


def odds_box(view: View) -> Node | None:
    tiers = [
        column(text("tiny", tier), text("small", percent), gap=0, grow=1, align="centre")
        for tier, percent in _odds(view).items()
    ]
    return box(phrase("rail.odds"), _about_odds(), row(tiers, gap=0)) if tiers else None


def odds_line(view: View) -> Node | None:
    odds = " · ".join(map(str, _odds(view).values()))
    return (
        row(_about_odds(), text("aside", phrase("rail.odds")), text("small", odds), gap=5) if odds else None
    )


def ranking(view: View) -> Node | None:
    """The HQs from strongest to weakest, with what flags are about to take from each."""
    if not (view.ruleset.flags and view.flags):
        return None
    lines = [
        row(
            text("small", team_name(seat), Owner(seat), grow=1),
            text("small", hq_health(view, seat), width=26),
            _flags(view, seat),
            gap=4,
        )
        for seat in sorted(range(len(view.players)), key=lambda seat: -hq_health(view, seat))
    ]
    return box(phrase("rail.ranking"), _about_flags(view), lines)


def flag_line(view: View, seat: int) -> Node | None:
    return row(_about_flags(view), _flags(view, seat), gap=4) if view.ruleset.flags and view.flags else None


def _odds(view: View) -> dict[int, int]:
    odds = tier_odds(view, view.turn.player) if open_shop(view) else {}
    return {tier: round(100 * weight / sum(odds.values())) for tier, weight in sorted(odds.items())}


def _about_odds() -> Control:
    return Control(Action("about", "odds"), tooltip=phrase("rail.odds_about"))


def _flags(view: View, seat: int) -> list[Node]:
    toll = flag_damage(view).get(seat)
    return [text("loss", f"−{toll}" if toll else "", width=28), stat("flag", flags_held(view, seat))]


def _about_flags(view: View) -> Control:
    assert view.ruleset.flags
    damage = view.ruleset.flags.damage
    about = phrase("rail.ranking_about", damage=damage) if damage else phrase("rail.ranking_plain")
    if damage and (floor := view.ruleset.flags.floor):
        about = joined("lines", [about, phrase("rulebook.flag_floor", floor=floor)])
    return Control(Action("about", "ranking"), tooltip=about)


def _synergy(view: View, synergy: Synergy, named: bool) -> Node:
    trait, goal = view.rules.prefabs[synergy.trait], synergy.next or synergy.bonus
    assert goal
    count = text("tiny", f"{len(synergy.prefabs)}/{goal.units}")
    return row(
        _explained(view, trait),
        emblem(trait.id),
        named and text("small" if synergy.bonus else "aside", name_of(trait), grow=1),
        node("badge_lit" if synergy.bonus else "key_cap", count),
        gap=5 if named else 1,
        height=20,
    )


def _explained(view: View, power: Prefab) -> Control:
    lines = [name_of(power), *power_words(power, view.rules)]
    return Control(Action("about", power.id), tooltip=joined("lines", lines))
