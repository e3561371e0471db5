"""A few rounds on the stage, in which everybody walks into range and fires at the nearest enemy."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from components import (
    Attack,
    Command,
    EndTurn,
    Entity,
    Harm,
    Headquarters,
    Health,
    Move,
    Purse,
    Rules,
    Tile,
    View,
    Weapon,
)
from systems.combat.queries import can_be_hit, targets
from systems.movement.queries import destinations
from systems.queries.board import distance, distance_to, is_unit
from systems.queries.lasting import effects_in
from systems.queries.modifiers import stats
from systems.queries.turns import has_left
from systems.skills.effects import skill_impacts
from systems.skills.queries import extra_skills, skill_of, skill_targets, why_not_ready
from trench_ecs.ai.trials.copies import use_of
from trench_ecs.ai.trials.stage import SUBJECT_UID, opening
from trench_ecs.match import Match

ROUNDS = 4
WORK = 300
"""A skirmish ends early when it has cost this much. A plain command costs 1."""
AIMS = 8
"""How many aims of a skill are compared."""


@dataclass(frozen=True)
class Script:
    """All that decides a skirmish. Two that are equal end alike, whichever match they come from."""

    rules: Rules = field(compare=False)
    digest: bytes
    """It stands for the rules, which cannot be hashed."""
    subject: str
    doctrine: str | None
    at_close_quarters: bool
    reach: int
    """How near to the enemy the one on trial goes. With 0 it keeps by its friends."""
    skill: str | None = None
    """The skill or power that is used whenever it can be. `""` is that of the unit's `Morale`."""


class Tally(NamedTuple):
    """How things stand after a round."""

    lead: int
    """The first side's HP, with a shot for each unit that is left, less the same of the second."""
    gold: int
    turns: int
    """How many turns the one on trial has had."""


@lru_cache(maxsize=8192)
def fight(script: Script) -> tuple[Tally, ...]:
    """A tally for each round that the work allowed."""
    return _Skirmish(script).play()


class _Skirmish:
    def __init__(self, script: Script) -> None:
        self.script = script
        self.match = Match(opening(script.rules, script.subject, script.doctrine, script.at_close_quarters))
        self.work, self.toil = 0, 1 + len(effects_in(script.rules)) // 8

    def play(self) -> tuple[Tally, ...]:
        tallies, turns = list[Tally](), 0
        for _ in range(ROUNDS):
            turns += SUBJECT_UID in self.match.snapshot.entities and bool(self.match.snapshot.army(1))
            for player in (0, 1):
                self._turn(player)
            if self.work > WORK:
                break
            tallies.append(_tally(self.match.snapshot, turns))
        return tuple(tallies)

    def _turn(self, player: int) -> None:
        if player == 0 and self.script.doctrine:
            self._use_skill(self.match.view(0).hqs[0].uid)
        # The one on trial has the lowest uid. Some skills are best before its friends act, and some after.
        uids = (unit.uid for unit in self.match.snapshot.army(player))
        for uid in sorted(uids, reverse=self.script.at_close_quarters):
            self._walk(uid)
            if uid == SUBJECT_UID:
                self._use_skill(uid)
            # An ability may give it another shot.
            if self._fire(uid):
                self._fire(uid)
        self._do(EndTurn())

    def _find(self, uid: int) -> tuple[View, Entity | None]:
        view = self.match.view(self.match.snapshot.turn.player)
        thing = view.entities.get(uid)
        is_able = thing and thing.tiles and thing.owner == view.turn.player and self.work <= WORK
        return view, thing if is_able else None

    def _do(self, command: Command) -> bool:
        if self.work > WORK or self.match.why_not(command):
            return False
        self.work += self.toil + len(self.match.apply(command)) // 8
        return True

    def _walk(self, uid: int) -> None:
        view, unit = self._find(uid)
        if unit is None:
            return
        reach = self.script.reach if uid == SUBJECT_UID else stats(view, unit).range
        others = [one for one in view.units if one.uid != uid]
        marks = [one for one in others if (can_be_hit(view, unit, one) if reach else one.owner == unit.owner)]
        nearest, furthest = stats(view, unit).min_range, reach or 1

        def miss(tile: Tile) -> int:
            gap = min((distance_to(tile, one) for one in marks), default=furthest)
            return max(0, gap - furthest, nearest - gap)

        if miss(unit.tile) and (costs := destinations(view, unit)):
            to = min(costs, key=lambda tile: (miss(tile), costs[tile], distance(unit.tile, tile), tile))
            self._do(Move(unit.tile, to))

    def _fire(self, uid: int) -> bool:
        view, unit = self._find(uid)
        if unit is None or not has_left(view, unit, "attack"):
            return False
        aims = [tile for tile in targets(view, unit) if is_unit(view.occupants[tile])]
        if not aims:
            return False
        if uid == SUBJECT_UID and not self.script.at_close_quarters:
            # It takes the foes in turn, to meet every class.
            return self._do(Attack(unit.tile, aims[view.turn.round % len(aims)]))
        return self._do(Attack(unit.tile, min(aims, key=lambda aim: distance(unit.tile, aim))))

    def _use_skill(self, uid: int) -> None:
        (view, user), id = self._find(uid), self.script.skill
        if user is None or id is None or (id and id not in extra_skills(view, user)):
            return
        if skill_of(view, user, id) and not why_not_ready(view, user, id) and (aim := _aim(view, user, id)):
            self._do(use_of(user, id, aim))


def _aim(view: View, user: Entity, id: str) -> Tile | None:
    """Where the skill does most. Units are tried first, and then the ground nearest to the enemy."""
    foes = view.army(1)

    def order(tile: Tile) -> tuple[bool, int]:
        return tile not in view.occupants, min((distance(tile, foe.tile) for foe in foes), default=0)

    def stir(tile: Tile) -> int:
        hits = skill_impacts(view, user, tile, None, id)
        own = [hit for hit in hits if isinstance(hit.effect, Harm) and hit.target and hit.target.owner == 0]
        return sum(1 + hit.amount for hit in hits) - 2 * sum(hit.amount for hit in own)

    aims = [t for t in skill_targets(view, user, None, id) if t == user.tile or t not in view.zones]
    best = max(sorted(aims, key=order)[:AIMS], key=stir, default=None)
    return best if best and stir(best) > 0 else None


def _tally(view: View, turns: int) -> Tally:
    units = (one for one in view.holding(Health) if Headquarters not in one)
    lead = sum(
        (one[Health].current + (one.get(Weapon) or Weapon(0, 0)).damage) * (-1 if one.owner else 1)
        for one in units
    )
    lead += view.hqs[0][Health].current - view.hqs[1][Health].current
    return Tally(lead, view.players[0][Purse].gold - view.players[1][Purse].gold, turns)
