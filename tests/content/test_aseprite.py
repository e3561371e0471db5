"""A sheet works as Aseprite exports it."""

import json

import pytest

from tests.content.exporting import CLIPS, TAGS, Looks, exported
from tests.content.making import picture, reported, unit, write

UNIT = {"unit.json": unit(Animation={"sheet": "knight.json"})}


@pytest.fixture
def mod(tmp_path):
    return lambda *how, **options: write(tmp_path, UNIT | exported(*how, **options))


@pytest.mark.parametrize("array", [False, True], ids=["hash", "array"])
@pytest.mark.parametrize(
    "options",
    [
        {},
        {"columns": 1},
        {"columns": 4},
        {"columns": 3, "packed": True, "trim": True},
        {"columns": 4, "border": 3, "spacing": 2},
        {"inner": 2},
        {"columns": 5, "trim": True, "inner": 1, "spacing": 1, "border": 1},
        {"size": (21, 40), "trim": True},
        {"size": (48, 24), "columns": 2},
        {"names": [str(number + 1) for number in range(11)]},
        {"names": [f"knight #2 {number}.ase" for number in range(11)]},
        {"names": [f"knight (Body) {number}.ase" for number in range(11)]},
    ],
    ids=str,
)
def test_every_layout_gives_the_same_frames(mod, array, options):
    folder = mod(array=array, **options)
    looks = Looks(folder, size=options.get("size", (32, 32)))
    assert (looks.clips, looks.still, looks.portrait, looks.fps) == (CLIPS, 0, None, 10)
    assert reported(folder) == []


def test_a_hash_may_have_had_its_keys_sorted(tmp_path):
    files = exported()
    files["knight.json"] = json.dumps(files["knight.json"], sort_keys=True)
    assert Looks(write(tmp_path, UNIT | files)).clips == CLIPS


def test_merged_duplicates_are_played_in_each_of_their_places(mod):
    folder = mod([0, 1, 0, 2, 1], [("idle", 0, 1), ("run", 2, 4)], merge=True, trim=True)
    assert Looks(folder).clips == {"idle": [0, 1], "run": [0, 2, 1]}


@pytest.mark.parametrize(
    ("direction", "order"),
    [
        ("forward", [0, 1, 2, 3]),
        ("reverse", [3, 2, 1, 0]),
        ("pingpong", [0, 1, 2, 3, 2, 1]),
        ("pingpong_reverse", [3, 2, 1, 0, 1, 2]),
    ],
)
def test_directions(mod, direction, order):
    folder = mod(range(5), [("idle", 0, 3, direction), ("hit", 4, 4, direction)])
    assert Looks(folder).clips == {"idle": order, "hit": [4]}


def test_durations_hold_in_loops_and_as_shares_of_an_action(mod):
    looks = Looks(mod(range(5), [("idle", 0, 1), ("attack", 2, 4)], durations=[750, 250, 50, 150, 50]))
    assert (looks.fps, looks.clips) == (4, {"idle": [0, 0, 0, 1], "attack": [2, 3, 3, 3, 4]})


def test_extreme_durations_keep_a_strip_short(mod):
    looks = Looks(mod(range(2), [], durations=[1, 65535]))
    assert looks.clips["idle"][:2] == [0, 1]
    assert len(looks.clips["idle"]) <= 240


def test_a_strip_may_be_wider_than_a_picture(mod):
    assert Looks(mod(range(40), [], size=(128, 128), columns=8), size=(128, 128)).clips["idle"] == [
        *range(40)
    ]


@pytest.mark.parametrize(
    ("name", "clip"),
    [
        ("RUN", "run"),
        ("rUn", "run"),
        ("Shoot", "attack"),
        ("Attack 1", "attack"),
        ("knight-hurt", "hit"),
        ("takeHit", "hit"),
        ("walk_loop", "run"),
        ("Die", "fall"),
        ("Damaged", "damaged"),
    ],
)
def test_a_tag_may_be_spelt_in_many_ways(mod, name, clip):
    folder = mod(range(2), [("idle", 0, 0), (name, 1, 1)])
    assert (Looks(folder).clips, reported(folder)) == ({"idle": [0], clip: [1]}, [])


