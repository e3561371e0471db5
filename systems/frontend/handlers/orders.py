"""Gestures on the board: whom they select, and which command they stand for."""

from components import Attack, Command, Entity, Headquarters, Move, Phrase, Tile, View
from components.inputs import Action, Outbox, Selection
from components.screen import Camera, Situation
from systems.frontend.camera import keep_in_sight
from systems.frontend.stage import cue
from systems.queries.board import distance
from systems.queries.refusals import why_not_act
from systems.queries.words import name_of, phrase
from systems.world import single


def selected() -> Entity | None:
    view, uid = single(Situation).view, single(Selection).unit
    return view.entities.get(uid) if view and uid is not None else None


def order_for(view: View, unit: Entity, tile: Tile) -> Command:
    """What a click on a tile asks of a unit. A click anywhere on an HQ aims at its nearest tile."""
    target = view.occupants.get(tile)
    if target and target.owner != unit.owner:
        return Attack(unit.tile, min(target.tiles, key=lambda part: (distance(unit.tile, part), part)))
    return Attack(unit.tile, tile) if view.turn.phase == "attack" else Move(unit.tile, tile)


def click(tile: Tile) -> None:
    situation, selection, outbox = single(Situation), single(Selection), single(Outbox)
    view = situation.view
    if selection.free:
        outbox.actions.append(Action("tile", tile))
    elif view is None or view.outcome:
        return
    elif not situation.commanding:
        outbox.refusals.append(phrase("refusal.not_your_turn"))
    elif view.turn.phase == "buy":
        outbox.refusals.append(phrase("refusal.board_in_buy"))
    elif (own := view.occupants.get(tile)) and own.owner == view.turn.player and Headquarters not in own:
        if any(unit.uid == own.uid for unit in situation.ready):
            selection.unit = own.uid
            cue("select")
        else:
            outbox.refusals.append(_why_idle(view, own))
    elif unit := selected():
        outbox.commands.append(order_for(view, unit, tile))
    else:
        outbox.refusals.append(phrase("refusal.nobody_ready"))


def step_selection(step: int) -> None:
    """Select the next ready unit, or the previous. A step of 0 keeps the selected one if it can still act."""
    situation, selection = single(Situation), single(Selection)
    ready = situation.ready if situation.commanding and not selection.free else []
    uids = [unit.uid for unit in ready]
    if not ready:
        selection.unit = None
        return
    unit = ready[(uids.index(selection.unit) + step) % len(ready) if selection.unit in uids else 0]
    if selection.unit != unit.uid:
        selection.unit = unit.uid
        keep_in_sight(single(Camera), unit.tile)


def step_cursor(dx: int, dy: int) -> None:
    selection, camera, unit = single(Selection), single(Camera), selected()
    width, height = camera.board
    x, y = selection.cursor or (unit.tile if unit else (width // 2, height // 2))
    selection.cursor = min(max(0, x + dx), width - 1), min(max(0, y + dy), height - 1)
    keep_in_sight(camera, selection.cursor)


def _why_idle(view: View, unit: Entity) -> Phrase:
    name = name_of(view.rules.prefabs[unit.prefab])
    return why_not_act(view, unit.tile) or phrase("refusal.nothing_to_do", unit=name)
