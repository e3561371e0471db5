"""The tabs of the mission's form for its goals, its reinforcements and its speeches."""

from collections import Counter
from dataclasses import replace

from components import Commander, Owner, Prefab
from components.goals import Wave
from components.inputs import Action
from components.missions import Speech
from components.screen import Image
from systems.frontend.interface.nodes import Node, node
from systems.frontend.interface.widgets import button, chooser, column, icon, line, row, stepped, text
from systems.queries.words import name_of, phrase, team_name, verbatim
from trench_ecs.content.rules import commanders_for
from trench_ecs.missions.opening import hero
from trench_ecs.screens.campaign.goals import medal_icon, tick_box
from trench_ecs.screens.editor.controls import PlanEditor, long_field, square
from trench_ecs.screens.editor.goal_form import GoalForm
from trench_ecs.screens.editor.model.goals import Slot, goals_of, with_goal
from trench_ecs.screens.editor.model.painting import Ink
from trench_ecs.screens.editor.model.plan import changed
from trench_ecs.screens.editor.model.settings import LAST_ROUND, LISTS, foes
from trench_ecs.screens.editor.saving import Editing

LONGEST_SPEECH = 280


class GoalsTab(PlanEditor):
    def items(self) -> list[Node]:
        return [one for key in LISTS for one in self._section(key)]

    def on_goal(self, slot: Slot) -> None:
        self.editor.screen.push(GoalForm(self.editor, slot))

    def on_remove(self, slot: Slot) -> None:
        self.change(with_goal(self.plan, slot, None))

    def _section(self, key: str) -> list[Node]:
        goals = {slot: goal for slot, goal in goals_of(self.plan).items() if slot.key == key}
        heading = row(
            text("gold", phrase(f"editor.list.{key}")),
            text("aside", phrase(f"editor.list.{key}.about"), grow=1),
            button("editor_add_goal", value=Slot(key, len(goals)), refusal=self.why_full(key), height=36),
        )
        sign = {"goals": tick_box(False), "duties": icon("cover"), "medals": medal_icon(True)}[key]
        lines = [
            row(
                line(Action("goal", slot), sign, text("body", self.words(goal.text), grow=1), grow=1),
                square("remove", Action("remove", slot)),
                gap=4,
            )
            for slot, goal in goals.items()
        ]
        return [heading, *lines]


class WavesTab(PlanEditor):
    def items(self) -> list[Node]:
        place = button("editor_place_waves", height=36)
        heading = row(text("faded", phrase("editor.waves.about"), grow=1), place)
        return [heading, *(self._wave(index, wave) for index, wave in enumerate(self.plan.mission.waves))]

    def on_place_waves(self, index: int | None = None) -> None:
        """Goes to the board with a unit in hand: that of this wave, or else the enemy's for round 2."""
        editor = self.editor
        editor.screen.pop()
        if index is None:
            foe = foes(editor.work.draft)[0]
            ids = (unit.prefab for unit in editor.work.draft.units if unit.player == foe)
            usual = self.resources.catalog.prefabs("unit")[0].id
            editor.pick_up(Ink("unit", unit=next(ids, usual), round=2), foe)
        else:
            wave = self.plan.mission.waves[index]
            editor.pick_up(Ink("unit", unit=wave.units[0].prefab, round=wave.round), wave.player)

    def on_round(self, choice: tuple[int, int]) -> None:
        (index, step), waves = choice, list(self.plan.mission.waves)
        waves[index] = replace(waves[index], round=max(1, min(waves[index].round + step, LAST_ROUND)))
        self.change(changed(self.plan, waves=tuple(waves)), "round", index)

    def on_remove(self, index: int) -> None:
        waves = self.plan.mission.waves
        self.change(changed(self.plan, waves=(*waves[:index], *waves[index + 1 :])))

    def _wave(self, index: int, wave: Wave) -> Node:
        def named(id: str, count: int) -> str:
            unit = self.resources.catalog.find(Prefab, id)
            return f"{count} × " * (count > 1) + (self.resources.say(name_of(unit)) if unit else id)

        units = ", ".join(named(*one) for one in Counter(unit.prefab for unit in wave.units).items())
        side = text("label", team_name(wave.player), Owner(wave.player), width=70)
        return row(
            chooser("round", phrase("editor.arrival.round", round=wave.round), index, width=180),
            line(Action("place_waves", index), side, text("body", units, grow=1), grow=1),
            square("remove", Action("remove", index)),
            gap=4,
        )


