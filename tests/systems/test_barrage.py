import pytest

from components import Attack, EndTurn, Move
from tests.frontline import front, hp, unit

POSTS = [(16, y) for y in range(5)]


def after_kills(kills, **scenario):
    duels = [one for y in range(5) for one in (unit("rifleman", 0, (5, y)), unit("scout", 1, (6, y), hp=1))]
    dug_in = [unit("sapper", 1, at) for at in POSTS]
    world = front(*duels, *dug_in, trenches=POSTS, doctrines=[["barrage"], []], phase="attack", **scenario)
    for y in range(kills):
        world.play(Attack((5, y), (6, y)))
    return world


@pytest.mark.parametrize(("kills", "shells"), [(1, 0), (2, 1), (3, 2), (4, 4), (5, 4)])
def test_kills_mark_occupied_trenches_at_once(kills, shells):
    marked = {cloud.tile for cloud in after_kills(kills).view.clouds}
    assert len(marked) == shells and marked <= set(POSTS)


def test_the_shells_land_when_the_enemys_turn_ends_on_whoever_stayed():
    world = after_kills(3)
    first, second = (cloud.tile for cloud in world.view.clouds)
    world.play(EndTurn())
    world.set_turn("move")
    world.play(Move(first, (18, 4)))
    assert hp(world, second) == 120
    world.play(EndTurn())
    assert (hp(world, (18, 4)), hp(world, second), world.view.clouds) == (120, 80, [])


def test_no_shell_gives_a_hidden_enemy_away():
    assert after_kills(4, fog=True).view.clouds == []
