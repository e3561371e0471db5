"""The veterans' part of the campaign map: who marches, their perks and kit, and the fallen."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from components import Campaign, Mission, Ruleset
from components.inputs import Action
from components.screen import Control
from systems.frontend.interface.fitting import unlabelled
from systems.frontend.interface.nodes import Node, node
from systems.frontend.interface.widgets import button, emblem, row, text
from systems.queries.words import phrase
from trench_ecs.content.problems import BadInput
from trench_ecs.missions.careers import Career, Run, veterans_for, with_veteran
from trench_ecs.missions.opening import mission_catalog
from trench_ecs.missions.stores import medals_left, spare_kit, without_kit
from trench_ecs.missions.veterans import Veteran, can_equip, perk_choices
from trench_ecs.screens.campaign.progress_file import career_of, change_career
from trench_ecs.screens.campaign.stores import Stores
from trench_ecs.screens.company.cards import face, rank_marks
from trench_ecs.screens.company.company import Company, CompanyActions
from trench_ecs.screens.company.facts import AnyRuleset, called, title_of
from trench_ecs.screens.company.honour import RollOfHonour
from trench_ecs.screens.company.perks import PerkChoice
from trench_ecs.screens.screen import Screen

MOST_LISTED, FACE = 5, 32


class Barracks:
    """Nothing in it can be changed while an iron battle is under way."""

    def __init__(self, screen: Screen, campaign: Campaign, career: Career) -> None:
        self._screen, self._catalog, self._campaign = screen, screen.resources.catalog, campaign
        self._ids = [stop.mission for stop in campaign.missions]
        self._take(career)
        due = next((one for one in self._ids if one not in self.run.won), self._ids[-1])
        self.mission = self._catalog.get(Mission, self.run.attempt.mission if self.run.attempt else due)
        self.promotions_offered = False

    @property
    def run(self) -> Run:
        return self.career.run(self.career.iron)

    @property
    def company(self) -> tuple[Veteran, ...]:
        return veterans_for(self._campaign, self.run, self.mission.id, self._catalog)

    def change(self, change: Callable[[Career], Career]) -> None:
        change_career(self._screen.game, self._campaign.id, change)
        self._take(career_of(self._screen.game, self._campaign.id))

    def summary(self) -> Node:
        company, places = self.company, min(MOST_LISTED, len(self.mission.veterans))
        resting, spare = len(company[places:]), len(self._spare()) if company else 0
        return node(
            "well",
            text("gold", phrase("campaign.veterans")),
            [self._line(one) for one in company[:places]],
            not company and text("faded", phrase("campaign.no_veterans")),
            resting > 0 and text("aside", phrase("campaign.more_veterans", count=resting)),
            spare > 0 and text("aside", phrase("stores.spare", count=spare)),
            gap=0,
        )

    def buttons(self) -> list[Node]:
        due, left = len(self._due()), medals_left(self._campaign, self.career, self._catalog)
        barred = phrase("refusal.battle_open") if self.run.attempt else None
        stores = button("campaign_stores", left > 0 and text("gold", left), refusal=barred, grow=1)
        ways = button("campaign_company", grow=1), bool(self._campaign.stores) and stores
        promotions = [button("campaign_promotions", text("gold", due))] if due else []
        return [*promotions, row(*ways, unlabelled(button("roll_of_honour")), gap=4)]

    def open_company(self) -> None:
        places = len(self.mission.veterans)
        fighting = [one.number for one in self.company[:places]]

        def toggle(number: int) -> None:
            fighting.remove(number) if number in fighting else fighting.append(number)
            self._change_run(partial(replace, picked=tuple(fighting)))

        actions = CompanyActions(fallen=lambda: self.run.fallen)
        if not self.run.attempt:
            actions = replace(
                actions, rename=lambda number, name: self._alter(number, partial(replace, name=name))
            )
            if self._campaign.stores:
                actions = replace(actions, stash=self._spare, equip=self._equip, unequip=self._unequip)
            if 0 < places < len(self.company):
                actions = replace(actions, fighting=lambda: fighting, places=places, toggle=toggle)
        self._screen.push(Company(self._screen, self._by_number, actions, self._ruleset()))

    def open_stores(self) -> None:
        if self._campaign.stores and not self.run.attempt:
            panel = Stores(self._screen, self._campaign, lambda: self.career, self.change, self.open_company)
            self._screen.push(panel)

    def open_roll(self) -> None:
        self._screen.push(RollOfHonour(self._screen, self.run.fallen))

    def offer_perks(self, then: Callable[[], object], fighters_only: bool = False) -> None:
        """Each choice that is due, one after another. Leaving one for later stays on the map."""
        if not (due := self._due(len(self.mission.veterans) if fighters_only else None)):
            then()
            return
        self.promotions_offered, (veteran, choices) = True, due[0]

        def pick(perk: str) -> None:
            self._alter(veteran.number, partial(replace, perks=(*veteran.perks, perk)))
            self.offer_perks(then, fighters_only)

        self._screen.push(PerkChoice(self._screen, veteran, choices, pick, self._ruleset()))

    def _by_number(self) -> list[Veteran]:
        """An order in which no card moves when another is picked."""
        return sorted(self.company, key=lambda one: one.number)

    def _due(self, first: int | None = None) -> list[tuple[Veteran, tuple[str, ...]]]:
        company = () if self.run.attempt else self.company[:first]
        return [(one, choices) for one in company if (choices := perk_choices(one, self._catalog, 0))]

    def _spare(self) -> list[str]:
        return spare_kit(self._campaign, self.career, self.company)

    def _equip(self, number: int, kit: str) -> None:
        def given(one: Veteran) -> Veteran:
            return replace(one, kit=(*one.kit, kit)) if can_equip(kit, one, self._catalog) else one

        self._alter(number, given)

    def _unequip(self, number: int, kit: str) -> None:
        self._alter(number, partial(without_kit, kit=kit))

    def _alter(self, number: int, change: Callable[[Veteran], Veteran]) -> None:
        campaign, mission = self._campaign, self.mission.id

        def altered(run: Run) -> Run:
            found = [
                one for one in veterans_for(campaign, run, mission, self._catalog) if one.number == number
            ]
            return with_veteran(campaign, run, mission, change(found[0])) if found else run

        self._change_run(altered)

    def _change_run(self, change: Callable[[Run], Run]) -> None:
        iron = self.career.iron
        self.change(lambda career: career.with_run(iron, change(career.run(iron))))

    def _take(self, career: Career) -> None:
        if (attempt := career.iron_run.attempt) and attempt.mission not in self._ids:
            # A mod has taken the mission away, which is not the player's doing.
            career = career.with_run(True, replace(career.iron_run, attempt=None))
        self.career = career

    def _ruleset(self) -> AnyRuleset:
        with suppress(BadInput):
            catalog = mission_catalog(self.mission, self._catalog)
            return catalog.find(Ruleset, str(self.mission.scenario.get("ruleset")))
        return None

    def _line(self, veteran: Veteran) -> Node:
        about = Control(Action("about", ("veteran", veteran.number)), tooltip=title_of(veteran.prefab))
        kit = [emblem(id) for id in veteran.kit if id in self._campaign.stores]
        return row(
            about, face(veteran, FACE), text("body", called(veteran), grow=1), kit, rank_marks(veteran), gap=6
        )
