import pytest

from components import (
    Arrange,
    Attack,
    Buy,
    Damaged,
    Dig,
    EndTurn,
    FormCloud,
    Looted,
    Merge,
    Move,
    Moved,
    Shove,
)
from systems.combat.queries import cover, targets
from systems.conditions.system import ConditionSystem
from systems.flags.queries import flags_to_take
from systems.missions.queries import arrival_tile
from systems.movement.queries import reachable
from systems.movement.system import MovementSystem
from systems.movement.threats import threatened_tiles
from systems.queries.board import has_room, terrain_at
from systems.queries.fog import as_witnessed, view_for
from tests.frontline import field, front, hp, refusal, unit
from trench_ecs.content.problems import BadInput

SIZE = {"Size": {"width": 2, "height": 2}}
SPRING = {
    "when": "entered",
    "stops": True,
    "effects": [{"effect": "damage", "percent": 0, "amount": 50, "on": "other"}],
}
LAY = {"when": "dug", "effects": [{"effect": "cloud", "cloud": "trap"}]}
PREFABS = [
    {"id": "hulk", "extends": "tank", "name": "Hulk", "components": SIZE},
    {"id": "giant", "extends": "rifleman", "components": SIZE},
    {"id": "big_gun", "extends": "mortar", "components": SIZE},
    {
        "id": "ghost",
        "extends": "hulk",
        "components": {"Abilities": {"list": [{"effects": [{"effect": "hide"}]}]}},
    },
    {"id": "trap", "extends": "fire", "components": {"Abilities": {"list": [SPRING]}}},
    {"id": "trapper", "extends": "sapper", "components": {"Abilities": {"list": [LAY]}}},
]


def big(*others, at=(5, 4), prefab="hulk", ground=None, **scenario):
    layout = {"map": field(ground)} if ground else {}
    return front(unit(prefab, 0, at), *others, prefabs=PREFABS, **{"phase": "move", **layout, **scenario})


def shop(*units, **scenario):
    return front(*units, prefabs=PREFABS, **{"offers": ["hulk"], "gold": [999, 999], **scenario})


def test_it_is_one_unit_on_four_tiles():
    view = big().view
    assert [one.tiles for one in view.units] == [((5, 4), (6, 4), (5, 5), (6, 5))]


@pytest.mark.parametrize("ruleset", ["frontline", "classic"])
def test_a_command_names_any_of_its_tiles_and_may_move_it_onto_itself(ruleset):
    world = big(ruleset=ruleset)
    world.play(Move((6, 5), (6, 4)))
    assert world.view.units[0].tile == (6, 4)


@pytest.mark.parametrize(("gap", "through"), [([4], False), ([4, 5], True)])
def test_it_needs_a_gap_as_wide_as_itself(gap, through):
    view = big(ground={(7, y): "~" for y in range(12) if y not in gap}).view
    assert ((8, 4) in reachable(view, view.units[0])) == through


def test_a_step_costs_the_worst_ground_under_it_and_it_crushes_all_that_it_crosses():
    world = big(ground={(7, 5): "x"})
    assert reachable(world.view, world.view.units[0])[6, 4] == 3
    world.play(Move((5, 4), (6, 4)))
    assert terrain_at(world.view.board, (7, 5)) == "mud"


@pytest.mark.parametrize("ruleset", ["frontline", "classic"])
def test_all_of_it_must_fit(ruleset):
    world = big(unit("sapper", 0, (5, 9)), at=(3, 9), ruleset=ruleset)
    assert "occupied" in refusal(world, Move((3, 9), (4, 8)))
    assert "does not fit" in refusal(world, Move((3, 9), (3, 11)))
    assert "spawn zone" in refusal(world, Move((3, 9), (1, 9)))
    assert [has_room(world.view, world.view.units[0], to) for to in ((3, 10), (4, 9))] == [True, False]


