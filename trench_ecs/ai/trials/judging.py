"""One judgement for all that is tried: how much better one position is than another, whatever the cause."""

from components import (
    ActionPoints,
    Afflict,
    Boost,
    Building,
    Condition,
    Entity,
    Forbid,
    Headquarters,
    Health,
    Hide,
    Modifier,
    Player,
    Purse,
    View,
)
from components.bonuses import OF_THE_PLAYER
from systems.combat.queries import cover, has_shot_left
from systems.conditions.queries import conditions_of
from systems.hooks import LASTING
from systems.movement.threats import striking_distance
from systems.queries.board import distance, is_unit
from systems.queries.fog import is_hidden
from systems.queries.lasting import can_hide, is_forbidden
from systems.queries.modifiers import Changes, player_changes, stats, unit_changes
from systems.queries.sides import are_enemies, enemies_of, winners
from systems.queries.turns import has_left, has_used
from trench_ecs.ai.bonuses import for_army, for_unit
from trench_ecs.ai.property import BUILDING
from trench_ecs.ai.skills import LEAST, LIFE, best_shot, harm_points, is_fighting
from trench_ecs.ai.survey import Survey
from trench_ecs.ai.terms import judge_tiles
from trench_ecs.ai.valuation import VICTORY

CARRIED = 75
"""The percentage of its worth that a unit has as a passenger."""


def gain(survey: Survey, before: View, after: View, planned: Entity | None = None) -> int:
    """Points for all that differs. The place and the shot of `planned` are left to the planner."""
    if after.outcome:
        return VICTORY if survey.player in winners(after) else -VICTORY
    points = sum(
        _sign(survey, seat[Player].index) * _wealth(survey, before, after, seat[Player].index)
        for seat in before.players
    )
    then, now = ({one.uid: one for one in view.holding(Health)} for view in (before, after))
    for uid in then.keys() | now.keys():
        old, new = then.get(uid), now.get(uid)
        if not (old and new and old.owner == new.owner):
            points += wound(survey, old, old[Health].current) if old else 0
            points += _sign(survey, new.owner) * _worth(survey, new) if new else 0
        elif Headquarters in old:
            points += wound(survey, old, old[Health].current - new[Health].current)
        elif (old.prefab, old[Health].max) != (new.prefab, new[Health].max) or not (old.tiles and new.tiles):
            points += _sign(survey, old.owner) * (_worth(survey, new) - _worth(survey, old))
        else:
            change = _Change(survey, before, after, old, new, planned is not None and uid == planned.uid)
            points += wound(survey, old, old[Health].current - new[Health].current) + change.points()
    return points


def wound(survey: Survey, thing: Entity, lost: int) -> int:
    """Points for its losing this much HP. Less than none is healing."""
    if not lost:
        return 0
    sign = _sign(survey, thing.owner)
    if lost > 0 and sign < 0 and thing.tiles:
        return harm_points(survey, thing, lost)
    if Headquarters in thing:
        return -sign * survey.weights.defence * lost // thing[Health].max
    return -sign * survey.valuation.loss(thing, lost)


def _sign(survey: Survey, owner: int | None) -> int:
    return -1 if are_enemies(survey.view, survey.player, owner) else 1


def _worth(survey: Survey, unit: Entity) -> int:
    return survey.valuation.standing(unit) * (100 if unit.tiles else CARRIED) // 100


def _wealth(survey: Survey, before: View, after: View, player: int) -> int:
    """What one player gains in gold, in buildings, and in numbers such as income."""
    valuation, purse = survey.valuation, before.players[player].get(Purse)
    points = (
        valuation.gold(after.players[player][Purse].gold - purse.gold) if purse and after is not before else 0
    )
    old, new = player_changes(before, player), player_changes(after, player)
    for view, changes, sign in ((before, old, -1), (after, new, 1)):
        points += sign * BUILDING * sum(one.owner == player for one in view.holding(Building))
        if old != new:
            own = [one for one in _modifiers(changes) if one.stat in OF_THE_PLAYER]
            points += sign * for_army(survey.view, valuation, (), own)
    return points


def _modifiers(changes: Changes) -> list[Modifier]:
    return [Modifier(stat, add, percent) for stat, (add, percent) in changes.items()]


