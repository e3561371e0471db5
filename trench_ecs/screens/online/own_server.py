"""The server that a game hosts. It goes on from screen to screen, until it is stopped or the game ends."""

from weakref import WeakKeyDictionary

from trench_ecs.net.hosting import Hosted
from trench_ecs.screens.screen import Game

_servers: WeakKeyDictionary[Game, Hosted] = WeakKeyDictionary()


def own_server(game: Game) -> Hosted | None:
    return _servers.get(game)


def start_hosting(game: Game, port: int) -> Hosted:
    """One that is on another port is stopped first."""
    earlier = own_server(game)
    if earlier and earlier.wanted_port == port:
        return earlier
    stop_hosting(game)
    _servers[game] = hosted = Hosted(port)
    game.closers.append(hosted.close)
    return hosted


def stop_hosting(game: Game) -> None:
    if hosted := _servers.pop(game, None):
        game.closers.remove(hosted.close)
        hosted.close()