class StoryTab(PlanEditor):
    """The speeches of the briefing or of the debriefing. The chosen one is open for writing."""

    def __init__(self, editor: Editing, key: str) -> None:
        super().__init__(editor)
        self._key, self._chosen = key, 0

    @property
    def _speeches(self) -> list[Speech]:
        return list(getattr(self.plan.mission, self._key))

    def items(self) -> list[Node]:
        add = button("editor_add_speech", refusal=self.why_full(self._key), height=36)
        heading = row(text("faded", phrase(f"editor.story.{self._key}"), grow=1), add)
        self._chosen = max(0, min(self._chosen, len(self._speeches) - 1))
        lines = [
            self._opened(speech)
            if index == self._chosen
            else line(
                Action("speech", index), self._face(speech, 24), text("body", self.words(speech.say), grow=1)
            )
            for index, speech in enumerate(self._speeches)
        ]
        return [heading, *lines]

    def on_speech(self, index: int) -> None:
        self._chosen = index

    def on_add_speech(self) -> None:
        """Two speakers take turns."""
        speeches, catalog, seat = self._speeches, self.resources.catalog, hero(self.plan.mission)
        chosen = self.plan.scenario.commanders or ()
        own = commanders_for(catalog, self.plan.ruleset(catalog), seat + 1, chosen)[seat]
        like = next(iter(speeches[-2:]), Speech(own or catalog.all(Commander)[0].id, "", seat))
        self._chosen = len(speeches)
        self._keep([*speeches, replace(like, say="")])
        self.editor.screen.focus.editing = self.editor.screen.focus.control = Action("say")

    def on_say(self, typed: str) -> None:
        self._put(replace(self._speeches[self._chosen], say=typed))

    def on_speaker(self, step: int) -> None:
        speech, ids = self._speeches[self._chosen], [one.id for one in self.resources.catalog.all(Commander)]
        self._put(replace(speech, by=stepped(ids, speech.by, step)))

    def on_colours(self, step: int) -> None:
        speech = self._speeches[self._chosen]
        self._put(replace(speech, player=(speech.player + step) % len(self.editor.work.draft.sides)))

    def on_raise(self) -> None:
        speeches, self._chosen = self._speeches, self._chosen - 1
        speeches.insert(self._chosen, speeches.pop(self._chosen + 1))
        self._keep(speeches)

    def on_remove(self) -> None:
        self._keep([one for index, one in enumerate(self._speeches) if index != self._chosen])

    def tidy(self) -> None:
        """Drop the speeches in which nothing is said."""
        if (said := [one for one in self._speeches if one.say.strip()]) != self._speeches:
            self._keep(said)

    def _put(self, speech: Speech) -> None:
        speeches = [speech if index == self._chosen else one for index, one in enumerate(self._speeches)]
        self._keep(speeches, "speech", self._chosen)

    def _keep(self, speeches: list[Speech], *control: object) -> None:
        self.change(changed(self.plan, **{self._key: tuple(speeches)}), *control)

    def _face(self, speech: Speech, side: int) -> Node | None:
        speaker = self.resources.catalog.find(Commander, speech.by)
        if speaker is None:
            return None
        return node("portrait", Image(speaker.portrait), Owner(speech.player), width=side, height=side)

    def _opened(self, speech: Speech) -> Node:
        speaker, said = self.resources.catalog.find(Commander, speech.by), self.words(speech.say)
        choices = row(
            chooser("speaker", name_of(speaker) if speaker else verbatim(speech.by), grow=1),
            chooser("colours", team_name(speech.player), width=170),
            square("raise", Action("raise"), None if self._chosen else phrase("refusal.is_first")),
            square("remove", Action("remove")),
            gap=6,
        )
        typed = long_field("say", said, phrase("editor.story.hint"), LONGEST_SPEECH, grow=0)
        # The field is one line, so a long speech is also shown whole.
        whole = len(said) > 85 and text("note", said)
        parts = column(choices, typed, whole, gap=4, grow=1)
        return node("well", self._face(speech, 64), parts, flow="row", align="start", gap=10)
