"""Change anything that is hidden from a player, and nothing changes for that player."""

import random
from itertools import islice

import pytest

from components import (
    MATCH_UID,
    Attack,
    Board,
    Building,
    Buy,
    Chronicle,
    Damaged,
    Dig,
    Doctrines,
    EndTurn,
    Lock,
    Move,
    NextPhase,
    PickDoctrine,
    Purse,
    Shop,
    Slots,
    Tally,
    Undo,
    UseSkill,
)
from systems.doctrines.queries import doctrines_of
from systems.queries.grid import grid
from systems.queries.making import make
from systems.queries.sides import allies
from tests.frontline import battle, field, unit
from tests.match.playing import FOGGY, moments
from trench_ecs import Match


def scrambled(match, viewer, chance):
    """The same to the viewer, by the rules' words, and otherwise as different as it can be."""
    truth, seen = match.snapshot, match.view(viewer).seen
    side = allies(truth, viewer)
    enemies = [index for index in range(len(truth.players)) if index not in side]
    fixed = {thing.uid for thing in (*truth.hqs.values(), *truth.flags)}
    hidden = [
        thing.uid
        for thing in truth.entities.values()
        if thing.tiles
        and thing.tile not in seen
        and thing.owner not in side
        and thing.uid not in fixed
        and Building not in thing
        and thing.prefab != "smoke_cloud"
    ]
    view = truth.without(*hidden)
    dark = [tile for tile in grid(view).ground if tile not in seen and tile not in view.occupants]
    kinds = [("tank", chance.choice(enemies)), ("frontline_trench", None), ("remains", None)] * 4
    places = chance.sample(dark, min(len(dark), len(kinds)))
    new = [
        make(view.rules, id, 100 + n, at, owner)
        for n, ((id, owner), at) in enumerate(zip(kinds, places, strict=False))
    ]
    for enemy in enemies:
        offers = Doctrines(doctrines_of(view, enemy).adopted, ("salvage",))
        secrets = Purse(chance.randrange(999)), Shop(("tank",), locked=True), Slots(3), Tally(spent=7), offers
        new.append(view.players[enemy].having(*secrets, Chronicle(((1, 2, 3),))))
    rows = [
        ["wire" if id in ("mud", "grass") and (x, y) not in seen else id for x, id in enumerate(row)]
        for y, row in enumerate(view.board.terrain)
    ]
    return Match(view.having(*new, view.entities[MATCH_UID].having(Board(tuple(map(tuple, rows))))))


@pytest.mark.parametrize("game", FOGGY)
def test_state_legal_commands_and_refusals_do_not_depend_on_what_is_hidden(game):
    chance = random.Random(game)
    for match in islice(moments(game), 0, None, 25):
        if match.snapshot.outcome:
            break
        for viewer in range(len(match.snapshot.players)):
            twin = scrambled(match, viewer, chance)
            assert twin.hash() != match.hash() and twin.state(viewer) == match.state(viewer)
        twin = scrambled(match, match.snapshot.turn.player, chance)
        assert twin.legal_commands() == match.legal_commands()
        tiles = [*twin.snapshot.occupants, *match.snapshot.occupants]
        wishes = [kind(*chance.sample(tiles, 2)) for kind in (Move, Attack, UseSkill) for _ in range(60)]
        assert list(map(twin.why_not, wishes)) == list(map(match.why_not, wishes))


def test_two_matches_that_differ_only_out_of_sight_look_and_sound_the_same():
    def told(hidden, gold, secrets):
        match = battle(
            *hidden,
            unit("rifleman", 0, (5, 4)),
            fog=True,
            player=1,
            round=2,
            gold=[300, gold],
            offers=["scout"],
        )
        for command in secrets:
            match.apply(command)
            assert all(event.event == "phase_began" for event in match.events_for(0))
        return [
            (match.apply(command) and match.events_for(0), match.state(0))
            for command in (EndTurn(), PickDoctrine(0), Buy(0))
        ]

    moves = [Buy(0), Lock(), NextPhase(), Move((2, 11), (3, 11)), NextPhase(), Dig((3, 11))]
    assert told([unit("tank", 1, (15, 4))], 0, []) == told(
        [unit("sapper", 1, (2, 11)), unit("medic", 1, (20, 0))], 900, moves
    )


def test_a_view_has_only_what_the_side_sees():
    enemies = [unit("sapper", 1, at) for at in ((17, 9), (17, 10), (20, 4), (10, 0))]
    match = battle(
        unit("rifleman", 0, (17, 4)), *enemies, fog=True, trenches=[[17, 9], [17, 10]], flags=[0, None, None]
    )
    state = match.state(0)
    assert [one["at"] for one in state["units"]] == [[10, 0], [17, 4], [17, 9]]
    assert state["trenches"] == [[17, 9]]
    assert [state["players"][1][key] for key in ("gold", "offers", "income", "hq")] == [None, None, None, 600]


def test_a_move_stops_before_a_hidden_enemy_and_cannot_be_undone():
    lane = field({(x, y): "~" for x in range(2, 12) for y in (3, 5)} | {(6, 4): "#"})
    match = battle(unit("scout", 0, (5, 4)), unit("tank", 1, (8, 4)), map=lane, fog=True, phase="move")
    [moved] = match.apply(Move((5, 4), (9, 4)))
    assert (moved.path[-1], moved.halted) == ((7, 4), True)
    assert match.why_not(Undo())


def test_undo_passes_what_revealed_nothing():
    match = battle(unit("rifleman", 0, (5, 4)), unit("sapper", 1, (8, 4)), fog=True, phase="attack")
    before = match.hash()
    match.apply(Attack((5, 4), (8, 4)))
    match.apply(Undo())
    assert match.hash() == before


def test_an_enemys_move_is_told_only_where_it_is_seen():
    match = battle(unit("rifleman", 0, (5, 4)), unit("scout", 1, (13, 4)), fog=True, player=1, phase="move")
    match.apply(Move((13, 4), (9, 4)))
    assert [event.path for event in match.events_for(0)] == [((10, 4), (9, 4))]
    assert len(match.events_for(1)[0].path) == 5


def test_a_hidden_shooter_stays_hidden():
    match = battle(
        unit("rifleman", 0, (5, 4)), unit("sniper", 1, (12, 4)), fog=True, player=1, phase="attack"
    )
    match.apply(Attack((12, 4), (5, 4)))
    assert [type(event) for event in match.events_for(0)] == [Damaged]


def test_a_match_from_a_fogged_view_plays_on():
    guess = Match.from_view(battle(unit("tank", 1, (15, 4)), fog=True).view(0))
    guess.apply(EndTurn())
    assert (guess.state()["units"], guess.state(0)["players"][1]["gold"]) == ([], 0)
