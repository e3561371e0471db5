"""The reader of a room's file. A room that it accepts is played on, replayed and written again."""

import logging
from dataclasses import replace
from functools import cache
from pathlib import Path
from random import Random
from typing import Any

import orjson

from tools.fuzzing.mutations import spoilt, spoilt_bytes, torn
from trench_ecs.folders import DATA
from trench_ecs.net import jobs
from trench_ecs.net.rooms.room_file import Change
from trench_ecs.net.rooms.storage import Store
from trench_ecs.net.trail import WholeMatch, unpacked_memories
from trench_ecs.saves.envelope import pack, unpack

SAMPLES = DATA / "tests" / "net" / "samples"
CODES = "SAMPL", "MIDL2", "SAMP3", "SAMP3", "SAMP3"
PACKED = "rules", "checkpoint", "opening", "memories"


def rooms(folder: Path, chance: Random) -> None:
    logging.getLogger("trench_ecs.net.trail").disabled = True
    code, store = chance.choice(CODES), Store(folder)
    store.path(code).write_bytes(_spoilt_file(_lines(code), chance))
    store.latest(code)
    stored = store.read(code)
    memories = unpacked_memories(stored.memories)
    if trail := stored.trail:
        result = jobs.look(trail, None, chance.choice((0, 1, None)), 1)
        if legal := result.match.legal_commands():
            jobs.advance(trail, result.match, chance.choice(legal), True, memories)
        WholeMatch(trail).replayed()
    store.keep(change := Change(replace(stored.room, touched=1), stored.turn), lambda: stored)
    assert store.read(code) == change.made_in(stored)


def _spoilt_file(lines: list[bytes], chance: Random) -> bytes:
    lines, place, roll = list(lines), chance.choice((0, chance.randrange(len(lines)))), chance.random()
    if roll < 0.1:
        return torn(b"".join(lines), chance)
    if roll < 0.2:
        lines[place : place + 1] = chance.choices(lines, k=chance.randrange(3))
    elif roll < 0.7:
        lines[place] = spoilt_bytes(orjson.loads(lines[place]), chance) + b"\n"
    else:
        lines[place] = orjson.dumps(_spoilt_inside(orjson.loads(lines[place]), chance)) + b"\n"
    return b"".join(lines)


def _spoilt_inside(line: Any, chance: Random) -> Any:
    """What is packed is packed again, or nothing past its checksum would be tried."""
    holder = line["stored"]["trail"] if "stored" in line else line
    places: list[tuple[Any, str | int]] = [(holder, key) for key in PACKED if holder.get(key)]
    places += [(holder["earlier"], index) for index in range(len(holder.get("earlier", ())[:1]))]
    for within, key in chance.sample(places, min(1, len(places))):
        within[key] = pack(spoilt(unpack(within[key]), chance))
    return line


@cache
def _lines(code: str) -> list[bytes]:
    return (SAMPLES / f"{code}.room").read_bytes().splitlines(keepends=True)
