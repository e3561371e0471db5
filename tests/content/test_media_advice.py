"""`check` names pictures and texts that load, but would not look as they were meant to."""

from io import BytesIO

import pytest
from PIL import Image

from tests.content.making import SAMPLES, picture, unit, write
from trench_ecs.folders import DATA
from trench_ecs.mods.loading import check_mods

SPRITES = DATA / "assets" / "sprites"
SOLDIER = Image.open(SPRITES / "units" / "gunner" / "idle_blue.png").crop((0, 0, 32, 32))


def warnings(folder, entry, **files):
    problems = check_mods([write(folder, {"a.json": entry} | files)])
    assert all(problem.warning for problem in problems)
    return [f"{problem.place}: {problem.message}" for problem in problems]


def saved(image, format="PNG", **options):
    data = BytesIO()
    image.save(data, format, **options)
    return data.getvalue()


def sheet(columns, rows, cell=(32, 32), frames=None, ground=(0, 0, 0, 0)):
    image = Image.new("RGBA", (columns * cell[0], rows * cell[1]), ground)
    for frame in range(frames or columns * rows):
        image.paste(SOLDIER, (frame % columns * cell[0], frame // columns * cell[1]), SOLDIER)
    return saved(image)


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (sheet(4, 4), "a sheet with 4 rows of frames"),
        (sheet(2, 2), "2 rows"),
        (sheet(8, 2), "2 rows"),
        (sheet(4, 4, frames=11), "3 rows"),
        (sheet(4, 4, ground="magenta"), "4 rows"),
        (sheet(4, 4, ground="white"), "4 rows"),
        (sheet(4, 1, cell=(48, 32)), "4 frames of 48 × 32"),
        (sheet(6, 1, cell=(32, 48)), "6 frames of 32 × 48"),
        (picture(128, 128, colour="green"), "one frame of 128 × 128"),
    ],
    ids=["4x4", "2x2", "8x2", "unfilled", "on magenta", "on white", "wide", "tall", "gapless"],
)
def test_a_sheet_given_as_a_strip_is_named(tmp_path, data, said):
    (line,) = warnings(tmp_path, unit(Animation={"run": "run"}), run=data)
    assert line.startswith("components.Animation.run: ") and said in line
    assert line.endswith("a strip is one row of square frames, so put them side by side")


@pytest.mark.parametrize(
    ("entry", "place", "data"),
    [
        (unit(Sprite={"image": "it"}), "components.Sprite.image", sheet(4, 4)),
        (unit(Sprite={"image": "it"}), "components.Sprite.image", sheet(1, 4)),
        (unit(Sprite={"image": "it"}), "components.Sprite.image", sheet(3, 4, cell=(32, 48))),
        (unit(Sprite={"portrait": ["it"]}), "components.Sprite.portrait[0]", sheet(4, 4)),
        (
            {"id": "dust", "components": {"Animation": {"idle": "it"}}},
            "components.Animation.idle",
            sheet(4, 4),
        ),
        ({"kind": "commander", "portrait": "one", "idle": "one", "run": "it"}, "run", sheet(4, 4)),
    ],
    ids=["still", "column", "oblong", "portrait", "effect", "commander"],
)
def test_so_is_a_sheet_given_as_any_other_figure(tmp_path, entry, place, data):
    (line,) = warnings(tmp_path, entry, it=data, one=sheet(1, 1))
    assert line.startswith(f"{place}: this looks like a sheet with 4 rows")


@pytest.mark.parametrize("format", ["GIF", "PNG", "WEBP"])
def test_an_animated_picture_is_named(tmp_path, format):
    data = saved(SOLDIER, format, save_all=True, append_images=[SOLDIER.rotate(90)])
    (line,) = warnings(tmp_path, unit(Animation={"run": "run"}), run=data)
    assert "only the first frame of an animated picture is shown" in line


@pytest.mark.parametrize("zoom", [1, 2, 4])
def test_true_strips_and_large_stills_are_not_named(tmp_path, zoom):
    paths = [*SPRITES.glob("units/*/[afr]*_blue.png"), *SPRITES.glob("effects/*.png")]
    images = [SOLDIER, *map(Image.open, paths)]
    files = {f"p{n}": saved(it.resize((it.width * zoom, it.height * zoom), 0)) for n, it in enumerate(images)}
    assert len(files) > 40
    assert warnings(tmp_path, [unit(name, Animation={"run": name}) for name in files], **files) == []


def language(*texts, **more):
    return {"kind": "language", "texts": dict(zip(("name.gunner", "name.hq"), texts, strict=False)), **more}


def test_a_translation_whose_letters_the_font_lacks_is_named_once(tmp_path):
    assert warnings(tmp_path, language("步兵", "总部")) == [
        'texts["name.gunner"]: the font has no "步 兵 总 部" (here and in 1 more), '
        "so some computers draw boxes; "
        'give the language a "font" that has them'
    ]


def test_a_font_of_its_own_must_have_the_letters(tmp_path):
    font = (SAMPLES / "one_two.ttf").read_bytes()
    assert warnings(tmp_path, language("Abc 一二", font="font"), font=font) == []
    (line,) = warnings(tmp_path, language("一步", font="font"), font=font)
    assert 'the font has no "步", so' in line


@pytest.mark.parametrize("text", ["Стрелок", "Πυροβολητής", "Lính bộ", "Żołnierz", "Feu\u202f!\r\n\u200b"])
def test_what_the_games_font_draws_is_not_named(tmp_path, text):
    assert warnings(tmp_path, language(text)) == []


@pytest.mark.parametrize("text", ["רובאי", "مدفعي", "सैनिक", "ที่มั่น"])
def test_a_script_that_is_shaped_needs_only_a_font(tmp_path, text):
    (line,) = warnings(tmp_path, language(text))
    assert f'the font has no "{text[0]}' in line


@pytest.mark.parametrize(
    ("entry", "place"),
    [
        (unit() | {"name": "狙击手"}, "name"),
        (unit() | {"description": "Deadly 💀"}, "description"),
        ({"id": "沼泽", "kind": "commander", "portrait": "it", "idle": "it", "run": "it"}, "id"),
        (language(name="中文"), "name"),
        ({"id": "basic_training", "triggers": [{"say": "前进"}]}, "triggers[0].say"),
    ],
)
def test_any_other_text_is_checked_too(tmp_path, entry, place):
    (line,) = warnings(tmp_path, entry, it=sheet(1, 1))
    assert line.startswith(f"{place}: the font has no")


def test_a_name_that_english_replaces_is_never_drawn(tmp_path):
    english = {"id": "en", "texts": {"name.marksman": "Marksman"}}
    assert warnings(tmp_path, [unit() | {"name": "狙击手"}, english]) == []


def test_the_words_of_a_manifest_are_checked_too(tmp_path):
    (line,) = warnings(tmp_path, unit(), **{"mod.json": {"name": "狙击手"}})
    assert line.startswith("name: the font has no") and "Mods screen" in line
