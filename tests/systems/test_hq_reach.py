import pytest

from components import Attack, UseSkill
from systems.combat.queries import targets
from tests.frontline import front, hp, refusal, unit

NEAR = [{"id": "frontline", "combat": {"hq_reach": 3}}]


def firing(prefab, x, *others, **condition):
    return front(unit(prefab, 0, (x, 5), **condition), *others, prefabs=NEAR, phase="attack")


def test_a_weapon_hits_an_hq_only_from_within_the_reach_and_units_as_ever():
    near, far = firing("sniper", 17), firing("sniper", 16, unit("scout", 1, (19, 7)))
    near.play(Attack((17, 5), (21, 6)))
    assert hp(near, (20, 5)) < 600
    assert "an HQ can be hit only from within 3 tiles" in refusal(far, Attack((16, 5), (20, 5)))
    assert targets(far.view, far.view.occupants[16, 5]) == [(19, 7)]


def test_a_skill_cannot_be_aimed_at_it_from_further_away():
    assert "within 3 tiles" in refusal(firing("sniper", 16, morale=100), UseSkill((16, 5), (20, 5)))
    assert "within 3 tiles" in refusal(firing("shock_trooper", 16, morale=100), UseSkill((16, 5), (20, 5)))


@pytest.mark.parametrize(("x", "is_hit"), [(16, False), (17, True)])
def test_a_blast_from_further_away_spares_it(x, is_hit):
    world = firing("tank", x, unit("tank", 1, (19, 5)), morale=100)
    world.play(UseSkill((x, 5), (19, 5)))
    assert (hp(world, (20, 5)) < 600, hp(world, (19, 5)) < 380) == (is_hit, True)
