import pytest

from components.screen import Caption, Floating
from components.scrolling import Scrolling
from systems.frontend.interface.fitting import scroll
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


def holder(width, content):
    return node("row", block(content, 20), width=width)


def test_in_a_squeezed_box_wide_parts_give_way_by_what_they_can_spare(lay_out):
    row = node("row", holder(300, 170), holder(200, 190), block(20, 20), gap=0)
    [squeezed] = lay_out(node("centred", node("column", row, width=520))).children
    assert [child.width for child in squeezed.children[0].children] == [189, 191, 20]


def test_in_a_squeezed_box_what_grows_keeps_room_for_its_content(lay_out):
    row = node("row", holder(350, 100), node("row", block(150, 20), grow=1), gap=0, width=600)
    assert [child.width for child in lay_out(node("centred", row)).children[0].children] == [250, 150]


@pytest.mark.parametrize("layout", [{"width": 470, "height": 20}, {"wrap": True}])
def test_a_row_wraps_if_it_may_or_is_squeezed_too_far(lay_out, layout):
    [row] = lay_out(node("column", node("row", [block(150, 20)] * 3, gap=10, **layout))).children
    assert (rects(row), row.height) == ([(0, 0, 150, 20), (160, 0, 150, 20), (0, 30, 150, 20)], 50)


def test_spare_height_goes_before_anything_scrolls(lay_out):
    body = scroll("body", node("row", block(50, 100), height=400))
    root = lay_out(node("column", block(50, 40), body, gap=0))
    assert rects(root)[1] == (0, 40, 400, 260) and Scrolling not in root.children[1].parts


def test_what_is_too_high_scrolls_and_no_further_than_its_end(screen):
    tree = node("column", block(50, 40), scroll("body", [block(50, 100)] * 4, gap=0), block(50, 60), gap=0)
    root = Box(tree, screen.resources, 1, (0, 0, 0))
    root.arrange(400, 300, {"body": 999})
    _, body, footer = root.children
    assert (body.height, body.parts[Scrolling].offset, footer.y) == (200, 200, 240)
    assert [child.y for child in body.children] == [-160, -60, 40, 140]
