"""The committed sprites match their text sources, and keep to the sizes that the game expects."""

from fnmatch import fnmatchcase
from pathlib import Path

import pytest
from PIL import Image

from tools.art import sprites
from tools.art.contact_sheet import contact_sheet
from tools.art.source import SourceError, folder_colours, read_blocks, read_palette
from tools.build_assets import ART_SOURCE, SPRITES

Sprites = dict[str, Image.Image]

# The side of a frame, by the first pattern that matches.
FRAME_SIDES = {
    "campaign/medal": 16,
    "campaign/pin": 20,
    "commanders/*/portrait": 32,
    "commanders/*": 16,
    **dict.fromkeys(("effects/explosion", "effects/merge"), 48),
    **dict.fromkeys(("effects/debris", "effects/shell"), 8),
    **dict.fromkeys(("effects/dust", "effects/scorch", "effects/sparkle"), 32),
    **dict.fromkeys(("effects/fireball", "effects/heal", "effects/rally", "effects/slash"), 32),
    **dict.fromkeys(("effects/bomb", "effects/flak", "effects/mine"), 32),
    "effects/mist": 64,
    **dict.fromkeys(("effects/brace", "effects/shroud", "effects/surge"), 32),
    **dict.fromkeys(("effects/firefly", "effects/splash"), 8),
    **dict.fromkeys(("effects/rain", "effects/snow", "effects/tracks", "effects/wreck_*"), 32),
    "effects/light": 64,
    "effects/*": 16,
    "hq/portrait": 32,
    "hq/*": 64,
    "icons/*": 16,
    "marks/ap": 4,
    "marks/arrowhead": 12,
    **dict.fromkeys(("marks/tracer_*", "marks/trail_*"), 16),
    "ui/log_line": 6,
    **dict.fromkeys(("marks/digits", "marks/ready", "marks/deadly"), 8),
    **dict.fromkeys(("marks/rank", "marks/status", "marks/watching", "marks/hidden"), 10),
    "marks/*_condition": 10,
    **dict.fromkeys(("marks/cursor", "marks/selected"), 40),
    **dict.fromkeys(("marks/merge", "marks/reachable", "marks/goal_target", "marks/goal_ward"), 40),
    "marks/star": 9,
    "units/base": 32,
    "units/plate": 10,
    **dict.fromkeys(("ui/checkbox", "ui/knob"), 12),
    "ui/pointer": 16,
    "ui/stop": 24,
    "marks/named": 10,
    "ui/event_ground": 96,
    "ui/window_icon": 32,
    "ui/*": 48,
    **dict.fromkeys(
        ("landscapes/*/woods", "landscapes/*/house", "landscapes/*/hill", "landscapes/*/farm"), 48
    ),
    **dict.fromkeys(("landscapes/*_bridge", "landscapes/causeway", "landmarks/rampart"), 48),
    **{f"landmarks/{name}": 48 for name in ("boat", "lamp", "stall", "telegraph")},
    **{f"landmarks/{name}": 96 for name in ("*church", "lighthouse", "ridge", "train")},
    **dict.fromkeys(("landmarks/castle", "landmarks/town_hall"), 128),
    "landmarks/*": 64,
    "*": 32,
}
FRAME_COUNTS = {
    "marks/digits": 12,
    **dict.fromkeys(("terrain/camp", "terrain/clay", "terrain/stone"), 64),
    **dict.fromkeys(("terrain/crater", "terrain/ruins", "terrain/water", "terrain/wire"), 64),
    **dict.fromkeys(("terrain/flag_ground", "terrain/fog", "terrain/trench*"), 16),
    **dict.fromkeys(("terrain/fire", "terrain/flag", "terrain/flare", "terrain/smoke"), 6),
    **dict.fromkeys(("terrain/grass", "terrain/hill", "terrain/road"), 48),
    "terrain/bridge": 16,
    "terrain/ford": 32,
    "terrain/woods": 64,
    "terrain/road_infill": 4,
    "marks/status": 3,
    **dict.fromkeys(("marks/move", "marks/range"), 16),
    "marks/*_condition": 10,
    **dict.fromkeys(("ui/button*", "ui/card"), 4),
    "units/*/attack_*": 4,
    "units/*/fall_*": 5,
    "units/*/hit_*": 2,
}
STILLS = {"ui/logo.png", "campaign/vey_valley.png", "staff_map/front.png"}
TEAM_KEYS = {(0x7F, 0xB8, 0xFF), (0x3B, 0x6F, 0xE0), (0x22, 0x3C, 0x8F)}
TEAM_COLOURED = ("commanders/", "hq/", "terrain/flag", "units/", "ui/banner", "ui/window_icon")
TEAM_COLOURED += ("campaign/dump", "campaign/pin", "terrain/aid_post", "terrain/depot", "terrain/railhead")
TEAM_COLOURED += (
    "marks/trail_",
    "marks/tracer_",
    "march/hospital",
    "march/post",
    "ui/stop.png",
    "terrain/mine",
)
NINE_SLICES = ("banner", "button", "button_main", "canvas", "card", "inset", "tooltip", "wood")


@pytest.fixture(scope="module")
def built() -> Sprites:
    return sprites.build(ART_SOURCE)


