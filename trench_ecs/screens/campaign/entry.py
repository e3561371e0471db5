"""The way in from the title screen."""

from trench_ecs.screens.campaign.chart import CampaignMap
from trench_ecs.screens.screen import Screen


def open_campaign(screen: Screen) -> None:
    screen.game.show(CampaignMap(screen.game))
