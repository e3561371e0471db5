"""The add-on that makes a battle count for a run, and the ways into such a battle.

It has one timeline, as an iron battle has, and its end is written down before it is shown.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from secrets import token_hex

from components import Event, Phrase
from systems.frontend.interface.widgets import text
from systems.queries.words import name_of, phrase
from trench_ecs.encounters import look_of
from trench_ecs.march.battles import after_battle, after_lost_save, encounter_at, mission_of
from trench_ecs.march.choices import Fight
from trench_ecs.march.company import fielded
from trench_ecs.march.playing import choose
from trench_ecs.march.state import MarchRun
from trench_ecs.march.stored import stored_marches
from trench_ecs.match import Match, start_mission
from trench_ecs.saves.file import Details
from trench_ecs.screens.battle.arrivals import Arrivals, SideGoal
from trench_ecs.screens.battle.battle import Battle
from trench_ecs.screens.battle.choices import Choice, inserted
from trench_ecs.screens.battle.local_source import LocalSource
from trench_ecs.screens.battle.parts import AddOn
from trench_ecs.screens.battle.pause import Menu
from trench_ecs.screens.battle.results import Report
from trench_ecs.screens.battle.timeline import TimelineSaver
from trench_ecs.screens.campaign.goals import GoalDisplay
from trench_ecs.screens.campaign.mission import MissionStory
from trench_ecs.screens.march.aftermath import aftermath_summary
from trench_ecs.screens.march.storing import certain_marches, store_step, timeline_of
from trench_ecs.screens.screen import Game


class MarchBattle(AddOn[Battle]):
    def __init__(self, run: MarchRun) -> None:
        self._run = run
        self._after: MarchRun | None = None

    def opened(self) -> None:
        source, self._game = self.battle.part(LocalSource), self.battle.game
        self._match = source.match
        self._saver = TimelineSaver(timeline_of(self._game), source.match, source.details)
        self.played(())

    def played(self, events: Sequence[Event]) -> None:
        if not self.battle.over:
            self._saver.played()
        elif self._after is None:
            self._saver.stop()
            self._after = after_battle(self._run, self._match.snapshot, self._game.resources.catalog)
            store_step(self._game, self._run, self._after)

    def menu(self, menu: Menu) -> Menu:
        """Nothing leads back in time, and resigning is a retreat."""
        retreat = menu.choices["resign"]._replace(
            question=(phrase("run.ask_retreat"), retreat_cost(self._run))
        )
        choices = inserted(menu.choices, "resign", retreat=retreat)
        kept = {
            name: one for name, one in choices.items() if name not in ("save", "load", "restart", "resign")
        }
        return menu._replace(choices=kept, below=text("faded", phrase("run.saves_itself")))

    def report(self, report: Report) -> Report:
        assert self._after
        onward = Choice(partial(self._game.open.march, resume=True))
        report = self.battle.part(MissionStory).full_report(report, self._game.open.march, None)
        won, name = self._after.path[-1].won, name_of(self.battle.part(MissionStory).mission)
        return report._replace(
            choices={"carry_on": onward} | {key: report.choices[key] for key in ("replay", "look")},
            achievement=phrase("run.battle_won", name=name) if won else None,
            verdict=phrase("run.battle_lost", name=name),
            summary=aftermath_summary(self._run, self._after, report.view),
            record=None,
            tallies=False,
        )

    def keep_work(self) -> None:
        self._saver.save()

    def leave(self) -> None:
        self._saver.close()


def retreat_cost(run: MarchRun) -> Phrase:
    """What losing the battle at the company's place would cost."""
    if run.place.kind == "final" or run.lives == 1:
        return phrase("run.retreat_final" if run.place.kind == "final" else "run.retreat_last")
    return phrase("run.retreat_cost", lives=run.lives, percent=run.rules.pursuit)


def begin_battle(game: Game, stored: MarchRun, run: MarchRun) -> None:
    """`run` is the `stored` one, mended. Raises `BadInput` or `OSError`, and then nothing has begun."""
    catalog, timeline, token = game.resources.catalog, timeline_of(game), token_hex(8)
    mission = mission_of(run, catalog)
    match = start_mission(mission, catalog, fielded(run))
    details = Details(
        players=mission.players, mission=mission.id, attempt=token, battle=token, look=look_of(mission)
    )
    game.unwritten.retry()
    with timeline.lock() as held:
        if stored_marches() in game.unwritten:
            # The file may still name the last battle, whose save must not be replaced.
            game.notify(phrase("run_battle.unwritten"), "warning")
        elif not timeline.is_barred(held):
            timeline.begin(match, details)
            store_step(game, stored, fighting := choose(run, Fight(token), catalog))
            _open(game, fighting, match, details)


def resume_battle(game: Game) -> bool:
    """Whether the battle under way has opened. If its file is gone, it is a retreat."""
    timeline = timeline_of(game)
    game.unwritten.retry()
    with game.telling(), timeline.lock() as held:
        run = certain_marches(game).under_way
        if run and run.step == "battle" and not timeline.is_barred(held):
            if saved := timeline.saved():
                _open(game, run, *saved)
                return True
            store_step(game, run, after_lost_save(run, game.resources.catalog))
            game.notify(phrase("run_battle.lost_file"), "warning")
    return False


def open_march_save(game: Game, match: Match, details: Details) -> None:
    """Go on from a save or a replay of a run's battle. Raises `BadInput`."""
    if not timeline_of(game).counts(details):
        game.open.battle(match, details, [GoalDisplay, Arrivals])
        game.notify(phrase("run_battle.practice"), "warning")
    elif resume_battle(game):
        game.notify(phrase("run_battle.resumed"))
    else:
        game.open.march()


def _open(game: Game, run: MarchRun, match: Match, details: Details) -> None:
    catalog = game.resources.catalog
    mission, bounty = (
        mission_of(run, catalog),
        encounter_at(run, run.stage, run.path[-1].place, catalog).bounty,
    )
    add_ons = partial(MissionStory, mission), GoalDisplay, partial(SideGoal, bounty), Arrivals
    game.open.battle(match, replace(details, players=mission.players), [*add_ons, partial(MarchBattle, run)])
