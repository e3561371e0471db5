import unicodedata
import wave
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import font_source_sans_pro
import pytest

from components import Language, Prefab, Sprite
from components.base import Asset
from tests.content.making import MARKSMAN, picture, reported, unit, write
from trench_ecs import BadInput
from trench_ecs.content import packs
from trench_ecs.content.assets import Assets
from trench_ecs.mods.loading import load_catalog


def zipped(path, folder, rename=str):
    with ZipFile(path, "w", ZIP_DEFLATED) as archive:
        for file in filter(Path.is_file, folder.rglob("*")):
            archive.writestr(rename(file.relative_to(folder).as_posix()), file.read_bytes())
    return path


def picture_of(mod):
    catalog = load_catalog([mod])
    return catalog.files[catalog.get(Prefab, "marksman")[Sprite].image]


@pytest.fixture
def untidy(tmp_path):
    files = {
        "Mön mod/mod.json": {"name": "Untidy"},
        "Mön mod/units/Scharfschütze.JSON": unit(Sprite={"image": "..\\ART\\jäger.PNG"}),
        "Mön mod/art/" + unicodedata.normalize("NFD", "Jäger.png"): picture(),
        "__MACOSX/Mön mod/._mod.json": b"\0\5",
        "Mön mod/.vscode/settings.json": {"editor": 1},
    }
    return write(tmp_path / "my mods", files)


def test_an_untidy_folder_loads(untidy):
    assert picture_of(untidy) == picture()


@pytest.mark.parametrize("rename", [str, lambda name: name.replace("/", "\\")], ids=["slash", "backslash"])
def test_an_untidy_zip_loads(tmp_path, untidy, rename):
    assert picture_of(zipped(tmp_path / "mod.ZIP", untidy, rename)) == picture()


def test_a_lone_file_loads_without_its_neighbours(tmp_path):
    write(tmp_path, {"a.json": unit(Sprite={"image": "a.png"}), "a.png": picture(), "b.json": "{"})
    assert picture_of(tmp_path / "a.json") == picture()


def test_mod_json_stands_for_its_folder_unless_it_is_content(tmp_path):
    write(tmp_path, {"a/mod.json": {"name": "A"}, "a/unit.json": MARKSMAN, "b/mod.json": MARKSMAN})
    for name in "ab":
        assert "marksman" in load_catalog([tmp_path / name / "mod.json"]).definitions


def test_a_scenario_in_a_mod_is_skipped_with_a_note(tmp_path):
    (line,) = reported(write(tmp_path, {"a.json": MARKSMAN, "try.json": {"ruleset": "classic"}}))
    assert line.startswith("try.json: warning: skipped")


@pytest.mark.parametrize("mode", ["P", "RGB", "RGBA"])
def test_bmp_of_each_depth_loads(tmp_path, mode):
    data = picture(mode=mode, format="BMP")
    assert picture_of(write(tmp_path, {"a.json": unit(Sprite={"image": "a.bmp"}), "a.bmp": data})) == data


@pytest.mark.parametrize(
    ("path", "said"),
    [
        ("god.png", 'there is no such file; did you mean "good.png"?'),
        ("../outside.png", "leaves the mod"),
        ("art\\..\\..\\outside.png", "leaves the mod"),
        ("/outside.png", "leaves the mod"),
        ("C:\\outside.png", "leaves the mod"),
        ("art", "not a file"),
        ("cut.png", "damaged"),
        ("art/photo.png", "export it as PNG"),
        ("wide.png", "the limit is 4096 × 4096"),
    ],
)
def test_a_bad_picture_is_refused(tmp_path, path, said):
    files = {
        "a.json": unit(Sprite={"image": path}),
        "../outside.png": picture(),
        "good.png": picture(),
        "cut.png": picture()[:60],
        "art/photo.png": picture(mode="RGB", format="TIFF"),
        "wide.png": picture(4097, 1),
    }
    (line,) = reported(write(tmp_path / "mod", files))
    assert line.startswith("a.json: components.Sprite.image: ")
    assert said in line


@pytest.mark.not_under_wine("it makes no symbolic links")
@pytest.mark.parametrize(("link", "target"), [("a.png", "a.png"), ("b.json", "b.json"), ("art", "")])
def test_a_link_that_leaves_the_mod_is_refused(tmp_path, link, target):
    outside = write(tmp_path / "outside", {"a.png": picture(), "b.json": unit("other")})
    mod = write(tmp_path / "mod", {"a.json": unit(Sprite={"image": "a.png"})})
    (mod / link).symlink_to(outside / target)
    assert any("a link that leaves the mod" in line for line in reported(mod))


def test_a_bad_zip_is_refused(tmp_path, monkeypatch):
    folder = write(tmp_path / "mod", {"a.json": MARKSMAN})
    assert "leaves the mod" in reported(zipped(tmp_path / "up.zip", folder, "../{}".format))[0]
    whole = zipped(tmp_path / "a.zip", folder).read_bytes()
    assert "not a zip" in reported(write(tmp_path, {"cut.zip": whole[:50]}) / "cut.zip")[0]
    assert "damaged" in reported(write(tmp_path, {"b.zip": whole[:40] + b"xxxx" + whole[44:]}) / "b.zip")[0]
    monkeypatch.setattr(packs, "MAX_ZIP_BYTES", 1000)
    assert "unpacked" in reported(zipped(tmp_path / "big.zip", write(folder, {"air": bytes(1000)})))[0]


def test_what_is_no_mod_is_named(tmp_path):
    assert reported(tmp_path / "gone") == ["gone: there is no such file or folder"]
    assert "there is no .json file" in reported(write(tmp_path, {"a.png": picture()}))[0]


def test_a_newer_format_is_refused_by_name(tmp_path):
    (line,) = reported(write(tmp_path, {"mod.json": {"format": 6, "new_key": 1}}))
    assert line == "mod.json: format: this mod is in format 6, and this game reads format 5; update the game"


def test_a_font_must_open(tmp_path):
    font = min(Path(font_source_sans_pro.__file__).parent.rglob("*.ttf")).read_bytes()
    mod = write(tmp_path, {"xx.json": {"kind": "language", "font": "a.ttf"}, "a.ttf": font})
    catalog = load_catalog([mod])
    assert catalog.files[catalog.get(Language, "xx").font] == font
    assert "not a TrueType or OpenType font" in reported(write(mod, {"a.ttf": b"no"}))[0]


def test_a_sound_must_decode(tmp_path):
    data = BytesIO()
    with wave.open(data, "wb") as sound:
        sound.setparams((1, 2, 22050, 0, "NONE", ""))
        sound.writeframes(bytes(100))
    assets = Assets(packs.Folder(write(tmp_path, {"a.wav": data.getvalue(), "b.wav": b"OggS"})))
    assert assets.fetch(Asset("sound"), "a.wav", "x.json").data == data.getvalue()
    with pytest.raises(BadInput, match="not a WAV, OGG Vorbis, MP3 or FLAC sound"):
        assets.fetch(Asset("sound"), "b.wav", "x.json")
