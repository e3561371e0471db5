"""What commanders say in the middle of a battle, one speech after another."""

from collections.abc import Iterable, Sequence

from components import Commander, Event, Owner
from components.inputs import Action
from components.screen import Control, Image, Inbox
from components.scripts import Said
from systems.frontend.interface.nodes import Node, node
from systems.frontend.interface.widgets import column, row, text
from systems.frontend.resources import Resources
from systems.queries.words import key_or_words, name_of, phrase
from systems.world import single
from trench_ecs.screens.seats import commander_of

SECONDS, SECONDS_A_LETTER = 3, 0.06
MOST_WAITING = 20


class Speeches:
    """Remembers how far the history had come at each speech, so that undo takes it back too."""

    def __init__(self) -> None:
        self._waiting: list[tuple[int, Said]] = []
        self._seconds = 0.0
        self.current: Said | None = None

    @property
    def pending(self) -> bool:
        return bool(self._waiting)

    def note(self, events: Iterable[Event], position: int) -> None:
        self._waiting = [(then, said) for then, said in self._waiting if then <= position]
        self._waiting += ((position, event) for event in events if isinstance(event, Said))
        del self._waiting[:-MOST_WAITING]

    def tick(self, dt: float, resources: Resources) -> None:
        """A speech begins when the picture has reached it, and lasts for as long as it takes to read."""
        due = self._waiting[0][1] if self._waiting else None
        if due is None or any(item is due for item in single(Inbox).queue):
            self.current = None
        elif due is not self.current:
            letters = len(resources.say(key_or_words(due.text)))
            self.current, self._seconds = due, SECONDS + SECONDS_A_LETTER * letters
        elif (left := self._seconds - dt) > 0:
            self._seconds = left
        else:
            self.skip()

    def skip(self) -> None:
        if self._waiting and self._waiting[0][1] is self.current:
            del self._waiting[0]
        self.current = None

    def build(self, players: Sequence[str], width: int, resources: Resources) -> Node | None:
        if (said := self.current) is None:
            return None
        named = resources.catalog.find(Commander, said.by) if said.by else None
        speaker = named or commander_of(players, said.player, resources)
        face = node("portrait", Image(speaker.portrait, left=said.player % 2 == 1), Owner(said.player))
        heading = row(text("label", name_of(speaker), grow=1), text("small", phrase("speech.go_on")))
        words = column(heading, text("prose", key_or_words(said.text)), gap=2, grow=1)
        control = Control(Action("hear_out"))
        return node(
            "sheet", control, face, words, flow="row", align="centre", width=width, gap=12, padding=(12, 8)
        )
