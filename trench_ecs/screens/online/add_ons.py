"""The add-ons of a battle on a server."""

from trench_ecs.net.client import Client
from trench_ecs.screens.battle.battle import Battle
from trench_ecs.screens.battle.parts import AddOn
from trench_ecs.screens.online.absence import Absence
from trench_ecs.screens.online.chat import ChatButton
from trench_ecs.screens.online.mission import mission_add_ons
from trench_ecs.screens.online.results_seen import ResultsSeen
from trench_ecs.screens.screen import Game


def online_add_ons(game: Game, client: Client) -> list[AddOn[Battle]]:
    return [Absence(client), ChatButton(client), ResultsSeen(client), *mission_add_ons(client)]
