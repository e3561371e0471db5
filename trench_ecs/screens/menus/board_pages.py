"""The field manual's pictures of the board: every unit's figure, and the legend of badges and marks."""

from collections.abc import Iterator, Sequence
from typing import Literal

from components import (
    ActionPoints,
    Commander,
    EntryPoint,
    Health,
    Owner,
    Position,
    Prefab,
    Rules,
    Size,
    Skill,
    Sprite,
    Tiling,
    Vehicle,
)
from components.badges import Sample, Sign, Signs
from components.inputs import Action
from components.physics import Leader
from components.screen import Control, Gauge, Image, Pose, TileShape, Zone
from systems.frontend.acting.sync import SPENT_LIGHT
from systems.frontend.interface.nodes import Node, node
from systems.frontend.interface.widgets import column, row, text
from systems.frontend.legend import LEGEND, Key, Thing, marks, piece, plain_unit, sample
from systems.frontend.painters.samples import MARGIN
from systems.frontend.resources import Resources
from systems.queries.words import name_of, phrase
from systems.world import single

TILE = 44
"""A tile's side in these pictures, which is about what it is in a battle."""
GAP = 8
NAME = 27
"""The height of a name under a figure, with the gap below it."""
KEY_WIDTH = 380
"""The least room for a line of the legend."""


def legend_pages(rules: Rules) -> dict[str, list[Key]]:
    """The lines that every match has, and then those of the features."""
    pages: dict[str, list[Key]] = {"units": [], "conditions": [], "marks": []}
    for key in (*_on_units(rules), *_on_the_ground(rules), *LEGEND(rules), *_for_show(rules)):
        pages.setdefault(key.page, []).append(key)
    return {page: keys for page, keys in pages.items() if keys}


def legend_rows(keys: Sequence[Key], width: int) -> list[Node]:
    cells = [
        row(_key_picture(key.sample), text("detail", key.words or phrase(f"legend.{key.name}"), grow=1))
        for key in keys
    ]
    return _rows(cells, width, KEY_WIDTH)


def figure_rows(units: Sequence[Prefab], width: int, height: int) -> list[Node]:
    """Each unit for two sides, as large as lets all be on one page. A click asks for `figure`."""

    def all_fit(tile: int) -> bool:
        across, down = (
            (width + GAP) // (_width(2, tile) + 2 * GAP),
            (height + GAP) // (_width(1, tile) + NAME),
        )
        return across * down >= len(units)

    tile = next(filter(all_fit, range(2 * TILE, TILE, -2)), TILE)
    cells = [
        column(
            Control(Action("figure", index)),
            _picture(_of_both_sides(unit), tile),
            text("small", name_of(unit)),
            gap=0,
            align="centre",
        )
        for index, unit in enumerate(units)
    ]
    return _rows(cells, width, _width(2, tile) + GAP)


def on_the_board(unit: Prefab, rules: Rules) -> Node:
    """The unit for both sides, and below that ready and spent, in a trench if it can use one."""
    trench = None if unit.get(Vehicle) or unit.get(Size) else rules.ruleset.trench
    poses = *_posed(unit, "ready", 0, trench), *_posed(unit, "spent", 1, trench)
    return column(_picture(_of_both_sides(unit), 56), _picture(sample(*poses, tiles=2), 56), gap=4)


def _of_both_sides(unit: Prefab) -> Sample:
    return sample(piece(unit), piece(unit, team=1, x=1), tiles=2)


def _key_picture(shown: Sample) -> Node:
    """A sign is small, so it is shown once more beside its unit, enlarged."""
    signs = [
        sign for thing in shown.things for part in thing if isinstance(part, Signs) for sign in part.signs
    ]
    if not signs or shown.tiles > 1:
        return _picture(shown, least=2)
    layers = [
        node("icon", Image(single(Resources).picture(name), frame), width=TILE - 4, height=TILE - 4)
        for name, frame in filter(None, (signs[0].backing, (signs[0].picture, signs[0].frame)))
    ]
    return row(_picture(shown), row(layers, flow="stack"), gap=4, width=_width(2))


def _picture(shown: Sample, tile: int = TILE, least: int = 1) -> Node:
    return node("icon", shown, width=_width(max(least, shown.tiles), tile), height=_width(1, tile))