def test_it_stops_before_a_unit_in_the_way_of_its_far_corner():
    world = big(unit("sapper", 1, (8, 5)))
    path = tuple((x, 4) for x in range(5, 9))
    moved = world.run(MovementSystem, Shove(world.at((5, 4)), path)).events[0]
    assert isinstance(moved, Moved)
    assert (moved.path, moved.halted) == (path[:2], True)


def test_range_counts_from_its_nearest_tile():
    view = big(unit("sapper", 1, (11, 5)), unit("sapper", 1, (11, 6)), phase="attack").view
    assert targets(view, view.occupants[5, 4]) == [(11, 5)]


def test_it_fires_from_whichever_tile_has_a_line():
    for ruins, expected in (([(7, 4)], [(10, 4)]), ([(9, 4), (9, 5)], [])):
        view = big(unit("sapper", 1, (10, 4)), ground=dict.fromkeys(ruins, "#"), phase="attack").view
        assert targets(view, view.occupants[5, 4]) == expected


@pytest.mark.parametrize("ruleset", ["frontline", "classic"])
def test_a_shot_at_its_far_tile_hits_its_near_one_once(ruleset):
    world = big(unit("machine_gunner", 1, (11, 5)), phase="attack", player=1, ruleset=ruleset)
    hits = [event for event in world.play(Attack((11, 5), (5, 4))) if isinstance(event, Damaged)]
    assert [hit.amount for hit in hits] == [30]


@pytest.mark.parametrize(("prefab", "far", "near"), [("hulk", (14, 5), (7, 5)), ("big_gun", (9, 5), None)])
def test_threats_count_from_all_its_tiles(prefab, far, near):
    view = big(prefab=prefab).view
    threatened = threatened_tiles(view, view.units[0])
    assert (far in threatened, (15, 5) in threatened, (7, 5) in threatened) == (True, False, bool(near))


def test_its_cover_is_the_least_under_it_and_it_fits_in_no_trench():
    craters = {(x, y): "o" for x in (5, 6) for y in (4, 5)}
    assert cover(big(prefab="giant", ground=craters).view, (6, 5)) == 20
    world = big(prefab="giant", ground=craters | {(6, 4): "."}, trenches=[[5, 4]])
    assert cover(world.view, (5, 4)) == 0
    assert "cannot dig" in refusal(world, Dig((6, 4)))


def test_it_collects_loot_and_takes_a_flag_with_any_tile():
    events = big(remains=[[7, 4], [7, 5]]).play(Move((5, 4), (6, 4)))
    assert sorted(event.at for event in events if isinstance(event, Looted)) == [(7, 4), (7, 5)]
    assert len(flags_to_take(big(at=(9, 0), map="no_mans_land").view, 0)) == 1


def test_it_draws_overwatch_once_with_any_tile():
    world = big(unit("machine_gunner", 1, (12, 5)), trenches=[[12, 5]], player=1)
    whole = hp(world, (5, 4))
    world.play(EndTurn())
    world.set_turn("move")
    world.play(Move((5, 4), (6, 4)))
    assert hp(world, (6, 4)) == whole - 10


def test_whoever_sees_a_part_of_it_sees_all_and_what_happens_to_it():
    world = big(unit("machine_gunner", 1, (11, 5)), phase="attack", player=1, fog=True)
    assert set(world.view.units[0].tiles) <= view_for(world.view, 1).seen
    hit = next(event for event in world.play(Attack((11, 5), (6, 5))) if isinstance(event, Damaged))
    assert list(as_witnessed(hit, world.view, 1)) == [hit]


@pytest.mark.parametrize(("player", "corner"), [(0, (0, 3)), (1, (20, 3))])
def test_it_appears_wholly_in_the_spawn_zone(player, corner):
    world = shop(player=player, map="no_mans_land")
    world.play(Buy(0))
    assert world.view.units[0].tile == corner


