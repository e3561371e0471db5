"""The battle's widgets, arranged above and below a board that has half of the window."""

from collections.abc import Callable, Sequence

from components import Command, Owner, Phrase, Redo, Undo, View
from components.inputs import Focus, Selection
from components.screen import Control
from systems.frontend.interface.nodes import Node, node
from systems.frontend.interface.widgets import button, column, icon, key_cap, row, space, text
from systems.frontend.resources import Resources
from systems.queries.turns import is_open
from systems.queries.words import description_of, joined, name_of, phrase, team_name
from systems.world import single
from trench_ecs.screens.battle import rails, tray
from trench_ecs.screens.battle.cards import offer_card
from trench_ecs.screens.battle.top_bar import standing
from trench_ecs.screens.overlays import sentence

CARD = 110


def header(view: View, players: Sequence[str], seat: int, resources: Resources) -> Node:
    """The turn is shown towards the middle of the window, and the player towards its edge."""
    turn, limit = view.turn, view.ruleset.round_limit
    heading = phrase(
        "hud.turn", round=f"{turn.round}/{limit}" if limit else turn.round, team=team_name(turn.player)
    )
    lit = "phase_lit" if turn.player == seat else "phase_unlit"
    phases = [
        node(lit, icon(phase), text("label", phrase(f"phase.{phase}")), width=None, grow=1)
        if phase == turn.phase
        else node("phase_unlit", icon(phase), width=32)
        for phase in view.ruleset.phases
    ]
    banner = node("team_banner", Owner(turn.player), text("small", heading), height=28, padding=(8, 0))
    sides = [standing(view, players, seat, resources), column(banner, row(phases, gap=3), gap=3, width=196)]
    return node("strip", sides[::-1] if seat else sides, height=72, gap=8, padding=(10, 6))


def tool_bar(
    why_not: Callable[[Command], Phrase | None], view: View, seat: int, barred: Phrase | None
) -> Node:
    tools = [
        _tool("menu"),
        _tool("threats_shown" if single(Selection).threats else "threats"),
        _tool("log"),
        _tool("undo", command=Undo(), refusal=barred or why_not(Undo())),
        _tool("redo", command=Redo(), refusal=barred or why_not(Redo())),
        _tool("hint", refusal=barred),
    ]
    return node(
        "half_bar",
        tools,
        space(),
        not barred and rails.odds_line(view),
        rails.flag_line(view, seat),
        gap=4,
        padding=(6, 2),
    )


def notes_bar(view: View, seat: int) -> Node:
    synergies, doctrines = rails.synergy_lines(view, seat, named=False), rails.doctrine_icons(view, seat, 20)
    hint = single(Focus).by_pad and tray.way_to_buttons()
    return node("half_bar", synergies, doctrines, space(), hint, gap=6, height=24, padding=(8, 0))


def narrow_tray(
    view: View, guide: Phrase, refusal: Phrase | None, barred: Phrase | None, resources: Resources
) -> Node:
    """Whoever waits has the card of what they point at, in every phase."""
    ending = tray.turn_buttons(view, barred)
    if not barred and (cards := tray.doctrine_cards(view, barred)):
        guide, lines = phrase("guide.doctrine"), []
        middle = column([_with(card, max_width=None, grow=0) for card in cards], gap=2)
    elif not barred and is_open(view):
        shop, card = (
            tray.open_shop(view),
            _with(tray.pointed_card(view, barred, resources), grow=0, height=CARD),
        )
        offers = view.ruleset.shop and _with(
            tray.open_turn_shop(view, barred, resources, narrow=True), grow=0
        )
        middle = column(offers, card, gap=3)
        buying = tray.shop_buttons(view, shop, barred) if shop and view.ruleset.shop else []
        buttons = [
            *buying,
            *rails.reserve_buttons(view, barred),
            *tray.unit_buttons(view, barred)[0],
            *ending,
        ]
        half = len(buttons) // 2
        lines = [buttons[:half], buttons[half:]] if len(buttons) > 3 else [buttons]
    elif not barred and (shop := tray.open_shop(view)) and view.ruleset.shop:
        cards = [
            offer_card(view, index, shop.offers, resources, barred, narrow=True)
            for index in range(len(shop.offers))
        ]
        middle = row([_with(card, max_width=None) for card in cards], align="stretch", gap=4, height=CARD)
        buttons = [*tray.shop_buttons(view, shop, barred), *rails.reserve_buttons(view, barred)]
        crowded = len(buttons) > 4
        lines = [buttons[crowded:], [*buttons[:crowded], *ending]]
    else:
        middle = _with(tray.pointed_card(view, barred, resources), grow=0, height=CARD)
        acts, steps = tray.unit_buttons(view, barred)
        lines = [[acts[0], *steps], [*acts[1:], *ending]]
    tight = {"padding": (6, 0), "gap": 3} if is_open(view) else {}
    words = text("narrow_guide", guide, grow=1)
    said = [icon("warning"), text("detail", sentence(refusal))] if refusal else words
    rows = [row([_with(one, height=32, **tight) for one in line], gap=4) for line in lines]
    return node("panel", row(said, height=36, justify="centre"), middle, rows, padding=(12, 7), gap=3)


def _with(widget: Node, **layout: object) -> Node:
    return widget._replace(layout={**widget.layout, "grow": 1, **layout})


def _tool(name: str, command: Undo | Redo | None = None, refusal: Phrase | None = None) -> Node:
    """A button with its name in its tooltip, and not beside its icon."""
    prefab = single(Resources).catalog.widget(f"button_{name}")
    about = joined("lines", [name_of(prefab), *([description_of(prefab)] if prefab.description else [])])
    whole = button(name, command=command, refusal=refusal, about=about, height=32, padding=(8, 0), gap=3)
    (control,) = (part for part in whole.parts if isinstance(part, Control))
    return whole._replace(children=(whole.children[0], *filter(None, [key_cap(control.action.name)])))
