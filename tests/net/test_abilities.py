"""Rooms whose host has a mod with abilities. The server and the guests have none of it."""

import pytest

from components import (
    Attack,
    Building,
    Commanded,
    Commander,
    EndTurn,
    Map,
    Move,
    Ruleset,
    UseExtraSkill,
    UsePower,
)
from systems.counters.queries import value_for
from tests.content.making import SAMPLES, write
from tests.net.same_rules import has_rules_of
from tests.net.serving import Player, Server, start
from trench_ecs import Match
from trench_ecs.engine.encoding import encode
from trench_ecs.folders import DATA
from trench_ecs.mods.loading import load_catalog
from trench_ecs.net import client, jobs
from trench_ecs.net.content import exported
from trench_ecs.net.patches import first_view
from trench_ecs.net.protocol import read_reply
from trench_ecs.net.requests import Create, Hello

LEVY = SAMPLES / "format_2"
EXAMPLES = [
    *sorted((DATA / "examples" / "cookbook").glob("*/")),
    *sorted((DATA / "examples" / "ideas").glob("*.json")),
]


def upload(catalog, ruleset):
    rules = catalog.get(Ruleset, ruleset)
    return exported(catalog, rules, catalog.get(Map, rules.map))


def opening_view(catalog, ruleset, commanders=()):
    """What the first seat is sent when the room's match begins."""
    content = upload(catalog, ruleset)
    setup = jobs.prepare(content, ruleset, catalog.get(Ruleset, ruleset).map, False, 0)
    return first_view(read_reply(jobs.begin(content, setup, 1, commanders).messages[0]))


@pytest.mark.parametrize("mod", [LEVY, *EXAMPLES], ids=lambda mod: mod.stem)
def test_an_upload_gives_the_rules_that_its_mod_gives(mod):
    catalog, shipped = load_catalog([mod]), load_catalog().definitions
    ruleset = next((one.id for one in catalog.all(Ruleset) if one.id not in shipped), "frontline")
    view = opening_view(catalog, ruleset)
    here = Match.from_catalog(catalog, {"ruleset": ruleset}).snapshot.rules
    assert (view.rules.prefabs.keys(), view.rules.rosters) == (here.prefabs.keys(), here.rosters)
    assert has_rules_of(catalog, view)


def test_each_player_has_their_own_commander_if_the_room_has_that_one():
    view = opening_view(load_catalog([LEVY]), "levy", ["zealot", "commander_embry"])
    assert [seat[Commanded].commander for seat in view.players] == ["zealot", "poacher"]
    assert view.rules.rosters[1] == ("stalker",)


def test_a_commander_with_no_pictures_gets_those_of_the_first():
    catalog = load_catalog([LEVY])
    zealot, first = catalog.get(Commander, "zealot"), load_catalog().all(Commander)[0]
    assert (zealot.portrait, zealot.idle, zealot.run) == (first.portrait, first.idle, first.run)


def test_a_skill_and_a_commander_may_have_each_others_shipped_ids(tmp_path):
    entries = [
        {"id": "commander_carvell", "extends": "rally"},
        {"id": "officer", "extends": "commander_ashby", "roster": ["gunner"]},
        {"id": "classic", "commanders": True},
        {"id": "gunner", "components": {"Abilities": {"skills": ["commander_carvell"]}}},
    ]
    view = opening_view(load_catalog([write(tmp_path, {"a.json": entries})]), "classic")
    assert view.rules.prefabs["commander_carvell"].kind == "skill"
    assert view.rules.prefabs["officer"].kind == "commander"


def test_the_manual_is_only_for_those_whose_content_has_the_rooms_rules(tmp_path):
    levy, stock = load_catalog([LEVY]), load_catalog()
    view = opening_view(levy, "levy", ["zealot", "carter"])
    assert has_rules_of(levy, view) and not has_rules_of(stock, view)
    for index, patch in enumerate(
        [{"id": "zealot", "abilities": {"list": []}}, {"id": "mill", "components": {"Abilities": None}}]
    ):
        assert not has_rules_of(load_catalog([LEVY, write(tmp_path / str(index), {"a.json": patch})]), view)
    assert has_rules_of(stock, Match.new("frontline").view(0))


def test_a_server_names_the_plugin_that_it_lacks(url):
    ann = Player(url)
    wish = Create("classic", "classic_field", plugins=("bandages",))
    assert ann.refusal(ann.create, wish) == "net.server_needs_plugin"
    assert ann.news[-1].reason.values == (("names", "bandages"),)


def test_a_room_plays_hides_what_is_hidden_and_survives_a_restart(tmp_path, monkeypatch):
    heard, read = [], client.read_reply
    with Server(tmp_path, "--rate", "100000") as server:
        with monkeypatch.context() as profile:
            profile.setattr(client, "Hello", lambda version, name, _: Hello(version, name, "zealot"))
            ann = Player(server.url)
        code = ann.host(Create("levy", "mill_field"), upload(load_catalog([LEVY]), "levy"))
        bob, cat = Player(server.url, "Bob").enter(code), Player(server.url, "Cat").enter(code, watch=True)
        start(ann, bob)
        stalker = ann.view.occupants[4, 0].uid
        for command in (UseExtraSkill((3, 4), (3, 4), "mount"), Move((4, 0), (6, 0)), Move((5, 2), (6, 2))):
            ann.order(command)
        server.kill()
        server.start()
        for command in (Attack((6, 2), (9, 2)), UsePower((0, 2), "sermon", (0, 2)), EndTurn()):
            ann.order(command)
        assert value_for(ann.view, ann.view.hqs[0], "zeal") == 10
        monkeypatch.setattr(client, "read_reply", lambda text: heard.append(str(text)) or read(text))
        for other in (bob, cat):
            other.until(lambda other=other: other.view and other.view.turn.player == 1)
            assert [one.owner for one in other.view.holding(Building)] == [0]
            assert value_for(other.view, other.view.occupants[9, 2], "ammo") == 1
        assert len(heard) > 6 and not any(
            f'"{stalker}"' in text or f'"uid":{stalker}' in text for text in heard
        )
        assert not any(
            stalker in news.view.entities for one in (bob, cat) for news in one.news if hasattr(news, "view")
        )
        bob.order(Move((9, 2), (7, 1)))
        bob.order(EndTurn())
        ann.until(lambda: ann.view.turn.player == 0)
        ann.order(Move((6, 0), (7, 0)))
        bob.until(lambda: stalker in bob.view.entities)
        ann.order(UseExtraSkill((3, 4), (4, 4), "dismount"))
        bob.until(lambda: (4, 4) in bob.view.occupants)
        assert encode(bob.view.rules) == encode(ann.view.rules)
