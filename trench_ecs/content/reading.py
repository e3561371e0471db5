"""JSON as people write it: any Unicode encoding, with comments and trailing commas."""

import json
import re
from collections.abc import Iterator
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

import rapidjson

from trench_ecs.content.problems import BadInput, Fault, Keys, Problem, key_path

MEGABYTE = 2**20
MAX_JSON_BYTES = 8 * MEGABYTE
PIECE_BYTES = 2**16
MAX_NESTING = 64
MAX_NUMBER = 2**64
TOO_DEEP = f"lists and objects are nested more than {MAX_NESTING} deep"
TOO_BIG = "this number is far too large"

# The parser's causes, by their first words, for people who do not program.
CAUSES = {
    "The document is empty": "the file is empty",
    "The document root": "expected the end of the file; several objects go in a list: [{...}, {...}]",
    "Invalid value": "expected a value: a number, a text in double quotes, true, false, null, [...] or {...}",
    "Missing a name": "expected a key in double quotes, or }",
    "Missing a colon": "expected a colon after the key",
    "Missing a comma or '}'": "expected a comma or } before this",
    "Missing a comma or ']'": "expected a comma or ] before this",
    "Missing a closing": "this text has no closing quote",
    "Invalid encoding": "a text must end on its line, and hold no tab; is its closing quote missing?",
    "Invalid escape": "a backslash must be written twice; in a path, / is simpler",
    "Incorrect hex": "a backslash must be written twice; in a path, / is simpler",
    "The surrogate": "this \\u code is only half of a character",
    "Unspecific": "expected a comment: // to the end of the line, or /* closed with */",
    "Number too big": TOO_BIG,
    "Invalid integer": TOO_BIG,
    "Maximum parse recursion": TOO_DEEP,
}

# What comes along with text that was copied from a web page or a word processor.
PASTED = {
    **dict.fromkeys("\u201c\u201d\u201e\u2018\u2019", 'this is a curly quote; JSON needs straight ones: "'),
    **dict.fromkeys("\u00a0\u202f\u3000\u200b\ufeff", "this is an unusual or invisible space; delete it"),
    "`": "this is the ``` that marks code on a page; delete its line",
}


class _Pairs(list[tuple[str, Any]]):
    """An object as it was written, where a dict would hide a repeated key."""


class _Decoder(rapidjson.Decoder):
    def start_object(self) -> _Pairs:
        return _Pairs()


def read_json(path: Path) -> Any:
    """The file's data. Raises `BadInput`."""
    return parse_json(read_file(path, MAX_JSON_BYTES), str(path))


def read_file(path: Path, limit: int) -> bytes:
    """The file's bytes, if there are at most `limit`. Raises `BadInput`."""
    try:
        if path.is_dir():
            raise BadInput(Problem(str(path), "", "expected a file, but this is a folder"))
        with path.open("rb") as file:
            # In pieces: `read` sets aside all that it is asked for, and Windows is slow to do so.
            pieces = iter(partial(file.read, PIECE_BYTES), b"")
            data = b"".join(islice(pieces, limit // PIECE_BYTES + 1))
    except FileNotFoundError:
        raise BadInput(Problem(str(path), "", "there is no such file")) from None
    except OSError as error:
        raise BadInput(Problem(str(path), "", f"cannot be read: {error.strerror}")) from None
    refuse_past(limit, len(data), str(path))
    return data


def refuse_past(limit: int, size: int, file: str) -> None:
    if size > limit:
        raise BadInput(Problem(file, "", f"the file is too large; the limit is {limit // MEGABYTE} MB"))


def parse_json(data: bytes, file: str) -> Any:
    encoding = json.detect_encoding(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        place = _end_of(error.object[: error.start].decode(encoding, "replace"))
        raise BadInput(Problem(file, place, "this is not Unicode text; save the file as UTF-8")) from None
    try:
        parsed = _Decoder(parse_mode=rapidjson.PM_COMMENTS | rapidjson.PM_TRAILING_COMMAS)(text)
    except (ValueError, RecursionError) as error:
        raise BadInput(_syntax_problem(str(error), text, file)) from None
    if faults := list(_faults(parsed, ())):
        raise BadInput(*(Problem(file, key_path(keys), cause) for keys, cause in faults))
    return _with_dicts(parsed)


def _syntax_problem(report: str, text: str, file: str) -> Problem:
    found = re.fullmatch(r"Parse error at offset (\d+): (.*)", report)
    if found is None:
        return Problem(file, "", report)
    cause = next((plain for start, plain in CAUSES.items() if found[2].startswith(start)), found[2])
    # The offset counts UTF-8 bytes, and a column counts characters.
    before = text.encode()[: int(found[1])].decode(errors="ignore")
    return Problem(file, _end_of(before), PASTED.get(text[len(before) : len(before) + 1], cause))


def _end_of(text: str) -> str:
    lines = re.split(r"\r\n?|\n", text)
    return f"line {len(lines)}, column {len(lines[-1]) + 1}"


def _faults(value: Any, keys: Keys) -> Iterator[Fault]:
    if isinstance(value, list):
        if len(keys) >= MAX_NESTING:
            yield keys[:3], TOO_DEEP
            return
        seen = set()
        for key, item in value if isinstance(value, _Pairs) else enumerate(value):
            if key in seen:
                yield (*keys, key), f'the key "{key}" is repeated; keep one of them'
            seen.add(key)
            yield from _faults(item, (*keys, key))
    elif isinstance(value, int | float) and not abs(value) < MAX_NUMBER:
        yield keys, TOO_BIG if value == value else "expected a number, but found NaN"


def _with_dicts(value: Any) -> Any:
    if isinstance(value, _Pairs):
        return {key: _with_dicts(item) for key, item in value}
    return [_with_dicts(item) for item in value] if isinstance(value, list) else value