def test_a_crowded_zone_says_how_much_room_is_needed():
    world = shop(*(unit("sapper", 0, (0, y)) for y in (1, 3, 8, 10)), map="no_mans_land")
    assert "this Hulk needs 2 × 2 free tiles" in refusal(world, Buy(0))


def narrow():
    rows = ["b" + "." * 20 + "r"] * 10 + ["bb" + "." * 18 + "rr"] * 2
    return field({}) | {"rows": rows, "sides": [{"hq": [0, 10]}, {"hq": [20, 10]}]}


@pytest.mark.parametrize(("player", "column"), [(0, 1), (1, 19)])
def test_beside_a_narrow_zone_it_appears_on_the_field(player, column):
    world = shop(map=narrow(), player=player)
    world.play(Buy(0))
    assert world.view.units[0].tile[0] == column


def test_beside_a_narrow_zone_it_needs_a_field_slot():
    world = shop(*(unit("sapper", 0, (9, y)) for y in range(5)), map=narrow())
    assert "needs a free field slot" in refusal(world, Buy(0))


def test_it_is_arranged_where_it_fits_and_swaps_only_with_its_like():
    world = shop(
        unit("hulk", 0, (0, 0)), unit("giant", 0, (0, 7)), unit("sapper", 0, (0, 4)), map="no_mans_land"
    )
    for command in (Arrange((0, 0), (0, 4)), Arrange((0, 4), (0, 0)), Arrange((0, 0), (1, 2))):
        assert "does not fit" in refusal(world, command)
    world.play(Arrange((1, 1), (0, 1)))
    world.play(Arrange((1, 2), (0, 7)))
    assert {one.prefab: one.tile for one in world.view.units} == {
        "giant": (0, 1),
        "sapper": (0, 4),
        "hulk": (0, 7),
    }


def test_big_units_that_touch_merge():
    world = shop(*(unit("hulk", 0, at) for at in ((0, 0), (5, 4), (7, 5))))
    world.play(Merge((1, 1), (6, 5)))
    assert [one.tile for one in world.view.units] == [(5, 4)]


def test_a_wave_brings_it_where_it_fits():
    view = big().view
    assert arrival_tile(view, 0, (6, 4), "hulk") == (7, 4)
    assert arrival_tile(view, 0, (19, 11), "hulk") == (18, 10)


@pytest.mark.parametrize(
    ("at", "said"),
    [
        ((8, 7), r"\[9, 8\] is already occupied"),
        ((5, 11), "off the board"),
        ((1, 1), "partly in a spawn zone"),
    ],
)
def test_a_scenario_must_have_room_for_all_of_it(at, said):
    with pytest.raises(BadInput, match=said):
        front(unit("sapper", 1, (9, 8)), unit("hulk", 0, at), prefabs=PREFABS)


def test_fire_under_all_of_it_burns_it_once():
    world = big()
    whole = hp(world, (5, 4))
    for tile in world.view.units[0].tiles:
        world.run(ConditionSystem, FormCloud("fire", 1, tile, 3))
    world.play(EndTurn())
    assert hp(world, (5, 4)) == whole - 20


def test_one_that_hides_does_not_widen_the_enemys_sight():
    view = big(unit("machine_gunner", 1, (11, 5)), prefab="ghost", fog=True).view
    assert view_for(view, 1).seen == view_for(view.without(view.units[0].uid), 1).seen


@pytest.mark.parametrize(("trap", "end", "harm"), [((7, 5), (6, 4), 40), ((7, 6), (8, 4), 0)])
def test_it_springs_only_the_traps_that_it_drives_onto(trap, end, harm):
    world = big(unit("trapper", 1, (18, 10)))
    whole = hp(world, (5, 4))
    world.run(ConditionSystem, FormCloud("trap", 1, trap, 3))
    world.play(Move((5, 4), (8, 4)))
    assert (world.view.units[0].tile, hp(world, end)) == (end, whole - harm)
