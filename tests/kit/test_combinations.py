"""Pieces give more together than apart, and no pair makes an endless turn or a unit that cannot fall."""

from itertools import combinations

import pytest

from components import Abilities, Ability, Boost, Refresh, Skill
from tests.breakthrough.field import prefab
from tests.kit.scenes import KIT, ROUND, Scene, attack, dig, end, foe, own, skill, use, walk

# The two pieces, the units and the steps. Then the HP that the enemy loses: with neither piece, with the
# first, with the second, and with both. A step that needs a missing piece is left out.
# fmt: off
COMBINATIONS = {
    "Clay Pigeon": (
        "shotgun tripod", [own(10, kit="shotgun"), own(10, 8, "tripod"), foe(12)],
        [attack(0, 2)], (100, 125, 100, 225)),
    "Fishing": (
        "grapnel mines", [own(10, kit="grapnel mines"), foe(14)],
        [use(0, "mines", (12, 5)), use(0, "grapnel", 1)], (0, 0, 0, 70)),
    "Tar Pit": (
        "gas_projector tar", [own(10, kit="gas_projector tar"), foe(13)],
        [use(0, "gas_projector", 1), end, walk(1, 16), *ROUND, end], (0, 0, 0, 80)),
    "Smoke Out": (
        "smoke_candles respirator", [own(10, kit="smoke_candles respirator"), foe(11)],
        [use(0, "smoke_candles", 0), attack(0, 1)], (100, 100, 100, 140)),
    "Beacon": (
        "incendiaries goggles", [own(10, kit="incendiaries"), own(10, 6, "goggles"), foe(14)],
        [attack(0, 2), attack(1, 2)], (200, 200, 200, 250)),
    "Fire Mission": (
        "pigeon tracers", [own(10, kit="pigeon tracers"), own(10, 6), foe(16), foe(17)],
        [use(0, "pigeon", 2), attack(0, 2), attack(1, 3)], (200, 280, 200, 340)),
    "Zero Hour": (
        "rum watch", [own(10, kit="rum watch"), foe(15)],
        [attack(0, 1), use(0, "rum", 0), attack(0, 1)], (100, 100, 100, 260)),
    "Party Line": (
        "water_jacket telephone", [own(10, kit="water_jacket"), own(10, 6, "telephone"), foe(15)],
        [dig(0), attack(0, 2), attack(0, 2)], (100, 200, 140, 280)),
    "Over the Top": (
        "ladder bayonet", [own(10, kit="ladder bayonet"), foe(17)],
        [dig(0), *ROUND, walk(0, 16), attack(0, 1)], (0, 160, 0, 250)),
    "Tea and Post": (
        "stove letter", [own(10, kit="stove"), own(11, kit="letter", hp=50), foe(15)],
        [dig(1), *ROUND, attack(1, 2)], (100, 100, 100, 150)),
    "Nothing to Lose": (
        "cigarette_case wound_stripe", [own(10, kit="cigarette_case wound_stripe", hp=50), foe(15)],
        [end, attack(1, 0), end, attack(0, 1)], (0, 100, 0, 250)),
    "Trench Raid": (
        "grenades knife", [own(10, kit="grenades knife"), foe(12, hp=125), foe(15)],
        [use(0, "grenades", 1), attack(0, 1), attack(0, 2)], (100, 125, 100, 235)),
    "Standing Room": (
        "sandbags loophole", [own(10, kit="sandbags loophole"), foe(18)],
        [walk(0, 13), attack(0, 1), use(0, "sandbags", 0), end, attack(1, 0)], (100, 100, 150, 200)),
    "The Piper": (
        "flare_pistol bagpipes",
        [own(10, kit="flare_pistol bagpipes"), own(12, id="rifleman", morale=40), foe(15)],
        [use(0, "flare_pistol", 2), skill(1, 2), attack(1, 2)], (45, 45, 45, 93)),
}
# fmt: on


@pytest.mark.parametrize("name", COMBINATIONS)
def test_two_pieces_give_more_than_their_parts(name):
    pair, units, steps, expected = COMBINATIONS[name]

    def loss(*pieces):
        kept = [one | {"carries": [id for id in one["carries"] if id[4:] in pieces]} for one in units]
        scene = Scene(*kept).attempt(*steps)
        return -sum(scene.change(who) for who, one in enumerate(units) if one["player"])

    first, second = pair.split()
    neither, one, other, both = found = loss(), loss(first), loss(second), loss(first, second)
    assert found == expected
    assert both - neither > (one - neither) + (other - neither)


FOURS = [KIT[start : start + 4] for start in range(0, len(KIT), 4)]
LOADS = [" ".join(one + other) for one, other in combinations(FOURS, 2)]
"""Eight pieces each, so that every pair is in one of them."""


@pytest.mark.parametrize("load", LOADS)
def test_no_pair_makes_an_endless_turn_or_an_unkillable_unit(load):
    pair = own(10, kit=load, id="shock_trooper", hp=90), own(10, 6, load, id="armoured_car", hp=90)
    scene = Scene(*pair, foe(11), foe(11, 6), foe(10, 4), foe(9, 6), doctrine="lone_wolves").play(dig(0))
    skills = [piece for piece in load.split() if prefab(f"kit_{piece}")[Abilities].skills]
    tries = [attack(who, 2 + who) for who in (0, 1)]
    tries += [use(who, piece, aim) for who in (0, 1) for piece in skills for aim in (1 - who, who, 2, (9, 5))]
    taken = 0
    while step := next(filter(scene.allows, tries), None):
        scene.play(step)
        taken += 1
        # Each has its skills, a shot, and one more from the watch, the barrel and the other's whistle.
        assert taken <= 2 * (len(skills) + 4)
    for _ in range(4):
        scene.play(end).attempt(*(attack(enemy, who) for enemy in (2, 3, 4, 5) for who in (0, 1))).play(end)
        if not (scene.unit(0) or scene.unit(1)):
            return
    pytest.fail("They still stand")


@pytest.mark.parametrize("piece", KIT)
def test_no_piece_has_the_makings_of_either(piece):
    """Less damage taken adds up with doctrines and powers, and at -100 % nothing hurts. Cover has a cap."""
    own = prefab(f"kit_{piece}")[Abilities]
    for source in (*own.list, *(prefab(id)[Skill] for id in own.skills)):
        for effect in source.effects:
            if isinstance(effect, Refresh) and effect.again:
                assert source.cooldown or (isinstance(source, Ability) and source.when == "killed")
            if isinstance(effect, Boost):
                assert "damage_taken" not in {one.stat for one in effect.modifiers}
