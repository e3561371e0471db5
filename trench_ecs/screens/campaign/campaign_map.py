"""The campaign map: a pin for each mission, and beside it what is known of the chosen one."""

from dataclasses import replace
from functools import partial

from components import Campaign, Mission, Owner, Phrase
from components.inputs import Action
from components.missions import Stop
from components.screen import Control, Image, Plot, Viewport
from systems.frontend.interface.fitting import is_small, scroll
from systems.frontend.interface.nodes import Node, node
from systems.frontend.interface.widgets import (
    button,
    checkbox,
    chooser,
    column,
    row,
    stat,
    stepped,
    text,
)
from systems.frontend.resources import Resources
from systems.queries.words import description_of, joined, name_of, phrase
from systems.world import single
from trench_ecs.missions.careers import (
    Career,
    Honours,
    Run,
    is_open,
    lives_left,
    started_over,
    stored_careers,
)
from trench_ecs.missions.difficulties import chosen_difficulty
from trench_ecs.missions.succession import career_in, on_offer
from trench_ecs.screens.campaign.barracks import Barracks
from trench_ecs.screens.campaign.briefing import Briefing
from trench_ecs.screens.campaign.campaign_mission import (
    abandon_iron,
    begin_campaign_mission,
    opening_of,
    resume_iron,
)
from trench_ecs.screens.campaign.goals import medal_icon, words
from trench_ecs.screens.campaign.progress_file import change_career
from trench_ecs.screens.screen import Game, Question, Screen

BAR, LOW_BAR, SIDE, MARGIN = 76, 56, 344, 40
PIN, PIN_ROOM = 40, (54, 60)


