import pytest

from components import Attack, EndTurn, FormCloud, Move
from systems.combat.queries import can_reach, targets
from systems.conditions.system import ConditionSystem
from systems.movement.threats import threatened_tiles
from systems.overwatch.queries import dangerous_tiles, fire_drawn
from tests.frontline import front, hp, refusal, unit

PREFABS = [
    {
        "kind": "trait",
        "id": "air",
        "name": "Air",
        "components": {"Trait": {"bonuses": [], "out_of_reach": True}},
    },
    {"id": "kite", "extends": "rifleman", "components": {"Traits": {"ids": ["air"]}}},
    {"id": "marksman", "extends": "machine_gunner", "components": {"Weapon": {"reaches": ["air"]}}},
    {"id": "flak", "extends": "machine_gunner", "name": "Flak", "components": {"Weapon": {"only": ["air"]}}},
]
KITE, SAPPER = (10, 4), (10, 5)


def facing(shooter, **scenario):
    units = unit(shooter, 0, (8, 4)), unit("kite", 1, KITE), unit("sapper", 1, SAPPER)
    return front(*units, prefabs=PREFABS, **{"phase": "attack", **scenario})


@pytest.mark.parametrize("ruleset", ["frontline", "classic"])
@pytest.mark.parametrize(
    ("shooter", "hit"), [("machine_gunner", [SAPPER]), ("marksman", [KITE, SAPPER]), ("flak", [KITE])]
)
def test_a_weapon_hits_the_classes_that_it_is_made_for(shooter, hit, ruleset):
    view = facing(shooter, ruleset=ruleset).view
    assert targets(view, view.occupants[8, 4]) == hit


def test_a_refusal_names_the_class():
    assert "cannot hit that class: Air" in refusal(facing("machine_gunner"), Attack((8, 4), KITE))
    assert "this Flak can hit only: Air" in refusal(facing("flak"), Attack((8, 4), SAPPER))


def test_what_has_no_weapon_has_a_plain_reach():
    view = facing("flak").view
    assert [can_reach(view, view.hqs[0], view.occupants[tile]) for tile in (KITE, SAPPER)] == [False, True]
    assert not can_reach(view, view.occupants[8, 4], view.hqs[1])


@pytest.mark.parametrize(("shooter", "harm"), [("machine_gunner", 0), ("marksman", 20)])
def test_overwatch_and_threats_heed_the_class(shooter, harm):
    world = facing(shooter, trenches=[[8, 4]])
    world.play(EndTurn())
    world.set_turn("move")
    view, whole = world.view, hp(world, KITE)
    kite = view.occupants[KITE]
    assert dict(fire_drawn(view, kite, [(11, 4)])).get((11, 4), 0) == harm
    assert (
        bool(dangerous_tiles(view, kite))
        == bool(threatened_tiles(view, view.occupants[8, 4], kite))
        == bool(harm)
    )
    world.play(Move(KITE, (11, 4)))
    assert hp(world, (11, 4)) == whole - harm


def test_fire_on_the_ground_does_not_reach_it():
    world = facing("flak", player=1)
    whole = hp(world, KITE), hp(world, SAPPER)
    for tile in (KITE, SAPPER):
        world.run(ConditionSystem, FormCloud("fire", 0, tile, 3))
    world.play(EndTurn())
    assert (hp(world, KITE), hp(world, SAPPER)) == (whole[0], whole[1] - 20)
