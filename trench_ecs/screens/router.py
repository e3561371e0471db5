"""Opens screens, so that none has to import another. The large ones are imported late, for a quick start."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from components import Mission
from components.inputs import Action
from systems.queries.words import phrase
from trench_ecs.ai.roster import player_names
from trench_ecs.match import Match, read_save
from trench_ecs.missions.checking import PASSIVE
from trench_ecs.save_folder import identified, new_sitting
from trench_ecs.saves.file import Details
from trench_ecs.screens.battle.autosave import Autosave
from trench_ecs.screens.battle.battle import Battle
from trench_ecs.screens.battle.local_source import LocalSource
from trench_ecs.screens.battle.parts import Layout
from trench_ecs.screens.battle.record_keeper import RecordKeeper
from trench_ecs.screens.battle.replay_source import ReplaySource
from trench_ecs.screens.battle.sandbox import SandboxTools
from trench_ecs.screens.battle.whole_layout import WholeLayout
from trench_ecs.screens.campaign.campaign_mission import open_campaign_save
from trench_ecs.screens.campaign.goals import GoalDisplay
from trench_ecs.screens.campaign.mission import MISSION
from trench_ecs.screens.campaign.mission_list import MissionList, OwnMissions
from trench_ecs.screens.keyboard import Keyboard
from trench_ecs.screens.menus.title import Title
from trench_ecs.screens.screen import Game
from trench_ecs.screens.seats import HUMAN, is_remote, seated
from trench_ecs.screens.split.screen import SplitScreen, can_split


class Router:
    """Each method is one of the `Routes`."""

    def __init__(self, game: Game) -> None:
        self._game = game

    def title(self) -> None:
        self._game.show(Title(self._game))

    def match(self, match: Match, details: Details) -> None:
        if details.attempt and not details.campaign:
            from trench_ecs.screens.march.battle import open_march_save

            open_march_save(self._game, match, details)
        elif not self._game.resources.catalog.find(Mission, details.mission):
            self.battle(match, details, [Autosave] if details.mission else [Autosave, RecordKeeper])
        elif details.campaign:
            open_campaign_save(self._game, match, details)
        else:
            self.battle(match, details, [*MISSION, Autosave])

    def battle(self, match: Match, details: Details, add_ons: Sequence[Callable[[], Any]]) -> None:
        game, details = self._game, new_sitting(replace(details, players=seated(details.players, match)))

        def laid_out(layout: Layout[Battle]) -> Battle:
            source = LocalSource(match, details, lambda again: self.battle(again, details, add_ons))
            return Battle(game, source, layout, [make() for make in add_ons])

        is_split = details.split and can_split(match, details)
        game.show(SplitScreen(game, laid_out) if is_split else laid_out(WholeLayout()))

    def replay(self, match: Match, details: Details, file: str = "", position: int = 0) -> None:
        source = ReplaySource(match, details, file, position)
        self._game.show(Battle(self._game, source, WholeLayout(), [GoalDisplay()]))

    def save(self, path: Path, watch: bool = False) -> None:
        match, details = read_save(path)
        details = with_known_players(self._game, identified(details, match))
        watch |= any(map(is_remote, details.players))
        self.replay(match, details, str(path)) if watch else self.match(match, details)
        # Whoever opens a save need not be the one whose turn it is.
        if isinstance(battle := self._game.screen, Battle) and isinstance(battle.source, LocalSource):
            battle.source.hide_from_rivals()

    def sandbox(self, match: Match) -> None:
        """It has no autosave: experiments do not push out those of real matches."""
        self.battle(match, Details(), [SandboxTools])

    def campaign(self, id: str = "") -> None:
        from trench_ecs.screens.campaign.campaign_map import CampaignMap

        self._game.show(CampaignMap(self._game, id))

    def march(self, resume: bool = False) -> None:
        from trench_ecs.screens.march.opening import open_march

        open_march(self._game, resume)

    def editor(self) -> None:
        from trench_ecs.screens.editor.opening import open_editor

        open_editor(self._game)

    def puzzles(self, id: str = "") -> None:
        from trench_ecs.screens.puzzles.puzzle_list import PuzzleList

        self._game.show(PuzzleList(self._game, id))

    def missions(self) -> None:
        self._game.screen.push(MissionList(self._game.screen))

    def own_missions(self) -> None:
        self._game.screen.push(OwnMissions(self._game.screen))

    def together(self) -> None:
        from trench_ecs.screens.together import Together

        self._game.screen.push(Together(self._game.screen))

    def post(self) -> None:
        from trench_ecs.screens.post import new_game

        new_game(self._game)

    def post_game(self, id: str) -> None:
        from trench_ecs.screens.post import open_game

        open_game(self._game, id)

    def my_games(self) -> None:
        from trench_ecs.screens.my_games.game_list import GameList

        self._game.screen.push(GameList(self._game.screen))

    def pasted(self, text: str) -> None:
        from trench_ecs.screens.my_games.receiving import receive_text

        receive_text(self._game, text)

    def took_turn(self, text: str) -> bool:
        from trench_ecs.post import is_turn

        if found := is_turn(text):
            self.pasted(text)
        return found

    def dropped(self, path: Path) -> None:
        from trench_ecs.screens.my_games.receiving import receive_file

        receive_file(self._game, path)

    def keyboard(self, form: Any, field: Action) -> None:
        form.screen.push(Keyboard(form, field))


def with_known_players(game: Game, details: Details) -> Details:
    """A save is data, so it may not name a bot's module."""
    known = [*player_names(game.resources.catalog), PASSIVE]
    players = tuple(player if player in known or is_remote(player) else HUMAN for player in details.players)
    if players != details.players:
        game.notify(phrase("notice.unknown_player"), "warning")
    return replace(details, players=players)
