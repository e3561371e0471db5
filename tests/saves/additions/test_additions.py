"""A save has the oldest format that can hold it, so an older game opens it or asks for an update."""

import json
from pathlib import Path

import pytest

from components import Command, Look, Rules
from components.base import COMPONENTS
from systems.feature import REGISTRY
from tests.content.making import write
from trench_ecs import BadInput, Match
from trench_ecs.content.shapes import shape_of
from trench_ecs.saves import versions
from trench_ecs.saves.additions import ADDED

FIRST = set((Path(__file__).with_name("samples") / "names_of_format_1.txt").read_text().split())
ODDS = {"modifiers": [{"stat": "odds", "percent": 100, "trait": "line"}]}


def words_of(shape):
    if shape.form in ("union", "list", "table"):
        return [word for part in shape.parts for word in words_of(part)]
    return shape.args if shape.form == "choice" else ()


def storable_names():
    parts = [kind for kind in COMPONENTS.values() if not issubclass(kind, Look)]
    roots = Rules, *parts, *REGISTRY.kinds(Command).values()
    for shape in {shape for root in roots for shape in shape_of(root).within if shape.form == "record"}:
        yield (kind := shape.bare.__name__)
        for key, field in shape.fields.items():
            yield (name := f"{kind}.{key}")
            yield from (f"{name}={word}" for word in words_of(field))


def format_of(match, folder):
    match.save(folder / "battle.trench")
    return json.loads((folder / "battle.trench").read_bytes())["format"]


def test_all_that_a_save_can_hold_is_in_the_first_format_or_listed_as_added():
    added, new = set().union(*ADDED.values()), set(storable_names()) - FIRST
    assert {name for name in new if name.partition(".")[0] not in added - {name}} == added
    assert max(ADDED) == versions.FORMAT


@pytest.mark.parametrize(
    ("scenario", "format"),
    [
        ({"ruleset": "classic"}, 1),
        ({"ruleset": "frontline", "fog": True}, 1),
        ({"ruleset": "frontline", "bans": ["tank"]}, 2),
        ({"ruleset": "classic", "handicaps": [120, 100]}, 2),
        ({"ruleset": "frontline", "map": "orlen_woods"}, 2),
        ({"ruleset": "breakthrough"}, 2),
    ],
)
def test_a_save_has_the_oldest_format_that_holds_its_match(tmp_path, scenario, format):
    assert format_of(Match.from_scenario(scenario), tmp_path) == format


def test_a_new_word_deep_in_a_mod_counts_too(tmp_path):
    mod = write(tmp_path / "mod", {"helmets.json": {"components": {"Doctrine": ODDS}}})
    assert format_of(Match.new("frontline", mods=[mod]), tmp_path) == 2


def test_a_game_of_the_first_format_asks_for_an_update(tmp_path, monkeypatch):
    Match.new("breakthrough").save(tmp_path / "battle.trench")
    monkeypatch.setattr(versions, "FORMAT", 1)
    with pytest.raises(BadInput, match="the save is from a newer"):
        Match.load(tmp_path / "battle.trench")
