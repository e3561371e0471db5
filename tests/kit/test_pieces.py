"""Each piece of kit does what its description says, and no more."""

import pytest

from tests.kit.scenes import KIT, ROUND, Scene, attack, dig, end, foe, own, skill, use, walk


def cross(x, y=5):
    return [(x - 1, y), (x, y - 1), (x, y), (x, y + 1), (x + 1, y)]


# The units, the steps, and what has become of each unit: its change in HP, with its tile if it has moved.
# fmt: off
OUTCOMES = {
    "shotgun pushes": ([own(10, kit="shotgun"), foe(12)], [attack(0, 1)], [0, (-125, 13, 5)]),
    "shotgun crushes": ([own(10, kit="shotgun"), foe(11), foe(12)], [attack(0, 1)], [0, -155, 0]),
    "shotgun falls short": ([own(10, kit="shotgun"), foe(13)], [attack(0, 1)], [0, -100]),
    "grapnel drags": ([own(10, kit="grapnel"), foe(14)], [use(0, "grapnel", 1)], [0, (0, 11, 5)]),
    "concussion_shells scatter": (
        [own(10, kit="concussion_shells"), foe(15), foe(15, 4), foe(15, 3), own(15, 6)], [attack(0, 1)],
        [0, (-100, 16, 5), -30, 0, (0, 15, 7)]),
    "wire_coil stops a walk": (
        [own(10, kit="wire_coil"), foe(12, 6)], [end, walk(1, 8, 6)], [0, (-30, 10, 6)]),
    "wire_coil catches the dragged": (
        [own(10, kit="wire_coil grapnel"), foe(14)], [use(0, "grapnel", 1)], [0, (-30, 11, 5)]),
    "wire_coil spares friends": ([own(10, kit="wire_coil"), own(12)], [walk(1, 11)], [0, (0, 11, 5)]),
    "tripod fires at one walker": (
        [own(10, kit="tripod"), foe(15), foe(16)], [end, walk(1, 14), walk(2, 15)],
        [0, (-50, 14, 5), (0, 15, 5)]),
    "tripod fires at the pushed": (
        [own(10, 8, "tripod"), own(10, kit="shotgun"), foe(11)], [attack(1, 2)], [0, 0, (-225, 12, 5)]),
    "mines blow once": (
        [own(10, kit="mines"), foe(14), foe(15)],
        [use(0, "mines", (12, 5)), end, walk(1, 11), end, end, walk(1, 12, 7), walk(2, 12)],
        [0, (-70, 12, 7), (0, 12, 5)]),
    "mines spare friends": ([own(10, kit="mines")], [use(0, "mines", (12, 5)), walk(0, 12)], [(0, 12, 5)]),
    "mines spare aircraft": (
        [own(10, kit="mines"), foe(14, id="biplane")], [use(0, "mines", (12, 5)), end, walk(1, 11)],
        [0, (0, 11, 5)]),
    "elephant_gun throws both": (
        [own(10, kit="elephant_gun"), foe(14)], [attack(0, 1)], [(0, 9, 5), (-150, 16, 5)]),
    "elephant_gun crushes": (
        [own(10, kit="elephant_gun"), own(9), foe(14), foe(16)], [attack(0, 2)], [0, 0, (-180, 15, 5), 0]),

    "incendiaries burn who stays": (
        [own(10, kit="incendiaries"), foe(14)], [attack(0, 1), *ROUND * 3], [0, -100 - 20 - 30]),
    "incendiaries burn who runs": (
        [own(10, kit="incendiaries"), foe(14)], [attack(0, 1), end, walk(1, 15), *ROUND * 2],
        [0, (-130, 15, 5)]),
    "respirator ignores fire": (
        [own(10, kit="respirator"), foe(14, kit="tar")], [end, attack(1, 0), end, attack(0, 1), end],
        [-100, -140]),
    "respirator shelters in gas": (
        [own(10, kit="respirator gas_projector"), foe(14)], [use(0, "gas_projector", 0), end, attack(1, 0)],
        [-60, 0]),
    "gas_projector lasts two rounds": (
        [own(10, kit="gas_projector"), foe(15), own(14)], [use(0, "gas_projector", 1), *ROUND * 3],
        [0, -80, -80]),
    "petrol_can explodes": (
        [own(13, kit="petrol_can"), foe(14, hp=10), foe(15), own(14, 6), foe(16)], [attack(0, 1)],
        [0, -10, -40, -40, 0]),
    "petrol_can runs down a row": (
        [own(10, kit="petrol_can"), foe(14, hp=10), foe(15, hp=40), foe(16)], [attack(0, 1)],
        [0, -10, -40, -40]),
    "goggles serve those near": (
        [own(10, kit="goggles flare_pistol"), own(10, 7), own(10, 8), foe(14), foe(14, 8)],
        [use(0, "flare_pistol", 3), attack(1, 3), attack(2, 3), attack(0, 4)], [0, 0, 0, -250, -100]),

    "tracers mark": (
        [own(10, kit="tracers"), own(10, 6), foe(14)], [attack(0, 2), attack(1, 2)], [0, 0, -230]),
    "tracers fade": (
        [own(10, kit="tracers"), own(10, 6), foe(14)], [attack(0, 2), *ROUND, attack(1, 2)], [0, 0, -200]),
    "flare_pistol strips cover": (
        [own(10, kit="flare_pistol"), foe(16)], [end, dig(1), end, use(0, "flare_pistol", 1), attack(0, 1)],
        [0, -100]),
    "pigeon calls shells": (
        [own(10, kit="pigeon"), foe(18), foe(19), own(18, 6), foe(20)], [use(0, "pigeon", 1)],
        [0, -40, -40, -40, 0]),
    "telephone joins in": (
        [own(10, kit="telephone"), own(10, 6), own(10, 7), own(10, 8), foe(14)],
        [attack(1, 4), attack(2, 4), attack(3, 4)], [0, 0, 0, 0, -380]),
    "telephone needs the range": (
        [own(10, kit="telephone"), own(12), foe(23)], [attack(1, 2)], [0, 0, -100]),
    "whistle gives a second go": (
        [own(10, kit="whistle"), own(11), foe(15)],
        [walk(1, 12), attack(1, 2), use(0, "whistle", 1), walk(1, 13), attack(1, 2)], [0, (0, 13, 5), -200]),
    "watch gives a second attack": (
        [own(10, kit="watch sandbags"), foe(15)], [attack(0, 1), use(0, "sandbags", 0), attack(0, 1)],
        [0, -200]),

    "sandbags give cover": (
        [own(10, kit="sandbags"), own(10, 6), foe(15)], [use(0, "sandbags", 0), end, attack(2, 1)],
        [0, -60, 0]),
    "stove heals the dug in": (
        [own(10, kit="stove", hp=50), own(12, hp=50), own(11, hp=50), own(13, hp=50)],
        [dig(0), dig(1), dig(3), *ROUND], [15, 15, 0, 0]),
    "ladder goes over the top": (
        [own(10, kit="ladder"), foe(20)], [dig(0), *ROUND, walk(0, 16), attack(0, 1)], [(0, 16, 5), -160]),
    "ladder is no use below": ([own(10, kit="ladder"), foe(20)], [dig(0), *ROUND, attack(0, 1)], [0, -100]),
    "loophole strikes first, once": (
        [own(10, kit="loophole"), foe(15, hp=100), foe(16)], [dig(0), end, attack(1, 0), attack(2, 0)],
        [-60, -100, 0]),
    "loophole in the open": ([own(10, kit="loophole"), foe(15)], [end, attack(1, 0)], [-100, -50]),
    "telescope reaches": ([own(10, kit="telescope"), foe(24)], [attack(0, 1)], [0, -100]),
    "telescope at three": ([own(10, kit="telescope"), foe(13)], [attack(0, 1)], [0, -100]),
    "telescope is poor up close": ([own(10, kit="telescope"), foe(12)], [attack(0, 1)], [0, -50]),
    "water_jacket fires twice": (
        [own(10, kit="water_jacket"), foe(15)], [dig(0), attack(0, 1), attack(0, 1)], [0, -200]),

    "bayonet charges": ([own(10, kit="bayonet"), foe(15)], [walk(0, 14), attack(0, 1)], [(0, 14, 5), -160]),
    "bayonet must touch": (
        [own(10, kit="bayonet"), foe(15)], [walk(0, 13), attack(0, 1)], [(0, 13, 5), -100]),
    "bayonet forgets": (
        [own(10, kit="bayonet"), foe(15)], [walk(0, 14), *ROUND, attack(0, 1)], [(0, 14, 5), -100]),
    "bicycle rides back": (
        [own(10, kit="bicycle"), foe(15)], [walk(0, 14), attack(0, 1), walk(0, 10)], [0, -100]),
    "grenades scatter": (
        [own(10, kit="grenades"), foe(13), foe(14), own(13, 6)], [use(0, "grenades", 1)],
        [0, -25, (-25, 15, 5), 0]),
    "relief_orders swap": (
        [own(10, kit="relief_orders"), own(14)], [use(0, "relief_orders", 1), walk(0, 18), walk(1, 6)],
        [(0, 18, 5), (0, 6, 5)]),
    "cape hits hard alone": ([own(10, kit="cape"), own(7), foe(15)], [attack(0, 2)], [0, 0, -140]),
    "cape is no use in company": ([own(10, kit="cape"), own(8), foe(15)], [attack(0, 2)], [0, 0, -100]),
    "knife goes on": (
        [own(10, kit="knife"), foe(11, hp=5), foe(15, hp=5), foe(19, hp=5)],
        [attack(0, 1), walk(0, 14), attack(0, 2), walk(0, 18), attack(0, 3)], [(0, 18, 5), -5, -5, -5]),

    "rum lasts a turn": (
        [own(10, kit="rum"), foe(15)], [use(0, "rum", 0), attack(0, 1), *ROUND, attack(0, 1)], [-20, -260]),
    "wound_stripe counts tenths": (
        [own(10, kit="wound_stripe", hp=2750), foe(15)], [attack(0, 1)], [0, -160]),
    "haversack feeds": ([own(10, kit="haversack", hp=50), foe(12)], [attack(0, 1)], [50, -100]),
    "haversack must be near": ([own(10, kit="haversack", hp=50), foe(13)], [attack(0, 1)], [0, -100]),
    "letter lasts a turn": (
        [own(10, kit="letter", hp=50), own(11, kit="transfusion"), foe(15)],
        [use(1, "transfusion", 0), attack(0, 2), *ROUND, attack(0, 2)], [60, -25, -250]),
    "transfusion gives more than it takes": (
        [own(10, kit="transfusion"), own(12, hp=50)], [use(0, "transfusion", 1)], [-25, 60]),
    "cigarette_case saves": ([own(10, kit="cigarette_case", hp=50), foe(15)], [end, attack(1, 0)], [-49, 0]),
    "cigarette_case saves once": (
        [own(10, kit="cigarette_case", hp=50), own(11, kit="transfusion"), foe(15)],
        [end, attack(2, 0), end, use(1, "transfusion", 0), end, attack(2, 0)], [-50, -25, 0]),
    "cigarette_case is no use at 1 HP": (
        [own(10, kit="cigarette_case", hp=1), foe(15)], [end, attack(1, 0)], [-1, 0]),
}