class CampaignMap(Screen):
    barracks: Barracks
    """The progress, and the company that comes to the mission whose pin is lit."""

    def __init__(self, game: Game, campaign: str = "") -> None:
        super().__init__(game)
        self.cues.music = "music_title"
        self._turn_to(campaign)

    @property
    def career(self) -> Career:
        return self.barracks.career

    @property
    def run(self) -> Run:
        return self.career.run(self.career.iron)

    def build(self) -> Node:
        below = row(node("centred", self._map(), grow=1), self._dossier(), align="stretch", grow=1, gap=0)
        return node("whole_screen", self._bar(), below)

    def adopt(self, resources: Resources) -> None:
        changed = resources.catalog is not self.resources.catalog
        super().adopt(resources)
        if changed:
            del self.panels[1:]
            self._turn_to(self.campaign.id)

    def on_stop(self, mission: str) -> None:
        """A second click on a pin opens its briefing."""
        again, self.barracks.mission = mission == self.barracks.mission.id, self._mission(mission)
        if again:
            self.on_next_phase()

    def on_next_phase(self) -> None:
        if refusal := self._why_not():
            self.refuse(refusal)
        elif self.run.attempt:
            if not resume_iron(self.game, self.campaign):
                self._turn_to(self.campaign.id)
        elif self.barracks.promotions_offered:
            self._brief()
        else:
            self.barracks.offer_perks(self._brief, fighters_only=True)

    on_confirm = on_next_phase

    def on_campaign(self, step: int) -> None:
        self._turn_to(stepped([one.id for one in self._offered], self.campaign.id, step))

    def on_difficulty(self, step: int) -> None:
        if not self.run.attempt and (now := chosen_difficulty(self.campaign, self.career.difficulty)):
            self.barracks.change(
                partial(replace, difficulty=stepped(self.campaign.difficulties, now, step).id)
            )

    def on_company(self) -> None:
        self.barracks.open_company()

    def on_stores(self) -> None:
        self.barracks.open_stores()

    def on_roll_of_honour(self) -> None:
        self.barracks.open_roll()

    def on_promotions(self) -> None:
        self.barracks.offer_perks(lambda: None)

    def on_iron(self) -> None:
        change_career(self.game, self.campaign.id, partial(replace, iron=not self.career.iron))
        self._turn_to(self.campaign.id)

    def on_start_over(self) -> None:
        def start_over() -> None:
            iron = self.career.iron
            if self.run.attempt:
                abandon_iron(self.game, self.campaign)
            change_career(self.game, self.campaign.id, partial(started_over, iron=iron))
            self._turn_to(self.campaign.id)

        self.push(Question(self, phrase("ask.start_over"), phrase("ask.start_over_detail"), start_over))

    def on_back(self) -> None:
        self.game.open.title()

    def _brief(self) -> None:
        mission, iron = self.barracks.mission, self.career.iron
        with self.game.telling():
            opening = opening_of(self.game, self.campaign, mission, iron).snapshot
            begin = partial(begin_campaign_mission, self.game, self.campaign, mission, iron)
            self.push(Briefing(self, mission, opening, begin))

    def _turn_to(self, id: str) -> None:
        catalog, careers = self.resources.catalog, self.game.unwritten.load(stored_careers())
        self._offered = on_offer(careers, catalog)
        self.campaign = catalog.find(Campaign, id) or self._offered[0]
        if self.campaign not in self._offered:
            self._offered.append(self.campaign)
        self.barracks = Barracks(self, self.campaign, career_in(careers, self.campaign.id, catalog))

    def _mission(self, id: str) -> Mission:
        return self.resources.catalog.get(Mission, id)

    @property
    def _chosen(self) -> str:
        return self.barracks.mission.id

    def _why_not(self) -> Phrase | None:
        if self.career.iron and not lives_left(self.campaign, self.career):
            return phrase("refusal.no_lives")
        if self.run.attempt and self.run.attempt.mission != self._chosen:
            return phrase("refusal.battle_open")
        return None if is_open(self.campaign, self.run, self._chosen) else phrase("refusal.mission_closed")

    def _bar(self) -> Node:
        campaign, iron = self.campaign, self.career.iron
        missions = [self.resources.catalog.get(Mission, stop.mission) for stop in campaign.missions]
        medals = [earned for mission in missions for earned in self._medals(mission)]
        many, title = len(self._offered) > 1, name_of(campaign)
        if any(one.replaces == campaign.id for one in self._offered):
            title = phrase("campaign.earlier", name=title)
        small, about = is_small(), Control(Action("about"), tooltip=description_of(campaign))
        name = (
            chooser("campaign", title, about=about if small else None, width=380)
            if many
            else text("heading", name_of(campaign), about)
            if small
            else text("title", name_of(campaign))
        )
        lives = iron and stat("health", f"{lives_left(campaign, self.career)}/{campaign.lives}", "gold")
        mode = checkbox(Action("iron"), iron, text("label", phrase("iron.name")), lives)
        return node(
            "strip",
            column(name, not small and text("aside", description_of(campaign)), align="start", gap=0, grow=1),
            medals and row(medal_icon(True, 24), text("gold", f"{sum(medals)}/{len(medals)}"), gap=4),
            mode._replace(
                parts=(Control(Action("iron"), tooltip=phrase("iron.about", count=campaign.lives)),)
            ),
            button("start_over", refusal=None if self.run.is_begun else phrase("refusal.not_begun")),
            button("back"),
            height=LOW_BAR if small else BAR,
            gap=10 if small else 18,
            padding=(20, 6),
        )

    def _map(self) -> Node:
        viewport, picture = single(Viewport), self.campaign.picture
        room = (
            viewport.width / viewport.scale - SIDE - MARGIN,
            viewport.height / viewport.scale - (LOW_BAR if is_small() else BAR) - MARGIN,
        )
        shape = self.resources.gallery.size(picture) if picture else room
        zoom = min(room[0] / shape[0], room[1] / shape[1])
        width, height = (max(PIN_ROOM[axis], int(shape[axis] * zoom)) for axis in (0, 1))
        ground = ("portrait", Image(picture, None)) if picture else ("chart", self._route(width, height))
        art = node(*ground, width=width, height=height)
        pins = [
            self._pin(number, stop, width, height) for number, stop in enumerate(self.campaign.missions, 1)
        ]
        stack = row(art, pins, flow="stack", align="start", width=width, height=height)
        return node("sheet", stack, padding=(12, 12))

    def _route(self, width: int, height: int) -> Plot:
        """A line from pin to pin, for a campaign with no picture to show the way."""
        corners = (_pin_corner(stop, width, height) for stop in self.campaign.missions)
        points = (((left + PIN_ROOM[0] / 2) / width, 1 - (top + PIN / 2) / height) for left, top in corners)
        return Plot((tuple(points),))

    def _pin(self, number: int, stop: Stop, width: int, height: int) -> Node:
        mission = self.resources.catalog.get(Mission, stop.mission)
        reached = is_open(self.campaign, self.run, mission.id)
        frame = 1 if mission.id == self._chosen else 0 if reached else 2
        # Won ground is Blue's, and the next mission is still Red's.
        disc = node(
            "portrait",
            Image(self.resources.picture("pin"), frame),
            Owner(int(mission.id not in self.run.won)),
            width=PIN,
            height=PIN,
        )
        control = Control(Action("stop", mission.id), tooltip=name_of(mission))
        head = node("pin", disc, text("label", number))
        medals = reached and row([medal_icon(earned) for earned in self._medals(mission)], gap=0)
        left, top = _pin_corner(stop, width, height)
        pin = column(control, head, medals, align="centre", width=PIN_ROOM[0], gap=0)
        return row(row(width=left), column(row(height=top), pin, gap=0), gap=0)

    def _medals(self, mission: Mission) -> list[bool]:
        earned = self.career.honours.get(mission.id, Honours()).medals
        return [index in earned for index in range(len(mission.medals))]

    def _dossier(self) -> Node:
        mission, honours = self.barracks.mission, self.career.honours.get(self._chosen)
        medals = [
            row(medal_icon(earned, 24), text("detail", words(medal.text), grow=1))
            for medal, earned in zip(mission.medals, self._medals(mission), strict=True)
        ]
        best = honours and stat("trophy", self._best(honours), "gold")
        gap = 6 if is_small() else 10
        known = scroll(
            "dossier",
            text("prose", description_of(mission)),
            bool(medals or best) and node("well", medals, best, gap=4),
            self.barracks.summary(),
            gap=gap,
            grow=1,
        )
        return node(
            "panel",
            text("title", name_of(mission)),
            known,
            self._standing(),
            self.barracks.buttons(),
            self._difficulty(),
            button("resume_battle" if self.run.attempt else "briefing", refusal=self._why_not(), height=48),
            width=SIDE,
            gap=gap,
        )

    def _standing(self) -> Node | None:
        if self.career.iron and not lives_left(self.campaign, self.career):
            return text("citation", phrase("iron.over"))
        won = all(stop.mission in self.run.won for stop in self.campaign.missions)
        return text("citation", phrase("campaign.won")) if won else None

    def _best(self, honours: Honours) -> Phrase:
        level = next((one for one in self.campaign.difficulties if one.id == honours.difficulty), None)
        score = phrase("campaign.best", score=honours.score)
        return joined("dotted", [score, name_of(level)]) if level else score

    def _difficulty(self) -> Node | None:
        """An iron battle that is under way keeps the difficulty that it began at."""
        level = chosen_difficulty(self.campaign, self.career.difficulty)
        if level is None or self.run.attempt:
            return None
        about = Control(Action("about", "difficulty"), tooltip=description_of(level))
        return chooser("difficulty", phrase("campaign.difficulty", name=name_of(level)), about=about)


def _pin_corner(stop: Stop, width: int, height: int) -> tuple[int, int]:
    """The top left of the pin's room, which is kept on the map."""
    left = max(0, min(width * stop.at[0] // 100 - PIN_ROOM[0] // 2, width - PIN_ROOM[0]))
    return left, max(0, min(height * stop.at[1] // 100 - PIN // 2, height - PIN_ROOM[1]))
