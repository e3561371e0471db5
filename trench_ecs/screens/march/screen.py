"""The screen of a run between its battles: two bars, and between them the page of the present step."""

from contextlib import suppress
from functools import partial

from components.inputs import Action
from systems.frontend.interface.nodes import Node, node
from systems.frontend.interface.widgets import row
from systems.frontend.resources import Resources
from systems.queries.words import key_or_words, phrase, verbatim
from trench_ecs.content.problems import BadInput
from trench_ecs.content.stored import Unavailable
from trench_ecs.march.choices import (
    Answer,
    Arrangement,
    BuyOffer,
    Choice,
    Decline,
    Equip,
    Fight,
    GiveUp,
    Go,
    HealSoldier,
    MergeSoldiers,
    MoveOn,
    PickPerk,
    SellKit,
    Take,
)
from trench_ecs.march.company import fielded, perks_due
from trench_ecs.march.events import event_of
from trench_ecs.march.mending import mended
from trench_ecs.march.playing import choose, why_not
from trench_ecs.march.state import MarchRun
from trench_ecs.march.stored import Marches
from trench_ecs.march.words import Line, option_lines
from trench_ecs.screens.company.facts import summary_words, title_of
from trench_ecs.screens.company.honour import RollOfHonour
from trench_ecs.screens.company.perks import PerkChoice
from trench_ecs.screens.march.bars import can_be_given, company_bar, page_room, top_bar
from trench_ecs.screens.march.battle import begin_battle, resume_battle
from trench_ecs.screens.march.briefing_page import Preview, briefing_page, preview_of
from trench_ecs.screens.march.end_page import end_page
from trench_ecs.screens.march.event_page import event_page, outcome_page
from trench_ecs.screens.march.lines import HEADING, battle_ruleset
from trench_ecs.screens.march.map_page import chart, side_panel, side_width, why_not_there
from trench_ecs.screens.march.panels import MarchMenu, company_panel
from trench_ecs.screens.march.picker import SoldierPicker
from trench_ecs.screens.march.roads import Spot
from trench_ecs.screens.march.start import MarchStart
from trench_ecs.screens.march.storing import certain_marches, marches_of, store_step
from trench_ecs.screens.march.trade_pages import depot_page, reward_page
from trench_ecs.screens.screen import Game, Screen

SOUNDS: dict[type, str] = {
    Go: "steps",
    Take: "doctrine",
    Decline: "coins",
    BuyOffer: "coins",
    SellKit: "coins",
    HealSoldier: "heal",
    Answer: "offers_drawn",
    Equip: "select",
    MergeSoldiers: "merge",
}
PAGES = {"reward": reward_page, "depot": depot_page, "event": event_page, "outcome": outcome_page}


