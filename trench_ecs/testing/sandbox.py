"""A match world that a test fills by hand."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeVar

import esper
import orjson

from components import (
    MATCH_UID,
    Abilities,
    Agenda,
    Command,
    Event,
    Phase,
    Prefab,
    Purse,
    Rules,
    SetOff,
    Step,
    Tile,
    Turn,
    UseExtraSkill,
    UsePower,
    UseSkill,
    View,
)
from systems.abilities.system import AbilitySystem
from systems.queries.fog import known_to
from systems.queries.refusals import why_not
from systems.rules.agenda import RuleSystem, rule_systems, settle
from systems.rules.mutations import become, spawn
from systems.rules.snapshots import number_of, restore, seat, snapshot, the_match
from systems.world import World
from trench_ecs.content.problems import BadInput, Problem
from trench_ecs.content.rules import completed
from trench_ecs.content.shapes import references_in
from trench_ecs.content.validation import validate
from trench_ecs.engine.commands import as_command
from trench_ecs.engine.errors import refusal
from trench_ecs.engine.opening import place, with_rules
from trench_ecs.engine.scenario import Scenario, carried_in
from trench_ecs.engine.scenario_check import Faults, impossibilities, unknown_ids
from trench_ecs.engine.state import state_of
from trench_ecs.match import Match, Mods
from trench_ecs.mods.loading import load_catalog

T = TypeVar("T")
System = type[esper.Processor] | esper.Processor


@dataclass(frozen=True, slots=True)
class Result:
    """The events of a run, and the steps that were left for other systems."""

    events: list[Event]
    steps: list[Step]
    """What was left for the systems that did not run, in order."""


class Sandbox:
    """A match world. Entities are esper's numbers, as in the steps. Misuse raises `BadInput`."""

    def __init__(self, mods: Mods = (), prefabs: Iterable[Mapping[str, Any]] = (), **scenario: Any) -> None:
        """`prefabs` are the entries of one more mod. Other keywords are a scenario's keys."""
        with TemporaryDirectory() as folder:
            inline = Path(folder, "prefabs.json")
            inline.write_bytes(orjson.dumps(entries := list(prefabs)))
            self._catalog = load_catalog([*mods, inline] if entries else mods)
        self._world = World()
        with self._world:
            restore(Match.from_catalog(self._catalog, {"ruleset": "classic", **scenario}).snapshot)

    def spawn(self, prefab: str, player: int, at: Tile, *, in_trench: bool = False, **condition: Any) -> int:
        """Put a unit on the board. Its condition is any other key of a scenario's unit, such as `hp`."""
        entry = {"prefab": prefab, "player": player, "at": at, **condition}
        scenario = self._scenario(units=[entry], trenches=[at] if in_trench else [])
        _refuse("spawn", unknown_ids(scenario, self._catalog))
        with self._world:
            assert scenario.units
            self._adopt(completed(snapshot().rules, self._catalog, [prefab, *carried_in(scenario.units[0])]))
            _refuse("spawn", impossibilities(scenario, snapshot()))
            unit = place(scenario.units[0])
        if in_trench:
            self.add_trench(at)
        return unit

    def add_trench(self, at: Tile) -> int:
        """Dig a trench on a tile."""
        return self._add(self.view.ruleset.trench, "trenches", at)

    def add_remains(self, at: Tile) -> int:
        """Leave remains on a tile."""
        return self._add(self.view.ruleset.remains, "remains", at)

    def set(self, entity: int, *components: object) -> None:
        """Add these components, or replace those of their kinds."""
        self._require(entity)
        with self._world:
            for component in components:
                if isinstance(component, type):
                    raise _misuse("set", f"expected a component, such as {component.__name__}(...)")
                esper.add_component(entity, component)
                if isinstance(component, Abilities):
                    # A match works out abilities only if its rules have some.
                    rules, holder = (
                        snapshot().rules,
                        Prefab(f"set on {entity}", "ability", components=(component,)),
                    )
                    rules = replace(rules, prefabs={**rules.prefabs, holder.id: holder})
                    self._adopt(completed(rules, self._catalog, (id for _, id in references_in(component))))

    def set_turn(
        self, phase: Phase | None = None, player: int | None = None, round: int | None = None
    ) -> None:
        """Jump there. No income is paid, and no action points are refilled."""
        now = self.view.turn
        player, round = now.player if player is None else player, now.round if round is None else round
        scenario = self._scenario(phase=phase or now.phase, player=player, round=round)
        _refuse("set_turn", impossibilities(scenario, self.view))
        with self._world:
            esper.add_component(the_match(), Turn(round, player, phase or now.phase))

    def set_gold(self, player: int, gold: int) -> None:
        """Give a player exactly this much."""
        self.set(self.player(player), Purse(gold))

    def run(self, systems: System | Sequence[System], step: Step | Mapping[str, Any] | None = None) -> Result:
        """Run only these systems, on a step and on all that follows from it. The rules are not asked.

        Without a step, each system's `process()` is called once, with no arguments.
        """
        given = systems if isinstance(systems, Sequence) else [systems]
        line = [system() if isinstance(system, type) else system for system in given]
        if step is None:
            if any(isinstance(system, RuleSystem) for system in line):
                raise _misuse("run", "a rule system needs a step, such as EndTurn()")
            with self._world:
                for system in line:
                    system.process()
            return Result([], [])
        first = as_command(step) if isinstance(step, Command | Mapping) else step
        if isinstance(first, Command):
            needed = ("unit",) if isinstance(first, UseSkill | UseExtraSkill) else ("unit", "target", "onto")
            for tile in (
                getattr(first, key)
                for key in needed
                if hasattr(first, key) and not isinstance(first, UsePower)
            ):
                self.at(tile)
        objection = why_not(self.view, first) if isinstance(first, Command) else None
        try:
            with self._world:
                result = _settle(line, first)
        except Exception as error:
            if objection:
                error.add_note(f"A match would have refused this command: {refusal(objection)}")
            raise
        if any(left is first for left in result.steps):
            names = " or ".join(type(system).__name__ for system in line)
            raise _misuse("run", f"{first!r} is not a step for {names}")
        return result

    def play(self, command: Command | Mapping[str, Any]) -> list[Event]:
        """Play a command as a match would: through all rule systems, unless it raises `IllegalCommand`."""
        command = as_command(command)
        if reason := why_not(known_to(self.view, self.view.turn.player), command):
            raise refusal(reason)
        return self.run(rule_systems(), command).events

    def get(self, entity: int, kind: type[T]) -> T:
        """An entity's component of this kind."""
        if not self.has(entity, kind):
            with self._world:
                parts: tuple[object, ...] = esper.components_for_entity(entity)
            held = ", ".join(type(part).__name__ for part in parts)
            raise _misuse("get", f"entity {entity} has no {kind.__name__}; it has {held}")
        with self._world:
            return esper.component_for_entity(entity, kind)

    def has(self, entity: int, kind: type) -> bool:
        """Whether an entity has a component of this kind."""
        self._require(entity)
        with self._world:
            return esper.has_component(entity, kind)

    def exists(self, entity: int) -> bool:
        """Whether an entity is still in the world."""
        with self._world:
            return esper.entity_exists(entity)

    def at(self, tile: Tile) -> int:
        """The unit or HQ on a tile."""
        if (found := self.view.occupants.get(tile)) is None:
            raise _misuse("", f"there is no unit or HQ at {tile}")
        with self._world:
            return number_of(found)

    def player(self, index: int) -> int:
        """The entity that holds a player's `Purse`, `Shop` and `Tally`."""
        _refuse("", impossibilities(self._scenario(player=index), self.view))
        with self._world:
            return seat(index)

    def hq(self, player: int) -> int:
        """A player's HQ."""
        self.player(player)
        return self.at(self.view.hqs[player].tile)

    def gold(self, player: int) -> int:
        """What a player's purse holds."""
        return self.get(self.player(player), Purse).gold

    @property
    def view(self) -> View:
        """The world as it stands, for the queries."""
        with self._world:
            return snapshot()

    def state(self) -> dict[str, Any]:
        """The same as `Match.state`."""
        return state_of(self.view)

    def _scenario(self, **keys: object) -> Scenario:
        """Changes are checked as the scenario that would make them."""
        return validate(Scenario, {"ruleset": self.view.ruleset.id, **keys})

    def _adopt(self, rules: Rules) -> None:
        become(the_match(), with_rules(snapshot(), rules).entities[MATCH_UID])

    def _add(self, prefab: str | None, key: str, at: Tile) -> int:
        _refuse(key, impossibilities(self._scenario(**{key: [at]}), self.view))
        assert prefab
        there = getattr(self.view, key).get(at)
        with self._world:
            entity = there or spawn(prefab, at)
            snapshot()
            return number_of(entity)

    def _require(self, entity: int) -> None:
        if not self.exists(entity):
            raise _misuse("", f"there is no entity {entity!r}: it was destroyed, or never made")


def _settle(line: list[esper.Processor], first: Step) -> Result:
    """A step that nobody here owns is put aside, so that those behind it still run."""

    def process(agenda: Agenda) -> None:
        for system in line:
            system.process(agenda)

    aside: list[Step] = []
    events = settle(first, process=process, unresolved=aside)
    if not isinstance(first, Command) and any(isinstance(system, AbilitySystem) for system in line):
        # In a match, the command that the step belongs to would see to this.
        events += settle(SetOff(), process=process, unresolved=aside)
    return Result(events, aside)


def _misuse(call: str, cause: str) -> BadInput:
    return BadInput(Problem("", call, cause))


def _refuse(call: str, faults: Faults) -> None:
    for _, cause in faults:
        raise _misuse(call, cause)
