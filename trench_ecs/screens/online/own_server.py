"""The server that a game hosts. It goes on from screen to screen, until it is stopped or the game ends."""

from trench_ecs.net.hosting import Hosted
from trench_ecs.screens.background import Background
from trench_ecs.screens.screen import Game


class _OwnServer(Background):
    def __init__(self, hosted: Hosted) -> None:
        self.hosted = hosted

    def close(self) -> None:
        self.hosted.close()


def own_server(game: Game) -> Hosted | None:
    work = game.background.get(_OwnServer)
    return work.hosted if isinstance(work, _OwnServer) else None


def start_hosting(game: Game, port: int) -> Hosted:
    """One that is on another port is stopped first."""
    earlier = own_server(game)
    if earlier and earlier.wanted_port == port:
        return earlier
    stop_hosting(game)
    game.background[_OwnServer] = _OwnServer(hosted := Hosted(port))
    return hosted


def stop_hosting(game: Game) -> None:
    if work := game.background.pop(_OwnServer, None):
        work.close()
