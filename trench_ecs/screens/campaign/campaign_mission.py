"""The add-on that makes a mission count for a campaign, and the ways into such a battle.

An iron battle has one timeline. It is saved whenever undo can no longer go back, every save of it opens
at that latest moment, and its end is written down before it is shown.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from secrets import token_hex

from components import Campaign, Event, Mission, Phrase
from systems.queries.words import phrase
from trench_ecs.content.problems import BadInput
from trench_ecs.content.stored import TooNew, Unavailable
from trench_ecs.files import set_aside
from trench_ecs.locks import Lock
from trench_ecs.match import Match, read_save, start_mission
from trench_ecs.missions.careers import (
    Attempt,
    Career,
    after_iron_defeat,
    after_win,
    is_open,
    lives_left,
    veterans_for,
)
from trench_ecs.saves.file import Details, read_summary, write_save
from trench_ecs.screens.battle.autosave import Autosave
from trench_ecs.screens.battle.battle import Battle
from trench_ecs.screens.battle.choices import Choice
from trench_ecs.screens.battle.local_source import LocalSource
from trench_ecs.screens.battle.parts import AddOn
from trench_ecs.screens.battle.pause import Menu
from trench_ecs.screens.battle.results import Report
from trench_ecs.screens.campaign.mission import MISSION, MissionStory
from trench_ecs.screens.campaign.progress_file import career_of, certain_career_of, change_career, iron_file
from trench_ecs.screens.screen import Game


class CampaignMission(AddOn[Battle]):
    def opened(self) -> None:
        source, self._story, self._game = (
            self.battle.part(LocalSource),
            self.battle.part(MissionStory),
            self.battle.game,
        )
        self._match, self._details = source.match, source.details
        self.campaign, self.iron = (
            self._game.resources.catalog.get(Campaign, source.details.campaign),
            bool(source.details.attempt),
        )
        self._booked, self._kept = self.battle.over, self._match.history.anchor
        self._career, self._written = career_of(self._game, self.campaign.id), self._match.snapshot
        self._lock = _iron_lock(self.campaign) if self.iron else None

    def played(self, events: Sequence[Event]) -> None:
        if self.battle.over:
            self.book()
        elif self._match.history.anchor is not self._kept:
            self.keep_work()

    def menu(self, menu: Menu) -> Menu:
        """An iron battle's menu says what giving up costs."""
        if not self.iron:
            return menu
        cost = phrase("iron.cost" if self.lives > 1 else "iron.last_life", count=self.lives)
        restart = Choice(self._try_again, question=(phrase("ask.restart"), cost))
        resign = menu.choices["resign"]._replace(question=(phrase("ask.resign"), cost))
        return menu._replace(choices=menu.choices | {"restart": restart, "resign": resign})

    def report(self, report: Report) -> Report:
        try_again = self._try_again if self.lives or not self.iron else None
        return self._story.full_report(report, self._withdraw, try_again)._replace(notes=self._consequences())

    def leave(self) -> None:
        if self._lock:
            self._lock.release()

    def _consequences(self) -> list[Phrase]:
        if not self._story.won:
            return [phrase("iron.lives" if self.lives else "iron.over", count=self.lives)] * self.iron
        veterans = self._career.run(self.iron).won.get(self._details.mission, ())
        is_last = self._details.mission == self.campaign.missions[-1].mission
        return [phrase("campaign.won") if is_last else phrase("campaign.marching", count=len(veterans))]

    def _try_again(self) -> None:
        self.book()
        if self.lives or not self.iron:
            begin_campaign_mission(self._game, self.campaign, self._story.mission, self.iron)
        else:
            self._withdraw()

    def _withdraw(self) -> None:
        self._game.open.campaign(self.campaign.id)

    @property
    def lives(self) -> int:
        return lives_left(self.campaign, self._career)

    def book(self) -> None:
        """Write down the result, once. An iron battle that is not won costs a life."""
        if not self._booked and (self._story.won or self.iron):
            self._booked = True
            if self.iron:
                self._game.unwritten.forget(iron_file(self.campaign.id))
            change_career(self._game, self.campaign.id, self._with_result)
            self._career = career_of(self._game, self.campaign.id)

    def keep_work(self) -> None:
        if self.iron and not self._booked and self._match.snapshot is not self._written:
            self._kept, self._written = self._match.history.anchor, self._match.snapshot
            self._game.unwritten.write(iron_file(self.campaign.id), phrase("stored.iron"), self._write_iron)

    def _write_iron(self) -> None:
        # The run may have been started over meanwhile, and the file be a later battle's.
        if counts(self.campaign, certain_career_of(self._game, self.campaign.id), self._details):
            write_save(iron_file(self.campaign.id), self._match, self._details)

    def _with_result(self, career: Career) -> Career:
        if not counts(self.campaign, career, self._details):
            return career
        if not self._story.won:
            return after_iron_defeat(career)
        return after_win(
            career,
            self.iron,
            self.campaign,
            self._story.mission,
            self._match.snapshot,
            self._game.resources.catalog,
        )


