"""The widgets that the mission's forms share."""

from dataclasses import replace

from components import Phrase
from components.inputs import Action
from components.screen import Control
from components.widgets import TextField
from systems.frontend.interface.nodes import Node
from systems.frontend.interface.widgets import button, icon, row, text, text_field
from systems.frontend.resources import Resources
from systems.queries.words import capitalised, key_or_words, phrase
from trench_ecs.screens.editor.model.plan import Plan, most
from trench_ecs.screens.editor.saving import Editing

WIDTH = 800


class PlanEditor:
    """A form, or a part of one, whose changes go into the draft at once."""

    def __init__(self, editor: Editing) -> None:
        self.editor = editor

    @property
    def plan(self) -> Plan:
        plan = self.editor.work.draft.plan
        assert plan
        return plan

    @property
    def resources(self) -> Resources:
        return self.editor.game.resources

    def change(self, plan: Plan, *control: object) -> None:
        """Changes in a row by one `control` are one step to undo."""
        self.editor.edit(replace(self.editor.work.draft, plan=plan), (self, *control) if control else None)

    def words(self, written: str) -> str:
        """A text that is a language's key is shown in its words, and stays a key until it is changed."""
        return self.resources.say(key_or_words(written)) if "." in written else written

    def why_full(self, key: str) -> Phrase | None:
        is_full = len(getattr(self.plan.mission, key)) >= most(key)
        return phrase("refusal.list_is_full", count=most(key)) if is_full else None


def long_field(action: str, typed: str, placeholder: Phrase, limit: int, grow: int = 1) -> Node:
    one = text_field(action, typed, placeholder, grow=grow)
    return one._replace(parts=(*one.parts, TextField(max(limit, len(typed)))))


def square(name: str, action: Action, refusal: Phrase | None = None) -> Node:
    """The small button `editor_NAME`, for this action."""
    plain = button(f"editor_{name}", refusal=refusal)
    return plain._replace(
        parts=tuple(replace(one, action=action) for one in plain.parts if isinstance(one, Control))
    )


def verdict(editor: Editing) -> Node:
    """The first problem, as it arises."""
    faults = editor.faults
    words = capitalised(faults[0].why) if faults else phrase("editor.playable")
    more = len(faults) > 1 and text("aside", phrase("editor.more", count=len(faults) - 1))
    return row(icon("warning" if faults else "ok"), text("editor_verdict", words, grow=1), more, height=36)
