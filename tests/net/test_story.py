"""What a server tells of the past, and what a client makes of it. No socket is opened."""

import asyncio
import shutil
from dataclasses import replace
from functools import cache
from pathlib import Path
from random import Random
from types import SimpleNamespace

import orjson
import pytest

from components import EndTurn, NextPhase, Redo, Undo
from components.phase import Forfeit
from trench_ecs.engine.verifying import verify
from trench_ecs.net import jobs, setups
from trench_ecs.net.client import Change
from trench_ecs.net.client_parts.bookmarks import read_watched, seat_of
from trench_ecs.net.client_parts.tickets import Ticket
from trench_ecs.net.gate.pool import ASKER
from trench_ecs.net.patches import first_view
from trench_ecs.net.protocol import read_reply, refused
from trench_ecs.net.replies import Error, RoomSetup
from trench_ecs.net.rooms import recalling, retelling
from trench_ecs.net.rooms.room import Room
from trench_ecs.net.rooms.room_file import Stored
from trench_ecs.net.rooms.room_host import RoomHost
from trench_ecs.net.story_messages import Bookmark, Page, Recall, Story
from trench_ecs.net.story_reading import change_in, match_in, opening_in, updates_in
from trench_ecs.net.trail import WholeMatch
from trench_ecs.saves.envelope import pack
from trench_ecs.screens.online.witness import Witness
from trench_ecs.unwritten import Unwritten


@cache
def played(seed, ruleset="frontline", map="open", fog=True, length=70):
    """Random commands, with undo and redo, until all but one forfeit. By viewer, what was sent."""
    chance = Random(seed)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(setups, "randbits", chance.getrandbits)
        result = jobs.begin("", jobs.prepare("", ruleset, map, fog, 0), 1)
    game = SimpleNamespace(openings=result.messages, sent={one: [] for one in result.messages}, trails=[])
    while not result.trail.over:
        match, roll = result.match, chance.random()
        if len(game.trails) >= length:
            command = Forfeit(len(match.snapshot.players) - 1 - (len(game.trails) - length))
        elif roll < 0.4 and (result.undo or result.redo):
            command = Redo() if result.redo else Undo()
        else:
            command = NextPhase() if roll > 0.8 else chance.choice(match.legal_commands())
        result = jobs.advance(result.trail, match, EndTurn() if match.why_not(command, True) else command)
        game.trails.append(result.trail)
        for viewer, message in result.messages.items():
            game.sent[viewer].append(message.decode())
    game.trail, game.match = result.trail, result.match
    return game


def pages_of(trail, viewer, after=None):
    pages, rest = retelling.begin(WholeMatch(trail), viewer, after)
    while rest:
        more, rest = retelling.go_on(rest)
        pages += more
    return [read_reply(page) for page in pages]


def told(pages):
    return [orjson.loads(text) for page in pages for text in updates_in(page)]


def stayed(game, viewer, count=None):
    """One who has been there from the opening, and has got so many updates."""
    view, asked = first_view(read_reply(game.openings[viewer])), []
    witness = Witness(view, 1, lambda request: not asked.append(request))
    witness.is_whole, witness.asked = True, asked
    for text in game.sent[viewer][:count]:
        witness.take(change_in(text, witness.record.view))
    return witness


def hear(witness, *news):
    for one in news:
        witness.hear(one)
    witness.read(60)


def events_of(witness):
    return [list(one.events) for one in witness.record.commands]


@pytest.mark.parametrize(
    "game",
    [(1,), (2, "breakthrough"), (3, "frontline", "two_fronts"), (4, "classic", "classic_field", False)],
)
def test_a_story_is_exactly_what_its_viewer_would_have_been_sent(game):
    chance, game = Random(game[0]), played(*game)
    assert any('"undone":true' in text for text in game.sent[0])
    for viewer, sent in game.sent.items():
        pages, opening = pages_of(game.trail, viewer), first_view(read_reply(game.openings[viewer]))
        assert told(pages) == list(map(orjson.loads, sent))
        assert stayed(game, viewer, 0).record.ends_at(opening_in(pages[0], opening.rules))
    viewer = chance.choice(list(game.sent))
    count = chance.randrange(len(game.sent[viewer]))
    pages = pages_of(game.trail, viewer, stayed(game, viewer, count).bookmark)
    assert told(pages) == list(map(orjson.loads, game.sent[viewer][count:]))


