import pytest

from systems.frontend.graphics.quads import Glyph
from systems.frontend.graphics.typeface import Typeface
from tests.content.making import SAMPLES

ONE_TWO = (SAMPLES / "one_two.ttf").read_bytes()
"""A font of two Chinese numerals, and nothing else."""


def drawn(typeface, character, bold=False):
    glyph = Glyph(character, 20, bold)
    return typeface.metrics(glyph), typeface.image(glyph).tobytes()


def test_a_languages_font_draws_its_letters():
    typeface = Typeface(ONE_TWO)
    assert len({drawn(typeface, character) for character in "一二三"}) == 3
    assert list(filter(typeface.lacks, "一二三 A1")) == ["三"]
    assert list(filter(Typeface().lacks, "一二三 A1")) == ["一", "二", "三"]


@pytest.mark.parametrize("bold", [False, True])
def test_the_games_font_draws_those_that_it_lacks(bold):
    for character in "A7 ж":
        assert drawn(Typeface(ONE_TWO), character, bold) == drawn(Typeface(), character, bold)


@pytest.mark.parametrize("character", "\u200b\u200f\ufeff\ufe0f\xad\r")
def test_an_invisible_character_takes_no_room(character):
    assert Typeface().metrics(Glyph(character, 20, False)) == (0, 0, 0, 0, 0)


@pytest.mark.parametrize("character", "\t\u3000")
def test_a_space_that_no_font_has_is_an_ordinary_one(character):
    assert drawn(Typeface(), character) == drawn(Typeface(), " ")


def test_a_damaged_letter_counts_as_lacking():
    outline = 506
    typeface = Typeface(ONE_TWO[:outline] + b"\x7f" + ONE_TWO[outline + 1 :])
    assert list(filter(typeface.lacks, "一二")) in (["一"], ["二"])
    assert len({drawn(typeface, character) for character in "一二"}) == 2
