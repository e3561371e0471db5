"""The RenderSystem alone, then what OpenGL makes of its quads."""

from collections import Counter
from contextlib import ExitStack
from dataclasses import fields
from io import BytesIO

import pytest
from PIL import Image, ImageChops

from components import Animation, Owner, Prefab
from components.screen import Drawn, Layer, Pose
from systems import AnimationSystem, RenderSystem
from systems.frontend.camera import rect_of
from systems.frontend.interface.mounting import Interface
from systems.frontend.interface.nodes import node
from systems.frontend.screen_world import remove, show
from systems.queries.words import verbatim
from tests.content.making import picture, write
from tests.driver import WindowDriver, unit
from trench_ecs.testing import ScreenSandbox

HQ_DANGER = 1, 6
"""The tile with the badge of Blue's HQ, while an enemy can reach that."""
DUEL = [unit("gunner", 0, (5, 4)), unit("gunner", 1, (9, 4))]
GREEN, MAGENTA = (0, 200, 0), (255, 0, 255)


@pytest.fixture
def battle():
    """Opens a scenario in a window."""
    with ExitStack() as windows:

        def opened(size=(1280, 720), mods=(), **scenario):
            user = windows.enter_context(WindowDriver(size, mods))
            user.start(**scenario)
            return user

        yield opened


def part(image, user, tile):
    left, top, width, height = rect_of(user.screen.camera, tile)
    return image.crop((left, top, left + width, top + height))


def colours(image):
    return Counter({colour: count for count, colour in image.getcolors(2**24)})


def changed_tiles(user, before, after):
    """The tiles whose middles differ."""
    difference, (width, height) = ImageChops.difference(before, after), user.screen.camera.board
    tiles = {(x, y): part(difference, user, (x, y)) for x in range(width) for y in range(height)}
    return {tile for tile, cut in tiles.items() if cut.crop((9, 9, cut.width - 9, cut.height - 9)).getbbox()}


def test_a_unit_is_a_quad_on_its_tile_in_its_team_and_faces_the_enemy():
    screen = ScreenSandbox(units=DUEL)
    screen.run(RenderSystem)
    quads = (screen.recorder.quads[screen.at(tile)] for tile in ((5, 4), (9, 4)))
    blue, red = (found[0] for found in quads)
    assert (blue.art.team, blue[1:5], blue.crop) == (
        0,
        (5 + 1.5 / 32, 4 + 1 / 32, 29 / 32, 29 / 32),
        (0, 0, 1, 1),
    )
    assert (red.art.team, red[1:5], red.crop) == (
        1,
        (9 + 1.5 / 32, 4 + 1 / 32, 29 / 32, 29 / 32),
        (1, 0, 0, 1),
    )


def test_a_still_frame_repaints_nothing_and_a_loop_only_the_pieces():
    screen = ScreenSandbox(units=DUEL)
    screen.run(RenderSystem)
    screen.recorder.painted.clear()
    screen.run(RenderSystem)
    assert not screen.recorder.painted
    screen.run(AnimationSystem, 0.2)
    screen.run(RenderSystem)
    assert screen.recorder.painted == {screen.at(tile) for tile in ((5, 4), (9, 4), (0, 5), (20, 5))}


def test_what_leaves_the_view_leaves_the_surface(world):
    screen = ScreenSandbox(units=DUEL)
    screen.run(RenderSystem)
    gone = screen.at((9, 4))
    screen.show(world.view)
    screen.run(RenderSystem)
    assert gone not in screen.recorder.quads and -gone not in screen.recorder.quads


def test_each_unit_is_drawn_on_its_own_tile_in_its_teams_colours(battle):
    user = battle()
    empty = user.screenshot()
    user.start(units=DUEL)
    image, resources = user.screenshot(), user.game.resources
    assert changed_tiles(user, empty, image) == {(5, 4), (9, 4), HQ_DANGER}
    for palette in resources.theme.palettes:
        user.game.change_settings(palette=palette)
        image = user.screenshot()
        mids = [shades[1] for shades in resources.theme.palettes[palette]]
        for team, tile in enumerate([(5, 4), (9, 4)]):
            seen = colours(part(image, user, tile))
            assert seen[mids[team]] > 10 and not seen[mids[1 - team]], palette


def test_the_marks_tint_exactly_the_tiles_that_can_be_reached(battle):
    user = battle(units=[unit("gunner", 0, (10, 6), ap=1)])
    plain = user.screenshot()
    user.start(phase="move", units=[unit("gunner", 0, (10, 6), ap=1)])
    within_four = {(x, y) for x in range(22) for y in range(12) if abs(x - 10) + abs(y - 6) <= 4}
    assert changed_tiles(user, plain, user.screenshot()) == within_four


