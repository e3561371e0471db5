"""Rooms in which time has passed, on a server of `threaded`."""

from time import time
from unittest.mock import patch

from tests.net.serving import Player, start, wait_for
from trench_ecs.net.paces import DAY
from trench_ecs.net.requests import Create, Say

NAMES = "Ann", "Bob", "Cat", "Dan"
SLOW = Create("classic", "classic_field", clock=DAY)
TEAMS = Create("frontline", "two_fronts", clock=DAY)
EACH_ALONE = Create("frontline", "four_corners", fog=True, clock=DAY)


def seated(url, wish=SLOW):
    """As many players as there are seats, at the start of a match."""
    first = Player(url, NAMES[0])
    code = first.host(wish)
    players = [first, *(Player(url, name).enter(code) for name in NAMES[1 : len(first.room.computers)])]
    start(*players)
    return players


def pass_time(lobby, player, seconds):
    """While the server has nothing to do. Clients learn of it with the room's next change."""
    host = lobby.room_hosts[player.room.code]
    wait_for(lambda: not host.lock.locked())
    host.room = host.room.delayed(-seconds)


def say_long_ago(player, seconds, *texts):
    count = len(player.chat) + len(texts)
    with patch("trench_ecs.net.rooms.chat.time", lambda: time() - seconds):
        for text in texts:
            player.send(Say(text))
        player.until(lambda: len(player.chat) == count)


def go_away(player, witness):
    seat = player.seat
    player.close()
    witness.until(lambda: any(one.away for one in witness.room.people if one.seat == seat))


def come_back(url, player):
    """As after starting the game again."""
    again = Player(url, player.room.people[player.room.you].nickname)
    again.rejoin(player.ticket)
    again.until(lambda: again.view)
    return again


def deeds(player, count=1):
    def found():
        return [said.note.key.removeprefix("deed.") for said in player.chat if said.note]

    player.until(lambda: len(found()) >= count)
    return found()
