"""A mission that counts for a campaign.

An iron battle has one timeline. It is saved whenever undo can no longer go back, every save of it opens
at that latest moment, and its end is written down before it is shown.
"""

from collections.abc import Callable, Sequence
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
from trench_ecs.match.match import Match
from trench_ecs.missions.careers import (
    Attempt,
    Career,
    after_iron_defeat,
    after_win,
    is_open,
    lives_left,
    veterans_for,
)
from trench_ecs.missions.checking import start
from trench_ecs.saves.file import Details, read_save, read_summary, write_save
from trench_ecs.screens.battle.mission import MissionBattle
from trench_ecs.screens.battle.pause import Pause
from trench_ecs.screens.battle.results import Results
from trench_ecs.screens.campaign.keeping import career_of, certain_career_of, change_career, iron_file
from trench_ecs.screens.campaign.report import MissionReport
from trench_ecs.screens.dialogs import Question
from trench_ecs.screens.game import Game


class CampaignBattle(MissionBattle):
    def __init__(self, game: Game, match: Match, details: Details) -> None:
        self.campaign, self.iron = game.kit.catalog.get(Campaign, details.campaign), bool(details.attempt)
        super().__init__(game, match, details)
        self._booked, self._kept = self.over, match.history.anchor
        self._career, self._written = career_of(game, details.campaign), match.snapshot
        self._lock = _iron_lock(self.campaign) if self.iron else None

    @property
    def lives(self) -> int:
        return lives_left(self.campaign, self._career)

    @property
    def can_try_again(self) -> bool:
        return not self.iron or self.lives > 0

    def played(self, events: Sequence[Event]) -> None:
        super().played(events)
        if self.over:
            self.book()
        elif self.match.history.anchor is not self._kept:
            self._keep()

    def book(self) -> None:
        """Write down the result, once. An iron battle that is not won costs a life."""
        if not self._booked and (self.won or self.iron):
            self._booked = True
            if self.iron:
                self.game.unwritten.forget(iron_file(self.campaign.id))
            change_career(self.game, self.campaign.id, self._with_result)
            self._career = career_of(self.game, self.campaign.id)

    def consequences(self) -> list[Phrase]:
        if not self.won:
            return [phrase("iron.lives" if self.lives else "iron.over", count=self.lives)] * self.iron
        veterans = self._career.run(self.iron).won.get(self.mission.id, ())
        is_last = self.mission.id == self.campaign.missions[-1].mission
        return [phrase("campaign.won") if is_last else phrase("campaign.marching", count=len(veterans))]

    def results(self) -> Results:
        return MissionReport(self)

    def try_again(self) -> None:
        self.book()
        if self.can_try_again:
            begin_stop(self.game, self.campaign, self.mission, self.iron)
        else:
            self.withdraw()

    def withdraw(self) -> None:
        from trench_ecs.screens.campaign.chart import CampaignMap

        self.game.show(CampaignMap(self.game, self.campaign.id))

    def keep_work(self) -> None:
        super().keep_work()
        self._keep()

    def leave(self) -> None:
        super().leave()
        if self._lock:
            self._lock.release()

    def on_back(self) -> None:
        if self.iron and not self.selection.aiming and not self._finished:
            self.push(IronPause(self))
        else:
            super().on_back()

    def _keep(self) -> None:
        if self.iron and not self._booked and self.match.snapshot is not self._written:
            self._kept, self._written = self.match.history.anchor, self.match.snapshot
            self.game.unwritten.write(iron_file(self.campaign.id), phrase("stored.iron"), self._write_iron)

    def _write_iron(self) -> None:
        # The run may have been started over meanwhile, and the file be a later battle's.
        if counts(self.campaign, certain_career_of(self.game, self.campaign.id), self.details):
            write_save(iron_file(self.campaign.id), self.match, self.details)

    def _with_result(self, career: Career) -> Career:
        if not counts(self.campaign, career, self.details):
            return career
        if not self.won:
            return after_iron_defeat(career)
        return after_win(
            career, self.iron, self.campaign, self.mission, self.match.snapshot, self.kit.catalog
        )


class IronPause(Pause):
    """It says what giving up costs."""

    def __init__(self, battle: CampaignBattle) -> None:
        super().__init__(battle)
        self._iron = battle

    def on_restart(self) -> None:
        self._ask("restart", self._iron.try_again)

    def _ask(self, subject: str, then: Callable[[], None]) -> None:
        cost = phrase("iron.cost" if self._iron.lives > 1 else "iron.last_life", count=self._iron.lives)
        self.screen.push(Question(self.screen, phrase(f"ask.{subject}"), cost, then))


def counts(campaign: Campaign, career: Career, details: Details) -> bool:
    """Whether this battle is still a part of the campaign."""
    if details.attempt:
        return career.iron_run.attempt == Attempt(details.mission, details.attempt)
    return is_open(campaign, career.usual_run, details.mission)


def opening_of(game: Game, campaign: Campaign, mission: Mission, iron: bool) -> Match:
    run = career_of(game, campaign.id).run(iron)
    return start(mission, game.kit.catalog, veterans_for(campaign, run, mission.id, game.kit.catalog))


def begin_stop(game: Game, campaign: Campaign, mission: Mission, iron: bool) -> None:
    details = Details(players=mission.players, mission=mission.id, campaign=campaign.id)
    with game.telling():
        match = opening_of(game, campaign, mission, iron)
        if iron:
            _begin_iron(game, campaign, match, details)
        else:
            game.show(CampaignBattle(game, match, details))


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
                players = game.kit.catalog.get(Mission, details.mission).players
                game.show(CampaignBattle(game, match, replace(details, players=players)))
                return True
            change_career(
                game,
                campaign.id,
                lambda now: after_iron_defeat(now) if now.iron_run.attempt == attempt else now,
            )
            game.notify(phrase("iron.lost_file"), "warning")
    return False


def open_stop(game: Game, match: Match, details: Details) -> None:
    """Go on from a save of a campaign's mission. Raises `BadInput`."""
    campaign = game.kit.catalog.find(Campaign, details.campaign)
    listed = campaign and any(stop.mission == details.mission for stop in campaign.missions)
    if not (campaign and listed and counts(campaign, certain_career_of(game, campaign.id), details)):
        game.show(MissionBattle(game, match, replace(details, campaign="", attempt="")))
        game.notify(phrase("campaign.practice"), "warning")
    elif not details.attempt:
        game.show(CampaignBattle(game, match, details))
    elif resume_iron(game, campaign):
        game.notify(phrase("iron.resumed"))
    elif not hasattr(game, "screen"):
        # The command line named the save, so there is no screen to stay on.
        game.show_title()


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
        game.show(CampaignBattle(game, match, details))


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
