"""The form for all of a mission that is not on the board, and the choice of aim that begins one."""

from components.inputs import Action
from systems.frontend.interface.fitting import dialog_room, is_small, scroll
from systems.frontend.interface.nodes import Node
from systems.frontend.interface.widgets import button, column, dialog, icon, line, row, text
from systems.queries.words import phrase
from trench_ecs.screens.editor.controls import WIDTH, verdict
from trench_ecs.screens.editor.list_tabs import GoalsTab, StoryTab, WavesTab
from trench_ecs.screens.editor.model.aims import AIMS, with_aim
from trench_ecs.screens.editor.model.settings import STORIES
from trench_ecs.screens.editor.saving import Editing
from trench_ecs.screens.editor.setting_tabs import RulesTab, SidesTab
from trench_ecs.screens.editor.work import free_name
from trench_ecs.screens.screen import Panel, handle_action

TALLEST, BESIDES = 372, 100
"""A tab's height, and what the row of tabs and the verdict take."""


class MissionForm(Panel):
    """Its changes go into the draft at once, so there is nothing to apply, and Undo takes them back."""

    def __init__(self, editor: Editing, tab: str) -> None:
        super().__init__(editor.screen)
        self._editor, self._tab = editor, tab
        self._stories = {key: StoryTab(editor, key) for key in STORIES}
        self._tabs: dict[str, RulesTab | SidesTab | GoalsTab | WavesTab | StoryTab] = {
            "rules": RulesTab(editor),
            "sides": SidesTab(editor),
            "goals": GoalsTab(editor),
            "waves": WavesTab(editor),
            **self._stories,
        }

    def build(self) -> Node:
        tabs = [
            line(
                Action("tab", name),
                text("editor_tab", phrase(f"editor.tab.{name}")),
                chosen=name == self._tab,
                grow=1,
            )
            for name in self._tabs
        ]
        height = min(TALLEST, dialog_room()[1] - BESIDES)
        why_not = None if self._can_undo() else phrase("refusal.no_edit_to_undo")
        return dialog(
            phrase("editor.mission"),
            row(tabs, gap=2),
            scroll(f"mission_{self._tab}", self._tabs[self._tab].items(), gap=4, height=height),
            verdict(self._editor),
            buttons=[button("editor_done"), button("editor_undo", refusal=why_not)],
            width=WIDTH + (0 if is_small() else 40),
        )

    def act(self, action: Action) -> None:
        if not handle_action(self._tabs[self._tab], action):
            super().act(action)

    def on_tab(self, name: str) -> None:
        self._tidy()
        self._tab = name

    def on_undo(self) -> None:
        if self._can_undo():
            self._editor.on_undo()

    def on_back(self) -> None:
        self._tidy()
        self.screen.pop()

    def _tidy(self) -> None:
        if story := self._stories.get(self._tab):
            story.tidy()

    def _can_undo(self) -> bool:
        """The step that made the map a mission is taken back only on the board."""
        past = self._editor.work.history.past
        return bool(past and past[-1].plan)


class AimList(Panel):
    def __init__(self, editor: Editing) -> None:
        super().__init__(editor.screen)
        self._editor = editor

    def build(self) -> Node:
        cards = [
            line(
                Action("aim", aim),
                icon(picture, "big_icon"),
                column(
                    text("heading", phrase(f"editor.aim.{aim}")),
                    text("detail", phrase(f"editor.aim.{aim}.about")),
                    gap=0,
                    grow=1,
                ),
                width=372,
                height=84,
                gap=12,
                padding=(16, 0),
            )
            for aim, picture in AIMS.items()
        ]
        rows = [row(cards[start : start + 2]) for start in range(0, len(cards), 2)]
        about = text("prose", phrase("editor.aims.about"))
        return dialog(phrase("editor.aims"), about, column(rows), buttons=[button("cancel")], width=WIDTH)

    def on_aim(self, aim: str) -> None:
        editor, work, resources = self._editor, self._editor.work, self.game.resources
        self.screen.pop()
        editor.edit(with_aim(work.draft, aim, editor.ruleset, editor.stock, resources.catalog, resources.say))
        if work.name.startswith(resources.say(phrase("editor.new_map"))):
            work.name = free_name(resources.say(phrase("editor.new_mission")), "mission")
        self.game.notify(phrase("editor.notice.mission"), "hint")
