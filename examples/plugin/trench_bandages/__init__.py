"""Bandages: a unit spends its action on healing itself, as long as it has one left."""

from collections.abc import Iterator
from dataclasses import field
from pathlib import Path
from typing import Literal

from components import Command, Entity, Heal, Health, Local, Phrase, Stat, Tile, View, record
from components.base import IN_PLAY, Amount, Few
from systems.feature import Feature, UnitCommand
from systems.hooks import UNIT_STATE
from systems.queries.refusals import about_unit, too_few_points, why_not_act, wrong_phase
from systems.rules.agenda import Consequences, RuleSystem, resolves
from systems.rules.mutations import spend_action
from systems.rules.snapshots import number_of, snapshot
from systems.world import change

ACTION_POINTS = 1


@record
class Bandages(Stat):
    """It can heal itself in place of an attack."""

    count: Few
    """How many it carries."""
    hp: Amount
    """What each heals."""
    used: int = field(default=0, metadata=IN_PLAY)

    @property
    def left(self) -> int:
        return self.count - self.used


@record
class Bandage(Command):
    unit: Tile
    do: Literal["bandage"] = "bandage"


@record
class Bandaged(Local):
    uid: int
    prefab: str
    player: int
    at: Tile
    event: Literal["bandaged"] = "bandaged"


class BandageSystem(RuleSystem):
    """Uses up a bandage. The healing is left to the system that owns `Heal`."""

    @resolves(Bandage)
    def bandage(self, step: Bandage) -> Consequences:
        unit = snapshot().occupants[step.unit]
        spend_action(number_of(unit), ACTION_POINTS)
        change(number_of(unit), Bandages, used=unit[Bandages].used + 1)
        yield Bandaged(unit.uid, unit.prefab, unit.player, unit.tile)
        yield Heal(number_of(unit), unit[Bandages].hp)


def why_not_bandage(command: Bandage, view: View) -> Phrase | None:
    if reason := wrong_phase(view, "attack") or why_not_act(view, command.unit):
        return reason
    unit = view.occupants[command.unit]
    if Bandages not in unit or unit[Bandages].left <= 0:
        return about_unit(view, unit, "refusal.no_bandage")
    if unit[Health].current == unit[Health].max:
        return about_unit(view, unit, "refusal.unhurt")
    return too_few_points(view, unit, ACTION_POINTS)


def bandages_left(view: View, unit: Entity) -> Iterator[tuple[str, int]]:
    if Bandages in unit:
        yield "bandages", unit[Bandages].left


FEATURE = Feature(
    "bandages",
    [Bandages, Bandage, Bandaged],
    BandageSystem,
    commands=[UnitCommand(Bandage, why_not_bandage, lambda view, unit: [Bandage(unit.tile)], phase="attack")],
    answers=[UNIT_STATE.by(bandages_left)],
    display="trench_bandages.display",
    content=Path(__file__).with_name("content"),
)
