"""The add-on that makes a mission count for a campaign, and the ways into such a battle.

An iron battle has one timeline. It is saved whenever undo can no longer go back, every save of it opens
at that latest moment, and its end is written down before it is shown.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from secrets import token_hex

from components import Campaign, Catalog, Event, Mission, Phrase
from systems.queries.words import joined, phrase, verbatim
from trench_ecs.content.problems import BadInput
from trench_ecs.match import Match, start_mission
from trench_ecs.missions.careers import (
    Attempt,
    Career,
    after_iron_defeat,
    after_win,
    is_open,
    lives_left,
    veterans_for,
)
from trench_ecs.missions.difficulties import at_difficulty, chosen_difficulty, difficulty_in, script_of
from trench_ecs.missions.opening import hero, mission_catalog
from trench_ecs.save_folder import autosave, new_sitting
from trench_ecs.saves.file import Details
from trench_ecs.screens.battle.autosave import Autosave
from trench_ecs.screens.battle.battle import Battle
from trench_ecs.screens.battle.choices import Choice
from trench_ecs.screens.battle.local_source import LocalSource
from trench_ecs.screens.battle.parts import AddOn
from trench_ecs.screens.battle.pause import Menu
from trench_ecs.screens.battle.results import Report
from trench_ecs.screens.battle.timeline import Timeline, TimelineSaver
from trench_ecs.screens.campaign.briefing import AfterBriefing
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
        self._booked, self._career = self.battle.over, career_of(self._game, self.campaign.id)
        self._difficulty = difficulty_in(
            self._match.snapshot, self.campaign, self._story.mission, self._game.resources.catalog
        )
        timeline = _timeline(self._game, self.campaign)
        self._saver = TimelineSaver(timeline, self._match, self._details) if self.iron else None

    def played(self, events: Sequence[Event]) -> None:
        if self.battle.over:
            self.book()
        elif self._saver:
            self._saver.played()

    def content(self, catalog: Catalog) -> Catalog:
        """The mission's add-on has put in its rules and script. The difficulty's abilities follow them."""
        mission = self._story.mission
        if self._difficulty is None:
            return catalog
        script = script_of(self._difficulty, hero(mission), self._match.snapshot, catalog)
        return mission_catalog(replace(mission, rules={}, script=script), catalog)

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
        if self._saver:
            self._saver.close()

    def _consequences(self) -> list[Phrase]:
        if not self._story.won:
            return [phrase("iron.lives" if self.lives else "iron.over", count=self.lives)] * self.iron
        run, mission = self._career.run(self.iron), self._details.mission
        is_last = mission == self.campaign.missions[-1].mission
        marching = phrase("campaign.marching", count=len(run.won.get(mission, ())))
        fallen = [verbatim(one.veteran.name) for one in run.fallen if one.where == mission]
        mourning = [phrase("campaign.fallen", names=joined("list", fallen))] if fallen else []
        return [phrase("campaign.won") if is_last else marching, *mourning]

    def _try_again(self) -> None:
        self.book()
        if self.iron and not self.battle.over:
            self.battle.part(Autosave).keep_work()
            _close_saves(self._game, self._match, self.battle.part(LocalSource).described())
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
            if self._saver:
                self._saver.stop()
            change_career(self._game, self.campaign.id, self._with_result)
            self._career = career_of(self._game, self.campaign.id)

    def keep_work(self) -> None:
        if self._saver and not self._booked:
            self._saver.save()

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
BRIEFED = *CAMPAIGN, AfterBriefing


def counts(campaign: Campaign, career: Career, details: Details) -> bool:
    """Whether this battle is still a part of the campaign."""
    if details.attempt:
        return career.iron_run.attempt == Attempt(details.mission, details.attempt)
    return is_open(campaign, career.usual_run, details.mission)


def opening_of(game: Game, campaign: Campaign, mission: Mission, iron: bool) -> Match:
    career, catalog = career_of(game, campaign.id), game.resources.catalog
    mission = at_difficulty(mission, chosen_difficulty(campaign, career.difficulty), catalog)
    return start_mission(mission, catalog, veterans_for(campaign, career.run(iron), mission.id, catalog))


def begin_campaign_mission(game: Game, campaign: Campaign, mission: Mission, iron: bool) -> None:
    details = Details(players=mission.players, mission=mission.id, campaign=campaign.id)
    with game.telling():
        match = opening_of(game, campaign, mission, iron)
        if iron:
            _begin_iron(game, campaign, match, details)
        else:
            game.open.battle(match, details, BRIEFED)


def resume_iron(game: Game, campaign: Campaign) -> bool:
    """Whether it opened. If its file is gone, the battle is lost: deleting it must be no way out."""
    game.unwritten.retry()
    timeline = _timeline(game, campaign)
    with game.telling(), timeline.lock() as held:
        career = certain_career_of(game, campaign.id)
        if not timeline.is_barred(bool(held)) and (attempt := career.iron_run.attempt):
            if saved := timeline.saved():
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
    timeline = _timeline(game, campaign)
    with timeline.lock() as held:
        begun = certain_career_of(game, campaign.id).iron_run.attempt
        # Another copy of the game may have begun one since the map was drawn.
        if not held or (begun and any(stop.mission == begun.mission for stop in campaign.missions)):
            resume_iron(game, campaign)
            return
        timeline.begin(match, details)
        change_career(
            game, campaign.id, lambda career: career.with_run(True, replace(career.iron_run, attempt=attempt))
        )
        game.open.battle(match, details, BRIEFED)


def abandon_iron(game: Game, campaign: Campaign) -> None:
    """Call it before the iron run is started over, so that Continue does not offer its battle."""
    with suppress(BadInput):
        if saved := _timeline(game, campaign).saved():
            _close_saves(game, *saved)


def _close_saves(game: Game, match: Match, details: Details) -> None:
    """One last save that is marked as finished ends the earlier ones of its battle too."""
    last = replace(new_sitting(details), finished=True)
    game.unwritten.write(last.sitting, phrase("stored.battle"), lambda: autosave(match, last))


def _timeline(game: Game, campaign: Campaign) -> Timeline:
    def is_under_way(details: Details) -> bool:
        return counts(campaign, certain_career_of(game, campaign.id), details)

    return Timeline(game, iron_file(campaign.id), "iron", is_under_way)
