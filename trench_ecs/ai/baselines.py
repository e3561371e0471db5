"""Three fixed, simple players to measure others against."""

from collections.abc import Callable
from typing import ClassVar

from components import (
    Arrange,
    Attack,
    Command,
    Dig,
    Entity,
    Expand,
    Harm,
    Headquarters,
    Health,
    Lock,
    Move,
    NextPhase,
    Phase,
    Purse,
    Reroll,
    Shop,
    UseSkill,
    View,
)
from systems.combat.queries import damage
from systems.economy.queries import price
from systems.movement.queries import destinations
from systems.queries.chance import noise
from systems.queries.grid import grid_for
from systems.queries.options import legal_commands, player_commands, unit_commands
from systems.queries.refusals import why_not, why_not_act
from systems.queries.turns import during, is_open
from systems.reserve.queries import expand_price, field_slots
from systems.skills.effects import skill_impacts
from trench_ecs.ai.routes import goal_tiles, range_at, steps_to
from trench_ecs.ai.shopping import more_offers
from trench_ecs.ai.valuation import weapon_of

STEPS: tuple[Phase, ...] = "buy", "move", "attack"
"""What comes first in an open turn."""


class Baseline:
    name: ClassVar[str]
    description: ClassVar[str]

    def play(self, view: View, seed: int) -> list[Command]:
        raise NotImplementedError


class Random(Baseline):
    name = "Random"
    description = "Plays any legal command, each as likely as the next."

    def play(self, view: View, seed: int) -> list[Command]:
        commands, seat = legal_commands(view), view.players[view.turn.player]
        if view.ruleset.shop and not view.ruleset.shop.reroll_cost:
            # A free reroll may change nothing, and the same view would bring the same choice for ever.
            commands = [command for command in commands if command != Reroll()]
        # Nor does it lock or rearrange, which could lead back to the same view too.
        commands = [command for command in commands if not isinstance(command, Lock | Arrange)]
        roll = noise(seed, repr((view.turn, seat[Purse], seat[Shop], [unit.tile for unit in view.units])))
        return [commands[noise(roll, len(commands)) % len(commands)]]


class Rush(Baseline):
    name = "Rush"
    description = "Spends everything, and runs straight at your HQ."

    def play(self, view: View, seed: int) -> list[Command]:
        return [_next_command(view, _charge)]


class Turtle(Baseline):
    name = "Turtle"
    description = "Spends everything, digs in at home, and shoots whatever comes near."

    def play(self, view: View, seed: int) -> list[Command]:
        return [_next_command(view, _dig_in)]


BASELINES: dict[str, type[Baseline]] = {"random": Random, "rush": Rush, "turtle": Turtle}


def _next_command(view: View, manoeuvre: Callable[[View, Entity], Command | None]) -> Command:
    player = view.turn.player
    if is_open(view):
        steps = (_next_command(during(view, phase), manoeuvre) for phase in STEPS)
        return next((command for command in steps if command != NextPhase()), NextPhase())
    if view.turn.phase == "buy":
        return _spend(view)
    act = manoeuvre if view.turn.phase == "move" else _fire
    ready = (unit for unit in view.army(player) if why_not_act(view, unit.tile) is None)
    return next(filter(None, (act(view, unit) for unit in ready)), NextPhase())


def _spend(view: View) -> Command:
    """A unit for each field slot, and then another slot. Where slots are few, the dearest unit."""
    player, buys = view.turn.player, player_commands(view, "buy")
    if view.ruleset.reserve:
        if len(view.army(player)) >= field_slots(view, player) and expand_price(view, player) is not None:
            return NextPhase() if why_not(view, Expand()) else Expand()
        offers = view.players[player][Shop].offers
        buys.sort(key=lambda buy: -price(view, offers[buy.offer] or ""))
    return next(iter(buys), None) or more_offers(view, view.rules.rosters[player]) or NextPhase()


def _charge(view: View, unit: Entity) -> Command | None:
    """To where it can fire at the goal in this turn, or else as near to there as it gets."""
    goals = goal_tiles(view, unit.player)
    steps = steps_to(view, goals, range_at(view, unit, goals) if weapon_of(unit) else 0, unit)
    costs = {unit.tile: 0} | destinations(view, unit)
    to = min(costs, key=lambda tile: (steps[tile], costs[tile]))
    return Move(unit.tile, to) if to != unit.tile else None


def _dig_in(view: View, unit: Entity) -> Command | None:
    """Out of the spawn zone to the free tile nearest the own HQ, and into a trench there."""
    if unit.tile not in view.zones:
        return _dig(view, unit)
    steps = steps_to(view, view.hqs[unit.owner].tiles, int(view.ruleset.terrain))
    costs = destinations(view, unit)
    ground = grid_for(view, unit).ground
    to = min(costs, key=lambda tile: (costs[tile], not ground[tile].diggable, steps[tile]), default=None)
    return Move(unit.tile, to) if to else None


def _fire(view: View, unit: Entity) -> Command | None:
    """At an HQ, else at the weakest enemy, with its skill if that hits harder. With no target it digs."""

    def appeal(attack: Attack) -> tuple[bool, int]:
        target = view.occupants[attack.target]
        return Headquarters in target, -target[Health].current

    attacks = [command for command in unit_commands(view, unit) if isinstance(command, Attack)]
    if not attacks:
        return _dig(view, unit)
    attack = max(attacks, key=appeal)
    if why_not(view, skill := UseSkill(unit.tile, attack.target)):
        return attack
    hits = (hit for hit in skill_impacts(view, unit, attack.target) if isinstance(hit.effect, Harm))
    return skill if sum(hit.amount for hit in hits) > damage(view, unit, attack.target) else attack


def _dig(view: View, unit: Entity) -> Command | None:
    return Dig(unit.tile) if why_not(view, Dig(unit.tile)) is None else None
