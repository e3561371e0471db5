"""Above the tray, in a match that has any: counters, the selected unit's extra skills, and powers."""

from components import Abilities, Phrase, Rules, View
from systems.frontend.handlers.orders import selected
from systems.frontend.hooks import POWER_BUTTONS, SIDE_NOTES
from systems.frontend.interface.nodes import Node, node
from systems.frontend.interface.widgets import key_cap, row, text
from systems.queries.memo import per_rules
from systems.queries.words import phrase

LINE = 32


@per_rules
def _has_powers(rules: Rules) -> bool:
    """The bar is there for the whole match or not at all, so that the board stays where it is."""
    lists = rules.ruleset.abilities, *(prefab.get(Abilities) for prefab in rules.prefabs.values())
    return any(abilities and abilities.skills for abilities in lists)


def has_power_bar(view: View) -> bool:
    return _has_powers(view.rules) or bool(SIDE_NOTES(view, view.turn.player))


def power_bar(view: View, shown: View, player: int, barred: Phrase | None, narrow: bool) -> Node | None:
    lines = [notes] if (notes := SIDE_NOTES(shown, player)) else []
    if _has_powers(view.rules):
        buttons = POWER_BUTTONS(view, player, selected(), barred)
        cap = [] if narrow else filter(None, [key_cap("power")])
        lines.append([*cap, *buttons] if buttons else [text("aside", phrase("hud.no_powers"), grow=1)])
    if not narrow:
        lines = [[item for line in lines for item in line]] * bool(lines)
    rows = [row(line, gap=4, height=LINE) for line in lines]
    return node("strip", rows, flow="column", align="stretch", gap=2, padding=(16, 4)) if rows else None
