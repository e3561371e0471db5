import tracemalloc

import pytest

from trench_ecs import BadInput
from trench_ecs.content.reading import MEGABYTE, PIECE_BYTES, parse_json, read_file


def test_a_small_file_costs_little_memory_whatever_the_limit(tmp_path):
    (file := tmp_path / "small").write_bytes(b"small")
    tracemalloc.start()
    try:
        assert read_file(file, 256 * MEGABYTE) == b"small"
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < MEGABYTE


@pytest.mark.parametrize("limit", [1, PIECE_BYTES - 1, PIECE_BYTES, 3 * PIECE_BYTES + 5])
def test_a_file_is_read_whole_up_to_its_limit_and_refused_past_it(tmp_path, limit):
    data = (bytes(range(256)) * limit)[:limit]
    (file := tmp_path / "file").write_bytes(data)
    assert read_file(file, limit) == data
    file.write_bytes(data + b"x")
    with pytest.raises(BadInput, match="too large"):
        read_file(file, limit)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('{"é": 1, \u201cid\u201d: 1}', "column 10: this is a curly quote"),
        ("```json\n{}\n```", "marks code"),
        ('{\u00a0"id": 1}', "invisible space"),
    ],
)
def test_what_pasting_brings_along_is_named(text, said):
    with pytest.raises(BadInput, match=said):
        parse_json(text.encode(), "a.json")
