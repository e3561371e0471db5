"""The usual slips in writing records and lists, each with the way to mend it."""

from collections.abc import Iterator
from typing import Any

from components import Ability, Effect, Requirement
from trench_ecs.content.problems import Fault, Keys
from trench_ecs.content.shapes import Shape, shape_of
from trench_ecs.content.wording import found, meant, suggestion, unknown

NOUNS = {"when": "trigger"}
"""What the word under a key is called, if not as the key is."""


def naming_faults(union: Shape, value: Any, keys: Keys) -> Iterator[Fault]:
    """Why an object is none of a union's records: it lacks the key that tells them apart, or has two."""
    arms = [arm for arm in union.parts if arm.form == "record"] if union.form == "union" else []
    if len(arms) < 2 or not isinstance(value, dict):
        return
    if all(issubclass(arm.bare, Requirement) for arm in arms):
        yield from _question_faults(arms, value, keys)
        return
    for key in arms[0].fields:
        if all(key in arm.fields and arm.fields[key].form == "choice" for arm in arms):
            known = [tag for arm in arms for tag in arm.fields[key].args]
            if key in value and value[key] not in known:
                yield (*keys, key), unknown_word(key, value[key], known)
            elif key not in value and issubclass(arms[0].bare, Effect):
                given = [word for word in (*value, *value.values()) if word in known]
                yield keys, f'"{key}" is missing; begin as in {found({key: (given or known)[0]})}'


def unknown_word(key: str, word: Any, known: list[str]) -> str:
    what = NOUNS.get(key, key)
    if not isinstance(word, str):
        return f"expected the name of one {what}, but found {found(word)}"
    if key == "when" and word.casefold() in ("", "always", "passive"):
        return f'unknown trigger {found(word)}; for an ability that always holds, leave out "when"'
    return unknown(what, word, known, most=len(known))


def stray_key(record: Shape, key: str) -> str:
    """The message for a key that a record does not have."""
    likely = meant(key, record.settable)
    for name in (name for name in record.settable if name not in ("if", "unless", f"{key}s")):
        inner = record.fields[name]
        items = _records(inner.parts[0]) if inner.form == "list" else []
        if likely in (None, name) and any(key in item.fields for item in items):
            return f'unknown key "{key}" here; it belongs in an item of "{name}"'
    is_the_abilitys = issubclass(record.bare, Effect) and key in shape_of(Ability).settable
    if is_the_abilitys and not likely:
        return f'unknown key "{key}" here; it belongs beside "effects"'
    return unknown("key", key, record.settable)


def mending(shape: Shape, value: Any) -> str:
    """What to append when a value is not of the shape that is expected."""
    arms = shape.parts if shape.form == "union" else [shape]
    if shape.form == "list" and not shape.is_fixed and shape.parts[0].fits(value):
        return "; put [ ] around it"
    if (
        isinstance(value, list)
        and shape.form != "list"
        and any("list" in arm.fields for arm in _records(shape))
    ):
        return '; write {"list": [...]}'
    if not isinstance(value, str):
        return ""
    if value.lstrip("-").isdigit() and any(arm.form in ("whole", "number") for arm in arms):
        return "; leave out the quotes"
    if value.removesuffix("%").strip().isdigit() and shape.form == "whole":
        return "; leave out the quotes and the %"
    choices = [str(word) for arm in arms if arm.form == "choice" for word in arm.args]
    return _spelt_out(_records(shape), value) or suggestion(value, choices)


def _question_faults(arms: list[Shape], value: dict[str, Any], keys: Keys) -> Iterator[Fault]:
    names = [next(iter(arm.settable)) for arm in arms]
    asked = [arm for arm, name in zip(arms, names, strict=True) if name in value]
    if asked:
        extra = min(
            ([key for key in value if key in names and key not in arm.fields] for arm in asked), key=len
        )
        # {"units": "enemy", "trait": "armour"} is one question with a key misnamed.
        if extra and not any(f"with_{key}" in arm.fields for key in names if key in value for arm in asked):
            first, second, *_ = (key for key in value if key in names)
            yield keys, f'a condition asks one thing; give "{first}" and "{second}" each a {{...}} of its own'
        return
    stray = next((key for key in value if not any(key in arm.fields for arm in arms)), None)
    if stray is None:
        yield keys, f"this asks nothing; expected one of the keys {', '.join(sorted(names))}"
    elif meant(stray, ["unless"]):
        yield (*keys, stray), f'unknown condition {found(stray)}; list what must not hold under "unless"'
    elif spelt := _spelt_out(arms, stray):
        yield (*keys, stray), f"unknown condition {found(stray)}{spelt}"
    else:
        yield (*keys, stray), unknown("condition", stray, names, most=len(names))


def _spelt_out(arms: list[Shape], word: str) -> str:
    """For a bare word, the object that it is the name of."""
    for arm in (arm for arm in arms if issubclass(arm.bare, Effect | Requirement)):
        key = next(iter(arm.settable))
        if arm.fields[key].form == "choice" and word in arm.fields[key].args:
            return f'; write {{"{key}": "{word}", ...}}'
        if key == word:
            return f'; write {{"{key}": ...}}'
    return ""


def _records(shape: Shape) -> list[Shape]:
    if shape.form == "union":
        return [record for arm in shape.parts for record in _records(arm)]
    return [shape] if shape.form == "record" else []