class _Change:
    """How one unit differs between two positions, apart from its HP."""

    def __init__(
        self, survey: Survey, before: View, after: View, old: Entity, new: Entity, is_planned: bool
    ) -> None:
        self.survey, self.before, self.after, self.old, self.new = survey, before, after, old, new
        self.is_planned, self.is_own = is_planned, old.owner == survey.player

    def points(self) -> int:
        survey, old, new = self.survey, self.old, self.new
        points = self._form()
        if old is not new:
            points += self._place() + self._actions()
        return _sign(survey, old.owner) * points + (self._conditions() if old is not new else 0)

    def _fresh_conditions(self) -> list[Condition]:
        return [one for one in conditions_of(self.new) if one not in conditions_of(self.old)]

    def _form(self) -> int:
        """Its bonuses, what it is forbidden, and whether it is seen. Bonuses count only in a fight."""
        survey, before, after, old, new = self.survey, self.before, self.after, self.old, self.new
        valuation, points = survey.valuation, self._secrecy()
        was, now = unit_changes(before, old), unit_changes(after, new)
        if was == now and LASTING(before, old) == LASTING(after, new):
            return points
        turns = min(LIFE, max((one.turns for one in self._fresh_conditions()), default=1))
        fights, numbers = is_fighting(survey, old) or is_fighting(survey, new), stats(before, old)
        if fights:
            late = self._too_late() if turns == 1 else ()
            had, has = ([one for one in _modifiers(some) if one.stat not in late] for some in (was, now))
            points += (
                (for_unit(before, valuation, old, has) - for_unit(before, valuation, old, had))
                * turns
                // LIFE
            )
        if fights or self.is_own:
            freed = is_forbidden(before, old, "attack") - is_forbidden(after, new, "attack")
            # A shot that uses up the last round is still a shot.
            is_spent = self.is_planned and freed < 0 and old.tile == new.tile
            points += 0 if is_spent else freed * turns * valuation.wound(numbers.damage)
            freed = is_forbidden(before, old, "move") - is_forbidden(after, new, "move")
            points += freed * turns * survey.weights.stats.movement * numbers.movement // LIFE
        return points

    def _too_late(self) -> tuple[str, ...]:
        """The numbers that an own unit has no more use for in this turn."""
        survey, unit = self.survey, self.new
        if not (self.is_own and ActionPoints in unit and self._fresh_conditions()):
            return ()
        can_move = has_left(self.after, unit, "move")
        reach = striking_distance(self.after, unit) if can_move else stats(self.after, unit).range
        marks = (*(foe.tile for foe in survey.foes), *survey.goals)
        can_fire = not has_used(unit[ActionPoints], "attack") and any(
            distance(unit.tile, t) <= reach for t in marks
        )
        return ("movement",) * (not can_move) + ("damage", "range") * (not can_fire)

    def _secrecy(self) -> int:
        """To be hidden spares a unit half of what threatens it, as the enemy may still stumble on it."""
        survey = self.survey
        if not (
            self.is_own and can_hide(self.before.rules) and (foes := enemies_of(self.before, survey.player))
        ):
            return 0
        hides = is_hidden(self.after, self.new, foes[0]) - is_hidden(self.before, self.old, foes[0])
        if not hides:
            return 0
        danger = survey.danger.get((self.old if hides > 0 else self.new).tile, 0)
        spared = survey.valuation.loss(self.old, danger) * min(100, survey.weights.caution) // 200
        return hides * (spared + 2 * LEAST * bool(danger))

    def _conditions(self) -> int:
        """Slow harm, and a guess for what no number shows, such as an immunity: its giver meant well."""
        survey, old = self.survey, self.old
        slow = [sum(one.damage * one.turns for one in conditions_of(unit)) for unit in (old, self.new)]
        points = wound(survey, old, min(slow[1] - slow[0], old[Health].current))
        had = [one.effect for one in conditions_of(old)]
        for one in self._fresh_conditions():
            is_seen = one.effect in (None, *had) or isinstance(one.effect, Afflict | Boost | Forbid | Hide)
            if not is_seen and is_fighting(survey, old):
                guess = survey.valuation.wound(survey.valuation.typical_damage) * min(LIFE, one.turns) // LIFE
                points += _sign(survey, one.player) * guess
        return points

    def _place(self) -> int:
        survey, start, end = self.survey, self.old.tile, self.new.tile
        if start == end or self.is_planned:
            return 0
        if self.is_own and (known := survey.view.entities.get(self.old.uid)) and known.tiles:
            points = judge_tiles(survey, known, (start, end))
            return points[end] - points[start]
        shelter = cover(self.after, end, self.new) - cover(self.before, start, self.old)
        on_flag = sum((end in flag.tiles) - (start in flag.tiles) for flag in survey.view.flags)
        return survey.weights.stats.cover * shelter // LIFE + survey.flag_worth * on_flag

    def _actions(self) -> int:
        """What it has yet to do in this turn."""
        old, new = self.old, self.new
        if not self.is_own or ActionPoints not in old or ActionPoints not in new:
            return 0
        is_shooting = self.before.turn.phase == "attack"
        if old[ActionPoints] == new[ActionPoints] and (old.tile == new.tile or not is_shooting):
            return 0
        if not is_shooting:
            moves = has_left(self.after, new, "move") - has_left(self.before, old, "move")
            return moves * self.survey.urge(old) * stats(self.before, old).movement
        return self._shot(self.after, new) - (0 if self.is_planned else self._shot(self.before, old))

    def _shot(self, view: View, unit: Entity) -> int:
        can_fire = is_unit(unit) and has_shot_left(unit) and not has_used(unit[ActionPoints], "attack")
        return best_shot(self.survey, unit, view) if can_fire else 0