def test_of_several_tags_for_one_animation_the_one_that_faces_right_is_played(mod):
    folder = mod(range(3), [("walk_up", 0, 0), ("walk_right", 1, 1), ("Portrait", 2, 2)])
    looks = Looks(folder)
    assert (looks.clips, looks.still, looks.portrait) == ({"run": [1]}, 1, [2])
    assert reported(folder) == [
        'unit.json: components.Animation.sheet: warning: the tag "walk_up" is not played, '
        'as "walk_right" is the run animation'
    ]


def test_a_tag_that_names_no_animation_gets_a_suggestion(mod):
    folder = mod(range(3), [("idle", 0, 0), ("Atack", 1, 1), ("Jump", 2, 2)])
    slip, other = reported(folder)
    assert slip.endswith('warning: the tag "Atack" names no animation; did you mean "attack"?')
    assert other.endswith('or choose it with "clips": {"attack": "Jump"}')
    chosen = unit(
        Animation={"sheet": "knight.json", "clips": {"attack": "atack", "run": "Jump", "hit": [2, 0]}}
    )
    write(folder, {"unit.json": chosen})
    assert Looks(folder).clips == {"idle": [0], "attack": [1], "run": [2], "hit": [2, 0]}
    assert reported(folder) == []


def test_without_tags_all_frames_are_the_idle_loop(tmp_path):
    files = exported(range(3), [])
    del files["knight.json"]["meta"]["frameTags"]
    assert (Looks(write(tmp_path, UNIT | files)).clips, reported(tmp_path)) == ({"idle": [0, 1, 2]}, [])


@pytest.mark.parametrize("pattern", ["knight #{} {}.aseprite", "{}_{}"])
@pytest.mark.parametrize("listed", [True, False], ids=["tags listed", "tags not listed"])
def test_split_tags_go_by_the_frames_names(mod, pattern, listed):
    # The sprite's frames 2 to 4 have no tag, so they are not in the sheet.
    names = [pattern.format(tag, number) for tag in ("idle", "run") for number in (0, 1)]
    folder = mod([0, 1, 5, 6], [("idle", 0, 1), ("run", 5, 6, "reverse")] if listed else [], names=names)
    assert Looks(folder).clips == {"idle": [0, 1], "run": [6, 5] if listed else [5, 6]}


def test_ignored_empty_frames_do_not_shift_the_tags(mod):
    kept = [0, 2, 3, 4]
    folder = mod(kept, [("idle", 0, 2), ("fall", 3, 5)], names=[f"knight {n}.aseprite" for n in kept])
    assert Looks(folder).clips == {"idle": [0, None, 2], "fall": [3, 4]}
    (warning,) = reported(folder)
    assert 'warning: the tag "fall" has the frames 3 to 5, but the sheet ends at 4' in warning


@pytest.mark.parametrize(
    "image",
    [
        "C:\\Users\\Ann\\Art\\knight.png",
        "/home/ann/knight.png",
        "..\\..\\out\\KNIGHT.PNG",
        "old_name.png",
        "",
    ],
)
def test_the_picture_is_found_beside_the_json(mod, image):
    assert Looks(mod(image=image)).clips == CLIPS


def test_the_picture_may_be_in_another_folder(tmp_path):
    files = exported(image="..\\png\\knight.png")
    named = {"data/knight.json": files["knight.json"], "png/knight.png": files["knight.png"]}
    write(tmp_path, named | {"units/a.json": unit(Animation={"sheet": "../data/knight.json"})})
    assert Looks(tmp_path).clips == CLIPS


@pytest.mark.parametrize("pattern", ["knight ({}) {}.aseprite", "knight ({}) #idle {}.aseprite", "{}_{}"])
def test_split_layers_are_refused(mod, pattern):
    names = [pattern.format(layer, number) for layer in ("Body", "Sword") for number in (0, 1)]
    (error,) = reported(mod(range(4), [("idle", 0, 1)], names=names))
    assert error.endswith('export it again with "Split Layers" off')


