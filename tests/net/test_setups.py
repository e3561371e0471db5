"""A room's set-up: how its rules differ, its pictures, its changes, and its missions."""

from base64 import b64encode
from dataclasses import replace

import orjson
import pytest

from components import Commander, EndTurn, Health, Map, MatchTerms, Mission, Prefab, Resign, Ruleset, Sprite
from components.theme import Settings, Theme
from systems.frontend.resources import Resources, for_team
from systems.queries.sides import winners
from systems.queries.words import name_of, phrase
from tests.content.making import write
from tests.net.serving import Player, raw, start, threaded
from tools.fuzzing.glade import FIELD, glade_mod, png, upload
from trench_ecs.ai.roster import make_bot
from trench_ecs.content.problems import BadInput
from trench_ecs.match import Match, start_mission
from trench_ecs.missions.opening import reseeded
from trench_ecs.mods.loading import load_catalog
from trench_ecs.net import jobs
from trench_ecs.net.absence_messages import Seen
from trench_ecs.net.client_parts.differences import differences, terms
from trench_ecs.net.client_parts.keeping import has_map, map_file
from trench_ecs.net.client_parts.room_content import lent_by_rules, stage_in
from trench_ecs.net.client_parts.uploading import pieces
from trench_ecs.net.content import is_shipped
from trench_ecs.net.limits import LARGEST_REQUEST
from trench_ecs.net.looks import LARGEST_LOOKS, MOST_PICTURES, opened
from trench_ecs.net.paces import DAY
from trench_ecs.net.protocol import Refused, written
from trench_ecs.net.replies import RoomContent, RoomState
from trench_ecs.net.requests import Assign, Configure, Create, Ready
from trench_ecs.net.rooms.configuring import reconfigured
from trench_ecs.net.rooms.room import Room
from trench_ecs.net.rooms.room_record import Member
from trench_ecs.net.setups import opening_of, setup_for
from trench_ecs.sim.game import play_turn

FOUR, TWO = Create("frontline", "four_corners"), Create("classic", "classic_field")
BRIDGES = Create("", "pair_bridges", mission=True)


@pytest.fixture(scope="module")
def theirs(tmp_path_factory):
    return load_catalog([glade_mod(tmp_path_factory.mktemp("host") / "glade")])


@pytest.fixture(scope="module")
def glade(theirs):
    return received(*upload(theirs))[1]


def received(wish, content, looks=""):
    setup = setup_for(wish, content, looks)
    state = RoomState("ABCDE", setup, (), 0, None, (), False, None)
    return setup, stage_in(state, RoomContent(setup.digest, content, looks))


def said(lines):
    return list(map(Resources(load_catalog(), Settings()).say, lines))


def picture_of(catalog, id):
    return catalog.files[for_team(catalog.get(Prefab, id)[Sprite].image, 0)]


def refusal(call, *arguments):
    with pytest.raises(Refused) as caught:
        call(*arguments)
    return caught.value.reason.key


def test_the_guest_works_out_every_difference_from_the_rules(glade):
    assert said(differences(glade)[1]) == [
        "New units: Golem",
        "New commanders: The Witch",
        "New ground: Moss",
        "Round limit 12 (usually 30)",
        "Sniper: Price 15 (usually 110)",
    ]


def test_a_map_of_ones_own_changes_no_rule_but_its_uneven_start_and_the_terms_are_told(tmp_path):
    sides = [{"hq": [0, 3], "gold": 900}, {"hq": [14, 3]}]
    legend = FIELD["legend"] | {"m": {"terrain": {"hill": 1}}}
    own = FIELD | {"legend": legend, "sides": sides, "units": [{"prefab": "tank", "player": 0, "at": [3, 3]}]}
    catalog = load_catalog([write(tmp_path, {"mine.json": own})])
    setup, stage = received(*upload(catalog, "mine", handicaps=(100, 50), bans=("tank", "no_such")))
    assert differences(stage)[1] == [] and setup.protocol == 3
    assert said(terms(setup, stage)) == [
        "Red gets 50 % gold",
        "Banned: Tank",
        "The map’s starting gold: Blue 900",
        "Unequal starting armies: Blue 1, Red 0",
    ]
    match = opening_of(stage.catalog, setup).snapshot
    assert any(one.get(MatchTerms) == MatchTerms((100, 50), ("tank",)) for one in match.entities.values())


