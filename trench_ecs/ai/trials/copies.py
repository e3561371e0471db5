"""Playing commands and single steps on a copy of what the player knows."""

from collections.abc import Iterable, Iterator

from components import (
    MATCH_UID,
    Dice,
    Entity,
    Event,
    Notice,
    Recover,
    SetOff,
    Step,
    Tile,
    Turn,
    UseExtraSkill,
    UsePower,
    UseSkill,
    View,
)
from components.abilities import CoolDown
from systems.queries.board import is_unit
from systems.queries.sides import players_left
from systems.rules.agenda import match_world, settle
from systems.rules.preview import supposed
from systems.rules.snapshots import restore, snapshot, the_match
from systems.world import change

Use = UseSkill | UseExtraSkill | UsePower


def use_of(holder: Entity, id: str, aim: Tile) -> Use:
    """The command that uses this skill or power. `""` is the skill of a unit's `Morale`."""
    if not is_unit(holder):
        return UsePower(holder.tile, id, aim)
    return UseExtraSkill(holder.tile, aim, id) if id else UseSkill(holder.tile, aim)


def scene(view: View, things: Iterable[Entity]) -> View:
    """The position with nothing on the board but the HQs and these. It is much quicker to play on."""
    parts = view.entities[MATCH_UID], *view.players, *view.hqs.values(), *things
    return View({one.uid: one for one in parts})


def played(view: View, steps: Iterable[Step]) -> tuple[View, list[Event]]:
    """The position after these steps, and all that they set off. A generator of steps can read the copy."""
    events = []
    with match_world():
        restore(supposed(view, Dice(0, uids=2**41)))
        for step in steps:
            events += settle(step)
        return snapshot(), events


def idle_round() -> Iterator[Step]:
    """What abilities do from the end of this turn to the start of the player's next, if nobody acts."""
    first, playing = snapshot().turn.player, players_left(snapshot())
    order = sorted(playing, key=lambda player: player < first)
    for ending, beginning in zip(order, [*order[1:], first], strict=True):
        yield from (Notice("turn_ended", snapshot().hqs[ending]), SetOff())
        change(the_match(), Turn, player=beginning)
        yield from (CoolDown(beginning), Recover(beginning))
        if beginning == playing[0]:
            yield Notice("round_began", snapshot().hqs[beginning])
        yield from (Notice("turn_began", snapshot().hqs[beginning]), SetOff())
