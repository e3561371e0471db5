"""Above the tray, in a match that has any: counters, the selected unit's extra skills, and powers."""

from components import Phrase, Purse, View
from systems.frontend.handlers.orders import selected
from systems.frontend.hooks import POWER_BUTTONS, SIDE_NOTES
from systems.frontend.interface.nodes import Node, node
from systems.frontend.interface.widgets import key_cap, row, text
from systems.queries.holders import holders
from systems.queries.lasting import has_abilities
from systems.queries.memo import per_view
from systems.queries.words import phrase
from systems.skills.queries import extra_skills

LINE = 32


@per_view
def _has_powers(view: View) -> bool:
    """Any side's count, so that the board stays put between turns; but not those that come and go in fog."""
    things = holders(view) if has_abilities(view.rules) else []
    return any(extra_skills(view, thing) for thing in things if Purse in view.players[thing.player])


def has_power_bar(view: View) -> bool:
    return _has_powers(view) or bool(SIDE_NOTES(view, view.turn.player))


def power_bar(view: View, shown: View, player: int, barred: Phrase | None, narrow: bool) -> Node | None:
    lines = [notes] if (notes := SIDE_NOTES(shown, player)) else []
    if _has_powers(shown):
        buttons = POWER_BUTTONS(view, player, selected(), barred)
        cap = [] if narrow else filter(None, [key_cap("power")])
        lines.append([*cap, *buttons] if buttons else [text("aside", phrase("hud.no_powers"), grow=1)])
    if not narrow:
        lines = [[item for line in lines for item in line]] * bool(lines)
    rows = [row(line, gap=4, height=LINE) for line in lines]
    return node("strip", rows, flow="column", align="stretch", gap=2, padding=(16, 4)) if rows else None