def test_pages_count_only_what_was_seen_however_the_work_is_sliced(monkeypatch):
    game = played(1)
    assert len(game.sent[None]) < game.trail.played
    monkeypatch.setattr(retelling, "PAGE_UPDATES", 4)
    pages = pages_of(game.trail, None)
    assert [len(updates_in(page)) for page in pages[:-1]] == [4] * (len(game.sent[None]) // 4)
    ticks = iter(range(10**6))
    monkeypatch.setattr(retelling, "thread_time", lambda: next(ticks) * retelling.SLICE / 25)
    assert [told([page]) for page in pages_of(game.trail, None)] == [told([page]) for page in pages]


def test_one_who_comes_back_has_the_record_of_one_who_stayed_though_the_match_goes_on():
    game = played(1)
    whole, trail = stayed(game, 0), game.trails[45]
    pages = pages_of(trail, 0)
    there, seen = stayed(game, 0, len(told(pages))), stayed(game, 0, 9)
    back = Witness(view := there.record.view, 1, lambda request: request == Recall(1, recent=seen.bookmark))
    back.recall(view, seen.bookmark)
    back.hear(Story(1))
    for text in game.sent[0][len(told(pages)) :]:
        back.take(change := change_in(text, view))
        view = change.view
    assert not back.record.complete
    hear(back, *pages)
    assert (back.record.complete, back.bookmark) == (True, whole.bookmark)
    assert events_of(back) == events_of(whole)
    assert len(back.record.commands) < len(game.sent[0])
    assert events_of(back)[: back.first_unseen] == events_of(seen)[: back.first_unseen] != []


def test_after_a_drop_only_the_rest_is_asked_for_and_all_of_it_if_that_does_not_fit():
    game = played(1)
    whole = stayed(game, 1)
    for fits in (True, False):
        witness = stayed(game, 1, 12)
        witness.recall(whole.record.view, mark := witness.bookmark)
        hear(witness, Story(1), *(pages_of(game.trail, 1, mark) if fits else [Page(pack([]), last=True)]))
        hear(witness, Story(1), *([] if fits else pages_of(game.trail, 1)))
        assert witness.asked == [Recall(1, mark)] + [Recall(1, recent=mark)] * (not fits)
        assert events_of(witness) == events_of(whole)


@pytest.mark.parametrize(
    "news",
    [
        [Error(refused("too_fast").reason)],
        [Story(1), Page(pack([]), last=True)],
        [Story(1), Page("!", pack({"0": 7}))],
    ],
)
def test_a_story_that_fails_leaves_the_position_and_says_that_something_is_missing(news):
    view = stayed(played(1), 0, 30).record.view
    witness = Witness(view, 1, lambda request: True)
    witness.recall(view)
    witness.take(Change(view, []))
    hear(witness, *news)
    assert (witness.record.complete, witness.is_whole, witness.record.view) == (True, False, view)
    assert witness.record.commands[0].entries[0].words.key == "log.gap"


def test_a_server_that_cannot_be_asked_leaves_the_position():
    witness = Witness(view := stayed(played(1), 0, 30).record.view, 1, lambda request: False)
    witness.recall(view)
    assert (witness.record.complete, witness.first_unseen, witness.record.view) == (True, None, view)


def test_bookmarks_of_version_1_are_read(home):
    (home / "online").mkdir(parents=True)
    shutil.copy(Path(__file__).parent / "samples" / "watched.json", home / "online")
    seat = seat_of(Ticket("ws://anywhere", "SAMPL", "the token of Ann"))
    assert read_watched(seat, 2, Unwritten()).bookmark == Bookmark(12, 1, 7)
    assert read_watched(seat, 3, Unwritten()) is None


class Ear:
    key, address, dismissed = "key", "somewhere", False

    def __init__(self):
        self.heard = []

    def send(self, message):
        self.heard.append(read_reply(message) if isinstance(message, bytes) else message)


def host_of(trail, ear, fails=False):
    async def run(job, custom):
        host.jobs.append((ASKER.get(), job))
        if fails:
            raise refused("too_heavy")
        return job()

    room = SimpleNamespace(matches=1, code="ROOM", member=lambda key: SimpleNamespace(seat=0))
    host = SimpleNamespace(room=room, trail=trail, heavy=True, peers={ear.key: ear}, jobs=[])
    host.context, host.lineup = SimpleNamespace(referees=SimpleNamespace(run=run)), None
    return host


def ask(host, ear, *requests):
    async def talk():
        ASKER.set(ear.address)
        for request in requests:
            recalling.recall(host, ear, request)
        await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()})

    asyncio.run(talk())
    assert not recalling._telling


def test_what_is_recent_costs_the_server_only_the_turns_since():
    game = played(1)
    start = game.trail.starts[-2]
    mark = Bookmark(start.round, start.player)
    for request in (Recall(1, mark), Recall(1, recent=mark)):
        ask(host := host_of(game.trail, ear := Ear()), ear, request)
        owner, job = host.jobs[0]
        assert owner == ear.address
        assert len(job.args[0].commands()) == game.trail.played - start.played < game.trail.played
        assert ear.heard[0].partial == bool(ear.heard[1].opening) == bool(request.recent)
        assert told(ear.heard[1:]) == told(pages_of(game.trail, 0, mark)) != []


def test_only_a_clients_latest_story_is_told_and_one_that_fails_has_an_end():
    ear = Ear()
    ask(host := host_of(played(1).trail, ear, fails=True), ear, *[Recall(1)] * 3)
    assert ear.heard == [*[Story(1)] * 3, Page(pack([]), last=True)]
    assert len(host.jobs) == 1


def finished(trail, match=1):
    room = Room("ABCDE", RoomSetup(None, None, ()), (), matches=1)
    return RoomHost(None, Stored(room, trail=trail)).finished(match)


def test_a_replay_is_given_only_when_the_match_is_over_and_it_verifies():
    game = played(3, "frontline", "two_fronts")
    for secret in (finished(game.trails[-2]), finished(game.trail, match=2)):
        assert not (secret.opening or secret.latest or secret.commands or secret.rules)
    verify(match := match_in(finished(game.trail)))
    assert match.hash() == game.match.hash()
    assert not any(isinstance(one, Undo | Redo) for one in match.history.commands)


@pytest.mark.parametrize(
    "spoilt",
    [
        {"rules_version": 99},
        {"rules": pack([])},
        {"opening": "AAAA"},
        {"commands": (pack([Undo()]),)},
        {"commands": (pack([EndTurn()] * 20_000),)},
    ],
)
def test_a_damaged_replay_is_refused(spoilt):
    with pytest.raises(ValueError, match=r"\w"):
        match_in(replace(finished(played(1).trail), **spoilt))
