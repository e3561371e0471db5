"""Widgets that have not changed are neither built nor painted again."""

import esper

from components.screen import Caption, Drawn
from systems.frontend.interface.widgets import column, row, text
from systems.frontend.render import RenderSystem
from tests.driver import Driver, unit
from trench_ecs.screens.battle.whole_layout import WholeLayout
from trench_ecs.testing.screen import ScreenSandbox


def two_columns(left):
    return row(column([text("body", words) for words in left], width=300), column(text("body", "right")))


def captions(screen):
    """Their entities by their words, back to front."""
    with screen.world:
        found = sorted(esper.get_components(Drawn, Caption), key=lambda one: one[1][0].order)
        assert len({drawn.order for _, (drawn, _) in found}) == len(found)
        return {caption.lines[0]: entity for entity, (_, caption) in found}


def test_a_widget_is_not_painted_again_when_others_come_and_go_before_it():
    screen = ScreenSandbox()
    screen.mount(two_columns("ab"))
    screen.run(RenderSystem)
    right = captions(screen)["right"]
    for left in ("abcd", "a", "", "xyz"):
        screen.recorder.painted.clear()
        screen.mount(two_columns(left))
        screen.run(RenderSystem)
        assert list(captions(screen)) == [*left, "right"]
        assert captions(screen)["right"] == right
        assert right not in screen.recorder.painted


def test_widgets_stay_in_order_however_often_one_is_put_between_them():
    screen = ScreenSandbox()
    for count in range(80):
        screen.mount(two_columns(left := [str(number) for number in range(count)]))
        assert list(captions(screen)) == [*left, "right"]


def test_pointing_builds_the_card_again_but_not_the_rail(monkeypatch):
    built, build = [], WholeLayout._new_rail
    monkeypatch.setattr(WholeLayout, "_new_rail", lambda *given: built.append(1) or build(*given))
    with Driver() as user:
        user.start(units=[unit("rifleman", 0, (5, 4)), unit("sniper", 1, (12, 4))])
        user.settle()
        built.clear()
        assert not user.sees("Sniper")
        user.hover_tile((12, 4))
        assert user.sees("Sniper")
        assert not built
        user.click("threats")
        assert built
