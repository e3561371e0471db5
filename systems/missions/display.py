"""How a script shows on the screen. The battle screen shows its speeches."""

from collections.abc import Iterator

from components import Rules
from components.scripts import GoalsChanged
from systems.frontend.acting.actor import brief_scene
from systems.frontend.legend import LEGEND, Key, marks, piece, plain_unit, sample
from systems.missions import words

__all__ = ["words"]

brief_scene(GoalsChanged, "promotion")


@LEGEND.add(900)
def _legend(rules: Rules) -> Iterator[Key]:
    yield Key("missions", "goal_area", sample(marks("goal_area")))
    yield Key("missions", "goal_barred", sample(marks("goal_barred")))
    yield Key("missions", "arrival", sample(marks("arrival")))
    yield Key("missions", "goal_target", sample(piece(plain_unit(rules), team=1), marks("goal_target")))
    yield Key("missions", "goal_ward", sample(piece(plain_unit(rules)), marks("goal_ward")))
