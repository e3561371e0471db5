"""Mods that gave something of theirs a name which a computer player has got since."""

import pytest

from components import Language, Mind, Mission, Prefab
from components.minds import BASELINE_NAMES
from systems.queries.words import name_of, say
from tests.content.making import reported, unit, write
from trench_ecs.ai.baselines import BASELINES
from trench_ecs.ai.roster import make_bot, player_description, player_names, player_title
from trench_ecs.ai.sparring.plans import PARTNERS, Greed
from trench_ecs.content.definitions import written
from trench_ecs.content.mods import read_mod
from trench_ecs.content.released import RELEASED_PLAYERS
from trench_ecs.content.resolving import resolve
from trench_ecs.mods import loading
from trench_ecs.mods.loading import check_mods, load_catalog

GERMAN = {"expert": "Experte", "greed": "Geizhals"}
WORDS = {"name": "Mine", "description": "All mine."}


def mod(tmp_path, *entries, format=1):
    return write(tmp_path / "old", {"a.json": list(entries), "mod.json": {"format": format}})


def in_german(catalog, phrase):
    return say(phrase, catalog.get(Language, "en").texts | catalog.get(Language, "de").texts)


def test_the_names_that_content_knows_are_those_of_the_fixed_players():
    assert (*BASELINES, *PARTNERS) == BASELINE_NAMES
    assert BASELINES.keys() == RELEASED_PLAYERS


@pytest.mark.parametrize("id", GERMAN)
@pytest.mark.parametrize(("whole", "format"), [(False, 1), (True, 2)])
def test_a_mods_mind_keeps_its_name_and_the_games_player_stays(tmp_path, id, whole, format):
    easy = load_catalog().get(Mind, "easy")
    body = written(easy) | {"kind": "mind"} if whole else {"extends": "easy"}
    old = mod(tmp_path, body | WORDS | {"id": id}, format=format)
    catalog = load_catalog([old])
    assert [problem.note for problem in check_mods([old])] == [True]

    mine = make_bot(id, catalog).mind
    assert (mine.weights, mine.search) == (easy.weights, easy.search)
    assert in_german(catalog, player_title(id, catalog)) == "Mine"
    assert in_german(catalog, player_description(id, catalog)) == "All mine."

    names = player_names(catalog)
    assert names.index(id) == 4 and names.count(f"game:{id}") == 1
    assert in_german(catalog, player_title(f"game:{id}", catalog)) == GERMAN[id]
    assert getattr(make_bot(f"game:{id}", catalog), "mind", None) != mine


@pytest.mark.parametrize("id", GERMAN)
def test_a_mods_unit_keeps_its_words_and_the_player_its_own(tmp_path, id):
    catalog = load_catalog([mod(tmp_path, unit(id) | WORDS)])
    assert in_german(catalog, name_of(catalog.get(Prefab, id))) == "Mine"
    assert in_german(catalog, player_title(id, catalog)) == GERMAN[id]
    assert type(make_bot(id, catalog)) is type(make_bot(id, load_catalog()))


def test_the_prefix_names_a_partner_though_no_mod_has_its_name(tmp_path):
    mission = {"id": "again", "extends": "hollins_bridge", "players": ["human", "game:greed"]}
    catalog = load_catalog([mod(tmp_path, mission)])
    assert catalog.get(Mission, "again").players == ("human", "greed")
    assert isinstance(make_bot("game:greed", catalog), Greed)


def test_a_patch_is_not_blamed_for_a_child_that_was_shipped_later(tmp_path, monkeypatch):
    child = {"id": "master", "extends": "hard", "search": {"work": 9999}}
    later = read_mod(write(tmp_path / "later", {"later.json": child}))
    later.assets.trusted = True
    content = resolve(loading.shipped(), [later])
    monkeypatch.setattr(loading, "shipped", lambda: content)

    old = mod(tmp_path, {"id": "hard", "search": None})
    assert reported(old) == []
    catalog = load_catalog([old])
    assert catalog.get(Mind, "hard").search is None
    assert catalog.get(Mind, "master") == content.catalog.get(Mind, "master")


def test_a_mistake_in_such_a_patch_is_still_reported(tmp_path):
    (line,) = reported(mod(tmp_path, {"id": "hard", "search": {"work": -1}}))
    assert "search.work" in line
