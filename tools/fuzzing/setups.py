"""What a room's host sends, as the server and then a guest read it: pictures, missions and changes."""

from base64 import b64decode, b64encode
from contextlib import suppress
from functools import cache
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import orjson

from components import Catalog, EndTurn
from components.theme import Settings
from systems.frontend.resources import Resources
from tools.fuzzing.glade import glade_mod, upload
from tools.fuzzing.mutations import spoilt_bytes, torn
from trench_ecs.mods.loading import load_catalog
from trench_ecs.net import jobs
from trench_ecs.net.client_parts.differences import differences, terms
from trench_ecs.net.client_parts.keeping import map_file
from trench_ecs.net.client_parts.room_content import stage_in
from trench_ecs.net.protocol import Refused, read_request, written
from trench_ecs.net.replies import RoomContent, RoomSetup, RoomState
from trench_ecs.net.requests import Configure, Create
from trench_ecs.net.rooms.configuring import reconfigured
from trench_ecs.net.rooms.room import Room
from trench_ecs.net.rooms.room_record import Member
from trench_ecs.net.setups import setup_for
from trench_ecs.screens.menus.rulebook import all_rules, chapters
from trench_ecs.screens.online.room_card import with_corners

MISSIONS = "pair_bridges", "pair_pincer", "pair_convoy"


def pictures(_: Path, chance: Random) -> None:
    wish, content, looks = _upload("glade")
    pack = orjson.loads(looks)
    if chance.random() < 0.3:
        name = chance.choice(sorted(pack["pictures"]))
        pack["pictures"][name] = b64encode(torn(b64decode(pack["pictures"][name]), chance)).decode()
        looks = orjson.dumps(pack).decode()
    else:
        looks = spoilt_bytes(pack, chance).decode(errors="replace")
    _as_a_guest(setup_for(wish, content, looks), content, looks)


def missions(_: Path, chance: Random) -> None:
    wish, content, looks = _upload(chance.choice(MISSIONS))
    entries = orjson.loads(content)
    place = next(index for index, entry in enumerate(entries) if entry["id"] == wish.map)
    others = orjson.dumps(entries[:place] + entries[place + 1 :])
    content = (others[:-1] + b"," + spoilt_bytes(entries[place], chance) + b"]").decode(errors="replace")
    setup = setup_for(wish, content, looks)
    _as_a_guest(setup, content, looks)
    result = jobs.begin(content, setup, 1)
    with suppress(Refused):
        for _turn in range(6):
            result = jobs.advance(result.trail, result.match, EndTurn())


def changes(_: Path, chance: Random) -> None:
    wish = Create(
        "breakthrough", "junction", True, "", 60, (), False, (0, 1, 0, 1), (100, 50, 200, 100), ("tank",)
    )
    good = Configure(wish if chance.random() < 0.8 else Create("", MISSIONS[0], mission=True), keep=True)
    request = read_request(spoilt_bytes(orjson.loads(written(good)), chance))
    if isinstance(request, Configure):
        seats = chance.sample(range(4), chance.randint(1, 4))
        members = tuple(Member(str(seat), "Ann", seat=seat, protocol=3) for seat in seats)
        computers = tuple("" if seat in seats else chance.choice(("", "easy")) for seat in range(4))
        room = reconfigured(Room("ABCDE", _first(), computers, members=members), setup_for(request.wish))
        assert len({one.seat for one in room.members}) == len(members)
        assert not any(room.computers[one.seat or 0] for one in room.members)
        jobs.begin("", room.setup, 1, room.leaders)


def _as_a_guest(setup: RoomSetup, content: str, looks: str) -> None:
    """Whatever the server lets through, a guest must be able to show."""
    state = RoomState("ABCDE", setup, (), 0, None, (), False, None)
    stage = stage_in(state, RoomContent(setup.digest, content, looks))
    assert stage
    resources = Resources(stage.lent_to(load_catalog()), Settings())
    for line in (*differences(stage)[1], *terms(setup, stage)):
        resources.say(line)
    chapters(all_rules(resources.catalog, stage.in_play), resources.catalog)
    if opening := stage.opening(setup):
        with_corners(opening, stage.look, resources)
    map_file(stage, load_catalog(), lambda _: False)


@cache
def _first() -> RoomSetup:
    return setup_for(Create("breakthrough", "junction"))


@cache
def _modded() -> Catalog:
    with TemporaryDirectory() as folder:
        return load_catalog([glade_mod(Path(folder, "glade"))])


@cache
def _upload(id: str) -> tuple[Create, str, str]:
    return upload(_modded(), id)
