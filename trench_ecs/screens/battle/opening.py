"""Choosing the screen for a match."""

from dataclasses import replace
from pathlib import Path

from components import Mission
from systems.queries.words import phrase
from trench_ecs.ai.roster import player_names
from trench_ecs.match.match import Match
from trench_ecs.missions.checking import PASSIVE
from trench_ecs.saves.file import Details, read_save
from trench_ecs.saves.shelf import identified
from trench_ecs.screens.battle.battle import Battle
from trench_ecs.screens.battle.mission import MissionBattle
from trench_ecs.screens.battle.replay import ReplayViewer
from trench_ecs.screens.battle.seats import HUMAN
from trench_ecs.screens.campaign.battle import open_stop
from trench_ecs.screens.campaign.replay import MissionReplay
from trench_ecs.screens.game import Game
from trench_ecs.screens.split.screen import SplitScreen, can_split


def open_match(game: Game, match: Match, details: Details, trusted: bool = False) -> None:
    """A save is data, so only the command line is `trusted` to name a bot's module."""
    details = details if trusted else _with_known_players(game, details)
    if details.split and can_split(match, details):
        game.show(SplitScreen(game, match, details))
    elif not game.kit.catalog.find(Mission, details.mission):
        game.show(Battle(game, match, details))
    elif details.campaign:
        open_stop(game, match, details)
    else:
        game.show(MissionBattle(game, match, details))


def open_replay(game: Game, match: Match, details: Details, file: str = "") -> None:
    """Raises `BadInput`."""
    game.show((MissionReplay if details.mission else ReplayViewer)(game, match, details, file))


def open_save(game: Game, path: Path, watch: bool = False) -> None:
    """Play on from a save, or watch it. Raises `BadInput`."""
    match, details = read_save(path)
    details = identified(details, match)
    if watch:
        open_replay(game, match, _with_known_players(game, details), str(path))
    else:
        open_match(game, match, details)


def _with_known_players(game: Game, details: Details) -> Details:
    known = [*player_names(game.kit.catalog), PASSIVE]
    players = tuple(player if player in known else HUMAN for player in details.players)
    if players != details.players:
        game.notify(phrase("notice.unknown_player"), "warning")
    return replace(details, players=players)
