"""A server whose rooms have a past, and a user who comes back to a seat in one."""

from contextlib import contextmanager
from shutil import copytree, ignore_patterns

from components import Buy, EndTurn
from tests.net.absent import EACH_ALONE, SLOW, TEAMS, deeds, pass_time, say_long_ago, seated
from tests.net.serving import LENIENT, Server, threaded, wait_for
from tests.online.tour import until
from trench_ecs.net.absence_messages import PutOut, SkipTurn
from trench_ecs.net.paces import DAY, HOUR
from trench_ecs.screens.online.connection import Connection
from trench_ecs.screens.online.lobby_screen import LobbyScreen


def late(url, lobby, wish=SLOW):
    players = seated(url, wish)
    pass_time(lobby, players[0], DAY)
    return players


def skipped(url, lobby):
    """Ann has missed a turn, and much talk."""
    players = seated(url)
    bob = players[1]
    say_long_ago(bob, 2 * DAY, *(f"Line {number}: are you still there?" for number in range(1, 31)))
    pass_time(lobby, bob, 2 * DAY)
    bob.send(SkipTurn(0))
    deeds(bob)
    bob.order(EndTurn())
    pass_time(lobby, bob, 3 * HOUR)
    return players


def claimed(url, lobby):
    players = late(url, lobby)
    players[1].send(PutOut(0))
    deeds(players[1])
    return players


def spared(url, lobby):
    """Ann has had her last chance too."""
    players = late(url, lobby)
    players[0].order(Buy(0))
    pass_time(lobby, players[0], HOUR)
    return players


SCENES = {
    "spared": spared,
    "late": late,
    "stalling": late,
    "alone": lambda url, lobby: late(url, lobby, EACH_ALONE),
    "teams": lambda url, lobby: late(url, lobby, TEAMS),
    "skipped": skipped,
    "claimed": claimed,
}


@contextmanager
def staged(folder):
    """The URL, and each scene's players, who have all gone."""
    with threaded(folder / "past") as (url, lobby):
        casts = {name: scene(url, lobby) for name, scene in SCENES.items()}
        for player in (player for cast in casts.values() for player in cast):
            player.close()
        wait_for(lambda: not lobby.room_hosts)
    # In a process of its own, since the user's screens need esper too.
    with Server(
        copytree(folder / "past", folder / "now", ignore=ignore_patterns("*.in-use")),
        *LENIENT,
        "--port",
        url.rpartition(":")[2],
    ):
        yield url, casts


def take_seat(user, url, player):
    connection = Connection(user.game, url, None)
    connection.client.rejoin(player.ticket)
    user.game.show(LobbyScreen(user.game, connection))
    until(user, lambda: user.top.startswith(("Online", "KnockedOut")))
    return connection.client
