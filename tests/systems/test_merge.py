import pytest

from components import Merge, Sell
from systems import MergeSystem
from systems.merging.queries import available_merges
from tests.frontline import front, hp, refusal, unit


def riflemen(*tiles, **condition):
    return [unit("rifleman", 0, at, **condition) for at in tiles]


def stars(world):
    return {tuple(one["at"]): one["stars"] for one in world.state()["units"]}


def test_a_result_has_the_best_of_its_parts_their_share_of_wounds_and_their_cost():
    parts = [*riflemen((1, 4), level=2), *riflemen((5, 4), hp=45, ap=1), *riflemen((5, 5), morale=60)]
    world = front(*parts, gold=[0, 0])
    world.run(MergeSystem, Merge((1, 4), (5, 4)))
    [made] = world.state()["units"]
    wanted = {"at": [5, 4], "stars": 2, "level": 2, "max_hp": 242, "hp": 242 * 255 // 310, "damage": 66}
    assert made == made | wanted | {"morale": 60, "ap": 1}
    world.play(Sell((5, 4)))
    assert world.gold(0) == 75


@pytest.mark.parametrize(
    ("row", "after"), [(2, [2]), (3, [2, 0, 1]), (4, [2, 2]), (5, [2, 2, 0, 0, 1]), (7, [2, 2, 2])]
)
def test_three_become_one_five_become_two_and_leftovers_stay(row, after):
    world = front(*riflemen((1, 4), *((5 + x, 4) for x in range(row))))
    world.play(Merge((1, 4), (5, 4)))
    assert stars(world) == {(5 + x, 4): count for x, count in enumerate(after) if count}


def test_the_reserve_fills_a_group_up_and_the_field_does_not():
    world = front(*riflemen((1, 4), (5, 4), (6, 5)))
    assert "a merge takes 3" in refusal(world, Merge((1, 4), (5, 4))) and not available_merges(world.view)
    for at in ((0, 0), (0, 11)):
        world.spawn("rifleman", 0, at)
    world.play(Merge((1, 4), (5, 4)))
    assert stars(world) == {(0, 11): 1, (5, 4): 2, (6, 5): 1}


def test_results_do_not_merge_on_by_themselves_and_stars_stop_at_three():
    world = front(
        *riflemen((1, 0), (1, 1), (1, 2)),
        *riflemen((1, 3), (1, 4), stars=2),
        *riflemen((0, 8), (0, 9), stars=3),
    )
    world.play(Merge((1, 0), (1, 2)))
    assert len(world.view.units) == 5
    world.play(Merge((1, 2), (1, 3)))
    assert hp(world, (1, 3)) == 484
    assert refusal(world, Merge((0, 8), (0, 9))) == "this Rifleman already has the most stars"


@pytest.mark.parametrize(
    ("dropped", "onto", "reason"),
    [
        ((5, 4), (1, 0), "only a unit in the reserve"),
        ((1, 0), (1, 0), "already there"),
        ((1, 0), (1, 3), "merges only with"),
        ((1, 0), (6, 4), "not yours"),
    ],
)
def test_a_bad_drop_is_refused(dropped, onto, reason):
    world = front(*riflemen((1, 0), (1, 1), (5, 4)), unit("scout", 0, (1, 3)), unit("rifleman", 1, (6, 4)))
    assert reason in refusal(world, Merge(dropped, onto))


@pytest.mark.parametrize(("enemy", "merges"), [((13, 3), False), ((14, 3), True)])
def test_a_ruleset_can_forbid_merging_near_an_enemy(enemy, merges):
    rules = [{"id": "frontline", "merge": {"size": 2, "blocked_within": 3}}]
    world = front(unit("scout", 0, (1, 4)), unit("scout", 0, (10, 3)), unit("tank", 1, enemy), prefabs=rules)
    if merges:
        world.play(Merge((1, 4), (10, 3)))
        assert len(world.view.army(0)) == 1
    else:
        assert "an enemy is within 3 tiles" in refusal(world, Merge((1, 4), (10, 3)))
