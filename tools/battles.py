"""Opening a battle from a tool."""

from trench_ecs.match import Match
from trench_ecs.saves.file import Details
from trench_ecs.screens.battle.battle import Battle
from trench_ecs.screens.battle.local_source import LocalSource
from trench_ecs.screens.screen import Game


def show_battle(game: Game, match: Match, players: tuple[str, ...] = ()) -> Battle:
    game.open.match(match, Details(players=players))
    assert isinstance(game.screen, Battle)
    game.screen.part(LocalSource).recorder.catch_up()
    return game.screen