# The units, the steps, and the next step, which is then refused.
REFUSALS = {
    "grapnel reaches four": ([own(10, kit="grapnel"), foe(15)], [], use(0, "grapnel", 1)),
    "smoke_candles block a shot": (
        [own(10, kit="smoke_candles"), foe(15)], [use(0, "smoke_candles", (13, 5)), end], attack(1, 0)),
    "tar holds the target": ([own(10, kit="tar"), foe(13)], [attack(0, 1), end], walk(1, 14)),
    "whistle takes the attack": (
        [own(10, kit="whistle"), own(11), foe(15)], [use(0, "whistle", 1)], attack(0, 2)),
    "whistle is for others": ([own(10, kit="whistle")], [], use(0, "whistle", 0)),
    "water_jacket needs a trench": ([own(10, kit="water_jacket"), foe(15)], [attack(0, 1)], attack(0, 1)),
    "water_jacket stops at two": (
        [own(10, kit="water_jacket"), foe(15)], [dig(0), attack(0, 1), attack(0, 1)], attack(0, 1)),
    "knife must be near": ([own(10, kit="knife"), foe(13, hp=5), foe(15)], [attack(0, 1)], attack(0, 2)),
    "rum never kills": ([own(10, kit="rum", hp=30)], [], use(0, "rum", 0)),
    "transfusion never kills": (
        [own(10, kit="transfusion", hp=30), own(11, hp=5)], [], use(0, "transfusion", 1)),
    "transfusion needs a wound": ([own(10, kit="transfusion"), own(11)], [], use(0, "transfusion", 1)),
}