def _width(tiles: int, tile: int = TILE) -> int:
    return round(tile * (tiles + 2 * MARGIN)) + 1


def _rows(cells: list[Node], width: int, least: int) -> list[Node]:
    count = max(1, (width + GAP) // (least + GAP))
    each = (width + GAP) // count - GAP - 1
    cells = [cell._replace(layout=cell.layout | {"width": each}) for cell in cells]
    return [row(cells[start : start + count], gap=GAP) for start in range(0, len(cells), count)]


def _posed(
    unit: Prefab, stance: Literal["idle", "ready", "spent"], x: int = 0, trench: str | None = None
) -> Iterator[Thing]:
    resources = single(Resources)
    gauge = next(part for part in piece(unit) if isinstance(part, Gauge))
    gauge.stance = stance
    if trench:
        yield Position(x, 0), TileShape(0, 0), *resources.looks(trench)
        front = (resources.look(trench, Tiling) or Tiling()).front
        gauge.parapet = (front, 0) if front else None
    yield piece(unit, gauge, Pose(x + 0.5, 0.5, clip=stance, light=SPENT_LIGHT if stance == "spent" else 1))


def _on_units(rules: Rules) -> Iterator[Key]:
    unit = plain_unit(rules)
    yield Key("units", "hp", sample(piece(unit)))
    hurt = piece(unit, Health(100, 70)), piece(unit, Health(100, 30), x=1)
    yield Key("units", "hurt", sample(*hurt, tiles=2))
    yield Key("units", "forecast", sample(piece(unit, Health(100), Gauge(100, forecast=40))))
    yield Key("units", "teams", sample(*(piece(unit, team=team, x=team) for team in range(4)), tiles=4))
    waiting = [(*thing, Signs((Sign("ready"),))) for thing in _posed(unit, "ready")]
    partly = [(*thing, ActionPoints(2, 1)) for thing in _posed(unit, "ready", 1)]
    yield Key("units", "ready", sample(*waiting, *partly, tiles=2))
    yield Key("units", "spent", sample(*_posed(unit, "spent")))
    if trench := rules.ruleset.trench:
        yield Key("units", "dug_in", sample(*_posed(unit, "idle", 0, trench)))


def _on_the_ground(rules: Rules) -> Iterator[Key]:
    unit, prefabs = plain_unit(rules), rules.prefabs.values()
    yield Key("marks", "selected", sample(marks("selected"), piece(unit)))
    yield from (
        Key("marks", name, sample(marks(name), piece(unit, team=1))) for name in ("attack", "reachable")
    )
    yield from (
        Key("marks", name, sample(marks(name, (0, 0), (1, 0)), tiles=2)) for name in ("move", "range")
    )
    names = ["sprint"] if rules.ruleset.sprint else []
    names += ["skill", "area"] if any(one.get(Skill) for one in prefabs) else []
    names += ["entry"] if any(one.get(EntryPoint) for one in prefabs) else []
    yield from (Key("marks", name, sample(marks(name))) for name in (*names, "path", "cursor", "hint"))


def _for_show(rules: Rules) -> Iterator[Key]:
    resources = single(Resources)
    if flags := rules.ruleset.flags:
        tape = (resources.look(flags.prefab, Tiling) or Tiling()).under
        zone = [Zone(tape, (((0, 0), 0),))] if tape else []
        yield Key("marks", "flag", sample((Pose(0.5, 0.5), Owner(0), *resources.looks(flags.prefab), *zone)))
    for cloud in (one for one in rules.prefabs.values() if one.kind == "cloud"):
        shown = sample((Pose(0.5, 0.5), Owner(0), *resources.looks(cloud.id)))
        yield Key("marks", cloud.id, shown, phrase("legend.cloud", name=name_of(cloud)))
    if rules.ruleset.sight:
        yield Key("marks", "fog", sample((Zone(resources.picture("fog"), (((0, 0), 0),)),)))
    for commander in resources.catalog.all(Commander)[:1]:
        yield Key(
            "units", "commander", sample((Pose(0.5, 0.5), Owner(0), Sprite(commander.idle), Leader(False)))
        )