def test_a_ruleset_of_another_name_is_compared_with_the_one_that_it_is_most_like(tmp_path):
    own = {"extends": "frontline", "name": "Classic", "flags": None, "roster": ["rifleman", "tank"]}
    catalog = load_catalog([write(tmp_path, {"honest.json": own})])
    usual, lines = differences(received(*upload(catalog, "open", "honest"))[1])
    assert usual.id == "frontline" and said(lines)[1:] == ["Flags removed"]
    assert said(lines)[0].startswith("Not on offer: ") and "Sniper" in said(lines)[0]


def test_new_things_bring_their_pictures_and_names_and_the_games_own_keep_theirs(glade):
    own = load_catalog()
    lent = glade.lent_to(own)
    assert picture_of(lent, "golem") == png("sienna") and picture_of(lent, "moss") == png("olive")
    assert lent.files[lent.get(Commander, "witch").portrait] == png("purple")
    assert lent.files[lent.definitions[glade.look.landmarks[0].scenery].props] == png("orange")
    assert picture_of(lent.under("breakthrough"), "rifleman") == picture_of(own, "rifleman")
    german = Resources(lent, Settings(language="de"))
    assert german.say(name_of(lent.get(Prefab, "golem"))) == "Lehmriese"
    assert german.say(phrase("setup.map")) == "Karte"
    assert own.find(Prefab, "golem") is None and own.get(Ruleset, "breakthrough").round_limit == 30


def test_a_host_cannot_replace_the_guests_pictures_texts_or_widgets(theirs, tmp_path):
    wish, content, looks = upload(theirs)
    pack = orjson.loads(looks)
    shown = {"Sprite": {"image": "pictures/0.png"}}
    pack["entries"].append({"id": "scout", "kind": "unit", "components": shown})
    pack["texts"]["de"] |= {"setup.map": "Gekapert", "name.scout": "Gekapert"}
    entries = orjson.loads(content)
    golem = next(one for one in entries if one["id"] == "golem")
    entries += [golem | {"id": id} for id in ("button", "game:panel", "theme", "de")]
    stage = received(wish, orjson.dumps(entries).decode(), orjson.dumps(pack).decode())[1]
    own = load_catalog([write(tmp_path, {"golem.json": {"extends": "tank"}})])
    lent = stage.lent_to(own)
    assert [picture_of(lent, id) for id in ("golem", "scout")] == [
        picture_of(own, id) for id in ("tank", "scout")
    ]
    assert lent.under("breakthrough").get(Prefab, "golem")[Health].max == 300
    assert all(lent.widget(id) == own.widget(id) for id in ("button", "panel"))
    assert lent.get(Theme, "theme") == own.get(Theme, "theme")
    assert "Gekapert" not in Resources(lent, Settings(language="de")).texts.values()


@pytest.mark.parametrize(
    ("pack", "cause"),
    [
        ({"entries": [{"id": "theme", "kind": "theme"}]}, "only pieces"),
        ({"entries": [{"id": "button"}]}, "only pieces"),
        ({"entries": [{"id": "x", "kind": "scenery", "props": "../../etc/passwd"}]}, "leaves the mod"),
        ({"pictures": {"a": b64encode(b"no picture").decode()}}, "not a PNG"),
        ({"pictures": {"a": b64encode(png("red", (4097, 1))).decode()}}, "too large"),
        ({"pictures": dict.fromkeys(map(str, range(MOST_PICTURES + 1)), "")}, "limit is 256"),
        ({"pictures": {"a": "A" * LARGEST_LOOKS}}, "limit is 1024 KB"),
    ],
)
def test_pictures_that_break_a_limit_or_a_mods_checks_are_refused(pack, cause):
    with pytest.raises(BadInput, match=cause):
        opened(orjson.dumps(pack).decode())


def test_a_small_file_that_unpacks_to_many_pixels_is_refused():
    large = b64encode(png("red", (2048, 1400))).decode()
    with pytest.raises(BadInput, match="million pixels"):
        opened(orjson.dumps({"pictures": dict.fromkeys("abc", large)}).decode())


@pytest.mark.parametrize("letters", ["A", '"', "😀", 'AA"'])
def test_each_piece_of_an_upload_fits_a_message(letters):
    cut = list(pieces("rules", text := letters * 60_000))
    assert "".join(one.text for one in cut if one.looks) == text
    assert max(len(written(one)) for one in cut) <= LARGEST_REQUEST