def test_several_tagged_sprites_in_one_sheet_are_refused(mod):
    names = [f"{title} {number}.aseprite" for title in ("knight", "horse") for number in (0, 1)]
    (error,) = reported(mod(range(4), [("idle", 0, 1), ("run", 0, 1)], names=names))
    assert error.endswith("export each as a sheet")


def first(data):
    return data["frames"][0]


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda data: data.update(frames=[]), "a sheet has 1 to 4,096 frames, but this has 0"),
        (lambda data: data.update(frames=[first(data)] * 4097), "but this has 4,097"),
        (lambda data: data.update(frames=[7]), "frames[0]: expected an object"),
        (lambda data: data.pop("frames"), 'this has no "frames"'),
        (lambda data: data.update(meta=[]), "meta: expected an object"),
        (lambda data: first(data).pop("frame"), 'frames[0]: "frame" is missing'),
        (lambda data: first(data).update(rotated=True), "export the sheet without rotation"),
        (lambda data: first(data).update(duration=10**12), "frames[0].duration: expected a whole number"),
        (lambda data: first(data)["frame"].update(x=-1), "frames[0].frame.x: expected a whole number from 0"),
        (
            lambda data: first(data)["frame"].update(y=9),
            'describes 352 × 41 pixels, but "knight.png" is 352 × 32',
        ),
        (
            lambda data: first(data)["sourceSize"].update(w=10**9),
            "sourceSize.w: expected a whole number from 1",
        ),
        (
            lambda data: first(data)["sourceSize"].update(w=4096),
            "takes 2 frames of 4096 × 4096; the limit is",
        ),
        (lambda data: first(data)["sourceSize"].update(w=8), 'does not fit into its "sourceSize"'),
        (lambda data: data["meta"]["size"].update(w=176), "export both files again"),
        (lambda data: data["meta"].update(frameTags=[{}] * 257), "this has 257 tags; the limit is 256"),
        (lambda data: data["meta"]["frameTags"][0].pop("from"), 'frameTags[0]: "from" is missing'),
        (
            lambda data: data["meta"]["frameTags"][0].update(to=10**9),
            "to: expected a whole number from 0 to 4095",
        ),
        (lambda data: data["meta"]["frameTags"][1].update(to=0), '"Walk" ends at frame 0, before it begins'),
        (lambda data: data["meta"]["frameTags"][0].update(direction="revers"), 'did you mean "reverse"?'),
        (lambda data: data.update(frames=data["frames"][:6]), 'the sheet ends at 5; export "All frames"'),
    ],
)
def test_a_bad_export_is_refused_where_it_is_named(tmp_path, spoil, message):
    files = exported(tags=TAGS, array=True)
    spoil(files["knight.json"])
    (error,) = reported(write(tmp_path, UNIT | files) / "unit.json")
    assert error.startswith("unit.json: components.Animation.sheet: ")
    assert message in error
    assert "warning" not in error


def test_an_animation_has_a_limit(tmp_path):
    files = exported(tags=[], array=True)
    files["knight.json"]["frames"] = [first(files["knight.json"])] * 1025
    assert reported(write(tmp_path, UNIT | files))[0].endswith("has 1,025 frames; the limit is 1,024")


def test_a_missing_or_damaged_picture_is_named(mod):
    folder = mod()
    write(folder, {"knight.png": picture()[:40]})
    assert 'its picture "knight.png": this is not a PNG' in reported(folder)[0]
    (folder / "knight.png").unlink()
    assert reported(folder)[0].endswith('its picture "knight.png" is missing; put it beside the JSON')


@pytest.mark.parametrize("repeated_names", [False, True])
def test_an_export_that_nothing_names_is_only_noted(tmp_path, repeated_names):
    files = exported()
    if repeated_names:
        files["knight.json"] = json.dumps(files["knight.json"]).replace("knight 1.", "knight 0.")
    assert reported(write(tmp_path, files | {"unit.json": unit()})) == [
        'knight.json: note: nothing uses this sprite sheet; give a unit "Animation": {"sheet": "knight.json"}'
    ]
    if repeated_names:
        assert "export it as an Array" in reported(write(tmp_path, UNIT))[0]
