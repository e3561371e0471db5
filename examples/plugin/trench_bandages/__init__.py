"""Bandages: a unit spends its action on healing itself, as long as it has one left.

Mods also get a trigger, a condition and an effect for their abilities.
"""

from collections.abc import Iterator
from dataclasses import field
from pathlib import Path
from typing import Literal

from components import (
    Command,
    Consequence,
    Entity,
    Heal,
    Health,
    Impact,
    Local,
    Measure,
    Notice,
    Occasion,
    Phrase,
    Stat,
    Tile,
    Trigger,
    UnitEffect,
    View,
    record,
)
from components.base import IN_PLAY, Amount, Few
from components.effects import Several, Whom
from systems.effects.queries import touched
from systems.effects.steps import target_of
from systems.feature import EffectRule, Feature, RequirementRule, UnitCommand
from systems.hooks import UNIT_STATE
from systems.queries.refusals import about_unit, too_few_points, why_not_act, wrong_phase
from systems.rules.agenda import Consequences, RuleSystem, resolves
from systems.rules.mutations import spend_action
from systems.rules.snapshots import number_of, on_board, snapshot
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


@record
class BandageCount(Measure):
    """How many bandages it has."""

    bandages: Literal["left", "used"]
    """Which are counted."""


@record
class Resupply(UnitEffect):
    """Gives units bandages back that they have used."""

    effect: Literal["resupply"]
    """Names the effect."""
    count: Several = 1
    """How many each gets."""
    on: Whom = "friend"
    """Whom it touches."""


@record
class GiveBandages(Consequence):
    unit: int
    count: int


class BandageSystem(RuleSystem):
    """Uses up a bandage. The healing is left to the system that owns `Heal`."""

    @resolves(Bandage)
    def bandage(self, step: Bandage) -> Consequences:
        unit = snapshot().occupants[step.unit]
        spend_action(number_of(unit), ACTION_POINTS)
        change(number_of(unit), Bandages, used=unit[Bandages].used + 1)
        yield Bandaged(unit.uid, unit.prefab, unit.player, unit.tile)
        yield Heal(number_of(unit), unit[Bandages].hp)
        yield Notice("bandaged", unit)

    @resolves(GiveBandages)
    def give(self, step: GiveBandages) -> None:
        # An earlier effect may have destroyed it, or made it another kind.
        if (unit := on_board(step.unit)) and Bandages in unit:
            change(step.unit, Bandages, used=max(0, unit[Bandages].used - step.count))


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


def count_bandages(asked: BandageCount, occasion: Occasion) -> int:
    kit = occasion.actor.get(Bandages) or Bandages(0, 0)
    return kit.left if asked.bandages == "left" else kit.used


def in_need(effect: Resupply, occasion: Occasion) -> Iterator[Impact]:
    """An ability whose effects have no impact does not fire, and is not used up."""
    for impact in touched(effect, occasion):
        if impact.target and (kit := impact.target.get(Bandages)) and kit.used:
            yield impact


def resupply(effect: Resupply, impact: Impact, occasion: Occasion) -> list[GiveBandages]:
    return [GiveBandages(target_of(impact), effect.count)]


FEATURE = Feature(
    "bandages",
    [Bandages, Bandage, Bandaged, BandageCount, Resupply, GiveBandages],
    BandageSystem,
    commands=[UnitCommand(Bandage, why_not_bandage, lambda view, unit: [Bandage(unit.tile)], phase="attack")],
    answers=[UNIT_STATE.by(bandages_left)],
    triggers=[Trigger("bandaged")],
    requirements=[RequirementRule(BandageCount, count_bandages)],
    effects=[EffectRule(Resupply, resupply, in_need)],
    display="trench_bandages.display",
    content=Path(__file__).with_name("content"),
)
