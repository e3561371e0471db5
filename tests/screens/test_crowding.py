"""In a melee, no badge or label covers another, or the upper half of a figure. Measured from the quads."""

import math
from itertools import combinations
from pathlib import Path

import esper
import pytest

from components import Headquarters, Position, Size, Sprite
from components.history import Traces
from components.orders import Tags
from components.screen import Gauge
from systems.frontend.camera import lens_of
from systems.frontend.devices import Devices
from systems.frontend.graphics.quads import Cel
from systems.frontend.painters.figures import span_of
from systems.frontend.resources import for_team
from systems.world import single
from tests.driver import unit
from tools.battles import show_battle
from trench_ecs.match import Match

SAMPLES = Path(__file__).parent / "samples"
WINDOWS = (1024, 600), (1152, 648), (1280, 720), (1920, 1080)


def box(*quads):
    """Around these quads. One that is turned is a label's point."""
    edges = []
    for one in quads:
        more = one.width * (math.sqrt(2) - 1) / 2 if one.angle else 0
        edges.append((one.x - more, one.y - more, one.x + one.width + more, one.y + one.height + more))
    return tuple(
        pick(sides) for pick, sides in zip((min, min, max, max), zip(*edges, strict=True), strict=True)
    )


def shared(one, other):
    """The shorter side of their overlap."""
    return min(min(one[axis + 2], other[axis + 2]) - max(one[axis], other[axis]) for axis in (0, 1))


def painted(user):
    """The name and box of all that must stay clear, and of each badge how far it leaves its unit's tiles."""
    found, spills, picture = [], [], user.screen.resources.picture
    with user.screen.world:
        quads = single(Devices).surface.quads
        for entity, (gauge, at) in esper.get_components(Gauge, Position):
            size = esper.try_component(entity, Size) or Size()
            figure, *rest = quads[entity]
            cels = [one for one in rest[bool(gauge.parapet) :] if isinstance(one.art, Cel)]
            plate = [one for one in cels if one.art.picture == picture("plate")]
            stars = [one for one in cels if one.art.picture == picture("star")]
            # The stars' ribbon is the last two plain quads. Their own pictures have a margin.
            plain = [one for one in rest if one.art is None]
            bar, ribbon = (plain[:-2], plain[-2:]) if stars else (plain, [])
            groups = {"plate": plate, "stars": ribbon, "bar": bar}
            badges = [(name, box(*some)) for name, some in groups.items() if some]
            badges += {("sign", box(one)) for one in cels if one not in plate + stars}
            left, top, *_ = box(figure)
            still = for_team(esper.component_for_entity(entity, Sprite).image, figure.art.team)
            span = span_of(still, bool(figure.crop[0]), user.screen.resources)
            ends = [left + share * figure.width for share in span]
            head = ("head", (ends[0], top, ends[1], top + figure.height / 2))
            found += badges if esper.has_component(entity, Headquarters) else [*badges, head]
            spills += [
                max(at.x - x0, at.y - y0, x1 - at.x - size.width, y1 - at.y - size.height)
                for _, (x0, y0, x1, y1) in badges
            ]
        for entity, _ in esper.get_component(Tags):
            # Each badge has a rim, and then a ground.
            found += [("danger", box(one)) for one in [one for one in quads[entity] if one.art is None][::2]]
            found += [("skull", box(one)) for one in quads[entity] if isinstance(one.art, Cel)]
        for entity in (entity for entity, traces in esper.get_component(Traces) if traces.raised):
            # Each label begins with the dark rims of its body and its point.
            rims = [one for one in quads[entity] if one.art is None][::4]
            points = [one for one in quads[entity] if one.art is None][1::4]
            found += [("label", box(*pair)) for pair in zip(rims, points, strict=True)]
    return found, spills


def overlaps(user, window):
    """Outlines may share a pixel. A danger badge is one with its skull."""
    user.game.resize(*window)
    for _ in range(3):
        user.frame(0.01)
    (found, spills), tile = painted(user), lens_of(user.screen.camera).tile
    assert tile >= 29 and max(spills) * tile <= 0.51
    faults = [
        (round(tile), name, other, one, two)
        for (name, one), (other, two) in combinations(found, 2)
        if shared(one, two) * tile > 1.01 and {name, other} != {"danger", "skull"}
    ]
    return faults, {name for name, _ in found}


@pytest.mark.parametrize("name", ["melee", "melee_of_four", "powers"])
def test_nothing_is_covered_as_a_turn_opens_in_a_real_melee(user, name):
    match = Match.load(SAMPLES / f"{name}.trench")
    show_battle(user.game, match, ("human",) + ("normal",) * (len(match.snapshot.players) - 1))
    user.settle()
    for window in WINDOWS:
        faults, kinds = overlaps(user, window)
        assert faults == [] and kinds >= {"head", "plate", "bar", "stars", "danger", "skull", "label"}


@pytest.mark.parametrize("player", [0, 1])
def test_nothing_is_covered_where_every_tile_has_a_hurt_veteran(user, player):
    units = [
        unit("rifleman", (x + y) % 2, (8 + x, 3 + y), stars=1 + x % 3, level=2, hp=100 + y * x)
        for x in range(6)
        for y in range(3)
    ]
    user.start(ruleset="breakthrough", map="open", units=units, commands=[{"do": "end_turn"}] * player)
    user.settle()
    for window in WINDOWS:
        faults, kinds = overlaps(user, window)
        assert faults == [] and kinds >= {"bar", "stars", "sign", "danger", "skull"}
