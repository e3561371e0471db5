"""The add-on that tells the server when a result has been shown, and adds how the match was given up."""

from systems.queries.words import phrase, verbatim
from trench_ecs.net.absence_messages import Seen
from trench_ecs.net.client import Client, News
from trench_ecs.net.replies import Joined
from trench_ecs.screens.battle.results import Report
from trench_ecs.screens.online.listener import Listener

CONCESSIONS = "deed.resigned", "deed.claimed"
ENDINGS = *CONCESSIONS, "deed.put_out", "deed.freed_"
"""How the keys of the notes that belong on the results begin."""


class ResultsSeen(Listener):
    def __init__(self, client: Client) -> None:
        self._client, self._match, self._told = client, client.match, False

    def heard(self, news: News) -> None:
        # What was sent before a drop may not have arrived.
        self._told &= not isinstance(news, Joined)

    def report(self, report: Report) -> Report:
        """Only the results screen asks for it."""
        if (room := self._client.room) is None:
            return report
        me = room.people[room.you]
        if me.unseen and not (self._told or self._client.entering):
            self._told = True
            self._client.send(Seen(self._match))
        notes = [one.note for one in self._client.chat if one.note and one.match == self._match]
        deeds = [note for note in notes if note.key.startswith(ENDINGS)][-2:]
        away = [one.nickname for one in room.people if one.unseen and one.away and one.seat is not None]
        waits = [phrase("absent.result_waits", names=verbatim(", ".join(away)))] if away else []
        conceded = next((note for note in reversed(notes) if note.key in CONCESSIONS), None)
        return report._replace(notes=[*deeds, *waits, *report.notes], conceded=conceded)
