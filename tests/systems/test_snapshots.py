"""A snapshot reads only what the journal names. It must still show every change, however it was made."""

from random import Random

import esper
import pytest

from components import Health, Identity, Watching
from systems.rules.snapshots import restore, snapshot
from systems.world import World, create, delete, drop, put
from trench_ecs import Match

NOTED = create, put, drop, delete
DIRECT = (
    esper.create_entity,
    esper.add_component,
    esper.remove_component,
    lambda one: esper.delete_entity(one, True),
)


@pytest.mark.parametrize("ways", [[NOTED], [DIRECT], [NOTED, NOTED, DIRECT]])
def test_a_snapshot_has_every_change(ways):
    chance, made = Random(1), []
    with World():
        restore(Match.new("classic").snapshot)
        for uid in range(1000, 1300):
            make, add, remove, destroy = chance.choice(ways)
            if len(made) < 4:
                made.append(make(Identity(uid)))
            elif chance.random() < 0.2:
                destroy(made.pop(chance.randrange(4)))
            elif esper.has_component(entity := chance.choice(made), Watching):
                remove(entity, Watching)
            else:
                add(entity, chance.choice([Watching(), Health(9999, uid)]))
            if chance.random() < 0.5:
                held = {
                    one.uid: esper.components_for_entity(number)
                    for number, one in esper.get_component(Identity)
                }
                assert {uid: tuple(one.parts.values()) for uid, one in snapshot().entities.items()} == held