# A skill's target, and in which of five turns it can be used. All are free actions, but for the whistle.
TURNS = {
    "grapnel": (2, "x.x.x"), "mines": ((10, 7), "xx..."), "smoke_candles": ((10, 8), "x.x.x"),
    "gas_projector": ((10, 8), "x...."), "flare_pistol": (2, "x.x.x"), "pigeon": (2, "x...."),
    "whistle": (1, "x.x.x"), "sandbags": (0, "x.x.x"), "grenades": ((10, 8), "xx..."),
    "relief_orders": (1, "x.x.x"), "rum": (0, "xxxxx"), "transfusion": (1, "xxxxx"),
}
# fmt: on


@pytest.mark.parametrize("name", OUTCOMES)
def test_what_becomes_of_each_unit(name):
    units, steps, expected = OUTCOMES[name]
    scene = Scene(*units).play(*steps)
    found = [
        scene.change(who) if scene.tile(who) == first.tile else (scene.change(who), *scene.tile(who))
        for who, first in enumerate(scene.first)
    ]
    assert found == expected


@pytest.mark.parametrize("name", REFUSALS)
def test_what_is_refused(name):
    units, steps, refused = REFUSALS[name]
    assert not Scene(*units).play(*steps).allows(refused)


@pytest.mark.parametrize("piece", TURNS)
def test_how_often_a_skill_can_be_used(piece):
    target, expected = TURNS[piece]
    scene, step, turns = Scene(own(10, kit=piece), own(9, hp=5), foe(12)), use(0, piece, target), ""
    for _ in expected:
        turns += "x" if scene.allows(step) else "."
        scene.attempt(step)
        assert not scene.allows(step)
        assert scene.allows(attack(0, 2)) == (piece != "whistle" or turns[-1] == ".")
        scene.play(*ROUND)
    assert turns == expected


