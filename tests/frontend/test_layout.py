import pytest

from components.screen import Caption, Floating
from systems.frontend.interface.layout import Box
from systems.frontend.interface.nodes import node
from systems.queries.words import verbatim


@pytest.fixture
def lay_out(screen):
    def arranged(tree, scale=1):
        root = Box(tree, screen.resources, scale, (0, 0, 0))
        root.arrange(400 * scale, 300 * scale)
        return root

    return arranged


def block(width=None, height=None, *parts, **layout):
    return node("row", *parts, width=width, height=height, **layout)


def rects(box):
    return [(child.x, child.y, child.width, child.height) for child in box.children]


def test_growing_children_share_what_the_others_leave(lay_out):
    children = block(60, 20), block(grow=1), block(grow=2)
    root = lay_out(node("row", *children, gap=10, padding=(10, 5), align="stretch"))
    assert rects(root) == [(10, 5, 60, 20), (80, 5, 100, 290), (190, 5, 200, 290)]


def test_a_column_justifies_and_aligns_its_children(lay_out):
    root = lay_out(node("column", block(100, 20), block(50, 30), gap=10, justify="end", align="centre"))
    assert rects(root) == [(150, 240, 100, 20), (175, 270, 50, 30)]


def test_a_stack_puts_its_children_on_top_of_each_other(lay_out):
    root = lay_out(node("row", block(100, 20), block(50, 30), flow="stack", justify="centre"))
    assert rects(root) == [(150, 140, 100, 20), (175, 135, 50, 30)]


def test_lengths_grow_with_the_window(lay_out):
    tree = node("row", block(60, 20), block(grow=1, height=10, max_width=90), gap=10, padding=(10, 5))
    assert rects(lay_out(tree, 2)) == [tuple(2 * side for side in rect) for rect in rects(lay_out(tree))]


@pytest.mark.parametrize(
    ("beside", "place"), [((150, 100, 20, 20), (110, 60)), ((390, 0, 10, 20), (300, 20))]
)
def test_what_floats_is_above_its_subject_unless_the_screen_ends_there(lay_out, beside, place):
    assert rects(lay_out(node("centred", block(100, 40, Floating(beside))))) == [(*place, 100, 40)]


def test_words_wrap_and_make_their_widget_higher(lay_out):
    words = "over the top and the best of luck " * 3
    (box,) = lay_out(node("column", node("text_prose", verbatim(words.strip()), width=150))).children
    lines = box.parts[Caption].lines
    assert " ".join(lines) == words.strip() and len(lines) > 3
    assert box.height == 20 * len(lines)


def test_a_line_that_is_too_long_is_shrunk_and_only_then_cut(lay_out, screen):
    words = "Close-combat soldier"
    natural = screen.resources.gallery.typeface.width(words, 16, False)

    def caption(width):
        return (
            lay_out(node("row", node("text_body", verbatim(words), width=width))).children[0].parts[Caption]
        )

    fits, shrunk, cut = caption(natural), caption(natural - 10), caption(natural // 2)
    assert (fits.lines, fits.size, fits.cut) == ((words,), 16, False)
    assert (shrunk.lines, shrunk.size < 16, shrunk.cut) == ((words,), True, False)
    assert cut.cut and cut.lines[0].startswith("Close") and cut.lines[0].endswith("…")


def test_control_characters_are_shown_as_spaces(lay_out):
    (box,) = lay_out(node("row", node("text_body", verbatim("a\0b\x1b{c}")))).children
    assert box.parts[Caption].lines == ("a b {c}",)
