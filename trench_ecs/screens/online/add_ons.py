"""The add-ons of a battle on a server."""

from trench_ecs.net.client import Client, News
from trench_ecs.net.replies import Said
from trench_ecs.screens.battle.battle import Battle
from trench_ecs.screens.battle.parts import AddOn
from trench_ecs.screens.online.chat import ChatButton
from trench_ecs.screens.online.listener import Listener
from trench_ecs.screens.online.turn_clock import TurnClock
from trench_ecs.screens.screen import Game


def online_add_ons(game: Game, client: Client) -> list[AddOn[Battle]]:
    add_ons: list[AddOn[Battle]] = [TurnClock(client)]
    add_ons.append(_Chat(client))
    return add_ons


class _Chat(ChatButton, Listener):
    def heard(self, news: News) -> None:
        if isinstance(news, Said):
            self.hear(news)
