"""What every screen with a match on it has: the top bar, the board between two rails, and a tray."""

from collections.abc import Sequence

from components import Owner, Prefab, Tally, Turn, View
from components.screen import BoardView
from systems.frontend.acting.sync import centre
from systems.frontend.commanders import muster, walk_to
from systems.frontend.interface.nodes import Node, node
from systems.frontend.kit import Kit
from systems.queries.sides import players_left
from systems.queries.words import name_of, phrase, team_name
from trench_ecs.screens.battle.inspector import inspector
from trench_ecs.screens.battle.log import BattleLog
from trench_ecs.screens.battle.rails import army_notes, ranking
from trench_ecs.screens.battle.seats import HUMAN, commander_of
from trench_ecs.screens.battle.top_bar import top_bar
from trench_ecs.screens.game import Game
from trench_ecs.screens.parts import button, column, icon, row, space, text
from trench_ecs.screens.screen import Screen

RAIL, LOG_RAIL = 172, 250


class BoardScreen(Screen):
    MENU = "menu"
    """The button that the key for going back presses."""

    def __init__(self, game: Game, view: View, players: Sequence[str]) -> None:
        super().__init__(game)
        self.players = tuple(players)
        self.log = BattleLog()
        self._log_open = self._inspecting = False
        self._announced: Turn = view.turn
        self._banner: Node | None = None
        self._banner_seconds = 0.0
        self._centred_for: int | None = None
        self._still_in = players_left(view)
        self.jump_to(view)
        self._muster()
        if lost := [one for id, one in view.rules.prefabs.items() if not game.kit.catalog.find(Prefab, id)]:
            game.notify(phrase("notice.stand_in", name=name_of(lost[0]), count=len(lost)), "warning")

    @property
    def viewer(self) -> int:
        """The player whose side of things is shown."""
        raise NotImplementedError

    def tray(self, view: View) -> Node:
        raise NotImplementedError

    def tools(self) -> list[Node]:
        """The buttons of the right rail."""
        return []

    def notes(self, view: View) -> list[Node]:
        """What stands in the left rail, below its buttons, while the log is closed."""
        return army_notes(view, self.viewer)

    def headline(self) -> Node | None:
        """What stands over the top of the board."""
        return self._banner

    def build(self) -> Node:
        view, shown = self.situation.view, self.situation.shown
        assert view and shown
        rail = {"padding": (6, 8), "gap": 4}
        below = self.log.build(self.kit) if self._log_open else self.notes(shown)
        tools = [
            button(name)
            for name in (self.MENU, "threats_shown" if self.selection.threats else "threats", "log")
        ]
        left = column(tools, below, width=LOG_RAIL if self._log_open else RAIL, **rail)
        right = column(self.tools(), space(), ranking(shown), width=RAIL, **rail)
        middle = row(left, node("space", BoardView()), right, align="stretch", grow=1, gap=0)
        return node("whole_screen", top_bar(shown, self.players, self.kit), middle, self.tray(view))

    def overlays(self) -> list[Node]:
        banner = node("centred", len(self.panels) == 1 and self.headline(), justify="start", padding=(0, 78))
        return [banner, inspector() if self._inspecting else node("centred")]

    def watched(self) -> tuple[object, ...]:
        return *super().watched(), self._banner

    def tick(self, dt: float) -> None:
        shown = self.situation.shown
        assert shown
        self.cues.music = (
            "" if shown.outcome else "music_planning" if self._is_quiet(shown) else "music_battle"
        )
        self._centre_on_hq(shown)
        self._tell_who_is_out(shown)
        self._banner_seconds -= dt
        if shown.turn != self._announced:
            self._banner = self._announcement(shown.turn)
            self._announced, self._banner_seconds = shown.turn, self.kit.theme.pace.banner / 1000
        elif self._banner_seconds <= 0:
            self._banner = None

    def adopt(self, kit: Kit) -> None:
        super().adopt(kit)
        self._muster()

    def on_walk(self, point: tuple[float, float]) -> None:
        walk_to(*point)

    def on_threats(self) -> None:
        self.selection.threats = not self.selection.threats

    def on_log(self) -> None:
        self._log_open = not self._log_open

    def on_inspector(self) -> None:
        self._inspecting = not self._inspecting

    def _muster(self) -> None:
        commanders = [commander_of(self.players, seat, self.kit) for seat in range(len(self.players))]
        with self.world:
            muster(commanders, [player == HUMAN for player in self.players])

    def _centre_on_hq(self, shown: View) -> None:
        """At the start, and whenever the fog becomes another player's: all else may be hidden."""
        first, viewer = self._centred_for is None, self.viewer
        if first or (self.settled and viewer != self._centred_for):
            self._centred_for = viewer
            if (first or shown.seen is not None) and (hq := shown.hqs.get(viewer)):
                self.camera.centre = centre(hq)

    def _tell_who_is_out(self, shown: View) -> None:
        earlier, self._still_in = self._still_in, players_left(shown)
        for seat in earlier:
            if seat not in self._still_in and not shown.outcome:
                self.game.notify(phrase("notice.player_out", team=team_name(seat)), "skull")

    def _is_quiet(self, view: View) -> bool:
        """The planning music lasts until the first blood."""
        return not any(player[Tally].score for player in view.players if Tally in player)

    def _announcement(self, turn: Turn) -> Node:
        if turn.player != self._announced.player:
            words = text("banner", phrase("banner.turn", team=team_name(turn.player)))
            return node("team_banner", Owner(turn.player), words, padding=(48, 10))
        words = text("heading", phrase("banner.phase", phase=phrase(f"phase.{turn.phase}")))
        return node("team_banner", Owner(turn.player), icon(turn.phase, "big_icon"), words, padding=(24, 6))
