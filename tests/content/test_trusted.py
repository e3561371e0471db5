"""The game's own content takes a shorter way than a mod, and must come out the same."""

import pytest

from components import Weapon
from trench_ecs.content import constructing, definitions
from trench_ecs.content.constructing import attempt_trusted
from trench_ecs.content.reading import parse_json, parse_trusted_json
from trench_ecs.content.resolving import Content, resolve
from trench_ecs.content.shipped import shipped_mod
from trench_ecs.content.validation import attempt
from trench_ecs.folders import DATA


def test_the_shipped_content_needs_no_pydantic_and_is_what_pydantic_makes_of_it(monkeypatch):
    mod = shipped_mod(trusted=True)
    monkeypatch.delattr(constructing, "attempt")
    quick = resolve(Content(), [mod]).catalog
    monkeypatch.setattr(definitions, "attempt_trusted", attempt)
    checked = resolve(Content(), [mod]).catalog
    assert quick.changes.keys() == checked.changes.keys()
    for ruleset in ("", *checked.changes):
        made, wanted = (one.changes.get(ruleset, one.definitions) for one in (quick, checked))
        # As text, since 1 equals 1.0 and True, and would still give another hash.
        assert list(map(repr, made.values())) == list(map(repr, wanted.values()))


def test_the_shipped_files_read_the_same_either_way():
    files = [path.read_bytes() for path in (DATA / "prefabs").rglob("*.json")]
    for data in (*files, b"[1, /* a comment */ 2,]"):
        assert parse_trusted_json(data, "") == parse_json(data, "")


@pytest.mark.parametrize("slip", [{"rnage": 4}, {"range": "4"}, {"range": True}, {"range": 4.5}, {}])
def test_a_slip_in_the_games_own_files_gets_a_mods_message(slip):
    value, faults = attempt_trusted(Weapon, {"damage": 30} | slip)
    assert value is None and faults == attempt(Weapon, {"damage": 30} | slip)[1] != []
