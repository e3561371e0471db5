"""Above the board: the round, whose turn it is, the phases, and each player's standing."""

from collections.abc import Sequence
from functools import lru_cache

from components import Commanded, Health, Owner, Phrase, Player, Purse, View
from components.inputs import Action
from components.screen import Control, Fill, Image
from systems.counters.meanings import charges
from systems.economy.queries import income_parts
from systems.frontend.describing import power_words
from systems.frontend.interface.nodes import Node, node
from systems.frontend.interface.widgets import column, emblem, icon, row, space, stat, text
from systems.frontend.resources import Resources
from systems.queries.naming import name_in
from systems.queries.slots import used_slots
from systems.queries.turns import is_open
from systems.queries.words import joined, name_of, phrase, team_name
from systems.reserve.queries import field_slots
from trench_ecs.screens.seats import commander_of, seat_name

HIDDEN = "?"


@lru_cache(maxsize=1)
def top_bar(view: View, players: tuple[str, ...], resources: Resources) -> Node:
    standings = [standing(view, players, seat, resources) for seat in range(len(view.players))]
    half = (len(standings) + 1) // 2
    gap = 28 if len(standings) == 2 else 14
    return node("strip", standings[:half], _turn(view), standings[half:], height=72, gap=gap, padding=(18, 6))


def _turn(view: View) -> Node:
    turn, limit = view.turn, view.ruleset.round_limit
    heading = phrase(
        "hud.turn", round=f"{turn.round}/{limit}" if limit else turn.round, team=team_name(turn.player)
    )
    phases = [
        node(
            "phase_lit" if phase == turn.phase else "phase_unlit",
            icon(phase),
            text("label", phrase(f"phase.{phase}")),
            **({"width": None, "grow": 1} if is_open(view) else {}),
        )
        for phase in view.ruleset.phases
    ]
    banner = node("team_banner", Owner(turn.player), text("label", heading), height=28, padding=(14, 0))
    return column(banner, row(phases, gap=4, justify="centre"), gap=3, width=320)


def standing(view: View, players: Sequence[str], seat: int, resources: Resources) -> Node:
    health, left = view.hqs[seat][Health], seat >= len(view.players) / 2
    leader = _leader(view, seat, len(players) == 2)
    style = "small" if len(players) > 2 else "label" if leader else "heading"
    name = text(style, seat_name(players, seat, resources), Owner(seat), grow=1)
    hq = row(
        icon("hq"),
        node("progress_bar", Fill(health.current / health.max), Owner(seat), grow=1),
        text("small", f"{health.current}/{health.max}"),
        gap=6,
    )
    if len(players) > 2:
        team = view.players[seat][Player].team
        side = team is not None and text("aside", phrase("hud.team", team=team + 1))
        return column(
            row(_about_commander(view, seat), name, side, leader),
            row(_means(view, seat), gap=10),
            hq,
            gap=0,
            grow=1,
        )
    face = node(
        "portrait",
        Image(commander_of(players, seat, resources, view).portrait, left=left),
        Owner(seat),
        _about_commander(view, seat),
        width=56,
        height=56,
    )
    below = leader and row(_about_commander(view, seat, "power"), leader, gap=6)
    details = column(row(name, _means(view, seat), gap=12), hq, below or None, gap=0 if leader else 2, grow=1)
    return row([details, face] if left else [face, details], grow=1, gap=10)


def _leader(view: View, seat: int, roomy: bool) -> list[Node]:
    """The commander's name if there is room, and how far the power is charged."""
    if (led := view.players[seat].get(Commanded)) is None:
        return []
    found = [text("aside", name_in(led.commander, view.rules))] if roomy else []
    for charge in charges(view, seat)[:1]:
        held = phrase("hud.power_ready") if charge.is_full else f"{charge.held}/{charge.cost}"
        gauge = node("progress_bar", Fill(min(1, (charge.held or 0) / charge.cost)), width=60, height=10)
        reading = text("tiny", HIDDEN if charge.held is None else held)
        found += [space(), emblem(charge.power), gauge] if roomy else [emblem(charge.power)]
        found.append(node("badge_lit" if charge.is_full else "key_cap", reading))
    return found


def _about_commander(view: View, seat: int, part: str = "commander") -> Control | None:
    if (led := view.players[seat].get(Commanded)) is None:
        return None
    prefab = view.rules.prefabs[led.commander]
    about = joined("lines", [name_of(prefab), *power_words(prefab, view.rules)])
    return Control(Action("about", (part, seat)), tooltip=about)


def _means(view: View, seat: int) -> list[Node]:
    """Gold, income and units. Fog hides an enemy's."""
    if (purse := view.players[seat].get(Purse)) is None:
        return [stat("gold", HIDDEN, "gold"), stat("income", HIDDEN, "label"), stat("units", HIDDEN, "label")]
    parts = income_parts(view, seat)
    sources = [phrase(f"income.{name}", gold=gold) for name, gold in parts._asdict().items() if gold]
    if view.ruleset.reserve:
        count, about = f"{used_slots(view, seat)}/{field_slots(view, seat)}", phrase("hud.slots")
    else:
        count, about = f"{len(view.army(seat))}/{view.ruleset.economy.max_units}", phrase("hud.army")

    def explained(name: str, shown: Node, tooltip: Phrase) -> Node:
        return row(Control(Action("about", (name, seat)), tooltip=tooltip), shown)

    return [
        stat("gold", purse.gold, "gold"),
        explained(
            "income",
            stat("income", f"+{sum(parts)}", "label"),
            joined("lines", [phrase("income.title"), *sources]),
        ),
        explained("units", stat("units", count, "label"), about),
    ]
