"""Showing a mission on the editor's board: its areas, its reinforcements and its veterans' places."""

from collections.abc import Hashable, Iterator

from components import Tile
from components.screen import Callout, Drawn, Layer, Marks, Number, Pose
from systems.frontend.resources import Resources
from trench_ecs.screens.editor.model.draft import Draft
from trench_ecs.screens.editor.model.goals import goals_of, label
from trench_ecs.screens.editor.model.placing import newcomers
from trench_ecs.screens.editor.model.strokes import corners, rectangle


def unit_marks(draft: Draft, resources: Resources) -> Iterator[tuple[Hashable, tuple[object, ...]]]:
    """A sign on each unit that is more than a recruit."""
    for unit in draft.units:
        if unit.name or unit.carries or unit.perks or max(unit.level, unit.stars) > 1:
            (x, y), said = unit.at, Callout("+", resources.theme.inks.text)
            yield ("sign", x, y), (Pose(x + 0.85, y + 0.25), said, Drawn(Layer.NUMBERS))


def mission_marks(
    draft: Draft, round: int, resources: Resources
) -> Iterator[tuple[Hashable, tuple[object, ...]]]:
    """The components of each sign, by a key that stays the same while the sign does."""
    if draft.plan is None:
        return
    inks, names = resources.theme.inks, dict[tuple[Tile, Tile], list[str]]()
    for slot, goal in goals_of(draft.plan).items():
        if goal.area:
            names.setdefault(corners(goal.area), []).append(resources.say(label(slot)))
    for place, (area, said) in enumerate(names.items()):
        (left, top), (right, _) = area
        tiles = frozenset(filter(draft.holds, rectangle(area)))
        yield ("area", place), (Marks("goal_area", tiles), Drawn(Layer.MARKS, 50))
        yield ("edge", place), (Marks("editor_area", tiles), Drawn(Layer.MARKS, 51))
        name = Callout(", ".join(said), inks.gold)
        yield ("name", place), (Pose((left + right + 1) / 2, top + 0.2), name, Drawn(Layer.NUMBERS))
    places = frozenset(draft.plan.mission.veterans)
    yield "veterans", (Marks("editor_veteran", places), Drawn(Layer.SIGHTS, -1))
    for (x, y), coming in newcomers(draft.plan, round).items():
        wave = coming[0][0]
        number = Number(
            f"{wave.round}{'+' * (len(coming) > 1)}", inks.gold if wave.round == round else inks.text
        )
        yield ("round", x, y), (Pose(x + 0.7, y), number, Drawn(Layer.NUMBERS))
