"""The notes beside the board: synergies, counters such as the weather, and the shop's odds."""

from collections.abc import Sequence

from components import Phrase, Prefab, View
from components.inputs import Action
from components.screen import Control
from systems.economy.queries import tier_odds
from systems.frontend.describing import power_words
from systems.frontend.interface.nodes import Node, node
from systems.frontend.interface.widgets import column, emblem, row, text
from systems.queries.words import joined, name_of, phrase
from systems.synergies.queries import Synergy, synergies
from trench_ecs.screens.battle.compact import GAP, flowed, grid, share, size_of, sized

MOST_SYNERGIES = 8
NAMED = 112
"""The width of a synergy with its name."""


def box(title: Phrase, *items: object) -> Node:
    return node("hud_panel", text("gold", title), *items, padding=(8, 5), gap=1)


def synergy_box(view: View, player: int, width: int, named: bool) -> list[Node]:
    if not (lines := synergy_lines(view, player, named)):
        return []
    if not named:
        return [
            node("hud_panel", [row(line, gap=6) for line in flowed(lines, width - 12, 6)], padding=(6, 3))
        ]
    columns = max(1, (width - 16) // NAMED)
    cells = [sized(line, width=share(width - 16, columns), padding=(2, 0)) for line in lines]
    return [box(phrase("rail.synergies"), sized(grid(cells, columns), gap=0))]


def synergy_lines(view: View, player: int, named: bool = True) -> list[Node]:
    # A trait with no bonuses only marks units for skills and doctrines.
    rewarded = (one for one in synergies(view, player) if one.next or one.bonus)
    found = sorted(rewarded, key=lambda one: -len(one.prefabs))
    return [_synergy(view, one, named) for one in found[:MOST_SYNERGIES]]


def counter_box(chips: Sequence[Node], width: int) -> list[Node]:
    """The counters side by side in one panel. One that is too long goes on in a second line."""
    plain = [bare(chip, width - 16) for chip in chips]
    rows = [row(line, gap=12) for line in flowed(plain, width - 16, 12)]
    return [node("hud_panel", rows, padding=(8, 4), gap=0)] if rows else []


def bare(chip: Node, width: int) -> Node:
    """A chip without its frame, in lines of this width."""
    lines = [row(line, gap=5, height=20) for line in flowed(chip.children, width, 5)]
    return column(*chip.parts, lines, gap=0) if lines else chip


def have_room(boxes: Sequence[Node], width: int, height: int) -> bool:
    return sum(size_of(one, width)[1] + GAP for one in boxes) <= height + GAP


def odds_line(view: View) -> Node | None:
    odds = sorted(tier_odds(view, view.turn.player).items())
    words = " · ".join(str(round(100 * weight / sum(dict(odds).values()))) for _, weight in odds)
    about = Control(Action("about", "odds"), tooltip=phrase("rail.odds_about"))
    return row(about, text("caption", phrase("hud.odds", odds=words))) if odds else None


def _synergy(view: View, synergy: Synergy, named: bool) -> Node:
    trait, goal = view.rules.prefabs[synergy.trait], synergy.next or synergy.bonus
    assert goal
    count = text("tiny", f"{len(synergy.prefabs)}/{goal.units}")
    return row(
        explained(view, trait),
        emblem(trait.id),
        named and text("small" if synergy.bonus else "aside", name_of(trait), grow=1),
        node("badge_lit" if synergy.bonus else "key_cap", count),
        gap=3 if named else 1,
        height=20,
    )


def explained(view: View, power: Prefab, seat: int | None = None) -> Control:
    """The tooltip of a trait, or of a doctrine on this seat's plate."""
    lines = [name_of(power), *power_words(power, view.rules)]
    return Control(
        Action("about", power.id if seat is None else (power.id, seat)), tooltip=joined("lines", lines)
    )