CAMPAIGN = *MISSION, CampaignMission, Autosave


def counts(campaign: Campaign, career: Career, details: Details) -> bool:
    """Whether this battle is still a part of the campaign."""
    if details.attempt:
        return career.iron_run.attempt == Attempt(details.mission, details.attempt)
    return is_open(campaign, career.usual_run, details.mission)


def opening_of(game: Game, campaign: Campaign, mission: Mission, iron: bool) -> Match:
    run = career_of(game, campaign.id).run(iron)
    return start_mission(
        mission, game.resources.catalog, veterans_for(campaign, run, mission.id, game.resources.catalog)
    )


def begin_campaign_mission(game: Game, campaign: Campaign, mission: Mission, iron: bool) -> None:
    details = Details(players=mission.players, mission=mission.id, campaign=campaign.id)
    with game.telling():
        match = opening_of(game, campaign, mission, iron)
        if iron:
            _begin_iron(game, campaign, match, details)
        else:
            game.open.battle(match, details, CAMPAIGN)


def resume_iron(game: Game, campaign: Campaign) -> bool:
    """Whether it opened. If its file is gone, the battle is lost: deleting it must be no way out."""
    game.unwritten.retry()
    with game.telling(), _iron_lock(campaign) as held:
        career = certain_career_of(game, campaign.id)
        if not held or iron_file(campaign.id) in game.unwritten:
            game.notify(phrase("iron.unwritten" if held else "iron.elsewhere"), "warning")
        elif attempt := career.iron_run.attempt:
            if saved := _saved_iron(campaign, career):
                match, details = saved
                players = game.resources.catalog.get(Mission, details.mission).players
                game.open.battle(match, replace(details, players=players), CAMPAIGN)
                return True
            change_career(
                game,
                campaign.id,
                lambda now: after_iron_defeat(now) if now.iron_run.attempt == attempt else now,
            )
            game.notify(phrase("iron.lost_file"), "warning")
    return False


def open_campaign_save(game: Game, match: Match, details: Details) -> None:
    """Go on from a save of a campaign's mission. Raises `BadInput`."""
    campaign = game.resources.catalog.find(Campaign, details.campaign)
    listed = campaign and any(stop.mission == details.mission for stop in campaign.missions)
    if not (campaign and listed and counts(campaign, certain_career_of(game, campaign.id), details)):
        game.open.match(match, replace(details, campaign="", attempt=""))
        game.notify(phrase("campaign.practice"), "warning")
    elif not details.attempt:
        game.open.battle(match, details, CAMPAIGN)
    elif resume_iron(game, campaign):
        game.notify(phrase("iron.resumed"))
    elif not hasattr(game, "screen"):
        # The command line named the save, so there is no screen to stay on.
        game.open.title()


def _begin_iron(game: Game, campaign: Campaign, match: Match, details: Details) -> None:
    """Raises `BadInput` or `OSError`, and then nothing has begun."""
    attempt = Attempt(details.mission, token_hex(8))
    details = replace(details, attempt=attempt.token, battle=attempt.token)
    with _iron_lock(campaign) as held:
        begun = certain_career_of(game, campaign.id).iron_run.attempt
        # Another copy of the game may have begun one since the map was drawn.
        if not held or (begun and any(stop.mission == begun.mission for stop in campaign.missions)):
            resume_iron(game, campaign)
            return
        _spare_if_newer(iron_file(campaign.id))
        write_save(iron_file(campaign.id), match, details)
        game.unwritten.forget(iron_file(campaign.id))
        change_career(
            game, campaign.id, lambda career: career.with_run(True, replace(career.iron_run, attempt=attempt))
        )
        game.open.battle(match, details, CAMPAIGN)


def _saved_iron(campaign: Campaign, career: Career) -> tuple[Match, Details] | None:
    """The battle under way, unless its file is gone, damaged or another's. Raises `Unavailable`."""
    try:
        match, details = read_save(iron_file(campaign.id))
        # A load leaves these for later.
        _parts = match.snapshot, match.history
    except Unavailable:
        raise
    except BadInput:
        return None
    return (match, details) if counts(campaign, career, details) else None


def _spare_if_newer(path: Path) -> None:
    with suppress(BadInput):
        try:
            read_summary(path)
        except TooNew:
            set_aside(path, "newer")


def _iron_lock(campaign: Campaign) -> Lock:
    return Lock(iron_file(campaign.id), for_process=True)
