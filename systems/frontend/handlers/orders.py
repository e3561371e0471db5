"""Gestures on the board: whom they select, and which command they stand for."""

from dataclasses import replace
from typing import Any

from components import Command, Entity, Headquarters, Move, Phrase, Tile, View
from components.inputs import Action, Focus, Outbox, Selection
from components.screen import Camera, Situation
from systems.frontend.camera import keep_in_sight
from systems.frontend.hooks import AIM_MARKS, ORDERS, PARTNERS
from systems.frontend.planning import standing
from systems.frontend.planning.plans import longer_plan
from systems.frontend.screen_world import cue
from systems.movement.queries import lacks_slot
from systems.queries.board import distance, distance_to
from systems.queries.growth import star_rules
from systems.queries.refusals import why_not, why_not_act
from systems.queries.sides import are_enemies
from systems.queries.turns import allows, is_open
from systems.queries.words import name_of, phrase
from systems.world import single


def selected() -> Entity | None:
    view, uid = single(Situation).view, single(Selection).unit
    return view.entities.get(uid) if view and uid is not None else None


def order_for(view: View, unit: Entity, tile: Tile) -> Command:
    """What a click or a drop on a tile asks of a unit. If no wish is legal, the first is refused."""
    wishes = ORDERS(view, unit, tile) or [Move(unit.tile, tile)]
    return next((wish for wish in wishes if why_not(view, wish) is None), wishes[0])


def give_order(view: View, unit: Entity, tile: Tile) -> None:
    """Send what a click or a drop on the tile asks for. A unit that just waits to fire is done with."""
    selection, wish = single(Selection), order_for(view, unit, tile)
    if plan := longer_plan(view, unit, tile, wish):
        standing.begin(view, unit, plan)
        if not plan.march and not is_open(view) and plan.post == unit.tile:
            selection.unit = selection.cursor = None
            step_selection(0)
    else:
        single(Outbox).commands.append(wish)
    selection.post = selection.rested = None


def halt() -> None:
    """Call off the selected unit's march or planned shot."""
    view, unit = single(Situation).view, selected()
    if view and unit and standing.has_orders(view, unit):
        standing.cancel(unit.uid)
    else:
        single(Outbox).refusals.append(phrase("refusal.no_orders"))


def aim_in_hand() -> tuple[Command, ...]:
    """The commands that wait for a target, if the player is aiming an extra skill or a power."""
    selection = single(Selection)
    return selection.aim if selection.aiming else ()


def take_aim(aim: tuple[Command, ...], by_keys: bool) -> None:
    """Start aiming these commands, or with none stop. By keys, the cursor goes to the nearest target."""
    selection, view, unit = single(Selection), single(Situation).view, selected()
    selection.aiming, selection.aim = bool(aim), aim
    targets = [tile for _, tiles in AIM_MARKS(view, None) for tile in tiles] if view and by_keys else []
    if targets:
        start = selection.cursor or (unit.tile if unit else targets[0])
        single(Focus).control, selection.cursor = (
            None,
            min(targets, key=lambda tile: (distance(tile, start), tile)),
        )
        keep_in_sight(single(Camera), selection.cursor)


def aimed_order(view: View, tile: Tile) -> Command:
    """The first of those that is legal at this tile, or at another of whatever stands there."""
    there = view.occupants.get(tile)
    tiles = sorted(there.tiles if there else [tile], key=lambda part: part != tile)
    waiting: tuple[Any, ...] = aim_in_hand()
    wishes: list[Command] = [replace(command, target=part) for command in waiting for part in tiles]
    return next((wish for wish in wishes if why_not(view, wish) is None), wishes[0])


def is_hostile(view: View, unit: Entity, tile: Tile) -> bool:
    return tile in view.occupants and are_enemies(view, unit.owner, view.occupants[tile].owner)


def aims_at(view: View, unit: Entity, tile: Tile) -> list[Tile]:
    """A click anywhere on an enemy HQ or big unit aims at its nearest tile that can be hit."""
    tiles = view.occupants[tile].tiles if is_hostile(view, unit, tile) else (tile,)
    return sorted(tiles, key=lambda part: distance_to(part, unit))


def own_unit(tile: Tile | None) -> Entity | None:
    view = single(Situation).view
    there = view.occupants.get(tile) if view and tile else None
    return there if view and there and there.owner == view.turn.player and Headquarters not in there else None


def means_rearranging(view: View, unit: Entity, tile: Tile) -> bool:
    """Whether a click or a drop on the tile asks to merge or to rearrange.

    In an open turn that is for units of the reserve alone, and a click on a unit only ever selects it.
    """
    if not is_open(view):
        return view.turn.phase == "buy"
    selection = single(Selection)
    aimed = selection.carrying if own_unit(tile) else tile in view.zones
    return aimed and unit.tile in view.zones and not selection.aiming


