"""An entry with `for` changes a computer player in one ruleset."""

import pytest

from components import Buy
from tests.ai.positions import modded
from trench_ecs import Match
from trench_ecs.ai.thinker import Thinker, think

RULESETS = [{"id": "own", "extends": "frontline"}, {"id": "child", "extends": "own"}]
PICKY = {"id": "normal", "for": "own", "habits": {"bans": {"units": ["rifleman"]}}}


@pytest.fixture(scope="module")
def catalog(tmp_path_factory):
    return modded(tmp_path_factory.mktemp("minds"), *RULESETS, PICKY)


def shop_of_riflemen(catalog, ruleset):
    scenario = {"ruleset": ruleset, "offers": ["rifleman"] * 5, "gold": [55, 0]}
    return Match.from_catalog(catalog, scenario).view(0)


def buys(commands):
    return any(isinstance(one, Buy) for one in commands)


@pytest.mark.parametrize("name", ["normal", "hard"])
@pytest.mark.parametrize(("ruleset", "is_changed"), [("frontline", False), ("own", True), ("child", True)])
def test_it_holds_there_and_for_the_minds_that_extend_it(catalog, name, ruleset, is_changed):
    assert buys(think(name, shop_of_riflemen(catalog, ruleset), catalog, 1)) != is_changed


def test_it_reaches_the_windows_worker(catalog):
    thinker = Thinker()
    try:
        thinker.ask("normal", shop_of_riflemen(catalog, "child"), catalog, 1)
        thinker.wait()
        assert not buys(thinker.answer())
    finally:
        thinker.close()
