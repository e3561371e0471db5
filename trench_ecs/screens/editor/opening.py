"""Opening the editor on a blank map."""

from trench_ecs.maps.brief import PLAYERS
from trench_ecs.screens.editor.editor import Editor
from trench_ecs.screens.editor.model.shaping import blank
from trench_ecs.screens.editor.model.stock import stock_of
from trench_ecs.screens.editor.work import new_work
from trench_ecs.screens.screen import Game


def open_editor(game: Game) -> None:
    stock = stock_of(game.resources.catalog)
    editor = Editor(game, new_work(blank(stock, stock.size, PLAYERS[0]), game.resources))
    editor.saver.offer_recovery()
    game.show(editor)
