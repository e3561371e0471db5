"""The skirmish that plays itself behind the title screen and the lobby."""

from random import Random

from components import Attack, Buy, Command, Dig, Move, NextPhase, View
from components.scenery import MapLook
from systems.combat.queries import targets
from systems.queries.options import legal_commands
from trench_ecs.content.reading import read_json
from trench_ecs.folders import DATA
from trench_ecs.match import Match
from trench_ecs.mods.loading import load_catalog
from trench_ecs.screens.screen import Screen

SKIRMISH = DATA / "assets" / "title_skirmish.json"
BACKDROP = MapLook("farmland", scenery={"stone": "summer_copse", "clay": "summer_shelling"})
"""Nobody plays on it, and Classic heeds no terrain, so it can have trees and craters."""
PAUSE_SECONDS = 0.7


class Skirmish:
    def __init__(self, screen: Screen) -> None:
        self._screen, self._match = screen, Match.from_catalog(load_catalog(), read_json(SKIRMISH))
        self._random, self._waited = Random(), 0.0
        screen.cues.music = "music_title"
        screen.situation.look = BACKDROP
        screen.jump_to(self._match.view(0))

    def tick(self, dt: float) -> None:
        self._fill_window()
        self._screen.cues.sounds[:] = [
            sound for sound in self._screen.cues.sounds if sound in ("button", "refusal", "your_turn")
        ]
        self._waited += dt * (self._screen.settled and not self._screen.game.rest.is_on)
        if self._waited >= PAUSE_SECONDS:
            self._waited = 0
            if self._match.snapshot.outcome:
                self._match = Match(self._match.history.opening)
                self._screen.jump_to(self._match.view(0))
            else:
                events = self._match.apply(_skirmish_move(self._match.view(0), self._random))
                self._screen.present(events, self._match.view(0))

    def _fill_window(self) -> None:
        """The camera's area covers the window, so that it never has a reason to pan."""
        (width, height), (columns, rows) = self._screen.game.size, self._screen.camera.board
        tile = max(width / columns, height / rows)
        across, down = round(tile * columns), round(tile * rows)
        self._screen.camera.area = (width - across) // 2, (height - down) // 2, across, down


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
