"""The title screen: a menu over a skirmish that plays itself.

The large parts of the game are imported when they are opened, for a quicker start.
"""

from contextlib import suppress
from random import Random

from components import Attack, Buy, Command, Dig, Move, NextPhase, View
from components.screen import Image
from systems.frontend.interface.nodes import Node, node
from systems.queries.combat import targets
from systems.queries.options import legal_commands
from systems.queries.words import phrase, verbatim
from trench_ecs.content.loading import load_catalog
from trench_ecs.content.problems import BadInput
from trench_ecs.content.reading import read_json
from trench_ecs.folders import DATA
from trench_ecs.match.match import Match
from trench_ecs.saves.shelf import latest, list_saves, unfinished
from trench_ecs.screens.battle.opening import open_save
from trench_ecs.screens.game import Game
from trench_ecs.screens.menus.manual import Manual
from trench_ecs.screens.menus.missions import MissionList
from trench_ecs.screens.menus.mods import ModList
from trench_ecs.screens.menus.profile import Profile
from trench_ecs.screens.menus.saves import LoadList
from trench_ecs.screens.menus.settings import SettingsForm
from trench_ecs.screens.menus.setup import Setup
from trench_ecs.screens.parts import button, column, row
from trench_ecs.screens.screen import Screen

SKIRMISH = DATA / "assets" / "title_skirmish.json"
PAUSE_SECONDS = 0.7


class Title(Screen):
    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self._match = Match.from_catalog(load_catalog(), read_json(SKIRMISH))
        self._random, self._waited = Random(), 0.0
        self._read_for: bool | None = None
        self._has_saves = self._can_continue = False
        self.cues.music = "music_title"
        self.jump_to(self._match.view(0))

    def watched(self) -> tuple[object, ...]:
        return *super().watched(), bool(self.game.unwritten)

    def build(self) -> Node:
        if len(self.panels) > 1:
            return node("centred")
        self._read_saves()
        playing = ["campaign", "new_battle", "together", "load"]
        playing = [*playing, "tutorial"] if self._has_saves else ["first_steps", *playing]
        if self._can_continue:
            playing.insert(0, "continue")
        others = ["manual", "editor", "mods", "profile", "settings", "quit"]
        lists = [column([button(name) for name in names], width=250, gap=6) for names in (playing, others)]
        menu = node("panel", row(lists, align="start", gap=12))
        return node("centred", node("logo", Image(self.kit.picture("logo"), None)), menu, gap=14)

    def tick(self, dt: float) -> None:
        self._fill_window()
        self.cues.sounds[:] = [sound for sound in self.cues.sounds if sound in ("button", "refusal")]
        self._waited += dt * self.settled
        if self._waited >= PAUSE_SECONDS:
            self._waited = 0
            if self._match.snapshot.outcome:
                self._match = Match(self._match.history.opening)
                self.jump_to(self._match.view(0))
            else:
                events = self._match.apply(_skirmish_move(self._match.view(0), self._random))
                self.present(events, self._match.view(0))

    def on_continue(self) -> None:
        self.game.unwritten.retry()
        with self.game.telling():
            entry, problems = latest()
            for problem in problems[:2]:
                self.game.notify(verbatim(problem), "warning")
            if entry:
                open_save(self.game, entry.path)
                if problems:
                    self.game.notify(phrase("notice.older_save", name=entry.path.name))

    def on_new_battle(self) -> None:
        self.push(Setup(self))

    def on_campaign(self) -> None:
        from trench_ecs.screens.campaign.entry import open_campaign

        open_campaign(self)

    def on_together(self) -> None:
        from trench_ecs.screens.menus.together import Together

        self.push(Together(self))

    def on_editor(self) -> None:
        from trench_ecs.screens.editor.entry import open_editor

        open_editor(self)

    def on_tutorial(self) -> None:
        self.push(MissionList(self))

    def on_load(self) -> None:
        self.push(LoadList(self))

    def on_manual(self) -> None:
        self.push(Manual(self))

    def on_mods(self) -> None:
        self.push(ModList(self))

    def on_profile(self) -> None:
        self.push(Profile(self))

    def on_settings(self) -> None:
        self.push(SettingsForm(self))

    def on_quit(self) -> None:
        self.game.quit()

    def _read_saves(self) -> None:
        """When first shown, as a battle saves itself on leaving, and again when a late save has come."""
        if self._read_for != bool(self.game.unwritten):
            self._read_for = bool(self.game.unwritten)
            # Load tells of a folder that cannot be read.
            with suppress(BadInput):
                saves = list_saves()
                self._has_saves, self._can_continue = bool(saves), any(unfinished(saves))

    def _fill_window(self) -> None:
        """The camera's area covers the window, so that it never has a reason to pan."""
        (width, height), (columns, rows) = self.game.size, self.camera.board
        tile = max(width / columns, height / rows)
        across, down = round(tile * columns), round(tile * rows)
        self.camera.area = (width - across) // 2, (height - down) // 2, across, down


def _skirmish_move(view: View, random: Random) -> Command:
    """Scenery, not a player: shoot if possible, else close in, dig or buy."""
    ahead = 1 if view.turn.player == 0 else -1
    commands = legal_commands(view)
    advances = [
        move
        for move in commands
        if isinstance(move, Move)
        and (move.to[0] - move.unit[0]) * ahead >= 1
        and not targets(view, view.occupants[move.unit])
    ]
    for choices in ([one for one in commands if isinstance(one, Attack | Buy)], advances):
        if choices:
            return random.choice(choices)
    digs = [one for one in commands if isinstance(one, Dig) and view.turn.phase == "attack"]
    return digs[0] if digs else NextPhase()
