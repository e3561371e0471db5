from time import time

from tests.online.fence import fenced
from tests.post.players import table
from trench_ecs.net.client_parts.tickets import Ticket, keep_ticket
from trench_ecs.post.store import add

RIVALS = "Maximiliane von Irgendwo", "Eve", "Zoë"


def fill_list():
    url = "wss://a-rather-long-name.example.org/trench"
    for index, state in enumerate(("theirs", "yours", "over", "waiting")):
        known = {
            "title": "Two Fronts",
            "rivals": RIVALS[index:],
            "round": 12,
            "changed": time() - 9000 * index,
        }
        keep_ticket(Ticket(url, f"ROOM{index}", state, "server", state=state, **known))
    keep_ticket(Ticket(url, "OLDER", "older"))
    keep_ticket(Ticket(url, "GONE", "gone", gone=True))
    add(table()[0].post)


def tour(user):
    with fenced():
        user.click("together")
        yield user.click("my_games")
        user.click("back")
        fill_list()
        yield user.click("my_games")
        yield user.click("forget_game")
