"""Text in other scripts. Where the system's fonts are needed, `.ci/run` installs them."""

import subprocess
import sys
from random import Random
from threading import Event

import pytest

from systems.frontend.graphics.directions import runs
from systems.frontend.graphics.system_fonts import SYSTEM_FONTS, SystemFonts
from systems.frontend.graphics.typeface import Typeface
from systems.frontend.interface.captions import fitted, printable
from systems.queries.characters import clusters
from systems.queries.words import phrase, verbatim
from tests.content.making import SAMPLES
from tests.driver import Driver
from trench_ecs.net.protocol import as_text

ONE_TWO = SAMPLES / "one_two.ttf"
FAMILY = "👨\u200d👩\u200d👧"
SIZE = 20


def need_fonts(text):
    """Skips a test on a computer without a font for this text, which in CI fails it."""
    SYSTEM_FONTS.having("a", False, False)
    SYSTEM_FONTS.done.wait()
    if missing := [
        one for one in text if Typeface().lacks(one) and not SYSTEM_FONTS.having(one, False, False)
    ]:
        pytest.skip(f"this computer has no font for {missing}")


def line(text):
    need_fonts(text)
    return Typeface().line(text, SIZE, False)


def glyphs(text):
    return [stamp.glyph for stamp in line(text).stamps]


def with_fonts(*files):
    return Typeface(system=SystemFonts(lambda: map(str, files), patience=60))


def seen(text):
    """Its characters from left to right."""
    parts = (text[start:end][:: -1 if level % 2 else 1] for start, end, level in runs(text))
    return "".join(filter(str.isprintable, "".join(parts)))


@pytest.mark.parametrize("text", ["王小明", "たろう", "김철수", "שלם", "علي", "สมชาย", "कमल", "😀🎉"])
def test_each_letter_has_a_picture_of_its_own(text):
    typeface = Typeface()
    assert len({typeface.image(glyph).tobytes() for glyph in glyphs(text)}) >= len(text)


def test_arabic_joins_and_runs_leftwards():
    assert not set(glyphs("ععع")) & set(glyphs("ع")) and len(set(glyphs("ععع"))) == 3
    word = line("علي")
    assert word.caret_at(0) == word.width > word.caret_at(1) > word.caret_at(2) > word.caret_at(3) == 0


def test_a_devanagari_vowel_goes_before_its_consonant_and_a_thai_one_above():
    assert glyphs("कि")[1:] == glyphs("क")
    assert line("ที่").width == line("ท").width


def test_an_emoji_of_several_parts_is_one_coloured_picture_and_one_step_of_the_caret():
    need_fonts(FAMILY)
    assert [stamp.coloured for stamp in line("😀").stamps] == [True]
    assert line("👍🏽").width == line("👍").width
    assert list(clusters(f"a{FAMILY}🇩🇪🇫🇷कि")) == [(0, 1), (1, 6), (6, 8), (8, 10), (10, 12)]