@pytest.mark.parametrize(
    ("piece", "cloud"), [("smoke_candles", "smoke_cloud"), ("flare_pistol", "flare_light")]
)
def test_smoke_and_light_cover_five_tiles_until_the_next_turn(piece, cloud):
    scene = Scene(own(10, kit=piece)).play(use(0, piece, (13, 5)), end)
    assert scene.clouds(cloud) == cross(13)
    assert scene.play(end).clouds(cloud) == []


def test_a_petrol_can_leaves_fire():
    assert Scene(own(10, kit="petrol_can"), foe(14, hp=5)).play(attack(0, 1)).clouds("fire") == cross(14)


def test_tar_holds_nobody_beyond_three_tiles():
    scene = Scene(own(10, kit="tar"), foe(14)).play(attack(0, 1), end)
    assert scene.clouds("fire") == [(14, 5)]
    assert scene.allows(walk(1, 15))


def test_sandbags_dig_where_the_ground_allows():
    scene = Scene(own(10, kit="sandbags"), ground={(11, 5): "road"}).play(use(0, "sandbags", 0))
    assert sorted(scene.match.snapshot.trenches) == cross(10)[:-1]


def test_bagpipes_stir_the_others_for_one_turn():
    piper = own(10, kit="bagpipes", id="scout", morale=40)
    scene = Scene(piper, own(13, id="rifleman"), own(14, id="rifleman")).play(skill(0, (10, 9)))
    assert [scene.morale(who) for who in (1, 2)] == [25, 0]
    assert [scene.stats(who).movement for who in (1, 2)] == [4, 3]
    assert scene.play(*ROUND).stats(1).movement == 3


@pytest.mark.parametrize(
    ("piece", "steps", "morale"),
    [
        ("stove", [dig(0), *ROUND], 15),
        ("letter", [use(1, "transfusion", 0)], 20),
        ("cigarette_case", [end, attack(2, 0)], 50),
    ],
)
def test_morale_from_kit(piece, steps, morale):
    def after(kit):
        units = own(10, kit=kit, id="rifleman", hp=50), own(11, kit="transfusion"), foe(15)
        scene = Scene(*units).play(*steps)
        return scene.morale(0) if scene.unit(0) else 10  # Who falls would have had that of the hit.

    assert after(piece) - after("") == morale


@pytest.mark.parametrize(("piece", "first"), [("periscope", [dig(0)]), ("cape", [])])
def test_hiding_ends_with_a_shot_or_a_near_enemy(piece, first):
    scene = Scene(own(10, kit=piece), foe(13)).play(*first)
    assert not scene.is_seen(0)
    assert scene.play(attack(0, 1), end).is_seen(0)
    assert not scene.play(end).is_seen(0)
    assert scene.play(walk(0, 11)).is_seen(0)


def test_a_periscope_adds_range_in_a_trench_and_a_telescope_sight():
    scene = Scene(own(10, kit="periscope"), own(20, kit="telescope"))
    assert (scene.stats(0).range, scene.stats(1).sight - scene.stats(0).sight) == (12, 2)
    assert scene.play(dig(0)).stats(0).range == 13


def test_every_piece_is_tested():
    named = {name.split()[0] for name in (*OUTCOMES, *REFUSALS)}
    assert named | {"bagpipes", "periscope"} == set(KIT)
