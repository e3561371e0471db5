"""What a client reads: a server's side of a whole visit, on the game's own screens. No socket is opened."""

import os
from collections import deque
from functools import cache
from pathlib import Path
from random import Random
from typing import Any
from unittest.mock import patch

import orjson

from components import EndTurn, Phrase, Resign, Undo
from systems.frontend.devices import Devices
from tools.fuzzing.mutations import spoilt, spoilt_bytes
from trench_ecs.engine.verifying import verify
from trench_ecs.net import jobs
from trench_ecs.net.patches import first_view
from trench_ecs.net.protocol import Refused, read_reply, refused, written
from trench_ecs.net.replies import (
    Done,
    Error,
    Joined,
    Listing,
    Person,
    Reply,
    Rooms,
    RoomState,
    Said,
    Walked,
    Welcome,
    WholeView,
)
from trench_ecs.net.rooms import retelling
from trench_ecs.net.story_messages import Entrant, FinishedMatch, Lineup, Story
from trench_ecs.net.story_reading import match_in
from trench_ecs.net.trail import WholeMatch
from trench_ecs.saves.envelope import pack, unpack
from trench_ecs.saves.versions import RULES_VERSION
from trench_ecs.screens.online.connection import Connection
from trench_ecs.screens.online.lobby_screen import LobbyScreen
from trench_ecs.screens.online.witness import Witness
from trench_ecs.screens.router import Router
from trench_ecs.screens.screen import Game, Panel, Question, Screen
from trench_ecs.testing.screen import Recorder

PACKED = "updates", "opening", "latest", "rules", "commands"
WEIGHTS = {"page": 8, "replay": 5, "position": 5, "room": 2, "update": 2}
"""How much more often than others a message is the spoilt one."""
FRAMES_AFTER = 3
RULESETS = "frontline", "breakthrough"


class Cable:
    """In place of a `Link`."""

    def __init__(self, url: str) -> None:
        self.inbox: deque[bytes] = deque()

    def send(self, data: bytes) -> None:
        pass

    def close(self) -> None:
        pass


def replies(folder: Path, chance: Random) -> None:
    """Raises `Refused` if the game gives up on the server, and says why."""
    messages = good_visit(chance.choice(RULESETS))
    [place] = chance.choices(range(len(messages)), [WEIGHTS.get(one["type"], 1) for one in messages])
    # What follows a replay's arrival or a story's is tried too, but not the whole visit each time.
    texts = [*map(orjson.dumps, messages[:place]), _spoilt(messages[place], chance)]
    texts += map(orjson.dumps, messages[place + 1 : place + 4])
    with patch.dict(os.environ, TRENCH_ECS_HOME=str(folder)), patch("trench_ecs.net.client.Link", Cable):
        visit(_game(), texts, place)


def stories(folder: Path, chance: Random) -> None:
    """Only a story or a replay, with no screen, which is far quicker."""
    messages = {one["type"]: one for one in good_visit(chance.choice(RULESETS))}
    try:
        reply = read_reply(_spoilt(messages[chance.choice(("page", "replay"))], chance))
        match = match_in(reply) if isinstance(reply, FinishedMatch) else None
    except ValueError:
        raise refused("not_a_server") from None
    if match:
        verify(match)
        return
    position = read_reply(orjson.dumps(messages["position"]))
    assert isinstance(position, WholeView)
    witness = Witness(view := first_view(position), 1, lambda request: True)
    witness.recall(view)
    for news in (Story(1), reply):
        witness.hear(news)
    witness.read(60)
    assert witness.record.ends_at(view) or not witness.record.complete
    if not witness.is_whole:
        raise refused("not_a_server")


def visit(game: Game, texts: list[bytes], slow_from: int = 0) -> None:
    """The messages before `slow_from` come at once, and the others one in each frame."""
    failures: list[Phrase] = []

    def form(screen: Screen, reason: Phrase) -> Panel:
        failures.append(reason)
        return Question(screen, reason, reason, lambda: None)

    connection = Connection(game, "ws://127.0.0.1:1", form)
    client: Any = connection.client
    client.join("ABCDE")
    client.returned, cable = True, client._link
    try:
        game.show(LobbyScreen(game, connection))
        for index, text in enumerate(texts):
            cable.inbox.append(text)
            if index >= slow_from - 1 or b'"type":"position"' in text:
                game.frame(0.001)
        for _ in range(FRAMES_AFTER):
            game.frame(2)
    finally:
        game.screen.leave()
        client.close()
        game.notices.clear()
        game.unwritten.give_up()
    if failures:
        raise Refused(failures[0])


def _spoilt(message: dict[str, Any], chance: Random) -> bytes:
    """Mostly, what is packed is spoilt and packed again, or nothing past the packing would be tried."""
    keys = [key for key in PACKED if message["type"] in ("page", "replay") and message.get(key)]
    if not keys or chance.random() < 0.15:
        return spoilt_bytes(message, chance)
    key = chance.choice(keys)
    if key == "commands":
        value: object = [pack(spoilt(unpack(message[key][0]), chance)), *message[key][1:]]
    elif key == "updates":
        texts = unpack(message[key])
        at = chance.randrange(len(texts))
        texts[at] = spoilt_bytes(orjson.loads(texts[at]), chance).decode(errors="replace")
        value = pack(texts)
    else:
        value = pack(spoilt(unpack(message[key]), chance))
    return orjson.dumps(message | {key: value})


@cache
def _game() -> Game:
    return Game(Router, lambda: Devices(Recorder()), (640, 360))


@cache
def good_visit(ruleset: str) -> list[dict[str, Any]]:
    """Ann comes back into a match under fog, sees it end, and gets its replay."""
    chance, setup = Random(1), jobs.prepare("", ruleset, "open", fog=True, clock=0)
    with patch.object(jobs, "randbits", chance.getrandbits):
        result = jobs.begin("", setup, 1)
    people = Person("Ann", "", 0, False, None), Person("Bob", "", 1, False, 5.0)
    sent: list[Reply | bytes] = [
        Welcome(("easy",)),
        Rooms((Listing("ABCDE", "Bob", setup, 1, False, False),)),
    ]
    sent += Joined("ABCDE", "token"), jobs.present_commanders("", setup)
    leaders = setup.commanders[:2]
    sent += (RoomState("ABCDE", setup, people, 0, 1, ("", ""), on, None, leaders) for on in (False, True))
    for count in range(24):
        match, is_told = result.match, count >= 18
        if count == 18:
            sent += jobs.look(result.trail, match, 0, 1).messages[0], Story(1)
            with patch.object(retelling, "SLICE", 60):
                sent += retelling.begin(WholeMatch(result.trail), 0, None)[0]
            sent += Said("Bob", 1, "Hello"), Walked(1, 2, 3), Done(1), Error(Phrase("net.too_fast"))
        planned = {5: EndTurn(), 11: EndTurn(), 17: EndTurn(), 23: Resign()}.get(count)
        command = planned or (Undo() if count == 2 and result.undo else chance.choice(match.legal_commands()))
        result = jobs.advance(result.trail, match, command)
        sent += [result.messages[0]] if is_told and 0 in result.messages else []
    trail, lineup = result.trail, Lineup("open", "Open", (Entrant("Ann"), Entrant(computer="easy")))
    sent.append(
        FinishedMatch(1, trail.rules, RULES_VERSION, trail.opening, trail.checkpoint, trail.earlier, lineup)
    )
    return [orjson.loads(one if isinstance(one, bytes) else written(one)) for one in sent]