def test_a_kept_map_plays_alone_and_takes_no_id_name_or_shop_from_the_guest(glade, tmp_path):
    legend = FIELD["legend"] | {"m": {"terrain": {"hill": 1}}}
    files = {"glade.json": FIELD | {"name": "The Glade", "legend": legend}, "golem.json": {"extends": "tank"}}
    own = load_catalog([mine := write(tmp_path / "mine", files)])
    name, data = map_file(glade, own, "glade_2.map.zip".__eq__)
    (tmp_path / name).write_bytes(data)
    after = load_catalog([mine, tmp_path / name])
    kept = after.get(Map, "glade_3")
    assert kept.name == "The Glade (2)" and kept.look == glade.look
    assert all(after.definitions[id] == own.definitions[id] for id in ("glade", "golem", "breakthrough"))
    assert picture_of(after, "golem_2") == png("sienna")
    assert has_map(after, glade) and not has_map(own, glade)
    view = Match.from_catalog(after, {"ruleset": "breakthrough", "map": "glade_3"}).snapshot
    assert view.army(0)[0][Health].max == 300 and "golem_2" not in view.rules.rosters[0]


def test_a_matchs_rules_are_enough_for_a_manual_if_no_content_came(glade):
    rules = Match.from_catalog(
        glade.catalog, {"ruleset": "breakthrough", "commanders": ["witch", None]}
    ).snapshot.rules
    lent = lent_by_rules(load_catalog(), rules).under("breakthrough")
    assert (
        lent.get(Prefab, "golem")[Health].max == 300 and lent.get(Ruleset, "breakthrough").round_limit == 12
    )


def room_of(*seats, protocol=3, computers=("",) * 4):
    members = (Member(f"key{seat}", f"P{seat}", seat=seat, ready=True, protocol=protocol) for seat in seats)
    return Room("ABCDE", setup_for(FOUR), computers, members=tuple(members))


def test_on_a_smaller_map_people_move_up_and_computers_make_way():
    room = reconfigured(room_of(0, 3, None, computers=("", "easy", "hard", "")), setup_for(TWO))
    assert [one.seat for one in room.members] == [0, 1, None] and room.computers == ("", "")
    assert not any(one.ready for one in room.members) and room.setup.revision == 1
    mission = reconfigured(room_of(2, 0), setup_for(BRIDGES))
    assert [one.seat for one in mission.members] == [1, 0] and mission.computers == ("", "", "normal")
    assert reconfigured(mission, setup_for(FOUR)).computers == ("",) * 4


def test_a_change_puts_nobody_out():
    assert refusal(reconfigured, room_of(0, 1, 2), setup_for(TWO)) == "net.too_few_seats"
    assert refusal(reconfigured, room_of(0, protocol=2), setup_for(BRIDGES)) == "net.guest_too_old"
    assert reconfigured(room_of(0, protocol=1), setup_for(TWO)).setup.map.id == "classic_field"


@pytest.mark.parametrize(
    ("wish", "key"),
    [
        (replace(FOUR, teams=(0, 1)), "not_for_each_seat"),
        (replace(FOUR, teams=(0, 0, 0, 0)), "bad_content"),
        (replace(FOUR, bans=tuple(one.id for one in load_catalog().prefabs("unit"))), "all_banned"),
        (replace(BRIDGES, map="basic_training"), "mission_for_one"),
        (replace(BRIDGES, map="open"), "no_such_content"),
    ],
)
def test_a_wish_that_gives_no_match_is_refused_by_name(wish, key):
    assert refusal(setup_for, wish) == f"net.{key}"


def test_only_the_host_changes_a_room_and_an_earlier_ready_does_not_start_it(url):
    ann = Player(url, "Ann")
    bob = Player(url, "Bob").enter(ann.host(FOUR))
    assert bob.refusal(bob.send, Configure(TWO)) == "net.not_host"
    ann.send(Configure(replace(TWO, clock=60)))
    ann.send(Ready(True, 1))
    bob.until(lambda: bob.room.people[0].ready)
    assert bob.refusal(bob.send, Ready(True, 0)) == "net.setup_changed" and not bob.room.playing
    bob.send(Ready(True, 1))
    ann.until(lambda: ann.view)
    assert ann.view.ruleset.id == "classic" and ann.refusal(ann.send, Configure(FOUR)) == "net.under_way"
    ann.order(Resign())
    ann.send(Seen(1))
    assert ann.refusal(ann.send, Configure(FOUR)) == "net.result_unseen"
    bob.send(Seen(1))
    ann.until(lambda: not any(one.unseen for one in ann.room.people))
    ann.send(Configure(replace(FOUR, teams=(0, 0, 1, 1), fog=True)))
    bob.until(lambda: bob.room.setup.teams == (0, 0, 1, 1))