def colours(image: Image.Image) -> set[tuple[int, ...]]:
    data = image.tobytes()
    return {tuple(data[at : at + 3]) for at in range(0, len(data), 4) if data[at + 3]}


def build_text(folder: Path, text: str) -> Sprites:
    (folder / "palette.txt").write_text("k 000000\nW ffffff\n")
    (folder / "test.txt").write_text(text)
    return sprites.build(folder)


def test_committed_sprites_match_a_fresh_build(built: Sprites) -> None:
    assert sprites.differences(built, SPRITES) == [], "run python -m tools.build_assets"


def test_every_colour_is_in_one_small_palette(built: Sprites) -> None:
    palette = {colour[:3] for colour in read_palette(ART_SOURCE).values()}
    assert len(palette) <= 40
    by_folder = folder_colours(read_blocks(ART_SOURCE))
    for name, image in built.items():
        own = {colour[:3] for colour in by_folder.get(name.rpartition("/")[0], {}).values()}
        assert len(own) <= 36
        assert colours(image) <= palette | own, name


def test_key_colours_appear_only_where_a_team_shows(built: Sprites) -> None:
    for name, image in built.items():
        assert bool(colours(image) & TEAM_KEYS) == name.startswith(TEAM_COLOURED), name


def test_strips_are_whole_square_frames(built: Sprites) -> None:
    for name in built.keys() - STILLS:
        side = next(side for pattern, side in FRAME_SIDES.items() if fnmatchcase(name, f"{pattern}.png"))
        assert (built[name].height, built[name].width % side) == (side, 0), name


@pytest.mark.parametrize(("pattern", "count"), FRAME_COUNTS.items())
def test_indexed_strips_have_all_their_frames(built: Sprites, pattern: str, count: int) -> None:
    strips = [image for name, image in built.items() if fnmatchcase(name, f"{pattern}.png")]
    assert {image.width // image.height for image in strips} == {count}


def test_teams_differ_without_the_colour_swap(built: Sprites) -> None:
    for name, image in built.items():
        if name.endswith("_blue.png"):
            other = built[name.replace("_blue", "_red")]
            assert other.size == image.size, name
            assert other.tobytes() != image.tobytes(), name


def test_ground_and_panels_have_no_holes(built: Sprites) -> None:
    surrounded_camps = [
        built["terrain/camp.png"].crop((32 * i, 0, 32 * i + 32, 32)) for i in (15, 31, 47, 63)
    ]
    panels = [built[f"ui/{name}.png"].crop((4, 4, 44, 44)) for name in NINE_SLICES]
    for image in (built["terrain/mud.png"], *surrounded_camps, *panels):
        assert image.getchannel("A").getextrema() == (255, 255)


def test_a_block_of_water_has_no_island(built: Sprites) -> None:
    water = read_palette(ART_SOURCE)["B"]
    inner_corners = {6: (31, 31), 12: (0, 31), 3: (31, 0), 9: (0, 0)}
    for variant in range(4):
        for mask, (x, y) in inner_corners.items():
            assert built["terrain/water.png"].getpixel((32 * (16 * variant + mask) + x, y)) == water


def test_each_frame_of_a_joined_layer_makes_a_variant(tmp_path: Path) -> None:
    strip = build_text(tmp_path, "@grid two\nk W\n@joined tile 1\nN two")["tile.png"]
    clear, black, white = (0, 0, 0, 0), (0, 0, 0, 255), (255, 255, 255, 255)
    assert [strip.getpixel((x, 0)) for x in range(strip.width)] == [clear, black] * 8 + [clear, white] * 8


def test_writing_mends_missing_stale_and_changed_files(tmp_path: Path) -> None:
    made = build_text(tmp_path, "@each n\na b c d\n@grid dot\nW\n@sheet {n} 2\ndot")
    folder = tmp_path / "out"
    sprites.write(made, folder)
    (folder / "a.png").rename(folder / "old.png")
    Image.new("RGBA", (2, 2)).save(folder / "b.png")
    (folder / "c.png").write_text("not a picture")
    assert sprites.write(made, folder) == ["a.png", "b.png", "c.png", "old.png"]
    assert sprites.differences(made, folder) == []


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("W", "expected a header"),
        ("@splodge a", "no kind of block"),
        ("@grid a\n?", "not in the palette"),
        ("@grid a\nW W\nW", "same number of rows"),
        ("@grid a\nW\n@grid a\nW", "is also at"),
        ("@mix a\nb", "nothing is named b"),
        ("@mix a\na", "made of itself"),
        ("@grid a\nW\n@mix b\na.1", "a has no frame 1"),
        ("@grid a\nW\n@mix b\na|blur", "no filter"),
        ("@grid a\nW\n@sheet b\na", "expected a frame size"),
    ],
)
def test_a_mistake_is_reported_with_its_place(tmp_path: Path, text: str, message: str) -> None:
    with pytest.raises(SourceError, match=rf"test\.txt:\d+: .*{message}"):
        build_text(tmp_path, text)


def test_the_contact_sheet_shows_every_colour(built: Sprites) -> None:
    icons = {name: image for name, image in built.items() if name.startswith("icons/")}
    assert set().union(*map(colours, icons.values())) <= colours(contact_sheet(icons).convert("RGBA"))
