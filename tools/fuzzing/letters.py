"""Spoilt messages and stored matches of play by post."""

import os
import zlib
from base64 import b64encode
from dataclasses import replace
from functools import cache
from pathlib import Path
from random import Random
from typing import Any
from unittest.mock import patch

import orjson

from components import EndTurn, Map, Mission, Ruleset
from tools.fuzzing.mutations import spoilt, spoilt_bytes, torn
from trench_ecs.engine.encoding import encode
from trench_ecs.engine.scenario import Scenario
from trench_ecs.mods.loading import load_catalog
from trench_ecs.post import games_under_way, store, writing
from trench_ecs.post.lines import line_of, messages_in
from trench_ecs.post.opening import set_up, set_up_mission
from trench_ecs.post.order import writer_of
from trench_ecs.post.receiving import free_seats, invitation_in, received
from trench_ecs.post.records import PostMatch, PostMessage, PostSeat, digest_of
from trench_ecs.post.referee import Referee
from trench_ecs.post.sending import message_of
from trench_ecs.unwritten import Unwritten


def turns(_: Path, chance: Random) -> None:
    """A line, for a player who has the match or who has yet to join it."""
    known, message = chance.choice(_exchanges())
    data, roll = orjson.loads(encode(message)), chance.random()
    if roll < 0.05:
        line = torn(line_of(message).encode(), chance).decode(errors="replace")
    elif roll < 0.5:
        line = _line(spoilt_bytes(data, chance))
    else:
        _spoil_inside(data, chance)
        line = _line(orjson.dumps(data))
    messages, refusals = messages_in(line)
    if refusals:
        raise refusals[0]
    if known:
        post = received(known, messages[0])
    else:
        post = invitation_in(messages[0])
        post = writing.joined(post, free_seats(post, messages[0])[0], "Eve", "commander_embry")
    # Whatever is taken must open again, and be fit to send on.
    store.resumed(post)
    line_of(message_of(post))


def matches_by_post(folder: Path, chance: Random) -> None:
    post = chance.choice([known for known, _ in _exchanges() if known])
    with patch.dict(os.environ, TRENCH_ECS_HOME=str(folder)):
        path = store.file_of(post.id).path
        path.parent.mkdir()
        path.write_bytes(spoilt_bytes(orjson.loads(orjson.dumps(store.PostFile(match=post))), chance))
        games_under_way()
        if loaded := store.load(post.id, Unwritten()):
            store.resumed(loaded).match.view(loaded.seat)
            line_of(message_of(loaded))


def _line(data: bytes) -> str:
    return f"TRENCH-1-{b64encode(zlib.compress(data, 1)).decode()}-END"


def _spoil_inside(data: dict[str, Any], chance: Random) -> None:
    """Change one of the texts that hold JSON themselves."""
    setup = data.get("setup", {})
    places = [(data, "content"), (setup, "layout"), (setup, "look")]
    places += [(letter, "commands") for letter in data.get("letters", ())]
    if filled := [(holder, key) for holder, key in places if holder.get(key)]:
        holder, key = chance.choice(filled)
        holder[key] = orjson.dumps(spoilt(orjson.loads(holder[key]), chance)).decode()
        if key == "content":
            setup["digest"] = digest_of(holder[key])


@cache
def _exchanges() -> list[tuple[PostMatch | None, PostMessage]]:
    """Messages of three short matches, each with what its receiver had."""
    catalog, chance = load_catalog(), Random(0)
    found: list[tuple[PostMatch | None, PostMessage]] = []
    for ruleset, id in (("classic", "three_ways"), ("breakthrough", "")):
        layout = replace(catalog.get(Map, id or catalog.get(Ruleset, ruleset).map), id="own")
        leaders = (None,) * 3 if id else ("commander_ashby", "")
        seats = [PostSeat("Ann", commander=leader) for leader in leaders]
        setup, content = set_up(catalog, Scenario(ruleset, fog=not id), layout, seats, layout.look)
        posts = {0: writing.begun(replace(setup, host=0, time=60), content, 0, "0" * 12)}
        post = posts[0]
        for _ in range(6):
            if writer_of(post) == post.seat:
                post = writing.with_note(_with_random_turn(post, chance), "Hello")
            posts[post.seat], reader = post, writer_of(post) or 0
            message = message_of(post, with_rules=bool(id))
            found.append((known := posts.get(reader), message))
            if known and post.letters[-1].commands:
                found.append((known, message_of(writing.with_resignation(post))))
            first = None if known else invitation_in(message)
            post = (
                writing.joined(first, reader, "Bo", "commander_embry")
                if first
                else received(posts[reader], message)
            )
    seats = [PostSeat(), PostSeat(), PostSeat(computer="normal")]
    setup, content = set_up_mission(catalog, catalog.get(Mission, "pair_pincer"), seats)
    post = writing.begun(replace(setup, seed=1), content, 0, "0" * 12)
    return [*found, (None, message_of(_with_random_turn(post, chance), with_rules=True))]


def _with_random_turn(post: PostMatch, chance: Random) -> PostMatch:
    referee = Referee.after_letters(post)
    for _ in range(5):
        if commands := [
            one for one in referee.match.legal_commands() if one.do not in ("end_turn", "next_phase")
        ]:
            referee.play(chance.choice(commands))
    referee.play(EndTurn())
    return writing.with_turn(post, referee)
