"""What a click on a tile comes to: one command, a walk and a shot, or a march."""

from collections import Counter
from typing import NamedTuple

from components import Attack, Command, Entity, Move, Tile, View
from components.inputs import Selection
from systems.frontend.planning.firing import Played, is_as_good, played, ranked, shots_before
from systems.frontend.planning.marching import Stretch, goal_over, stretches
from systems.queries.refusals import why_not
from systems.queries.sides import are_enemies
from systems.queries.turns import has_left
from systems.rules.preview import preview
from systems.world import single


class Plan(NamedTuple):
    steps: tuple[Played, ...]
    """Its commands of this turn, each played on what the one before leaves."""
    target: Entity | None = None
    post: Tile | None = None
    """Where the target is fired at from."""
    march: tuple[Stretch, ...] = ()

    @property
    def after(self) -> View:
        return self.steps[-1].preview.after

    @property
    def only_walks(self) -> bool:
        return all(isinstance(step.preview.command, Move) for step in self.steps)

    def harm(self) -> Counter[int]:
        """The HP that each unit or HQ would lose, by uid."""
        return sum((step.preview.harm() for step in self.steps), Counter())


def simple_plan(view: View, command: Command) -> Plan | None:
    return None if why_not(view, command) else Plan((Played(view, preview(view, command)),))


def longer_plan(view: View, unit: Entity, tile: Tile, wish: Command) -> Plan | None:
    """The walk and shot, or the march, that a click means in place of this one command."""
    selection, there, is_legal = single(Selection), view.occupants.get(tile), why_not(view, wish) is None
    if selection.aiming or selection.guided or not has_left(view, unit, "move"):
        return None
    if there and are_enemies(view, unit.owner, there.owner) and (isinstance(wish, Attack) or not is_legal):
        post = chosen_post(view, unit, there)
        steps = played(view, unit, there, post, shots_before(view, unit, there)) if post else ()
        return Plan(steps, there, post) if steps else None
    goal = goal_over(view, unit, tile) if isinstance(wish, Move) and not (is_legal or there) else None
    if goal and (way := stretches(view, unit, goal)):
        first = simple_plan(view, Move(unit.tile, way[0][-1]))
        return first and first._replace(march=tuple(way))
    return None


def chosen_post(view: View, unit: Entity, target: Entity) -> Tile | None:
    """The firing tile that the player has stepped to or rested on, or else the best."""
    selection, merits = single(Selection), ranked(view, unit, target)
    best, rested = next(iter(merits), None), selection.rested
    if selection.post and selection.post[:2] == (unit.uid, target.uid) and selection.post[2] in merits:
        return selection.post[2]
    if isinstance(hint := selection.hint, Attack) and hint.unit == unit.tile and unit.tile in merits:
        return unit.tile
    return rested if best and rested in merits and is_as_good(merits[rested], merits[best]) else best
