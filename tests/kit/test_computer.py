"""`normal` uses the free actions whose gain is in a later shot, its own or the enemy's."""

import pytest

from components import SkillUsed
from tests.ai.positions import of, turn
from tests.frontline import catalog
from tests.kit.scenes import Scene, foe, own


def used(*units, **keys):
    events = turn("normal", Scene(*units, **keys).match, catalog())
    return [event.skill for event in of(SkillUsed, events)]


@pytest.mark.parametrize("piece", ["rum", "sandbags"])
def test_a_free_action_that_prepares_is_used_in_a_fight_and_not_before(piece):
    soldier = own(10, kit=piece, id="machine_gunner")
    assert used(soldier, foe(14, id="machine_gunner")) == [f"kit_{piece}_use"]
    assert used(soldier, foe(34, id="machine_gunner")) == []
