"""Shapes and values in words, for people who do not program."""

import json
from collections.abc import Iterable
from typing import Any

from components.base import Asset, Ref
from trench_ecs.content.problems import did_you_mean
from trench_ecs.content.shapes import Shape

LONGEST_QUOTE = 60
LONGEST_LISTING = 16


def expected(shape: Shape) -> str:
    """What to write: "a whole number from 1 to 8"."""
    match shape.form:
        case "union":
            return " or ".join(dict.fromkeys(expected(arm) for arm in shape.parts if arm.form != "null"))
        case "choice":
            return " or ".join(map(found, shape.args))
        case "whole":
            return f"a whole number{_range(shape)}"
        case "number":
            return f"a number{_range(shape)}"
        case "text":
            if ref := shape.mark(Ref):
                return f"the id of {with_article(ref.kind)}"
            if asset := shape.mark(Asset):
                return f"the path of a {asset.kind}"
            return f"a text{_count(shape, 'character')}"
        case "list":
            numbers = all(part.form in ("whole", "number") for part in shape.parts)
            return f"a list{_count(shape, 'number' if numbers else 'item')}"
        case "record" | "table":
            return f"an object {{...}}{_count(shape, 'key')}"
        case "flag":
            return "true or false"
    return "null" if shape.form == "null" else "any value"


def found(value: Any) -> str:
    """The value as it was written, cut short."""
    text = json.dumps(value, ensure_ascii=False)
    return text if len(text) <= LONGEST_QUOTE else f"{text[:LONGEST_QUOTE]}..."


def unknown(what: str, word: str, known: Iterable[str]) -> str:
    """`unknown key "rnage"; did you mean "range"?`, or the choices if none is close."""
    choices = sorted(known)
    listing = ", ".join(choices[:LONGEST_LISTING]) + (", ..." if len(choices) > LONGEST_LISTING else "")
    hint = did_you_mean(word, choices) or (f"; expected one of {listing}" if choices else "")
    return f"unknown {what} {found(word)}{hint}"


def with_article(kind: str) -> str:
    return f"an {kind}" if kind.startswith(("a", "e", "i", "o", "hq")) else f"a {kind}"


def _range(shape: Shape) -> str:
    low, high = shape.bound("ge"), shape.bound("le")
    if low is not None and high is not None:
        return f" from {low} to {high}"
    limits = {"at least": low, "more than": shape.bound("gt"), "at most": high, "under": shape.bound("lt")}
    stated = " and ".join(f"{words} {limit}" for words, limit in limits.items() if limit is not None)
    return f" of {stated}" if stated else ""


def _count(shape: Shape, noun: str) -> str:
    low, high = shape.length
    if high is None:
        return f" of at least {low} {noun}{'s' * (low != 1)}" if low else ""
    return f" of {high if low == high else f'{low} to {high}'} {noun}{'s' * (high != 1)}"
