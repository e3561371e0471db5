"""What a battle screen is put together from: a source, a layout, and add-ons."""

from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import Generic, TypeVar

from components import Catalog, Command, Event, Phrase, View
from components.inputs import Action
from components.theme import KeySet
from systems.frontend.interface.nodes import Node
from systems.frontend.resources import Resources
from trench_ecs.saves.file import Details
from trench_ecs.screens.battle.history.record import Record
from trench_ecs.screens.battle.pause import Menu
from trench_ecs.screens.battle.results import Report
from trench_ecs.screens.screen import Screen
from trench_ecs.screens.seats import HUMAN

B = TypeVar("B")


class AddOn(Generic[B]):
    """A part of a battle screen. Each method that takes a value gives it back as this part wants it.

    It may also have a method `on_<action>` for an action that it takes.
    """

    battle: B

    def opened(self) -> None:
        """Called once the screen is whole."""

    def tick(self, dt: float) -> None:
        """What it does in each frame, even under a menu."""

    def intercepts(self, command: Command) -> bool:
        """Whether it has dealt with a human's command itself."""
        return False

    def played(self, events: Sequence[Event]) -> None:
        """Called with all that happened, whenever a match in this process has changed."""

    def ends_battle(self) -> bool:
        return False

    def ends_phases(self, by_itself: bool) -> bool:
        """Whether a phase in which nobody can act ends by itself."""
        return by_itself

    def content(self, catalog: Catalog) -> Catalog:
        """The loaded content, as this match plays by it."""
        return catalog

    def guide(self, usual: Phrase) -> Phrase:
        return usual

    def tools(self, buttons: list[Node]) -> list[Node]:
        return buttons

    def notes(self, boxes: list[Node]) -> list[Node]:
        return boxes

    def headline(self, banner: Node | None) -> Node | None:
        return banner

    def strip(self) -> Node | None:
        """A band above the board. It must keep its height, or the board would move."""
        return None

    def tray(self) -> Node | None:
        """What takes the place of the shop and the unit's card."""
        return None

    def news(self) -> Node | None:
        """A box that fits the layout's `news_room`, where it hides the unit's card for a while."""
        return None

    def overlays(self) -> list[Node]:
        return []

    def watched(self) -> tuple[object, ...]:
        """The widgets are built again whenever one of these changes."""
        return ()

    def menu(self, menu: Menu) -> Menu:
        return menu

    def report(self, report: Report) -> Report:
        return report

    def keep_work(self) -> None:
        """Write whatever would be lost with the screen."""

    def leave(self) -> None:
        """Called when another screen takes over, or the window closes."""


class Source(AddOn[B]):
    """Where the match is: in this process, on a server, or in a replay."""

    players: tuple[str, ...]
    details = Details()
    takes_commands = True
    held_at: int | None = None
    """While what the viewer missed is acted out, how many commands have been shown."""
    defeat_note: Phrase | None = None
    """What one who is knocked out should know."""

    @property
    def viewer(self) -> int:
        """The player whose side of things is shown."""
        raise NotImplementedError

    @property
    def view(self) -> View:
        """What the viewer knows of the match now. The picture may be behind it."""
        raise NotImplementedError

    @property
    def record(self) -> Record:
        """All that the viewer has witnessed."""
        raise NotImplementedError

    @property
    def position(self) -> int:
        """How many of the record's commands lead to the view."""
        return len(self.record.commands) if self.held_at is None else self.held_at

    @property
    def commanding(self) -> bool:
        turn = self.view.turn
        return self.takes_commands and self.players[turn.player] == HUMAN and self.viewer == turn.player

    @property
    def barred(self) -> Phrase | None:
        """Why it takes no command just now, whoever's turn it is."""
        return None

    def guard(self) -> AbstractContextManager[None]:
        """Each frame runs within it."""
        return nullcontext()

    def lend(self, own: Resources) -> Resources:
        """The player's content, with whatever else it takes to show this match."""
        return own

    def why_not(self, command: Command) -> Phrase | None:
        raise NotImplementedError

    def play(self, command: Command) -> None:
        raise NotImplementedError

    def advance(self, dt: float) -> None:
        """What it does by itself while the battle goes on, with no menu open."""

    def reload(self, before: Catalog, after: Catalog) -> None:
        """Called when a mod has been edited."""


class Layout(AddOn[B]):
    """Where the widgets go: over the whole window, or in one player's half of it."""

    key_set: KeySet = "keys"
    span = (0.0, 1.0)
    board_width = 700
    """Of the board's area, and so of an add-on's band above it."""
    note_room = (0, 0)
    """The width and height that a box of notes may have, if the layout knows."""
    news_room = (0, 0)
    """The same for an add-on's `news`."""
    window: Screen | None = None
    """The screen that the battle is a part of."""
    seat: int | None = None
    """The only player who plays here."""

    def build(self, view: View, shown: View) -> Node:
        raise NotImplementedError

    def place_banner(self, banner: Node | None) -> Node:
        """An overlay that shows the banner where it hides none of the board."""
        raise NotImplementedError

    def presses(self, action: Action) -> bool:
        """Whether it has answered the key of a button that is not shown."""
        return False

    def shows_refusal(self, reason: Phrase) -> bool:
        """Whether it shows a refusal in a place of its own."""
        return False
