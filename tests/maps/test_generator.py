from collections import Counter
from random import Random

import pytest

from components.maps import Landscape
from systems.queries.grid import neighbours
from tests.ai.positions import modded
from tests.maps.judging import assert_keeps_its_promises
from trench_ecs.maps.brief import Brief, Impossible, flag_counts, outline_of
from trench_ecs.maps.generator import generate
from trench_ecs.maps.ground import grounds
from trench_ecs.mods.loading import load_catalog

FARMLAND = load_catalog().get(Landscape, "farmland")
NOTHING, EVERYTHING = (dict.fromkeys(FARMLAND.features, percent) for percent in (0, 300))
PLAYERS = [2, 3, 4]


def generated(*arguments, **settings):
    return generate(Brief(*arguments, **settings), load_catalog())


def terrain(layout):
    return {tile: next(iter(ground.terrain)) for tile, ground in grounds(layout).items()}


@pytest.mark.parametrize("players", PLAYERS)
def test_usual_maps_are_connected_and_fair_and_all_differ(players):
    landscapes, seen = load_catalog().all(Landscape), set()
    for seed in range(24):
        brief = Brief(seed, players, landscape=landscapes[seed % len(landscapes)].id)
        layout = generate(brief, load_catalog())
        assert_keeps_its_promises(layout, brief)
        seen.add(layout.rows)
    assert len(seen) == 24


@pytest.mark.parametrize("players", PLAYERS)
def test_odd_settings_give_such_a_map_or_a_reason(players):
    dice, (least_x, least_y), made = Random(players), outline_of(FARMLAND, players).smallest, 0
    for seed in range(30):
        brief = Brief(
            seed,
            players,
            (dice.randint(least_x, 29), dice.randint(least_y, 23)),
            holes=dice.choice((0, 10, 25, 40)),
            mix={name: dice.choice((0, 100, 300)) for name in FARMLAND.features},
            flags=dice.choice(flag_counts(players)),
            trenches=dice.choice((0, 3, 9)),
            units=("scout", "tank")[: dice.randrange(3)],
        )
        try:
            assert_keeps_its_promises(generate(brief, load_catalog()), brief)
            made += 1
        except Impossible as refusal:
            assert refusal.reason.key in ("impossible.holes", "impossible.flags", "impossible.trenches")
    assert made >= 24


@pytest.mark.parametrize("players", PLAYERS)
def test_the_extreme_settings_give_such_a_map(players):
    width, height = outline_of(FARMLAND, players).smallest
    extremes = [{"size": size} for size in ((width, height), (128, height), (width, 128))]
    extremes += [{"mix": NOTHING}, {"mix": EVERYTHING}, {"size": (41, 41), "holes": 70, "mix": EVERYTHING}]
    for settings in extremes:
        assert_keeps_its_promises(generated(7, players, **settings), Brief(7, players, **settings))


def test_the_same_settings_give_the_same_map():
    assert generated(5, 3, holes=20) == generated(5, 3, holes=20) != generated(6, 3, holes=20)


@pytest.mark.parametrize("name", FARMLAND.features)
def test_the_mix_gives_more_or_none_of_a_feature(name):
    def tiles(percent):
        maps = [generated(seed, mix=NOTHING | {name: percent}) for seed in range(3)]
        return sum(Counter(terrain(layout).values())[FARMLAND.features[name].terrain] for layout in maps)

    assert 0 == tiles(0) < tiles(300) > tiles(50)


def test_water_wire_and_roads_lie_together_as_noise_would_not():
    together, all_tiles = Counter(), Counter()
    for seed in range(8):
        tiles = terrain(generated(seed))
        all_tiles.update(tiles.values())
        together.update(id for at, id in tiles.items() if id in map(tiles.get, neighbours(at)))
    assert all(together[id] > 0.85 * all_tiles[id] > 0 for id in ("water", "wire", "stone"))


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ({"players": 5}, "players: expected 2 to 4, but found 5"),
        ({"size": (129, 20)}, "from 12 × 8 to 128 × 128 tiles"),
        ({"size": (12, 8), "players": 4}, "a map for 4 players is from 14 × 12"),
        ({"holes": 100}, "holes: expected 0 to 70"),
        ({"size": (12, 8), "holes": 70}, "% of this map can be holes"),
        ({"size": (12, 8), "flags": 9}, "no fair place for 9 flags"),
        ({"players": 3, "flags": 2}, "flags: expected one of 0, 1, 3"),
        ({"size": (12, 8), "trenches": 100}, "tiles of trench"),
        ({"units": ("scout",) * 21}, "has 21 units; the limit is 20"),
        ({"units": ("mud",)}, 'but found "mud"'),
        ({"mix": {"lava": 100}}, "mix: expected one of marsh, ponds"),
        ({"landscape": "moon"}, "landscape: expected one of farmland"),
    ],
)
def test_impossible_settings_get_a_message(settings, said):
    with pytest.raises(Impossible, match=said):
        generated(**settings)


def test_a_landscape_that_nobody_can_walk_on_gets_a_message(tmp_path):
    sea = {"id": "sea", "extends": "farmland", "ground": "water", "ford": "water"}
    for players in PLAYERS:
        with pytest.raises(Impossible):
            generate(Brief(players=players, landscape="sea"), modded(tmp_path, sea))