def test_in_a_slow_room_a_guest_who_comes_later_cannot_change_it_and_begins_the_match_alone(url):
    ann = Player(url, "Ann")
    code = ann.host(replace(TWO, clock=DAY))
    ann.send(Ready())
    ann.until(lambda: ann.room.people[0].ready)
    ann.close()
    bob = Player(url, "Bob").enter(code)
    bob.until(lambda: bob.room.people[0].grace is not None)
    assert bob.refusal(bob.send, Configure(FOUR)) == "net.not_host"
    assert bob.refusal(bob.send, Assign(0, "easy")) and bob.room.people[0].seat == 0
    start(bob)


def test_an_older_client_is_told_of_a_change_and_must_get_ready_twice(url):
    ann = Player(url, "Ann")
    code = ann.host(FOUR)
    with raw(url, greet=False) as old:
        old.send("hello", protocol=1, nickname="Old")
        old.send("join", code=code)
        old.read("room")
        ann.send(Configure(TWO))
        assert "Classic" in old.read("said")["text"]
        old.send("ready")
        assert "Ready again" in old.read("error")["reason"]["default"]
        old.send("ready")
        assert old.read("room")["people"][1]["ready"] and "revision" not in "".join(old.received)


def test_a_mission_goes_on_after_a_restart_and_its_own_side_plays_by_itself(tmp_path):
    with threaded(tmp_path) as (url, _):
        ann = Player(url, "Ann")
        bob = Player(url, "Bob").enter(ann.host(replace(BRIDGES, fog=True)))
        assert ann.refusal(ann.send, Assign(2, "easy")) == "net.mission_seat"
        start(ann, bob)
        assert len(bob.view.army(0)) == 3 and not bob.view.army(2)
        ann.order(EndTurn())
        ticket = bob.ticket
        for player in (ann, bob):
            player.close()
    with threaded(tmp_path) as (url, _):
        bob = Player(url, "Bob")
        bob.rejoin(replace(ticket, url=url))
        bob.until(lambda: bob.view)
        bob.order(EndTurn())
        bob.until(lambda: bob.view.turn.round == 2)
        assert bob.room.setup.teams == (0, 0, 1) and stage_in(bob.room, bob.content).mission.id == BRIDGES.map


def test_a_mission_of_ones_own_travels_whole_and_has_secret_dice(tmp_path):
    wave = {"round": 1, "player": 2, "units": [{"prefab": "golem", "at": [16, 2]}]}
    own = {"id": "ours", "extends": "pair_bridges", "waves": [wave], "players": ["human", "human", "passive"]}
    wish, content, looks = upload(load_catalog([glade_mod(tmp_path / "mod", own)]), "ours")
    setup, stage = received(wish, content, looks)
    assert setup.scripted == ("", "", "passive") and stage.look.landscape == "river_meadows"
    result, again = jobs.begin(content, setup, 1), stage.opening(setup)
    assert {one.uid for one in again.army(2)} != {one.uid for one in result.match.snapshot.army(2)}
    for _ in range(2):
        result = jobs.advance(result.trail, None, EndTurn())
    assert "golem" in {one.prefab for one in result.match.snapshot.army(2)}


@pytest.mark.parametrize(("id", "seed"), [("pair_bridges", 0), ("pair_pincer", 3), ("pair_convoy", 0)])
def test_each_mission_for_two_can_be_won_and_is_the_servers_own(id, seed):
    catalog = load_catalog()
    assert is_shipped(upload(catalog, id)[1], "", id, True)
    match, bot = start_mission(reseeded(catalog.get(Mission, id), seed), catalog), make_bot("normal", catalog)
    while not match.snapshot.outcome:
        play_turn("normal", bot, match, 7 * seed + match.snapshot.turn.player, 600)
    assert set(winners(match.snapshot)) == {0, 1}