def test_brackets_are_mirrored_and_numbers_are_not():
    assert seen("אב 12 גד") == "דג 12 בא"
    opening, closing = (Typeface().image(glyphs(f"א {one}ב")[1]) for one in "()")
    middle = [
        image.getchannel("A").crop((0, image.height // 2, image.width, image.height // 2 + 1))
        for image in (opening, closing)
    ]
    assert middle[0].getbbox()[0] > middle[1].getbbox()[0]


@pytest.mark.parametrize("name", ["אב", "אב\u2069\u202e", "\u2067אב\u200f"])
def test_a_name_does_not_reorder_the_words_around_it(screen, name):
    said = screen.resources.say(phrase("online.said", name=verbatim(name), text=verbatim("12 ok")))
    assert seen(printable(said)) == "בא: 12 ok"


def test_a_control_of_direction_does_not_turn_latin_letters_round(screen):
    said = screen.resources.say(phrase("online.said", name=verbatim("\u202eab"), text=verbatim("גד")))
    assert seen(printable(said)) == "ab: דג"


def test_a_wrapped_paragraph_keeps_its_direction():
    room = round(line("אבגדהוז אבגדהוז").width) + 2
    assert [seen(one) for one in Typeface().wrap("אבגדהוז אבגדהוז ok אב", SIZE, False, room)][1] == "בא ok"


def test_chinese_wraps_anywhere_but_before_a_full_stop():
    room = round(line("a 王小明").width) + 1
    assert list(Typeface().wrap("a 王小明。王", SIZE, False, room)) == ["a 王小", "明。王"]


def test_any_mix_of_characters_is_set_wrapped_and_cut_within_bounds():
    alphabet = "ab 1(.אבعلي١कि्ษที่王😀🏽🇩\u0301\u200d\u200c\u200f\u2067\u2069\u202e\ufe0f\ufdfd\U0010ff00\ud800"
    need_fonts("אعक王")
    chance, typeface = Random(1), Typeface()
    for _ in range(80):
        text = printable("".join(chance.choices(alphabet, k=chance.randint(1, 30))))
        found = typeface.line(text, SIZE, False)
        assert len(found.spans) == len(text)
        assert sum(abs(end - start) for start, end in found.spans) == pytest.approx(found.width)
        assert all(0 <= found.index_at(x) <= len(text) for x in (-5, found.width / 2, 9999))
        [cut] = fitted(text, typeface, SIZE, False, (0, 0, 0), 260, 1).lines
        assert typeface.width(cut.rstrip(), SIZE * 4 // 5, False) <= 260


def test_marks_do_not_pile_up_without_end():
    assert len(line("Z" + "\u0308" * 200).stamps) <= 8


def test_the_system_is_asked_only_for_a_letter_that_is_missing():
    asked = []
    typeface = Typeface(system=SystemFonts(lambda: asked.append(1) or [str(ONE_TWO)], patience=60))
    typeface.line("Żołnierz, Стрелок – 50 %", SIZE, False)
    assert not asked
    fonts = [stamp.glyph.font for stamp in typeface.line("A一二三", SIZE, False).stamps]
    assert (fonts, asked) == ([None, (str(ONE_TWO), 0), (str(ONE_TWO), 0), None], [1])


def test_starting_the_game_loads_none_of_the_libraries():
    names = "{'uharfbuzz', 'bidi', 'find_system_fonts_filename'}"
    code = f"import sys, systems.frontend.resources; sys.exit(len({names} & sys.modules.keys()))"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_damaged_fonts_are_passed_over(tmp_path):
    data, chance = ONE_TWO.read_bytes(), Random(1)
    damaged = [b"", b"no font", data[: len(data) // 2]]
    damaged += [
        bytes(chance.randrange(256) if chance.random() < 0.03 else one for one in data) for _ in range(40)
    ]
    for number, content in enumerate(damaged):
        (path := tmp_path / f"{number}.ttf").write_bytes(content)
        typeface = with_fonts(tmp_path / "gone.ttf", path, ONE_TWO)
        stamps = typeface.line("一二", SIZE, False).stamps
        assert stamps and all(stamp.glyph.font for stamp in stamps)
        assert all(max(typeface.image(stamp.glyph).size) <= 13 * SIZE for stamp in stamps)


def test_without_a_font_service_there_are_boxes():
    typeface = Typeface(system=SystemFonts(lambda: 1 / 0, patience=60))
    assert [stamp.glyph.font for stamp in typeface.line("一א", SIZE, False).stamps] == [None, None]


def test_a_slow_search_holds_up_no_frame_and_the_boxes_go_when_it_ends():
    go = Event()
    fonts = SystemFonts(lambda: go.wait() and [str(ONE_TWO)], patience=0)
    with Driver() as user:
        user.game.resources.gallery.typeface = Typeface(system=fonts)
        user.game.change_settings(nickname="一二")
        user.click("profile")

        def drawn():
            quads = user.screen.devices.surface.quads.values()
            return sum(bool(getattr(quad.art, "font", None)) for some in quads for quad in some)

        assert drawn() == 0
        go.set()
        fonts.done.wait()
        user.frame()
        assert drawn() == 2


@pytest.mark.parametrize("name", ["山田たろう", "می\u200cروم", "क्\u200dष", FAMILY, "❤\ufe0f", "\U0001fae8"])
def test_the_server_keeps_a_name_as_it_is_spelt(name):
    assert as_text(name, 24) == name


def test_the_server_drops_what_only_hides_or_turns():
    assert as_text("\u200dA\u200cnn\u202e\u2067 ع\u200c\u200c\u200c", 24) == "Ann ع\u200c"
