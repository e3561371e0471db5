import pytest

from components import (
    ActionPoints,
    Animation,
    Health,
    Mobility,
    Prefab,
    Rank,
    Recruit,
    Ruleset,
    Shot,
    Spade,
    Sprite,
    Weapon,
)
from tests.content.making import original_game, picture, play, reported, write
from trench_ecs import Match
from trench_ecs.mods.loading import load_catalog


@pytest.fixture
def game(tmp_path):
    return original_game(tmp_path / "Old game")


@pytest.mark.parametrize("part", ["", "conf", "conf/unitConf.json"])
def test_units_are_patched_and_added(game, part):
    catalog = load_catalog([game / part])
    gunner, sniper = catalog.get(Prefab, "gunner"), catalog.get(Prefab, "classic_heavy_sniper")
    assert (gunner[Health], gunner[Weapon]) == (Health(105), Weapon(45, 7, 2))
    assert sniper.name == "Heavy Sniper"
    stats = {
        Health(60),
        Weapon(85, 14, 2),
        Mobility(2, 1),
        ActionPoints(4),
        Spade(3),
        Recruit(95, 25),
        Rank(),
    }
    assert set(sniper.components) >= {*stats, gunner[Shot]}


def test_strips_are_blue_then_red_and_never_mirrored(game):
    catalog = load_catalog([game])
    sprite, strips = (catalog.get(Prefab, "gunner")[part] for part in (Sprite, Animation))
    assert (sprite.turns, sprite.portrait, strips.fall, strips.idle) == (False, None, None, sprite.image)
    assert catalog.files[sprite.image[0]] == picture(192, 64, "RGB", "BMP", "blue")
    reds = [
        pair[1].split("_")[-1]
        for pair in (strips.idle, strips.ready, strips.spent, strips.attack, strips.run)
    ]
    assert reds == ["NEUTRAL.bmp", "ACTIVE.bmp", "DARK.bmp", "SHOOTING.bmp", "RUNNING.bmp"]


def test_the_balance_patches_classic(game):
    classic = load_catalog([game]).get(Ruleset, "classic")
    assert (classic.economy.max_units, classic.income.depth_per_mille) == (12, 20)
    assert (classic.shop.reroll_cost, classic.shop.extra_offer_cost) == (15, 7)
    match = Match.new("classic", mods=[game])
    assert [(player["hq"], player["gold"]) for player in match.state()["players"]] == [(450, 350)] * 2
    assert play(match)


def test_the_other_files_are_skipped_with_a_note(game):
    assert reported(game) == ["buttonConf.json: warning: skipped: this game has no use for it"]


def test_problems_are_told_in_the_files_own_keys(game):
    (game / "Data/Sprites/R_Units/R_SNIPER_RUNNING.bmp").unlink()
    write(game, {"conf/gameConf.json": {"balance": {"hqHP": 0}}})
    lines = "\n".join(reported(game))
    assert "unitConf.json: [1].spritesRed.running: " in lines
    assert "gameConf.json: balance.hqHP: expected a whole number from 1" in lines


def test_a_factor_between_thousandths_is_rounded_aloud(game):
    write(game, {"conf/gameConf.json": {"balance": {"trenchIncomeFactor": 0.0123}}})
    assert "0.0123 is taken as 0.012" in reported(game / "conf/gameConf.json")[0]
