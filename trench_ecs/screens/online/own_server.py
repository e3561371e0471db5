"""The server that a game hosts. It goes on from screen to screen, until it is stopped or the game ends."""

from components import Phrase
from systems.queries.naming import all_of
from systems.queries.words import joined, phrase, verbatim
from trench_ecs.net.client_parts.tickets import read_wallet
from trench_ecs.net.hosting import Hosted
from trench_ecs.screens.background import Background
from trench_ecs.screens.screen import Game


class _OwnServer(Background):
    def __init__(self, game: Game, hosted: Hosted) -> None:
        self._game, self.hosted = game, hosted

    def objection(self) -> tuple[Phrase, Phrase]:
        return phrase("ask.quit_hosting"), what_stopping_costs(self._game)

    def close(self) -> None:
        self.hosted.close()


def own_server(game: Game) -> Hosted | None:
    work = game.background.get(_OwnServer)
    return work.hosted if isinstance(work, _OwnServer) else None


def what_stopping_costs(game: Game) -> Phrase:
    """It names the friends for whose turn the user is waiting."""
    tickets = read_wallet(game.unwritten).tickets
    waiting = (one for one in tickets if one.hosted and one.state == "theirs" and not one.gone)
    names = [verbatim(name) for name in dict.fromkeys(name for one in waiting for name in one.rivals)]
    detail = phrase("ask.stop_hosting_detail")
    return joined("lines", [phrase("ask.cannot_move", names=all_of(names[:4])), detail]) if names else detail


def start_hosting(game: Game, port: int) -> Hosted:
    """One that is on another port is stopped first."""
    earlier = own_server(game)
    if earlier and earlier.wanted_port == port:
        return earlier
    stop_hosting(game)
    game.background[_OwnServer] = _OwnServer(game, hosted := Hosted(port))
    return hosted


def stop_hosting(game: Game) -> None:
    if work := game.background.pop(_OwnServer, None):
        work.close()