@pytest.mark.parametrize("size", [(1280, 720), (1001, 703), (1367, 769), (641, 997)])
def test_there_are_no_seams_between_tiles(battle, tmp_path, size):
    lawn = {"kind": "terrain", "id": "lawn", "components": {"Sprite": {"image": "lawn.png"}}}
    field = {"id": "lawn_field", "extends": "classic_field", "legend": {".": {"terrain": {"lawn": 1}}}}
    field["legend"]["."]["terrain"] |= dict.fromkeys(("mud", "stone", "clay"))
    mod = write(tmp_path / "lawn", {"lawn.json": [lawn, field], "lawn.png": picture(colour=GREEN)})
    user = battle(size, [mod], map="lawn_field")
    for zoom in (0, 1):
        user.hover_tile((11, 6))
        user.scroll(zoom)
        user.screen.selection.cursor = None
        user.frame()
        (left, top, *_), (right, bottom, *_) = (rect_of(user.screen.camera, at) for at in ((6, 2), (17, 10)))
        # A zoomed board runs on under the panels.
        x, y, width, height = user.screen.camera.area
        free = max(left, x), max(top, y), min(right, x + width), min(bottom, y + height)
        assert set(colours(user.screenshot().crop(free))) == {GREEN}


def test_a_trench_opens_towards_its_new_neighbour_only(battle):
    user = battle(trenches=[(5, 4), (12, 4)])
    apart = user.screenshot()
    user.start(trenches=[(5, 4), (12, 4), (6, 4)])
    # At a fractional scale, a picture's place in the atlas can round a colour by one step.
    difference = ImageChops.difference(apart, user.screenshot()).point(lambda step: step * (step > 1))
    joined = part(difference, user, (5, 4))
    left, _, right, _ = joined.getbbox()
    assert left > joined.width / 3 and right == joined.width
    assert part(difference, user, (12, 4)).getbbox() is None


def test_a_frame_is_three_draw_calls_and_a_still_one_none(battle, monkeypatch):
    user = battle(phase="attack", units=DUEL, trenches=[(5, 4)])
    from pyglet.graphics import vertexdomain

    calls = []
    for name in ("glDrawArrays", "glMultiDrawArrays", "glDrawElements", "glMultiDrawElements"):
        monkeypatch.setattr(vertexdomain, name, lambda *arguments: calls.append(arguments))
    user.shell.frame(0)
    assert len(calls) == 3
    user.shell.frame(0)
    assert len(calls) == 3


@pytest.mark.parametrize(("file", "mode"), [("still.png", "RGBA"), ("still.bmp", "RGB")])
def test_one_still_picture_is_a_whole_unit_in_team_colours(battle, screen, tmp_path, file, mode):
    key, data = screen.resources.theme.team_key[1], BytesIO()
    still = Image.new("RGBA", (32, 32), (*MAGENTA, 255) if mode == "RGB" else (9, 9, 9, 0))
    still.paste((*key, 255), (8, 4, 24, 14))
    still.paste((*GREEN, 255), (8, 14, 24, 26))
    still.convert(mode).save(data, file[-3:])
    entry = {"id": "still", "extends": "gunner", "components": {"Sprite": {"image": file}}}
    mod = write(tmp_path / "mod", {"still.json": entry, file: data.getvalue()})
    user = battle(mods=[mod], player=1, phase="move", units=[unit("still", 1, (9, 4))])
    user.click_tile((8, 4))
    user.settle()
    image, red = user.screenshot(), screen.resources.shades(1)[1]
    card = image.crop((0, 600, 400, 720))
    for seen in (colours(part(image, user, (8, 4))), colours(card)):
        assert seen[GREEN] > 100 and seen[red] > 100
        assert not (seen[key] or seen[MAGENTA] or seen[9, 9, 9])


def test_every_prefab_is_spawned_and_drawn(battle):
    """Whatever its kind: as a widget if it is one, else as a figure on the board, in each of its strips."""
    user = battle((640, 360))
    resources = user.game.resources
    prefabs, bare = resources.catalog.all(Prefab), user.screenshot()
    interface = Interface()
    for prefab in prefabs:
        animation = prefab.get(Animation)
        clips = [field.name for field in fields(Animation) if field.name != "fps"]
        with user.screen.world:
            if prefab.kind == "widget":
                interface.show_overlays(
                    [node("centred", node(prefab.id, verbatim("Aa"), width=80, height=40))]
                )
            figures = [
                show(
                    Pose(3.5 + index, 5.5 + team, clip=clip),
                    Owner(team),
                    Drawn(Layer.PIECES),
                    *resources.looks(prefab.id),
                )
                for index, clip in enumerate(clips)
                for team in (0, 1)
                if prefab.kind != "widget" and (clip == "idle" or getattr(animation, clip, None))
            ]
        assert ImageChops.difference(bare, user.screenshot()).getbbox(), prefab.id
        with user.screen.world:
            interface.show_overlays([])
            for figure in figures:
                remove(figure)
    assert not ImageChops.difference(bare, user.screenshot()).getbbox()


def test_every_unit_can_stand_on_the_board_for_either_side(battle):
    user = battle((640, 360))
    units = [prefab.id for prefab in user.game.resources.catalog.prefabs("unit")]
    empty = user.screenshot()
    for some in (units[first : first + 16] for first in range(0, len(units), 16)):
        tiles = [(3 + index % 16, 2 * (index // 16)) for index in range(2 * len(some))]
        user.start(units=[unit(some[index // 2], index % 2, tile) for index, tile in enumerate(tiles)])
        assert changed_tiles(user, empty, user.screenshot()) - {HQ_DANGER} == set(tiles)
