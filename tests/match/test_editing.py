import pytest

from components import ActionPoints, Health, Move, Purse, Rank, Shop, Weapon
from tests.content.making import write
from tests.driver import unit
from trench_ecs import Match
from trench_ecs.engine.editing import reloaded, reshuffled, with_unit
from trench_ecs.mods.loading import load_catalog

LOOKOUT = {"id": "lookout", "extends": "gunner", "components": {"Health": {"max": 40}}}


@pytest.fixture
def catalog(tmp_path_factory):
    """The shipped content, with these entries as a mod."""
    return lambda *entries: load_catalog([write(tmp_path_factory.mktemp("mod"), {"all.json": list(entries)})])


def gunner(**components):
    return {"id": "gunner", "components": components}


def position(catalog, **scenario):
    return Match.from_catalog(catalog, {"ruleset": "classic", **scenario})


def test_a_reloaded_unit_keeps_its_place_its_share_of_hp_and_what_it_has_spent(catalog):
    before = catalog()
    match = position(before, phase="move", units=[unit("gunner", 0, (5, 4), hp=25)])
    match.apply(Move((5, 4), (6, 4)))
    after = catalog(gunner(Health={"max": 200}, ActionPoints={"max": 5}, Weapon={"damage": 7}))
    edited = Match(reloaded(match.snapshot, before, after))
    piece = edited.snapshot.occupants[6, 4]
    assert (piece[Health], piece[ActionPoints].left, piece[Weapon].damage) == (Health(200, 50), 4, 7)
    assert edited.why_not(Move((6, 4), (7, 4))).key == "refusal.already_acted"


def test_no_reload_kills_a_unit_or_takes_its_level(catalog):
    before = catalog()
    snapshot = position(before, units=[unit("gunner", 0, (5, 4), hp=1, level=2)]).snapshot
    piece = reloaded(snapshot, before, catalog(gunner(Health={"max": 10}))).occupants[5, 4]
    assert (piece[Health], piece[Rank].level) == (Health(11, 1), 2)


def test_a_change_of_looks_alone_leaves_the_snapshot_as_it_is(catalog):
    snapshot = position(catalog(), units=[unit("gunner", 0, (5, 4))]).snapshot
    assert reloaded(snapshot, catalog(), catalog(gunner(Shot={"speed": 3}))) is snapshot


def test_a_reload_keeps_the_rules_that_a_save_brought_with_it(catalog):
    units = [unit("gunner", 0, (5, 4)), unit("grenadier", 1, (9, 4))]
    snapshot = position(catalog(gunner(Weapon={"damage": 7})), units=units).snapshot
    edited = reloaded(
        snapshot, catalog(), catalog({"id": "grenadier", "components": {"Weapon": {"damage": 9}}})
    )
    assert [edited.occupants[tile][Weapon].damage for tile in ((5, 4), (9, 4))] == [7, 9]


def test_a_unit_whose_mod_is_gone_stays_but_is_sold_no_more(catalog):
    before = catalog(LOOKOUT)
    edited = reloaded(position(before, units=[unit("lookout", 0, (5, 4))]).snapshot, before, catalog())
    assert edited.occupants[5, 4][Health].max == 40
    assert "lookout" not in edited.rules.rosters[0]


def test_a_new_unit_joins_the_roster_and_an_offer_with_no_price_is_sold_out(catalog):
    before = catalog()
    snapshot = position(before, offers=["gunner", "grenadier"]).snapshot
    priced = {**LOOKOUT, "components": {"Recruit": {"cost": 5}}}
    edited = reloaded(snapshot, before, catalog(priced, gunner(Recruit=None)))
    assert edited.players[0][Shop].offers[:2] == (None, "grenadier")
    assert "lookout" in edited.rules.rosters[0] and "gunner" not in edited.rules.rosters[0]


def test_a_phase_that_the_rules_have_lost_gives_way_to_their_first(catalog):
    before, after = catalog(), catalog({"id": "classic", "phases": ["buy", "attack"]})
    assert reloaded(position(before, phase="move").snapshot, before, after).turn.phase == "buy"


def test_any_unit_can_be_put_down_and_then_plays(catalog):
    snapshot = position(catalog(), phase="move").snapshot
    match = Match(with_unit(snapshot, catalog(LOOKOUT), "lookout", 0, (5, 4)))
    match.apply(Move((5, 4), (6, 4)))
    assert match.snapshot.occupants[6, 4][Health].current == 40
    assert not snapshot.units


def test_a_placed_unit_brings_its_own_skill_and_can_use_it_at_once(catalog):
    shout = {"id": "shout", "extends": "rally"}
    crier = {
        "id": "crier",
        "extends": "officer",
        "components": {"Morale": {"skill": "shout"}, "Recruit": None},
    }
    content = catalog(shout, crier)
    snapshot = Match.from_catalog(content, {"ruleset": "frontline", "phase": "attack"}).snapshot
    match = Match(with_unit(snapshot, content, "crier", 0, (4, 4)))
    assert match.apply({"do": "skill", "unit": [4, 4], "target": [4, 4]})[0].skill == "shout"


def test_a_rematch_has_the_same_field_and_purses_and_another_shop(catalog):
    opening = position(catalog(), seed=1).snapshot
    rematches = [reshuffled(opening, seed) for seed in range(8)]
    assert len({view.players[0][Shop].offers for view in rematches}) > 1
    for view in rematches:
        assert (view.board, view.turn, view.players[0][Purse]) == (
            opening.board,
            opening.turn,
            opening.players[0][Purse],
        )
