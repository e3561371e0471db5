"""The plates that say whose turn it is, and how each side stands."""

from collections.abc import Sequence
from functools import lru_cache

from components import Commanded, Health, Owner, Phrase, Player, Purse, View
from components.inputs import Action
from components.screen import Control, Fill, Image
from systems.combat.queries import hq_matters
from systems.counters.meanings import charges
from systems.doctrines.queries import doctrines_of
from systems.economy.queries import income_parts
from systems.flags.queries import flag_damage, flags_held
from systems.frontend.describing import power_words
from systems.frontend.interface.nodes import Node, node
from systems.frontend.interface.widgets import column, emblem, icon, row, space, stat, text
from systems.frontend.resources import Resources
from systems.queries.naming import name_in
from systems.queries.slots import used_slots
from systems.queries.turns import is_open
from systems.queries.words import joined, name_of, phrase, team_name
from systems.reserve.queries import field_slots
from trench_ecs.screens.battle.compact import GAP, grid, share
from trench_ecs.screens.battle.rails import explained
from trench_ecs.screens.seats import commander_of, seat_name

HIDDEN = "?"
LOW, HIGH = 42, 60
"""The height of a plate of two lines, and of three."""
TWO_LINES, WITH_FACE, ROOMY, WIDEST = 250, 300, 420, 470
"""Widths of a plate."""
MOST_DOCTRINES = 4


def plate_widths(players: int, width: int) -> tuple[int, int]:
    """Of the turn's plate and of each side's, in a bar this wide."""
    turn = 250 if width >= 400 * players else 200 if width >= 300 * players else 132
    return turn, min(WIDEST, share(width - turn - 2 * GAP, players))


def plate_height(width: int) -> int:
    return LOW if width >= TWO_LINES else HIGH


@lru_cache(maxsize=1)
def top_bar(view: View, players: tuple[str, ...], resources: Resources, width: int) -> Node:
    middle, each = plate_widths(len(view.players), width)
    plates = [side_plate(view, players, seat, resources, each) for seat in range(len(view.players))]
    half, turn = (len(plates) + 1) // 2, turn_plate(view, middle, plate_height(each))
    sides = [row(those, gap=GAP) for those in (plates[:half], plates[half:])]
    return row(sides[0], space(), turn, space(), sides[1], gap=0)


@lru_cache(maxsize=1)
def plate_grid(view: View, players: tuple[str, ...], resources: Resources, width: int) -> Node:
    """The plates below one another, or two abreast if there are many."""
    columns = 1 if len(view.players) <= 2 else 2
    each = share(width, columns)
    plates = [side_plate(view, players, seat, resources, each, False) for seat in range(len(view.players))]
    return column(turn_plate(view, width, 30 if is_open(view) else LOW + 4), grid(plates, columns), gap=GAP)


def turn_plate(view: View, width: int, height: int) -> Node:
    """The round, whose turn it is, and the phases if it has any."""
    turn, limit = view.turn, view.ruleset.round_limit
    count, team = f"{turn.round}/{limit}" if limit else turn.round, team_name(turn.player)
    phases = [
        node(
            "badge_lit" if phase == turn.phase else "key_cap",
            icon(phase),
            (width >= 250 or phase == turn.phase) and text("tiny", phrase(f"phase.{phase}")),
            grow=1 if width >= 250 or phase == turn.phase else 0,
            gap=2,
        )
        for phase in (() if is_open(view) else view.ruleset.phases)
    ]
    tall = height - 18 * bool(phases)
    lines = [phrase("hud.round", round=count), phrase("banner.turn", team=team)][: 1 + (tall >= 40)]
    heading = phrase("hud.turn", round=count, team=team) if width >= 200 else joined("lines", lines)
    words = text("turn" if width < 200 else "label" if tall >= 30 and width > 200 else "strong", heading)
    banner = node("team_banner", Owner(turn.player), words, height=tall, padding=(8, 0))
    return column(banner, bool(phases) and row(phases, gap=2), gap=1, width=width, height=height)


