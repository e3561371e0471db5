from dataclasses import field, fields, is_dataclass, make_dataclass
from types import UnionType
from typing import Literal, Union, get_args, get_origin, get_type_hints

import orjson
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from components import Ruleset, Stat, State, record
from components.base import COMPONENTS, OPEN_HINTS
from systems.feature import REGISTRY
from trench_ecs.engine.encoding import encode
from trench_ecs.saves.decoding import decode

STORED = [kind for kind in COMPONENTS.values() if issubclass(kind, Stat | State)]


def examples_of(hint):
    """Any value of the type, as far as JSON goes: 64-bit numbers and whole characters."""
    hint = OPEN_HINTS[hint]() if hint in OPEN_HINTS else hint
    origin, args = get_origin(hint), get_args(hint)
    if is_dataclass(hint):
        hints = get_type_hints(hint)
        return st.builds(hint, **{field.name: examples_of(hints[field.name]) for field in fields(hint)})
    if origin in (Union, UnionType):
        return st.one_of(*map(examples_of, args))
    if origin is tuple and args[-1] is not ...:
        return st.tuples(*map(examples_of, args))
    if origin is dict:
        return st.dictionaries(*map(examples_of, args), max_size=3)
    if origin in (tuple, frozenset):
        return st.lists(examples_of(args[0]), max_size=3).map(origin)
    return st.integers(-(2**63), 2**63 - 1) if hint is int else st.from_type(hint)


@pytest.mark.parametrize("kind", [*STORED, *REGISTRY.commands, Ruleset], ids=lambda kind: kind.__name__)
@settings(max_examples=10)
@given(data=st.data())
def test_everything_that_a_save_can_hold_comes_back_equal(kind, data):
    value = data.draw(examples_of(kind))
    assert decode(kind, orjson.loads(encode(value))) == value


def test_a_later_field_with_a_default_changes_no_bytes_and_old_data_still_reads():
    old = make_dataclass("Mine", [("damage", int)])
    added = [("hidden", bool, False), ("seen_by", dict[str, int], field(default_factory=dict))]
    new = make_dataclass("Mine", [("damage", int), *added])
    assert encode({"mines": [(new(5),)]}) == encode({"mines": [(old(5),)]})
    assert decode(new, orjson.loads(encode(old(5)))) == new(5)
    assert encode(new(5, hidden=True)) != encode(old(5))


def test_a_tag_is_kept_although_it_is_a_default():
    @record
    class Heal:
        amount: int
        effect: Literal["heal"] = "heal"

    @record
    class Burn:
        amount: int
        effect: Literal["burn"] = "burn"

    effects = (Burn(1), Heal(1))
    assert decode(tuple[Heal | Burn, ...], orjson.loads(encode(effects))) == effects