class MarchScreen(Screen):
    run: MarchRun
    _stored: MarchRun
    """The run as the file has it. `run` is the same, fitted to the mods that are loaded."""
    _chosen: Spot | None
    _unread: bool
    """Whether what came of an event is still to be shown."""
    _peeking: bool

    def __init__(self, game: Game, marches: Marches) -> None:
        """There must be a run."""
        super().__init__(game)
        self._preview: tuple[object, Preview | None] = None, None
        self._arrived = False
        self._take_on(marches)

    @property
    def page(self) -> str:
        """The run's step, or the map, or what came of an event."""
        return "way" if self._peeking else "outcome" if self._unread else self.run.step

    def build(self) -> Node:
        run, page, room = self.run, self.page, page_room()
        if page == "way":
            shown = self._pointed_at() or self._chosen
            middle = row(
                chart(run, self._chosen, (room[0] - side_width(), room[1])),
                side_panel(run, shown, self._chosen),
                align="stretch",
                gap=0,
                grow=1,
            )
        elif page in PAGES:
            middle = PAGES[page](run, room)
        else:
            middle = (
                end_page(run, self._marches, room)
                if run.over
                else briefing_page(run, self._previewed(), room)
            )
        return node("whole_screen", top_bar(run, page != "way"), middle, company_bar(run))

    def watched(self) -> tuple[object, ...]:
        return *super().watched(), self._pointed_at()

    def tick(self, dt: float) -> None:
        if not self._arrived:
            # Panels are opened inside the screen's world.
            self._arrived = True
            self._arrive()

    def adopt(self, resources: Resources) -> None:
        changed = resources.catalog is not self.resources.catalog
        super().adopt(resources)
        if changed:
            self._take_on(self._marches, self._stored)

    def pop(self) -> None:
        super().pop()
        if len(self.panels) == 1:
            self.focus.control = HEADING

    def allows(self, choice: Choice) -> bool:
        return why_not(self.run, choice, self.resources.catalog) is None

    def decide(self, choice: Choice) -> bool:
        """Make a choice and store it, or say why not. Whether it was made."""
        catalog = self.resources.catalog
        if not self._may(choice):
            return False
        before, self.run = self._stored, choose(self.run, choice, catalog)
        self._stored = self.run
        store_step(self.game, before, self.run)
        self.cues.sounds += filter(None, [SOUNDS.get(type(choice))])
        if not isinstance(choice, Arrangement):
            self._chosen, self._peeking = None, False
            self._unread = bool(self.run.news) and (isinstance(choice, Answer) or self._unread)
            self._arrive(is_new=not isinstance(choice, BuyOffer | HealSoldier | SellKit))
        return True

    def on_choose(self, choice: Choice) -> None:
        if (
            self.decide(choice)
            and isinstance(choice, Take | BuyOffer)
            and can_be_given(self.run, choice.offer.id)
        ):
            self.on_kit(choice.offer.id)

    def on_stop(self, spot: Spot) -> None:
        """A second click on a place goes there."""
        if refusal := why_not_there(self.run, spot):
            self.refuse(refusal)
        elif spot == self._chosen:
            self.decide(Go(spot[1]))
        else:
            self._chosen = spot

    def on_answer(self, number: int) -> None:
        catalog, answer = self.resources.catalog, partial(Answer, number)
        event = event_of(self.run, catalog)
        if event and any(self.allows(answer(one.number)) for one in self.run.company):
            option = event.options[number]
            title = phrase("run.who")
            lines = [Line(key_or_words(option.text)), *option_lines(option, catalog)]
            self.push(SoldierPicker(self, self.run, title, lines, answer, self.decide))
        else:
            self.decide(answer())

    def on_kit(self, id: str) -> None:
        if can_be_given(self.run, id):
            title = phrase("run.who_gets", kit=title_of(id))
            lines = [Line(summary_words(id, battle_ruleset(self.run)), about=id)]
            self.push(SoldierPicker(self, self.run, title, lines, lambda one: Equip(one, id), self.decide))
        else:
            self.on_company()

    def on_next_phase(self) -> None:
        """Its key leaves a place or begins a battle, but never chooses a way or a reward."""
        if self.page == "outcome":
            self._unread = False
            self._arrive()
        elif self.page in ("depot", "event") and self.allows(MoveOn()):
            self.decide(MoveOn())
        elif self.page == "briefing":
            if self._may(Fight()):
                with self.game.telling():
                    begin_battle(self.game, self._stored, self.run)
        elif self.page == "battle":
            if not resume_battle(self.game):
                self._take_on(marches_of(self.game))
        else:
            self.on_pick_perk()

    def on_pick_perk(self) -> None:
        if due := perks_due(self.run, self.resources.catalog):
            soldier, perks = due
            del self.panels[1:]
            pick = partial(PickPerk, soldier.number)
            self.push(
                PerkChoice(self, soldier, perks, lambda id: self.decide(pick(id)), battle_ruleset(self.run))
            )
            # A pad would start on the first perk.
            self.focus.control = Action("back") if self.focus.by_pad else None

    def on_company(self, number: int | None = None) -> None:
        onward = self.on_next_phase if self.page == "briefing" else None
        self.push(company_panel(self, lambda: self.run, self.decide, onward, number))

    on_who_fights = on_company

    def on_roll_of_honour(self) -> None:
        self.push(RollOfHonour(self, self.run.fallen))

    def on_peek(self) -> None:
        self._peeking = not self._peeking
        self.focus.control = HEADING

    def on_new_march(self) -> None:
        self.game.show(MarchStart(self.game))

    def on_leave(self) -> None:
        self.game.leave()

    def on_back(self) -> None:
        if self._peeking:
            self.on_peek()
        else:
            self.push(MarchMenu(self, self.run, self.on_new_march, self._give_up))

    def _give_up(self) -> None:
        self.pop()
        self.decide(GiveUp())

    def _take_on(self, marches: Marches, run: MarchRun | None = None) -> None:
        """Show this run, or the file's. Without either, the one that is shown stays."""
        self._marches, self._stored = marches, run or marches.run or self._stored
        self.run = mended(self._stored, self.resources.catalog)
        self._unread = self.run.step == "way" and bool(self.run.news) and self.run.place.kind == "event"
        self._chosen = None
        self._peeking = self._arrived = False
        del self.panels[1:]
        self.refresh()

    def _arrive(self, is_new: bool = True) -> None:
        if self.run.over:
            self._marches, self._unread = marches_of(self.game), False
        self.cues.music = "music_title" if self.run.over else "music_planning"
        if is_new:
            self.focus.control = HEADING
        if not self._unread:
            self.on_pick_perk()

    def _may(self, choice: Choice) -> bool:
        """If not, the player is told why, or is shown what comes first."""
        # While the file cannot be read the run goes on, and its steps wait to be written.
        with suppress(Unavailable):
            if (marches := certain_marches(self.game)).run != self._stored:
                self.game.notify(phrase("run.moved_on"), "warning")
                self._take_on(marches) if marches.run else self.on_new_march()
                return False
        if refusal := why_not(self.run, choice, self.resources.catalog):
            self.on_pick_perk() if perks_due(self.run, self.resources.catalog) else self.refuse(refusal)
        return refusal is None

    def _pointed_at(self) -> Spot | None:
        action = self.focus.control
        return action.value if action and action.name == "stop" and len(self.panels) == 1 else None

    def _previewed(self) -> Preview | None:
        """The picture waits while the company is being changed on top of it."""
        wanted = self.run.path, fielded(self.run), self.resources.gallery
        if self._preview[0] != wanted and (len(self.panels) == 1 or self._preview[0] is None):
            try:
                self._preview = wanted, preview_of(self.run, self.resources)
            except BadInput as error:
                self._preview = wanted, None
                self.game.notify(verbatim(error), "warning")
        return self._preview[1]
