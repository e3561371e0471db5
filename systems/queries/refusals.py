"""Why a command is not allowed, in a player's words, and the reasons that several commands share."""

from components import ActionPoints, Command, Entity, Headquarters, Phase, Phrase, Purse, Rules, Tile, View
from components.effects import Action
from components.phase import Forfeit
from systems.feature import REGISTRY
from systems.queries.lasting import is_forbidden
from systems.queries.memo import reading
from systems.queries.sides import players_left
from systems.queries.turns import action_for, allows, has_used
from systems.queries.words import name_of, phrase


def why_not(view: View, command: Command) -> Phrase | None:
    """The reason why the player whose turn it is may not do this, or `None`."""
    if view.outcome:
        return phrase("refusal.match_over")
    if Purse not in view.players[view.turn.player]:
        # This is an enemy's fogged view, which cannot tell.
        return phrase("refusal.not_your_turn")
    rule = REGISTRY.commands.get(type(command))
    return rule.check(command, view) if rule else phrase("refusal.unknown_command")


def why_not_forfeit(view: View, command: Forfeit) -> Phrase | None:
    """The reason why not even a referee may put this player out, or `None`."""
    if view.outcome:
        return phrase("refusal.match_over")
    return None if command.player in players_left(view) else phrase("refusal.already_out")


def why_not_own(view: View, tile: Tile) -> Phrase | None:
    unit = view.occupants.get(tile)
    if unit is None or Headquarters in unit.parts:
        return phrase("refusal.no_unit", x=tile[0], y=tile[1])
    return None if unit.owner == view.turn.player else about_unit(view, unit, "refusal.not_yours")


def why_not_act(view: View, tile: Tile, action: Phase | None = None) -> Phrase | None:
    """The reason why the tile has no own unit that has yet to act in this phase, or `None`.

    In an open turn, `action` says which of its two actions is needed: `move`, `attack`, or either.
    """
    if reason := why_not_own(view, tile):
        return reason
    unit = view.occupants[tile]
    if ActionPoints not in unit:
        return about_unit(view, unit, "refusal.cannot_act")
    points, now = unit[ActionPoints], view.turn.phase
    if points.acted_in and has_used(points, needed := action_for(now, points, action)):
        return about_unit(view, unit, f"refusal.used_{needed}" if now == "open" else "refusal.already_acted")
    return None


def why_forbidden(view: View, unit: Entity, action: Action) -> Phrase | None:
    """The refusal for an action that an effect has taken away, or `None`."""
    return about_unit(view, unit, f"refusal.forbidden_{action}") if is_forbidden(view, unit, action) else None


def wrong_phase(view: View, needed: Phase) -> Phrase | None:
    """The refusal for a command of another phase, or `None`."""
    if allows(view, needed):
        return None
    return phrase(
        "refusal.wrong_phase", needed=phrase(f"phase.{needed}"), now=phrase(f"phase.{view.turn.phase}")
    )


def too_dear(view: View, cost: int) -> Phrase | None:
    gold = view.players[view.turn.player][Purse].gold
    return phrase("refusal.too_dear", cost=cost, gold=gold) if cost > gold else None


def too_few_points(view: View, unit: Entity, cost: int) -> Phrase | None:
    """The refusal for an action that the unit cannot afford, or `None`."""
    left = unit[ActionPoints].left
    return about_unit(view, unit, "refusal.no_ap", cost=cost, left=left) if cost > left else None


def about_unit(view: View, unit: Entity, key: str, **values: int) -> Phrase:
    """A refusal whose text names the `{unit}`."""
    return _about(view, unit.prefab, key, *values.items())


@reading(Rules)
def _about(view: View, prefab: str, key: str, *values: tuple[str, int]) -> Phrase:
    """Most refusals are never read: lists of legal commands only ask whether there is one."""
    return Phrase(key, (("unit", name_of(view.rules.prefabs[prefab])), *values))
