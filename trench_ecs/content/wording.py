"""Shapes and values in words, for people who do not program."""

import json
from collections.abc import Iterable
from difflib import get_close_matches
from typing import Any

from components.base import Asset, Ref
from trench_ecs.content.shapes import Shape
from trench_ecs.content.synonyms import meanings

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


def unknown(what: str, word: str, known: Iterable[str], most: int = LONGEST_LISTING) -> str:
    """`unknown key "rnage"; did you mean "range"?`, or the choices if none is close."""
    choices = sorted(known)
    listing = ", ".join(choices[:most]) + (", ..." if len(choices) > most else "")
    hint = suggestion(word, choices) or (f"; expected one of {listing}" if choices else "")
    return f"unknown {what} {found(word)}{hint}"


def suggestion(word: str, choices: Iterable[str]) -> str:
    """Like `did_you_mean`, but it also knows what other games call things."""
    choice = meant(word, choices)
    return f'; did you mean "{choice}"?' if choice else ""


def meant(word: str, choices: Iterable[str]) -> str | None:
    by_fold = {choice.casefold(): choice for choice in choices}
    same = [one for one in (word.casefold(), *meanings(word)) if one in by_fold]
    return next((by_fold[one] for one in same or get_close_matches(word.casefold(), by_fold, n=1)), None)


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