def side_plate(
    view: View, players: Sequence[str], seat: int, resources: Resources, width: int, facing: bool = True
) -> Node:
    """A click on its name, or on any part with a tooltip, opens the panel about the side.

    With `facing`, the plates on the right look left.
    """
    health, left = view.hqs[seat][Health], facing and seat >= len(view.players) / 2
    team = view.players[seat][Player].team if len(players) > 2 else None
    about, roomy = _about_commander(view, seat), width >= ROOMY
    led = view.players[seat].get(Commanded)
    told = [about.tooltip] if about and about.tooltip and width < WITH_FACE else []
    whole_name, is_tight = seat_name(players, seat, resources), team is not None and width < WITH_FACE
    told = [whole_name, *told] if is_tight else told
    name = row(
        Control(Action("about_side", seat), tooltip=joined("lines", [*told, phrase("hud.about_side")])),
        text("strong", team_name(seat) if is_tight else whole_name, Owner(seat)),
        team is not None and text("caption", phrase("hud.team", team=team + 1)),
        roomy and led and text("aside", name_in(led.commander, view.rules)),
        gap=5,
        grow=1,
    )
    bar = node("progress_bar", Fill(health.current / health.max), Owner(seat), grow=1, height=10)
    reading = f"{health.current}/{health.max}" if width >= WITH_FACE else health.current
    control = Control(
        Action("about", ("hq", seat)), tooltip=phrase("hud.hq", hp=health.current, most=health.max)
    )
    standing = [control, icon("hq"), bar, text("small", reading)] if hq_matters(view.ruleset) else []
    hq = [row(*standing, gap=4, grow=1), _flags(view, seat)]
    means, charge = _means(view, seat), _charge(view, seat, roomy)
    if width >= TWO_LINES:
        room = MOST_DOCTRINES if roomy else 2 if width >= WITH_FACE + 40 else 0
        adopted = doctrines_of(view, seat).adopted[::-1][:room][::-1]
        icons = [row(explained(view, view.rules.prefabs[id], seat), emblem(id)) for id in adopted]
        lines = [row(name, means, gap=7), row(hq, charge, bool(icons) and row(icons, gap=1), gap=5)]
    else:
        lines = [row(name, charge, gap=2), row(means, gap=5), row(hq, gap=3)]
    details = column([one._replace(layout={**one.layout, "height": 18}) for one in lines], gap=0, grow=1)
    picture = Image(commander_of(players, seat, resources, view).portrait, left=left)
    face = width >= WITH_FACE and node(
        "portrait", picture, Owner(seat), about or _portrait_control(seat), width=36, height=36
    )
    return node(
        "hud_panel",
        [details, face] if left else [face, details],
        flow="row",
        align="centre",
        width=width,
        height=plate_height(width),
        padding=(6, 3),
        gap=5,
    )


def _portrait_control(seat: int) -> Control:
    return Control(Action("about", ("commander", seat)), tooltip=phrase("hud.about_side"))


def _charge(view: View, seat: int, roomy: bool) -> Node | None:
    """How far the commander's power is charged."""
    for charge in charges(view, seat)[:1] if Commanded in view.players[seat] else ():
        held = phrase("hud.power_ready") if charge.is_full else f"{charge.held}/{charge.cost}"
        reading = text("tiny", HIDDEN if charge.held is None else held)
        gauge = node("progress_bar", Fill(min(1, (charge.held or 0) / charge.cost)), width=40, height=10)
        badge = node("badge_lit" if charge.is_full else "key_cap", reading, padding=(2, 0))
        return row(_about_commander(view, seat, "power"), emblem(charge.power), roomy and gauge, badge, gap=2)
    return None


def _flags(view: View, seat: int) -> Node | None:
    """What flags are about to take from the HQ, and how many the side holds."""
    if not ((rules := view.ruleset.flags) and view.flags):
        return None
    about = (
        phrase("rail.ranking_about", damage=rules.damage) if rules.damage else phrase("rail.ranking_plain")
    )
    if rules.damage and rules.floor:
        about = joined("lines", [about, phrase("rulebook.flag_floor", floor=rules.floor)])
    toll, control = flag_damage(view).get(seat), Control(Action("about", ("flags", seat)), tooltip=about)
    return row(control, bool(toll) and text("loss", f"−{toll}"), stat("flag", flags_held(view, seat)), gap=3)


def _about_commander(view: View, seat: int, part: str = "commander") -> Control | None:
    if (led := view.players[seat].get(Commanded)) is None:
        return None
    prefab = view.rules.prefabs[led.commander]
    about = joined("lines", [name_of(prefab), *power_words(prefab, view.rules)])
    return Control(Action("about", (part, seat)), tooltip=about)


def _means(view: View, seat: int) -> list[Node]:
    """Gold, income and units. Fog hides an enemy's."""
    if (purse := view.players[seat].get(Purse)) is None:
        return [stat("gold", HIDDEN, "coins"), stat("income", HIDDEN), stat("units", HIDDEN)]
    parts = income_parts(view, seat)
    sources = [phrase(f"income.{name}", gold=gold) for name, gold in parts._asdict().items() if gold]
    if view.ruleset.reserve:
        count, about = f"{used_slots(view, seat)}/{field_slots(view, seat)}", phrase("hud.slots")
    else:
        count, about = f"{len(view.army(seat))}/{view.ruleset.economy.max_units}", phrase("hud.army")

    def told(name: str, shown: Node, tooltip: Phrase) -> Node:
        return row(Control(Action("about", (name, seat)), tooltip=tooltip), shown)

    if not (view.ruleset.shop or view.ruleset.income or purse.gold or hq_matters(view.ruleset)):
        return [told("units", stat("units", len(view.army(seat))), about)]
    return [
        told("gold", stat("gold", purse.gold, "coins"), phrase("hud.gold")),
        told(
            "income",
            stat("income", f"+{sum(parts)}"),
            joined("lines", [phrase("income.title"), *sources]),
        ),
        told("units", stat("units", count), about),
    ]
