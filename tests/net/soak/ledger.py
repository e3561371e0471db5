"""What the clients of a soak were told, held against the matches and the chat in the server's files."""

from collections import Counter, defaultdict

from components import EndTurn, Resign
from components.phase import Forfeit
from systems.queries.fog import is_foggy
from trench_ecs.engine.encoding import state_hash
from trench_ecs.engine.spectators import public_events, public_view
from trench_ecs.engine.verifying import verify
from trench_ecs.net.rooms.room_file import parsed
from trench_ecs.net.story_reading import match_in
from trench_ecs.net.trail import WholeMatch


class Ledger:
    """A match is named by its room's code and its number, and a viewer by that and a seat."""

    def __init__(self, folder):
        self._folder, self.counts = folder, Counter()
        self.done, self.unrefused, self.shown = defaultdict(list), defaultdict(list), defaultdict(list)
        self.helped, self.heard, self.replays = set(), set(), defaultdict(list)
        self._trails, self._chat = {}, {}

    def read(self, code):
        """Call it before anything that may take a match from the room's file."""
        if (path := self._folder / f"{code}.room").exists():
            stored = parsed(path.read_bytes(), path)
            if stored.trail:
                self._trails[code, stored.room.matches] = stored.trail
            self._chat[code] = [line for line in stored.chat if line.text]

    def check(self):
        """What was done and checked, by count."""
        for code in list(self._chat):
            self.read(code)
        for match, trail in self._trails.items():
            self._check_match(match, WholeMatch(trail))
        for code, key, text in self.heard:
            [line] = [line for line in self._chat[code] if line.text == text]
            assert line.team is None or key in line.hearers, text
        self.counts.update(matches=len(self._trails), lines_heard=len(self.heard))
        return self.counts

    def _check_match(self, name, whole):
        match, played = whole.opening(), defaultdict(list)
        viewers = [seat for code, number, seat in self.shown if (code, number) == name]
        allowed = {seat: defaultdict(list, {_seen(match, seat): []}) for seat in viewers}
        for command in whole.commands():
            before = match.snapshot
            happened = match.referee(command)
            played[before.turn.player].append(command)
            for seat in viewers:
                is_own = seat is not None and is_foggy(before)
                events = match.events_for(seat) if is_own else public_events(happened, before)
                allowed[seat][_seen(match, seat)].append(list(events))
        for seat in viewers:
            for view, events in self.shown[(*name, seat)]:
                assert view in allowed[seat], (name, seat, "a view that this seat never had")
                assert events is None or events in allowed[seat][view], (name, seat, events)
            self.counts["views"] += len(self.shown[(*name, seat)])
        for seat in range(len(match.snapshot.players)):
            done, viewer = self.done[(*name, seat)], (*name, seat)
            assert _is_within(done, played[seat]), (viewer, "lost", done, played[seat])
            own = [one for one in played[seat] if not isinstance(one, EndTurn | Resign | Forfeit)]
            sent = [play.command for play in self.unrefused[viewer]]
            assert viewer in self.helped or _is_within(own, sent), (viewer, "doubled", own, sent)
            self.counts["commands"] += len(done)
        for finished in set(self.replays[name]):
            verify(replay := match_in(finished))
            assert replay.hash() == match.hash()
            self.counts["replays"] += 1


def _seen(match, seat):
    return state_hash(public_view(match.snapshot) if seat is None else match.view(seat))


def _is_within(some, others):
    rest = iter(others)
    return all(one in rest for one in some)
