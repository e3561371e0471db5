"""Nothing that fog hides reaches a pixel."""

from random import Random

import pytest
from PIL import ImageChops

from tests.driver import unit

KINDS = ("rifleman", "tank", "mortar", "sniper", "medic")
OURS = [unit("rifleman", 0, (7, 4)), unit("mortar", 0, (4, 8)), unit("sapper", 1, (10, 4))]


def picture(user, hidden, phase):
    """The same view, with hidden things drawn from this seed."""
    random = Random(hidden)
    tiles = random.sample([(x, y) for x in range(14, 20) for y in range(12)], 6)
    enemies = [unit(random.choice(KINDS), 1, tile) for tile in (*tiles[: random.randint(0, 4)], (20, 3))]
    scenario = {"gold": [300, random.randint(0, 999)], "trenches": tiles[3:], "remains": tiles[:1]}
    user.start(ruleset="frontline", map="open", fog=True, phase=phase, units=OURS + enemies, **scenario)
    user.press("t")
    user.hover_tile(tiles[0])
    user.hover_tile((15, 4))
    return user.screenshot()


@pytest.mark.parametrize("phase", ["buy", "move", "attack"])
def test_hidden_things_change_no_pixel(user, phase):
    first = picture(user, 0, phase)
    for hidden in (1, 2, 3):
        assert ImageChops.difference(first, picture(user, hidden, phase)).getbbox() is None
