"""What a client knows of its room, from what the server has told it."""

from time import monotonic
from typing import NamedTuple

from components import Commander, Event, Rules, View
from trench_ecs.net import replies
from trench_ecs.net.client_parts.chat_log import ChatLog
from trench_ecs.net.patches import events_in, first_view, patched
from trench_ecs.net.replies import Reply, RoomState, Said, Walked
from trench_ecs.saves.decoding import decode


class Change(NamedTuple):
    """A new view, and what led to it. After a gap in the story there are no events, but `None`."""

    view: View
    events: list[Event] | None
    undone: bool = False


class Offered(NamedTuple):
    """A room's commanders, and rules that have them all."""

    commanders: list[Commander]
    rules: Rules


News = Reply | Change


class RoomMirror:
    def __init__(self) -> None:
        self.room: RoomState | None = None
        self.offered: Offered | None = None
        self.view: View | None = None
        self.match, self._told_at = 0, 0.0
        self.undo = self.redo = False
        self.chat = ChatLog()
        self.figures: dict[int, Walked] = {}
        self.content: replies.RoomContent | None = None
        """The last that came. It outlasts a drop and its room, as the server counts on that."""

    @property
    def seat(self) -> int | None:
        return self.room.people[self.room.you].seat if self.room else None

    def remaining(self, seconds: float) -> float:
        """What is left now of a time in `room`."""
        return max(0, seconds - (monotonic() - self._told_at))

    def _mirror(self, reply: Reply) -> News:
        match reply:
            case RoomState():
                self.room, self._told_at = reply, monotonic()
            case replies.Commanders(commanders, rules):
                self.offered = Offered(decode(list[Commander], commanders), decode(Rules, rules))
            case replies.RoomContent():
                self.content = reply
            case replies.WholeView():
                self.view, self.match = first_view(reply), reply.match
                self.undo, self.redo = reply.undo, reply.redo
                self.figures.clear()
                return Change(self.view, None)
            case replies.Update(events, patch, undone) if self.view:
                before, self.view = self.view, patched(self.view.entities, patch, self.view.rules)
                if before.turn.player != self.view.turn.player:
                    self.undo = self.redo = False
                return Change(self.view, events_in(events), undone)
            case replies.Done():
                self.undo, self.redo = reply.undo, reply.redo
            case Said():
                self.chat.append(reply)
            case Walked(seat):
                self.figures[seat] = reply
        return reply

    def _forget_room(self) -> None:
        self.room = self.offered = self.view = None
        self.match, self.undo, self.redo = 0, False, False
        self.chat.clear()