def is_arranging() -> bool:
    """Whether units can be picked up now, to be merged, rearranged or sold."""
    situation = single(Situation)
    view = situation.view
    if view is None or not situation.commanding or single(Selection).free:
        return False
    return allows(view, "buy") and bool(view.ruleset.reserve or star_rules(view.ruleset))


def can_grab(unit: Entity) -> bool:
    """While arranging, a drag carries the unit. Otherwise it selects the unit, and the drop is a click."""
    situation, selection = single(Situation), single(Selection)
    ready = situation.commanding and unit in situation.ready and not (selection.aiming or selection.free)
    return ready or (is_arranging() and not selection.aiming)


def click(tile: Tile) -> None:
    situation, selection, outbox = single(Situation), single(Selection), single(Outbox)
    view, own, unit = situation.view, own_unit(tile), selected()
    if selection.free:
        outbox.actions.append(Action("tile", tile))
    elif view is None or view.outcome:
        return
    elif not situation.commanding:
        outbox.refusals.append(phrase("refusal.not_your_turn"))
    elif aim_in_hand():
        outbox.commands.append(aimed_order(view, tile))
    elif view.turn.phase == "buy":
        _click_in_buy(view, tile)
    elif own and not selection.aiming:
        if own in situation.ready or is_arranging():
            _select(own.uid)
        else:
            outbox.refusals.append(_why_idle(view, own))
    elif unit:
        give_order(view, unit, tile)
    else:
        outbox.refusals.append(nobody_ready(view))


def nobody_ready(view: View) -> Phrase:
    return phrase("refusal.all_spent" if is_open(view) else "refusal.nobody_ready")


def drop(tile: Tile | None) -> None:
    """Let go of the unit in hand. If the drop is refused, it springs back."""
    view, unit = single(Situation).view, selected()
    if view and unit and tile and tile not in unit.tiles and is_arranging():
        give_order(view, unit, tile)
    single(Selection).carrying = False


def step_selection(step: int) -> None:
    """Select the next ready unit, or the previous. A step of 0 keeps the selected one if it can still act."""
    situation, selection = single(Situation), single(Selection)
    view, arranging = situation.view, is_arranging()
    if view and situation.commanding:
        selection.last_player = view.turn.player
    choices = situation.ready if situation.commanding and not selection.free else []
    if view and arranging and is_open(view):
        # A spent unit that was selected to be sold stays so, but is not stepped to.
        ready = {unit.uid for unit in choices} | {selection.unit}
        choices, arranging = [unit for unit in view.army(view.turn.player) if unit.uid in ready], False
    elif view and arranging:
        choices = view.army(view.turn.player)
    uids = [unit.uid for unit in choices]
    if selection.unit in uids:
        unit: Entity | None = choices[(uids.index(selection.unit) + step) % len(choices)]
    else:
        # In Buy nobody is selected by itself, as a stray click would then move it.
        free = [one for one in choices if view and not standing.has_orders(view, one)]
        unit = (free or choices)[0] if choices and (step or not arranging) else None
    if selection.unit != (uid := unit.uid if unit else None):
        selection.unit, selection.aiming, selection.carrying = uid, False, False
        if unit:
            keep_in_sight(single(Camera), unit.tile)


def leave_spent_unit() -> None:
    """In an open turn, the selection goes on from a unit that can do no more, or has set out on a march."""
    situation, unit = single(Situation), selected()
    if (view := situation.view) is None or not is_open(view):
        return
    if unit not in situation.ready or (unit and standing.march_of(unit)):
        single(Selection).unit = None
        step_selection(0)


def step_cursor(dx: int, dy: int) -> None:
    selection, camera, unit = single(Selection), single(Camera), selected()
    width, height = camera.board
    x, y = selection.cursor or (unit.tile if unit else (width // 2, height // 2))
    selection.cursor = min(max(0, x + dx), width - 1), min(max(0, y + dy), height - 1)
    keep_in_sight(camera, selection.cursor)


def _click_in_buy(view: View, tile: Tile) -> None:
    """Two clicks do what a drag does, except that a click on a unit that would not merge selects it."""
    own, unit, outbox = own_unit(tile), selected(), single(Outbox)
    if not is_arranging() or not (own or unit):
        outbox.refusals.append(phrase("refusal.board_in_buy"))
    elif own and not (unit and own in PARTNERS(view, unit, tile)):
        _select(None if own is unit else own.uid)
    elif unit:
        outbox.commands.append(order_for(view, unit, tile))


def _select(uid: int | None) -> None:
    single(Selection).unit = uid
    cue("select")


def _why_idle(view: View, unit: Entity) -> Phrase:
    if allows(view, "move") and lacks_slot(view, unit):
        return phrase("refusal.open_needs_slot" if is_open(view) else "refusal.needs_slot")
    name = name_of(view.rules.prefabs[unit.prefab])
    if is_open(view):
        return phrase("refusal.turn_spent", unit=name)
    return why_not_act(view, unit.tile) or phrase("refusal.nothing_to_do", unit=name)
