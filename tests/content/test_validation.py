from dataclasses import field
from typing import Literal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from components import Attack, Command, Move, Tile, record
from components.base import Few
from trench_ecs import BadInput
from trench_ecs.content.validation import validate


@record
class Squad:
    size: Few
    at: Tile = (0, 0)
    pay: Few | tuple[Few, ...] | None = None
    mood: Literal["calm", "shaken"] = "calm"
    brave: bool = False
    kit: dict[str, Few] = field(default_factory=dict)
    orders: tuple[Command, ...] = ()


def complaints(data, place=""):
    with pytest.raises(BadInput) as refusal:
        validate(Squad, data, place=place)
    return str(refusal.value).splitlines()


def test_whole_floats_tuples_lists_and_schema_are_accepted():
    orders = [{"do": "attack", "unit": [1, 2], "target": (3.0, 4)}, Move((1, 2), (2, 2))]
    squad = validate(Squad, {"$schema": "s.json", "size": 70.0, "at": (1, 2), "orders": orders})
    assert squad == Squad(70, (1, 2), orders=(Attack((1, 2), (3, 4)), Move((1, 2), (2, 2))))
    assert type(squad.size) is int


@pytest.mark.parametrize(
    ("value", "found"),
    [(True, "true"), ("70", '"70"; leave out the quotes'), (70.5, "70.5"), (101, "101"), (None, "null")],
)
def test_only_a_whole_number_in_range_is_one(value, found):
    assert complaints({"size": value}) == [f"size: expected a whole number from 0 to 100, but found {found}"]


@pytest.mark.parametrize(
    ("data", "said"),
    [
        ({"pay": "x"}, 'pay: expected a whole number from 0 to 100 or a list, but found "x"'),
        ({"pay": [1, -1]}, "pay[1]: expected a whole number from 0 to 100, but found -1"),
        ({"at": [1]}, "at: expected a list of 2 numbers, but found [1]"),
        ({"at": []}, "at: expected a list of 2 numbers, but found []"),
        ({"mood": "clam"}, 'mood: expected "calm" or "shaken", but found "clam"; did you mean "calm"?'),
        ({"brave": 1}, "brave: expected true or false, but found 1"),
        ({"kit": {"a.b": []}}, 'kit["a.b"]: expected a whole number from 0 to 100, but found []'),
        ({"orders": [{"do": "dig"}]}, 'orders[0]: "unit" is missing; expected a list of 2 numbers'),
    ],
)
def test_one_mistake_is_one_message(data, said):
    assert complaints({"size": 1, **data}) == [said]


def test_a_misspelt_key_is_not_also_missing():
    assert complaints({"szie": 1}, "squads[2]") == [
        'squads[2].szie: unknown key "szie"; did you mean "size"?'
    ]


def test_every_problem_comes_at_once():
    assert len(complaints({"at": 1, "mood": 2, "other": 3})) == 4


@pytest.mark.parametrize("value", [object(), "\ud800", b"\xff"])
def test_what_json_cannot_hold_is_refused(value):
    assert "expected only what JSON can hold" in complaints({"size": 1, "mood": value})[0]


KEYS = st.sampled_from([*Squad.__dataclass_fields__, "do", "unit", "to", "[key]"])
DATA = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.sampled_from(["move", "calm", "7"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=8,
)


@given(st.dictionaries(KEYS, DATA, max_size=4))
def test_any_data_gives_a_value_or_a_reason(data):
    try:
        assert isinstance(validate(Squad, {"size": 1} | data), Squad)
    except BadInput as refusal:
        assert refusal.problems
        assert all(
            "expected" in problem.message or "unknown" in problem.message for problem in refusal.problems
        )
