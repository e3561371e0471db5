"""Run by test_plugin.py, in a process for which the example plug-in is installed."""

import os
from pathlib import Path

from trench_bandages import Bandage, Bandaged

from components import Abilities, Health, NextPhase
from systems.abilities.words import ability_lines
from systems.feature import REGISTRY
from tests.content.making import reported, write
from tests.driver import Driver
from tests.features.copies import ROOT
from tests.frontline import unit
from tests.net.serving import Player, Server, agree, pair
from trench_ecs import Match
from trench_ecs.content.reading import read_json
from trench_ecs.content.schema import content_schema
from trench_ecs.mods.loading import load_catalog
from trench_ecs.net import jobs
from trench_ecs.net.content import exported, plugins_for
from trench_ecs.net.protocol import read_reply
from trench_ecs.net.requests import Create

SCENARIO = read_json(ROOT / "examples" / "plugin" / "scenario.json")


def test_a_mod_can_use_the_component_and_the_schema_has_it(tmp_path):
    entry = {"id": "scout", "components": {"Bandages": {"count": 1, "hp": 5}}}
    assert reported(write(tmp_path, {"kit.json": entry})) == []
    assert content_schema()["$defs"]["Bandages"]["properties"]["hp"]["description"] == "What each heals."


def test_the_check_and_the_schema_know_its_trigger_its_condition_and_its_effect(tmp_path):
    wrong = {"when": "bandagd", "if": [{"bandage": "left"}], "effects": [{"effect": "resuply"}]}
    entry = {"id": "scout", "components": {"Abilities": {"list": [wrong]}}}
    lines = reported(write(tmp_path, {"kit.json": entry}))
    assert sorted(line.split("did you mean ")[1] for line in lines) == [
        '"bandaged"?',
        '"bandages"?',
        '"resupply"?',
    ]
    assert {"Resupply", "BandageCount"} <= content_schema()["$defs"].keys()


def test_the_card_tells_the_ability_in_its_words():
    with Driver() as user:
        user.start(ruleset="field_dressing", phase="attack", units=[unit("scrounger", 0, (8, 4))])
        [line] = ability_lines(user.view.units[0][Abilities], user.view.rules)
        assert user.game.resources.say(line).startswith(
            "After it bandages itself, if the number of its bandages is 0: "
            "hands out bandages (×1) to friends within 1"
        )


def test_its_trigger_alone_makes_a_save_and_a_room_need_it(tmp_path):
    ability = {"when": "bandaged", "whose": "any", "effects": [{"effect": "gold", "amount": 1}]}
    mod = write(
        tmp_path / "mod", {"a.json": {"id": "gunner", "components": {"Abilities": {"list": [ability]}}}}
    )
    folder, catalog = Path(os.environ["PLUGIN_SAVES"]), load_catalog([mod])
    Match.new("classic", mods=[mod]).save(folder / "trigger.trench")
    chosen = catalog, *map(catalog.definitions.get, ("classic", "classic_field"))
    assert plugins_for(*chosen) == ("bandages",)
    with Server(folder / "rooms") as server:
        players = [*pair(server.url, content=exported(*chosen)), *pair(server.url)]
        for player in players:
            player.close()
    result = jobs.begin(exported(*chosen), players[0].room.setup, 1)
    assert read_reply(result.messages[0]).plugins == ("bandages",)


def test_fog_goes_by_the_events_rule():
    for at, seen in (((18, 4), True), ((3, 4), False)):
        army = [unit("old_hand", 0, at, hp=10), unit("scout", 1, (19, 4))]
        match = Match.from_scenario({"ruleset": "frontline", "phase": "attack", "fog": True, "units": army})
        match.apply(Bandage(at))
        assert any(isinstance(event, Bandaged) for event in match.events_for(1)) == seen


def test_the_window_has_its_button_its_key_and_its_line_in_the_log():
    with Driver() as user:
        user.start(**SCENARIO | {"commands": []})
        user.click("Bandage")
        user.click("log")
        assert user.sees("Old Hand puts on a bandage")
        user.press("j")
        assert [(one["hp"], one["bandages"]) for one in user.match.state()["units"]] == [(60, 1), (70, 1)]


def test_saves_hold_it():
    folder, match = Path(os.environ["PLUGIN_SAVES"]), Match.from_scenario(SCENARIO)
    match.save(folder / "needs.trench")
    Match.new("classic").save(folder / "stock.trench")
    loaded = Match.load(folder / "needs.trench")
    assert (loaded.state(), loaded.history.commands) == (match.state(), [Bandage((8, 4))])


def test_an_update_names_it_only_if_it_has_a_part_in_it():
    match = Match.from_scenario(SCENARIO | {"commands": []})
    for command, needed in ((Bandage((8, 4)), ("bandages",)), (NextPhase(), ())):
        [message] = set(jobs.advance(jobs.trail_of(match), match, command).messages.values())
        assert read_reply(message).plugins == needed


def test_a_room_plays_it_and_a_client_without_it_is_told(tmp_path, monkeypatch):
    units = [unit("old_hand", 0, (8, 4), hp=20)]
    catalog = load_catalog([write(tmp_path / "mod", {"map.json": {"id": "classic_field", "units": units}})])
    content = exported(catalog, *map(catalog.definitions.get, ("field_dressing", "classic_field")))
    with Server(tmp_path / "rooms") as server:
        ann, bob = pair(server.url, Create("field_dressing", "classic_field"), content)
        for command in (NextPhase(), NextPhase(), Bandage((8, 4))):
            ann.order(command)
        agree(ann, bob)
        assert bob.view.units[0][Health].current == 60
        monkeypatch.setattr(REGISTRY, "plugins", [])
        cat = Player(server.url, "Cat")
        cat.join(ann.room.code, "", True)
        cat.until(lambda: cat.failure)
        assert (cat.failure.key, cat.failure.values) == ("net.needs_plugin", (("names", "bandages"),))
        for player in (ann, bob):
            player.close()
