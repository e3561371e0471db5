"""The parts of the game that have a tour of their own, and the panels that each must reach."""

from tests.campaign import tour as campaign
from tests.company import tour as company
from tests.driver import all_panels
from tests.editor import tour as editor
from tests.maps import tour as maps
from tests.march import tour as march
from tests.my_games import tour as my_games
from tests.online import tour as online
from tests.post import tour as post
from tests.puzzles import tour as puzzles
from tests.split import tour as split

TOURS = {
    module.__name__.split(".")[1]: module.tour
    for module in (campaign, company, editor, maps, march, my_games, online, post, puzzles, split)
}
ELSEWHERE = {
    "MapMaker": "maps",
    "PadList": "split",
    "Keyboard": "split",
    "MissionList": None,
    "MissionsForTwo": "online",
    "OwnMissions": None,
}
"""Panels that are not in their part's folder."""


def panels_of(part):
    """With `None`, those of no such part: the menus and the battle."""

    def part_of(name, module):
        folder = module.split(".")[2]
        return ELSEWHERE.get(name, folder if folder in TOURS else None)

    return {name for name, module in all_panels().items() if part_of(name, module) == part}
