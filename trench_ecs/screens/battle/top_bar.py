"""Above the board: the round, whose turn it is, the phases, and each player's standing."""

from collections.abc import Sequence

from components import Health, Owner, Purse, View
from components.screen import Fill, Image
from systems.frontend.interface.nodes import Node, node
from systems.frontend.kit import Kit
from systems.queries.economy import income
from systems.queries.words import phrase, team_name
from trench_ecs.screens.battle.seats import commander_of, seat_name
from trench_ecs.screens.parts import column, icon, row, stat, text


def top_bar(view: View, players: Sequence[str], kit: Kit) -> Node:
    standings = [_standing(view, players, seat, kit) for seat in range(len(view.players))]
    half = (len(standings) + 1) // 2
    return node("strip", standings[:half], _turn(view), standings[half:], height=72, gap=28, padding=(18, 6))


def _turn(view: View) -> Node:
    turn = view.turn
    heading = phrase("hud.turn", round=turn.round, team=team_name(turn.player))
    phases = [
        node(
            "phase_lit" if phase == turn.phase else "phase_unlit",
            icon(phase),
            text("label", phrase(f"phase.{phase}")),
        )
        for phase in view.ruleset.phases
    ]
    banner = node("team_banner", Owner(turn.player), text("label", heading), height=28, padding=(14, 0))
    return column(banner, row(phases, gap=4, justify="centre"), gap=3, width=320)


def _standing(view: View, players: Sequence[str], seat: int, kit: Kit) -> Node:
    health, left = view.hqs[seat][Health], seat >= len(view.players) / 2
    face = node(
        "portrait",
        Image(commander_of(players, seat, kit).portrait, left=left),
        Owner(seat),
        width=56,
        height=56,
    )
    figures = row(
        text("heading", seat_name(players, seat, kit), Owner(seat), grow=1),
        stat("gold", view.players[seat][Purse].gold, "gold"),
        stat("income", f"+{income(view, seat)}", "label"),
        stat("units", f"{len(view.army(seat))}/{view.ruleset.economy.max_units}", "label"),
        gap=12,
    )
    hq = row(
        icon("hq"),
        node("progress_bar", Fill(health.current / health.max), Owner(seat), grow=1),
        text("small", f"{health.current}/{health.max}"),
        gap=6,
    )
    details = column(figures, hq, gap=2, grow=1)
    return row([details, face] if left else [face, details], grow=1, gap=10)
