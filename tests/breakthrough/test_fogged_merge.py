from components import Merge
from systems.queries.growth import stars_of
from tests.breakthrough.field import HERE, RESERVE, battle, mine, theirs

WOODS = 20, 5


def test_only_an_enemy_who_is_seen_prevents_a_merge():
    units = mine("rifleman"), mine("rifleman", RESERVE), theirs(at=WOODS)
    assert battle(*units, fog=True).why_not(Merge(RESERVE, HERE)).key == "refusal.merge_near_enemy"
    match = battle(*units, ground={WOODS: "woods"}, fog=True)
    match.apply(Merge(RESERVE, HERE))
    assert [(unit.tile, stars_of(unit)) for unit in match.snapshot.army(0)] == [(HERE, 2)]
