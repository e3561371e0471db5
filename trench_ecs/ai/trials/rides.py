"""A ride: take friends aboard, drive, and set them down. No step gains alone, so all are tried as one."""

from collections.abc import Iterator, Mapping

from components import Command, Entity, Load, Move, Tile, Unload, View
from systems.movement.queries import destinations, longest_move
from systems.queries.board import distance
from systems.queries.refusals import why_not_act
from systems.queries.turns import during
from systems.skills.checks import why_not_skill
from systems.skills.effects import skill_impacts
from systems.skills.queries import extra_skills, skill_id, skill_of, skill_targets
from trench_ecs.ai.skills import LEAST
from trench_ecs.ai.survey import Survey
from trench_ecs.ai.terms import judge_tiles
from trench_ecs.ai.trials.copies import use_of
from trench_ecs.ai.trials.judging import gain
from trench_ecs.ai.trials.notebook import notebook


def best_ride(survey: Survey) -> list[Command]:
    """The commands of the ride that gains most, if any gains."""
    best, most = list[Command](), LEAST
    for carrier in survey.army:
        for points, commands in _rides(survey, carrier):
            if points > most:
                best, most = commands, points
    return best


def fetching(survey: Survey, unit: Entity, points: Mapping[Tile, int]) -> Iterator[tuple[Tile, int]]:
    """A carrier goes to the friend who would gain most by a ride in the next turn."""
    view, expected = survey.view, notebook(survey).expected
    if not _skills(view, unit, Load):
        return
    walkers = [one for one in survey.army if one is not unit and _has_far_to_go(survey, one)]
    if walker := max(walkers, key=lambda one: survey.urge(one) * _steps_left(survey, one), default=None):
        stop, worth = expected.get(walker.uid, walker).tile, survey.urge(walker)
        yield from ((tile, -worth * distance(tile, stop)) for tile in points)


def _skills(view: View, unit: Entity, kind: type) -> list[str]:
    ids = [""] * bool(skill_id(view, unit)) + extra_skills(view, unit)
    skills = ((id, skill_of(view, unit, id)) for id in ids)
    return [id for id, skill in skills if skill and any(isinstance(one, kind) for one in skill.effects)]


def _steps_left(survey: Survey, unit: Entity) -> int:
    return survey.steps(unit)[unit.tile]


def _has_far_to_go(survey: Survey, unit: Entity) -> bool:
    view = survey.view
    return unit.tile not in view.zones and _steps_left(survey, unit) > longest_move(view, unit)


def _rides(survey: Survey, carrier: Entity) -> Iterator[tuple[int, list[Command]]]:
    view = survey.view
    for id in _skills(view, carrier, Load)[:1]:
        if why_not_skill(view, carrier.tile, id) or why_not_act(view, carrier.tile):
            continue
        for aim in skill_targets(view, carrier, None, id):
            hits = skill_impacts(view, carrier, aim, None, id)
            riders = [hit.target for hit in hits if isinstance(hit.effect, Load) and hit.target]
            if any(_has_far_to_go(survey, rider) for rider in riders):
                yield from _ride(survey, carrier, use_of(carrier, id, aim), riders)


def _ride(
    survey: Survey, carrier: Entity, load: Command, riders: list[Entity]
) -> Iterator[tuple[int, list[Command]]]:
    view, budget = survey.view, notebook(survey).uses
    loaded = budget.after(view, load)
    if not (loaded and (stops := _ranked(survey, [carrier, *riders], list(destinations(loaded, carrier))))):
        return
    drive = Move(carrier.tile, stops[0])
    arrived = budget.after(loaded, drive)
    there = arrived and arrived.entities.get(carrier.uid)
    if not (arrived and there and there.tiles):
        return
    for id in _skills(arrived, there, Unload)[:1]:
        # One that takes the attack's place has to wait for that phase, and is then used for its own gain.
        waits = why_not_skill(arrived, there.tile, id) is not None
        ready = during(arrived, "attack") if waits else arrived
        for aim in _ranked(survey, riders, skill_targets(ready, there, None, id))[:1]:
            if after := budget.after(ready, unload := use_of(there, id, aim)):
                yield gain(survey, view, during(after, "move")), [load, drive, unload][: 3 - waits]


def _ranked(survey: Survey, units: list[Entity], tiles: list[Tile]) -> list[Tile]:
    """The tiles, the best for all these units first."""
    judged = [judge_tiles(survey, unit, tiles) for unit in units]
    return sorted(tiles, key=lambda tile: -sum(points[tile] for points in judged))
