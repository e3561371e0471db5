import pytest

from trench_ecs import BadInput
from trench_ecs.content.reading import MAX_JSON_BYTES, read_json


def read(tmp_path, content):
    (tmp_path / "a.json").write_bytes(content.encode() if isinstance(content, str) else content)
    return read_json(tmp_path / "a.json")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, encoding):
    text = '// note\r\n{"name": "Jäger", /* why */ "at": [1, 2,],\r\n}'
    assert read(tmp_path, text.encode(encoding)) == {"name": "Jäger", "at": [1, 2]}


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ('{\r\n "é": 1 "b": 2}', "line 2, column 9: expected a comma or }"),
        ('{"a": "pics\\gun.png"}', "a backslash must be written twice"),
        ('{"a": {"b": 1, "b": 1}}', 'a.b: the key "b" is repeated'),
        ("", "the file is empty"),
        ('{"a": NaN}', "a: expected a number, but found NaN"),
        ('{"a": -Infinity}', "a: this number is far too large"),
        ("[1e999]", "line 1, column 2: this number is far too large"),
        (f"[{'9' * 400}]", "[0]: this number is far too large"),
        (f"[{'9' * 5000}]", "this number is far too large"),
        ('"\\ud800"', "only half of a character"),
        ('{\n"a": "Jäger"}'.encode("cp1252"), "line 2, column 8: this is not Unicode text"),
        (b'"\xed\xa0\x80"', "not Unicode text"),
        ("[" * 65 + "]" * 65, "nested more than 64 deep"),
        ("[" * 100_000, "nested more than 64 deep"),
        (" " * (MAX_JSON_BYTES + 1), "the limit is 8 MB"),
    ],
    ids=lambda value: repr(value[:24]),
)
def test_a_bad_file_is_refused_with_place_and_cause(tmp_path, content, said):
    with pytest.raises(BadInput) as refusal:
        read(tmp_path, content)
    assert str(refusal.value).startswith(str(tmp_path / "a.json"))
    assert said in str(refusal.value)


def test_nesting_up_to_the_limit_is_read(tmp_path):
    assert str(read(tmp_path, "[" * 64 + "]" * 64)) == "[" * 64 + "]" * 64


def test_a_folder_or_a_missing_file_is_named(tmp_path):
    with pytest.raises(BadInput, match="this is a folder"):
        read_json(tmp_path)
    with pytest.raises(BadInput, match=r"gone\.json: there is no such file"):
        read_json(tmp_path / "gone.json")


def test_a_key_cannot_steer_the_terminal(tmp_path):
    with pytest.raises(BadInput) as refusal:
        read(tmp_path, '{"\\u001b[2J": 1, "\\u001b[2J": 2}')
    assert "\x1b" not in str(refusal.value)
    assert "\\x1b[2J" in str(refusal.value)
