"""A position packed for a room's file, and back. Half of its components are those of the prefabs."""

import orjson

from components import Entity, Rules, View
from systems.queries.memo import per_rules
from trench_ecs.engine.encoding import encode, entities_of
from trench_ecs.saves.decoding import decode_snapshot
from trench_ecs.saves.envelope import pack, unpack
from trench_ecs.saves.soundness import sound


def packed_position(truth: View) -> str:
    known, entities = _prefabs_json(truth.rules), entities_of(truth)
    return pack([{name: known.get(id(part), part) for name, part in one.items()} for one in entities])


def unpacked_position(packed: str, rules: Rules) -> View:
    """Raises `ValueError` or `KeyError` if it does not fit the rules."""
    truth = sound(decode_snapshot(unpack(packed), rules))
    return View({uid: _sharing(entity, rules) for uid, entity in truth.entities.items()})


def _sharing(entity: Entity, rules: Rules) -> Entity:
    """With its prefab's own objects where they are equal, as when it was made. All rooms share those."""
    parts = prefab.components if (prefab := rules.prefabs.get(entity.prefab)) else ()
    return entity.having(*(one for one in parts if entity.get(type(one)) == one))


@per_rules
def _prefabs_json(rules: Rules) -> dict[int, orjson.Fragment]:
    """By each component's `id`."""
    parts = (part for prefab in rules.prefabs.values() for part in prefab.components)
    return {id(part): orjson.Fragment(encode(part)) for part in parts}
