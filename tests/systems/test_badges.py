"""What the board shows of a unit: its HP, stars and signs, and the marks and flags around it."""

import pytest

from components import Condition, Conditions, Flag, Forbid, Lend, Modifier
from components.badges import Sign, Signs
from components.screen import Drawn, Pose, Situation
from components.theme import Settings
from systems import InputSystem, MarkerSystem, RenderSystem
from systems.conditions.signs import GLYPHS
from systems.frontend.graphics.quads import Cel, Glyph, ink
from systems.frontend.hooks import BADGES
from systems.frontend.legend import SIGNS
from systems.frontend.painters.bases import GOLD, SILVER
from systems.frontend.painters.gauges import LEFT, LOST
from tests.content.making import picture, write
from tests.frontline import battle, unit
from trench_ecs.testing import ScreenSandbox

HERE = 5, 4


def shown(*units, settings=None, **scenario):
    screen = ScreenSandbox(battle(*units, **scenario).view(0), settings=settings)
    screen.run(RenderSystem)
    return screen


def quads(screen, tile=HERE):
    return screen.recorder.quads[screen.at(tile)]


def cels(screen, name, tile=HERE):
    wanted = screen.resources.picture(name)
    return [one for one in quads(screen, tile) if isinstance(one.art, Cel) and one.art.picture == wanted]


def number(screen, tile=HERE):
    return "".join(one.art.character for one in quads(screen, tile) if isinstance(one.art, Glyph))


def base(screen, tile=HERE):
    return screen.recorder.quads[-screen.at(tile)]


def bar(screen, tile=HERE):
    """The width of each colour in it."""
    return {one.tint: one.width for one in quads(screen, tile) if one.art is None}


def test_every_unit_and_hq_shows_its_hp_and_only_the_hurt_have_a_bar():
    hurt = [unit("rifleman", 0, (x, 4), hp=hp) for x, hp in ((6, 99), (7, 50), (8, 1))]
    screen = shown(unit("rifleman", 0, HERE), *hurt, hq=[600, 123])
    tiles = [(x, 4) for x in range(5, 9)] + [(0, 5), (20, 5)]
    assert [number(screen, tile) for tile in tiles] == ["100", "99", "50", "1", "600", "123"]
    assert [bool(bar(screen, tile)) for tile in tiles] == [False, True, True, True, False, True]
    scratched, half, dying = (bar(screen, one) for one in tiles[1:4])
    assert scratched[ink(LOST)] - scratched[ink(LEFT)] == pytest.approx(3 / 32)
    assert half[ink(LEFT)] == pytest.approx(half[ink(LOST)] / 2)
    assert dying[ink(LEFT)] == pytest.approx(1 / 32)


@pytest.mark.parametrize("palette", ["standard", "red_green", "blue_yellow"])
def test_four_teams_differ_in_the_shape_of_a_plate_whose_number_stands_out(palette):
    tiles = [(8 + team, 6) for team in range(4)]
    units = (unit("rifleman", team, tile) for team, tile in enumerate(tiles))
    screen = shown(*units, map="four_corners", settings=Settings(palette=palette))
    gallery, shapes = screen.resources.gallery, set()
    for team, tile in enumerate(tiles):
        mid = screen.resources.shades(team)[1]
        shapes.add(gallery.image(cels(screen, "plate", tile)[1].art).getchannel("A").tobytes())
        letter = next(one for one in quads(screen, tile) if isinstance(one.art, Glyph))
        dark, bright = sorted([luminance(letter.tint), luminance(ink(mid))])
        assert (bright + 0.05) / (dark + 0.05) > 3
    assert len(shapes) == 4


def luminance(tint):
    return sum(weight * share**2.2 for weight, share in zip((0.2126, 0.7152, 0.0722), tint, strict=False))


def test_stars_can_be_counted_on_silver_or_gold_beside_a_mods_still_picture(tmp_path):
    still = {"id": "still", "extends": "rifleman", "components": {"Sprite": {"image": "still.png"}}}
    mod = write(tmp_path, {"still.json": still, "still.png": picture(96, 96, colour="green")})
    tiles = [(5, 4), (6, 4), (7, 4)]
    units = [unit("still", 0, tile, stars=stars) for stars, tile in enumerate(tiles, 1)]
    screen = ScreenSandbox(mods=[mod], ruleset="frontline", map="open", units=units)
    screen.run(RenderSystem)
    assert [len(cels(screen, "star", tile)) for tile in tiles] == [0, 2, 3]
    assert [bar(screen, tile).keys() & {ink(SILVER), ink(GOLD)} for tile in tiles] == [
        set(),
        {ink(SILVER)},
        {ink(GOLD)},
    ]
    assert [ink(GOLD) in [one.tint for one in base(screen, tile)] for tile in tiles] == [False, False, True]
    figure = quads(screen, tiles[2])[0]
    assert (figure.x, figure.x + figure.width) == pytest.approx((7 + 8.75 / 32, 8))


