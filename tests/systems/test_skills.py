from collections import Counter

import pytest

from components import Damaged, Harm, Morale, UseSkill
from systems.queries.board import terrain_at
from systems.skills.effects import skill_impacts
from systems.skills.queries import skill_area, skill_targets
from tests.frontline import battle, catalog, field, front, hp, refusal, unit
from trench_ecs import Match

USER = (5, 4)
SKILLED = [prefab.id for prefab in catalog().prefabs("unit") if prefab.get(Morale)]


def ready(prefab, *others, **scenario):
    return front(unit(prefab, 0, USER, morale=100), *others, phase="attack", **scenario)


@pytest.mark.parametrize("prefab", SKILLED)
def test_every_skill_does_the_harm_that_its_forecast_says(prefab):
    enemies = [unit("shock_trooper", 1, at, stars=3) for at in ((6, 4), (8, 4), (9, 4), (9, 5))]
    own = unit(prefab, 0, USER, morale=100, hp=50), unit("rifleman", 0, (4, 4))
    match = battle(*own, *enemies, trenches=[[9, 4]], phase="attack")
    view = match.view(0)
    forecasts = {
        at: skill_impacts(view, view.occupants[USER], at) for at in skill_targets(view, view.occupants[USER])
    }
    assert any(forecasts.values())
    for target, forecast in forecasts.items():
        events = Match(match.snapshot).apply(UseSkill(USER, target))
        hits = Counter((event.uid, event.amount) for event in events if isinstance(event, Damaged))
        assert hits == Counter(
            (one.target.uid, one.amount) for one in forecast if isinstance(one.effect, Harm)
        )


@pytest.mark.parametrize(("prefab", "left"), [("rifleman", 120 - 3 * 12), ("sniper", 120 - 90)])
def test_rapid_fire_meets_cover_and_an_aimed_shot_does_not(prefab, left):
    world = ready(prefab, unit("sapper", 1, (8, 4)), trenches=[[8, 4]])
    world.play(UseSkill(USER, (8, 4)))
    assert hp(world, (8, 4)) == left


def test_wire_is_laid_across_the_way_but_not_in_a_trench():
    world = ready("sapper", trenches=[[7, 5]])
    world.play(UseSkill(USER, (7, 4)))
    assert [terrain_at(world.view.board, (7, y)) for y in range(2, 6)] == ["mud", "wire", "wire", "mud"]


@pytest.mark.parametrize(("behind", "end"), [(".", (8, 4)), ("~", (7, 4))])
def test_a_shove_goes_as_far_as_the_way_is_free(behind, end):
    world = ready("raider", unit("sapper", 1, (6, 4)), trenches=[[6, 4]], map=field({(8, 4): behind}))
    world.play(UseSkill(USER, (6, 4)))
    assert hp(world, end) == 120 - 2 * 45


def test_first_aid_heals_only_friends_and_only_to_full():
    world = ready(
        "medic",
        unit("tank", 0, (6, 4), hp=10),
        unit("scout", 0, (6, 5), hp=70),
        unit("scout", 1, (7, 4), hp=10),
    )
    world.play(UseSkill(USER, (6, 4)))
    assert [hp(world, at) for at in ((6, 4), (6, 5), (7, 4))] == [10 + 3 * 20, 80, 10]


def test_a_burn_covers_a_line():
    view = ready("flamethrower").view
    assert skill_area(view, view.occupants[USER], (7, 4)) == [(6, 4), (7, 4), (8, 4), (9, 4)]


def test_an_area_hits_an_hq_once():
    world = front(unit("howitzer", 0, (16, 5), morale=100), phase="attack")
    world.play(UseSkill((16, 5), (20, 5)))
    assert (hp(world, (20, 5)), terrain_at(world.view.board, (19, 5))) == (600 - 95 * 150 // 100, "crater")


def test_a_charge_needs_a_way_and_ends_next_to_its_target():
    moat = field({(5, 6): "~", (4, 7): "~", (6, 7): "~"})
    world = ready("shock_trooper", unit("tank", 1, (9, 4)), unit("tank", 1, (5, 7)), map=moat)
    assert refusal(world, UseSkill(USER, (5, 7))) == "there is no way to get there"
    world.play(UseSkill(USER, (9, 4)))
    assert (world.view.army(0)[0].tile, hp(world, (9, 4))) == ((8, 4), 380 - (95 * 180 // 100 - 10))


def test_a_skill_can_spawn_within_the_slots_and_filter_by_trait():
    effects = [
        {"effect": "spawn", "unit": "gunner"},
        {"effect": "damage", "percent": 0, "amount": 15, "trait": "recon"},
    ]
    skill = {"id": "rally", "components": {"Skill": {"effects": effects}}}
    world = ready("officer", unit("scout", 1, (6, 4)), unit("sapper", 1, (7, 4)), prefabs=[skill])
    world.play(UseSkill(USER, USER))
    assert Counter(one.prefab for one in world.view.army(0)) == {"officer": 1, "gunner": 4}
    assert (hp(world, (6, 4)), hp(world, (7, 4))) == (65, 120)
