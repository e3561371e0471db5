from components import Attack, EndTurn, UseSkill
from tests.frontline import front, refusal, unit


def morale(world):
    return [one["morale"] for one in world.state()["units"]]


def test_a_turn_raises_morale_on_the_field_up_to_the_limit():
    world = front(unit("scout", 1, (8, 4)), unit("scout", 1, (9, 4), morale=90), unit("scout", 1, (20, 4)))
    world.play(EndTurn())
    assert morale(world) == [20, 100, 0]


def test_attacking_and_being_hit_raise_it():
    world = front(
        unit("scout", 0, (8, 4)),
        unit("scout", 1, (9, 4)),
        phase="attack",
        doctrines=[["esprit_de_corps"], []],
    )
    world.play(Attack((8, 4), (9, 4)))
    assert morale(world) == [30, 20]


def test_a_skill_spends_it_in_place_of_an_attack():
    world = front(
        unit("sniper", 0, (7, 4), morale=59),
        unit("sniper", 0, (8, 4), morale=70),
        unit("tank", 1, (9, 4)),
        phase="attack",
    )
    assert refusal(world, UseSkill((7, 4), (9, 4))) == "that takes 60 morale; this Sniper has 59"
    world.play(UseSkill((8, 4), (9, 4)))
    assert morale(world)[1] == 10
    assert "already acted" in refusal(world, Attack((8, 4), (9, 4)))
