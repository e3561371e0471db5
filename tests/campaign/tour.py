"""Reaches every panel of the campaign."""

from dataclasses import replace

from components import Mission
from tests.campaign.making import REMADE, REMAKE, recording
from tests.driver import QuickThinker
from trench_ecs.engine.commands import as_command
from trench_ecs.match import start_mission
from trench_ecs.missions.careers import Career, Careers, Honours, Run, careers_file, save_careers
from trench_ecs.saves.file import Details
from trench_ecs.screens.campaign.briefing import Debriefing


def tour(user, missions=REMADE[:1]):
    """From the title screen. It reads the story of these missions, and wins the first of the campaign."""
    thinker, user.game.thinker = user.game.thinker, QuickThinker("rush")
    try:
        yield from _stories(user, missions)
        yield from _the_barracks(user)
        yield from _a_win(user)
        yield from _an_iron_defeat(user)
    finally:
        user.game.thinker = thinker
        careers_file().unlink(missing_ok=True)


def _to_the_map(user, iron=False, level=1):
    company = [replace(one, level=level) for one in recording(REMADE[-1])[0]]
    run = Run({mission.id: tuple(company) for mission in REMADE})
    honours = {mission.id: Honours((0, 2), 12345, "telegram_old_guard") for mission in REMADE}
    save_careers(Careers(campaigns={REMAKE.id: Career(iron, run, Run(defeats=1), honours)}))
    user.click("campaign") if user.top == "Title" else user.game.open.campaign()


def _stories(user, missions):
    for mission in missions:
        _to_the_map(user)
        user.click("stop", mission.id)
        if user.top == "CampaignMap":
            yield user.frame()
            user.click("next_phase")
        for _ in mission.briefing:
            yield user.frame()
            user.click("next_phase")
        yield user.hover("about", ("medal", 0))
        user.screen.push(Debriefing(user.screen, mission, mission.debriefing, user.screen.pop))
        for _ in mission.debriefing:
            yield user.frame()
            user.click("next_phase")


def _the_barracks(user):
    _to_the_map(user, level=2)
    yield user.frame()
    user.click("stores")
    yield user.click("kit", "kit_sandbags")
    user.click("back")


def _a_win(user):
    catalog = user.game.resources.catalog
    mission = catalog.get(Mission, REMADE[0].id)
    match = start_mission(mission, catalog)
    for command in recording(mission)[1]:
        match.apply(as_command(command))
    user.game.open.match(match, Details(players=mission.players, mission=mission.id, campaign=REMAKE.id))
    yield user.settle()
    yield user.click("replay")
    yield user.click("play_on")


def _an_iron_defeat(user):
    _to_the_map(user, iron=True)
    yield user.hover("iron")
    yield user.click("start_over")
    user.click("back")
    user.click("next_phase")
    user.click("start")
    yield user.click("back")
    yield user.click("resign")
    user.click("yes")
    yield user.settle()
    yield user.click("leave")