def test_a_unit_of_either_side_has_a_base_under_the_marks_and_its_stars_on_the_left():
    screen = shown(unit("rifleman", 0, HERE, stars=2), unit("rifleman", 1, (9, 4), stars=2))
    for team, (x, y) in enumerate([HERE, (9, 4)]):
        face, edge = base(screen, (x, y))
        assert (face[1:5], edge.art.team) == ((x, y, 1, 1), team)
        assert all(x <= one.x < x + 0.1 for one in cels(screen, "star", (x, y)))
    assert -screen.at((0, 5)) not in screen.recorder.quads


def condition(player=1, damage=0, effect=None, **changes):
    modifiers = tuple(Modifier(stat, percent=percent) for stat, percent in changes.items())
    return Condition("any", player, 1, modifiers, damage, effect)


@pytest.mark.parametrize(
    ("active", "picture", "glyph"),
    [
        (condition(damage_taken=30), "bad_condition", "defence"),
        (condition(damage_taken=-30), "good_condition", "defence"),
        (condition(range=50, movement=-50), "bad_condition", "movement"),
        (condition(0, morale=50), "good_condition", "other"),
        (condition(effect=Forbid("forbid", ("move",))), "bad_condition", "forbid"),
        (condition(0, effect=Lend("grant", "any")), "good_condition", "other"),
        (condition(1, effect=Lend("grant", "any")), "bad_condition", "other"),
    ],
)
def test_a_conditions_icon_comes_from_what_it_does(screen, active, picture, glyph):
    view = battle(unit("rifleman", 0, HERE)).view(0)
    rifleman = view.occupants[HERE].having(Conditions((active, active, condition(damage=5))))
    backing = "status", int(picture == "bad_condition")
    assert SIGNS(view, rifleman) == [Sign("status", 2), Sign(picture, GLYPHS.index(glyph), backing)]


def test_signs_take_the_places_that_stars_leave_and_a_plug_in_keeps_its_own(monkeypatch):
    def two_more(view, thing):
        return [Sign("watching"), Sign("hidden")]

    monkeypatch.setattr(SIGNS, "_answers", [*SIGNS._answers, (999, two_more)])
    monkeypatch.setattr(BADGES, "_answers", [(0, lambda entity: [("icon.gold", 0, 8, -16)])])
    screen = shown(unit("rifleman", 0, HERE, level=2), unit("rifleman", 0, (6, 4), stars=3, level=2, hp=9))
    names = [sign.picture for sign in screen.get(screen.at(HERE), Signs).signs]
    assert names == ["rank", "watching", "hidden"]
    assert [len(cels(screen, name)) for name in names] == [1, 1, 1]
    assert [len(cels(screen, name, (6, 4))) for name in (*names, "star")] == [0, 1, 0, 3]
    assert [(one.x, one.y) for one in cels(screen, "icon.gold")] == [(5.25, 3.5)]


def test_an_arrow_pips_or_a_dim_figure_say_what_a_unit_can_still_do():
    tiles = [(5, 4), (6, 4), (7, 4)]
    screen = shown(*(unit("rifleman", 0, tile, ap=2 - used) for used, tile in enumerate(tiles)), phase="move")
    assert [len(cels(screen, "ready", tile)) for tile in tiles] == [0, 0, 0]
    assert [[one.art.frame for one in cels(screen, "ap_pip", tile)] for tile in tiles] == [[], [0, 1], []]
    figure = next(one for one in quads(screen, tiles[2]) if one.art.team == 0)
    assert figure.tint == (0.84, 0.84, 0.84, 1)
    late = shown(unit("rifleman", 0, tiles[0]), unit("rifleman", 0, tiles[1], ap=0), phase="move")
    assert [len(cels(late, "ready", tile)) for tile in tiles[:2]] == [1, 0]


def test_no_head_is_drawn_over_the_plate_of_the_unit_above():
    screen = shown(unit("rifleman", 0, HERE), unit("rifleman", 0, (5, 5)))
    assert screen.get(screen.at(HERE), Drawn).order > screen.get(screen.at((5, 5)), Drawn).order


def test_move_marks_join_into_one_region():
    screen = shown(unit("rifleman", 0, HERE), phase="move")
    screen.click(HERE)
    for system in (InputSystem, MarkerSystem, RenderSystem):
        screen.run(system)
    drawn = (one for found in screen.recorder.quads.values() for one in found if isinstance(one.art, Cel))
    shapes = {(one.x, one.y): one.art.frame for one in drawn if one.art.picture.endswith("marks/move.png")}
    assert shapes.keys() == screen.marks("move")
    assert (shapes[8, 4], shapes[7, 4], shapes[6, 4]) == (8, 15, 7)


def test_a_flags_pole_makes_way_for_units():
    flag = next(one for one in battle(map="four_corners").view(0).entities.values() if Flag in one)

    def pole(*tiles):
        screen = shown(*(unit("rifleman", 0, tile) for tile in tiles), map="four_corners")
        pose = screen.get(screen.single(Situation).entities[flag.uid], Pose)
        return (pose.x - 0.5, pose.y - 0.5) if pose.opacity else None

    (x, y), *others = sorted(flag.tiles)
    assert [pole(), pole(*others), pole(*flag.tiles)] == [(x + 0.5, y + 0.5), (x, y), None]
