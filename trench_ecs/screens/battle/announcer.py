"""What a battle does as its picture moves on: music, banners, news, and the camera's first place."""

from components import Owner, Tally, Turn, View
from systems.counters.meanings import charges
from systems.frontend.acting.sync import centre
from systems.frontend.interface.nodes import Node, node
from systems.frontend.interface.widgets import emblem, icon, text
from systems.queries.naming import name_in
from systems.queries.sides import players_left
from systems.queries.words import phrase, team_name
from trench_ecs.screens.screen import Screen

HEIGHT = 42
"""Of a banner, which lies over the plates."""


class Announcer:
    def __init__(self, screen: Screen, view: View) -> None:
        self._screen, self._announced, self._still_in = screen, view.turn, players_left(view)
        self._banner: Node | None = None
        self._banner_seconds = 0.0
        self._centred_for: int | None = None
        self._charged: set[tuple[int, str]] = set()
        self._news: list[Node] = []
        self._news_seconds = 0.0

    @property
    def banner(self) -> Node | None:
        """One at a time, as there is room for no more beside the board."""
        return self._banner or next(iter(self._news), None)

    def tick(self, dt: float, shown: View, viewer: int) -> None:
        # The planning music lasts until the first blood.
        is_quiet = not any(player[Tally].score for player in shown.players if Tally in player)
        self._screen.cues.music = "" if shown.outcome else "music_planning" if is_quiet else "music_battle"
        self._centre_on_hq(shown, viewer)
        self._tell_who_is_out(shown)
        self._news_seconds -= dt
        self._tell_of_powers(shown)
        self._banner_seconds -= dt
        if shown.turn != self._announced:
            self._banner = self._announcement(shown.turn)
            self._announced, self._banner_seconds = (
                shown.turn,
                self._screen.resources.theme.pace.banner / 1000,
            )
        elif self._banner_seconds <= 0:
            self._banner = None

    def _centre_on_hq(self, shown: View, viewer: int) -> None:
        """At the start, and whenever the fog becomes another player's: all else may be hidden."""
        first = self._centred_for is None
        if first or (self._screen.settled and viewer != self._centred_for):
            self._centred_for = viewer
            if (first or shown.seen is not None) and (hq := shown.hqs.get(viewer)):
                self._screen.camera.centre = centre(hq)

    def _tell_who_is_out(self, shown: View) -> None:
        earlier, self._still_in = self._still_in, players_left(shown)
        for seat in earlier:
            if seat not in self._still_in and not shown.outcome:
                self._screen.game.notify(phrase("notice.player_out", team=team_name(seat)), "skull")

    def _tell_of_powers(self, shown: View) -> None:
        """When a power has been charged, an enemy's too if that is no secret."""
        seats = () if shown.outcome else players_left(shown)
        full = {(seat, one.power) for seat in seats for one in charges(shown, seat) if one.is_full}
        if new := sorted(full - self._charged):
            self._news = [_power_banner(shown, *one) for one in new]
            self._news_seconds = self._screen.resources.theme.pace.notice / 1000
            self._screen.cues.sounds.append("doctrine")
        elif full != self._charged:
            self._news = []
        elif self._news and self._news_seconds <= 0:
            self._news, self._news_seconds = self._news[1:], self._screen.resources.theme.pace.notice / 1000
        self._charged = full

    def _announcement(self, turn: Turn) -> Node:
        if turn.player != self._announced.player:
            words = text("banner", phrase("banner.turn", team=team_name(turn.player)))
            return node("team_banner", Owner(turn.player), words, padding=(64, 0), height=HEIGHT)
        words = text("heading", phrase("banner.phase", phase=phrase(f"phase.{turn.phase}")))
        return node(
            "team_banner",
            Owner(turn.player),
            icon(turn.phase, "big_icon"),
            words,
            height=HEIGHT,
            padding=(56, 0),
        )


def _power_banner(view: View, seat: int, power: str) -> Node:
    words = phrase("banner.power_ready", team=team_name(seat), power=name_in(power, view.rules))
    return node(
        "team_banner", Owner(seat), emblem(power, 24), text("label", words), height=HEIGHT, padding=(24, 0)
    )
