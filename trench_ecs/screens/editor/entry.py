"""The way in from the title screen."""

from trench_ecs.maps.brief import PLAYERS
from trench_ecs.screens.editor.editor import Editor
from trench_ecs.screens.editor.model.shaping import blank
from trench_ecs.screens.editor.model.stock import stock_of
from trench_ecs.screens.editor.work import new_work
from trench_ecs.screens.screen import Screen


def open_editor(screen: Screen) -> None:
    game, stock = screen.game, stock_of(screen.game.kit.catalog)
    editor = Editor(game, new_work(blank(stock, stock.size, PLAYERS[0]), game.kit))
    editor.keeper.offer_recovery()
    game.show(editor)
