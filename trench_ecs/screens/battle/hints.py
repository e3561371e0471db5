"""The line above the tray: what to do now, or a suggested command."""

from collections import Counter

from components import (
    ActionPoints,
    Attack,
    Buy,
    Command,
    EndTurn,
    NextPhase,
    Phrase,
    PickDoctrine,
    Shop,
    UsePower,
    View,
    Weapon,
)
from components.inputs import Selection
from components.screen import Situation
from systems.doctrines.queries import doctrines_of
from systems.frontend.handlers.orders import is_arranging, selected
from systems.frontend.hooks import ADVICE, PARTNERS
from systems.frontend.planning.firing import firing_tiles
from systems.queries.naming import all_of, name_in
from systems.queries.options import idle_units, unit_commands
from systems.queries.turns import has_left, has_used, is_open
from systems.queries.words import name_of, phrase, team_name
from systems.world import single


def hint_words(view: View, command: Command) -> Phrase:
    prefab = None
    if is_open(view) and command == NextPhase():
        command = EndTurn()
    if isinstance(command, Buy):
        prefab = view.players[view.turn.player][Shop].offers[command.offer]
    elif isinstance(command, PickDoctrine):
        prefab = doctrines_of(view, view.turn.player).offered[command.choice]
    elif isinstance(command, UsePower):
        prefab = command.skill
    elif tile := getattr(command, "unit", None):
        prefab = view.occupants[tile].prefab
    return phrase(f"hint.{command.do}", unit=name_of(view.rules.prefabs[prefab]) if prefab else "")


def idle_words(view: View) -> Phrase | None:
    """The units that ending the turn would leave unused, by name. One that has fired has been used."""
    idle = Counter(one.prefab for one in idle_units(view) if not has_used(one[ActionPoints], "attack"))
    names = [
        phrase("orders.several", unit=name_in(id, view.rules), count=count)
        if count > 1
        else name_in(id, view.rules)
        for id, count in idle.items()
    ]
    return phrase("ask.idle_named", units=all_of(names)) if names else None


def unchosen_words(view: View) -> Phrase | None:
    """The doctrine that the rules would choose for a player who goes on without one."""
    offered = doctrines_of(view, view.turn.player).offered
    return phrase("ask.no_doctrine", doctrine=name_in(offered[0], view.rules)) if offered else None


def guide_words(view: View, commanding: bool) -> Phrase:
    if view.outcome:
        return phrase("guide.over")
    if not commanding:
        return phrase("guide.waiting", team=team_name(view.turn.player))
    selection = single(Selection)
    if selection.aiming:
        return phrase("guide.aiming")
    unarmed = (unit := selected()) is not None and Weapon not in unit
    if unit and not (is_arranging() and PARTNERS(view, unit, None)) and (advice := ADVICE(view, unit)):
        return advice[0]
    posts = {tile for tiles in firing_tiles(view, unit).values() for tile in tiles} if unit else set()
    if unit and posts - {unit.tile} and not PARTNERS(view, unit, None):
        return phrase("guide.walk_and_fire")
    if is_open(view):
        left = _left_to_do(view)
        if unarmed and left in ("both", "attack", "no_target"):
            return phrase("guide.open_move" if left == "both" else "guide.unarmed")
        return phrase(f"guide.open_{left}")
    if is_arranging() and view.army(view.turn.player):
        return phrase("guide.arranging" if selection.unit else "guide.buy_and_merge")
    stuck = view.turn.phase != "buy" and not single(Situation).ready
    if unarmed and view.turn.phase == "attack" and not stuck:
        return phrase("guide.unarmed")
    return phrase("guide.nobody_ready" if stuck else f"guide.{view.turn.phase}")


def _left_to_do(view: View) -> str:
    """In an open turn: what the selected unit still has."""
    unit = selected()
    if unit is None:
        return "done" if view.army(view.turn.player) or not view.ruleset.shop else "buy"
    if PARTNERS(view, unit, None):
        return "merge"
    if unit not in single(Situation).ready:
        return "spent"
    moves, attacks = has_left(view, unit, "move"), has_left(view, unit, "attack")
    if not moves:
        return "attack" if any(isinstance(one, Attack) for one in unit_commands(view, unit)) else "no_target"
    return "both" if attacks else "move"
