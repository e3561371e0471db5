"""What a foggy match keeps from one command to the next gives the answers of a match that keeps nothing."""

from dataclasses import replace
from random import Random

import esper
import pytest

from components import Identity, Traits, Undo, View
from systems.queries.fog import view_for
from systems.queries.modifiers import sight_of, stats
from systems.queries.options import legal_commands
from systems.rules.agenda import match_world
from systems.rules.snapshots import adjust_to, is_taken, number_of, restore, snapshot
from systems.world import create, delete
from trench_ecs import Match


@pytest.mark.parametrize("ruleset", ["frontline", "breakthrough"])
def test_views_sight_and_undo_are_those_of_a_match_made_afresh(ruleset):
    match, chance, undos = Match.new(ruleset, 4, fog=True), Random(4), set()
    for _ in range(60):
        legal, fresh = match.legal_commands(), Match(View(match.snapshot.entities))
        assert legal == legal_commands(fresh.view(fresh.snapshot.turn.player))
        kind = chance.choice([one.do for one in legal if one.do in ("buy", "move")][:9] or ["next_phase"])
        command = chance.choice([one for one in legal if one.do == kind])
        assert match.apply(command) == fresh.apply(command)
        assert match.why_not(Undo()) == fresh.why_not(Undo())
        undos.add(match.why_not(Undo()) is None)
        truth = match.snapshot
        for seat in (0, 1):
            kept, made = (view_for(one, seat).entities for one in (truth, View(truth.entities)))
            assert [one.parts for one in kept.values()] == [one.parts for one in made.values()]
        assert all(sight_of(truth, unit) == stats(truth, unit).sight for unit in truth.units)
    assert undos == {True, False}


def test_a_synergy_lengthens_the_sight_of_its_own_units_only():
    rules = Match.new("frontline").snapshot.rules
    traits = {
        id: getattr(one.get(Traits), "ids", ()) for id, one in rules.prefabs.items() if one.kind == "unit"
    }
    scouts = [id for id in sorted(traits) if "recon" in traits[id]][:2]
    other = next(id for id in sorted(traits) if traits[id] and "recon" not in traits[id])
    units = [{"prefab": id, "player": 0, "at": [5, 2 + row]} for row, id in enumerate((*scouts, other))]
    together = Match.from_scenario({"ruleset": "frontline", "map": "open", "units": units}).snapshot
    first, second, third = together.units
    apart = together.without(second.uid)
    assert [sight_of(together, one) - sight_of(apart, one) for one in (first, third)] == [1, 0]


def test_a_world_is_adjusted_to_another_snapshot_and_knows_its_uids():
    match = Match.new("classic")
    before = match.snapshot
    match.apply({"do": "buy", "offer": 0})
    [unit] = match.snapshot.units
    with match_world():
        restore(match.snapshot)
        assert is_taken(unit.uid) and not is_taken(7)
        delete(number_of(unit))
        create(replace(unit[Identity], uid=7))
        assert is_taken(7) and not is_taken(unit.uid)
        for view in (match.snapshot, before):
            adjust_to(view)
            assert snapshot() is view
            assert {one.uid for _, one in esper.get_component(Identity)} == view.entities.keys()
