from components import EndTurn, UseSkill
from systems.combat.queries import cover
from systems.queries.modifiers import stats
from systems.queries.sight import clear_line, sight
from tests.frontline import front, hp, unit


def after(prefab, target, *others, **scenario):
    world = front(unit(prefab, 0, (5, 4), morale=100), *others, phase="attack", **scenario)
    world.play(UseSkill((5, 4), target))
    return world


def by_turn(world, question, turns):
    """The answer now, and after each of these many turns has ended."""
    return [question(world.view), *(world.play(EndTurn()) and question(world.view) for _ in range(turns))]


def test_suppression_lasts_through_the_victims_next_turn():
    world = after("machine_gunner", (8, 4), unit("sapper", 1, (8, 4)))
    assert by_turn(world, lambda view: stats(view, view.occupants[8, 4]).damage, 2) == [18, 18, 30]


def test_two_of_the_same_skill_do_not_stack():
    world = after("officer", (5, 4), unit("officer", 0, (6, 4), morale=100))
    world.play(UseSkill((6, 4), (6, 4)))
    assert by_turn(world, lambda view: stats(view, view.occupants[6, 4]).damage, 3) == [67, 67, 67, 45]


def test_a_flare_reveals_and_strips_cover():
    world = after("scout", (13, 4), unit("sapper", 1, (15, 4)), trenches=[[15, 4]])
    seen = by_turn(world, lambda view: ((15, 4) in sight(view, 0), cover(view, (15, 4))), 4)
    assert seen == [(True, 0), (True, 0), (True, 40), (True, 40), (False, 40)]


def test_smoke_blocks_lines_until_it_thins():
    world = after("mortar", (9, 4))
    assert by_turn(world, lambda view: clear_line(view, (6, 4), (12, 4)), 4) == [False] * 4 + [True]


def test_a_burning_unit_is_hurt_at_the_start_of_its_turns_and_by_staying_in_the_fire():
    world = after("flamethrower", (6, 4), unit("officer", 1, (6, 4)))
    assert by_turn(world, lambda _: hp(world, (6, 4)), 5) == [110, 95, 75, 60, 60, 60]


def test_support_heals_the_field_each_turn():
    world = front(
        unit("medic", 1, (8, 4), hp=10), unit("sapper", 1, (9, 4), hp=118), unit("scout", 1, (20, 4), hp=10)
    )
    world.play(EndTurn())
    assert [one["hp"] for one in world.state()["units"]] == [10 + 12, 120, 10]
