from itertools import combinations, product
from random import Random

from components.screen import Floating
from systems.frontend.interface.floating import places


def cells(rect):
    left, top, width, height = rect
    return set(product(range(left, left + width), range(top, top + height)))


def any_rect(chance, window, most):
    width, height = chance.randint(0, most), chance.randint(0, most)
    return chance.randint(0, window[0] - width), chance.randint(0, window[1] - height), width, height


def test_a_panel_is_in_the_window_and_covers_nothing_if_any_place_is_free():
    chance, window, crowded = Random(1), (16, 10), 0
    for _ in range(300):
        subject, *others = (any_rect(chance, window, 6) for _ in range(chance.randint(1, 7)))
        size = chance.randint(1, 9), chance.randint(1, 7)
        [rect] = places([(Floating(subject, chance.random() < 0.5, tuple(others)), size)], window)
        free = cells((0, 0, *window)).difference(*map(cells, (subject, *others)))
        assert rect[2:] == size and cells(rect) <= cells((0, 0, *window))
        if not cells(rect) <= free:
            crowded += 1
            assert not any(cells((*spot, *size)) <= free for spot in free)
    assert 10 < crowded < 150


def test_panels_cover_neither_each_other_nor_any_subject():
    chance, window = Random(2), (85, 48)
    for _ in range(200):
        panels = [
            (Floating(any_rect(chance, window, 5)), (chance.randint(5, 26), chance.randint(3, 14)))
            for _ in range(3)
        ]
        taken = any_rect(chance, window, 8)
        found = [cells(rect) for rect in places(panels, window, [taken])]
        subjects = cells(taken).union(*(cells(floating.beside) for floating, _ in panels))
        assert all(one.isdisjoint(other) for one, other in combinations([*found, subjects], 2))


def test_a_panel_goes_to_another_side_of_its_subject_before_it_goes_far():
    subject, above, below = (200, 100, 40, 40), (100, 0, 240, 100), (100, 140, 240, 100)
    for clear_of, corner in (((above,), (170, 140)), ((above, below), (240, 100))):
        assert places([(Floating(subject, clear_of=clear_of), (100, 40))], (400, 300))[0][:2] == corner


def test_with_no_free_place_its_own_subject_stays_in_sight():
    subject = 150, 100, 40, 40
    [rect] = places([(Floating(subject, clear_of=((0, 0, 400, 300),)), (100, 60))], (400, 300))
    assert cells(rect).isdisjoint(cells(subject))
