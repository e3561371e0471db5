"""The docstrings of records and their fields. Python keeps only the first, so the source is read."""

import ast
import inspect
import textwrap
from dataclasses import fields, is_dataclass
from functools import cache
from itertools import pairwise

from components.base import json_key


def summary(record: type) -> str:
    """The class's docstring on one line. A dataclass without one has its signature there instead."""
    text = record.__doc__ or ""
    return "" if text.startswith(f"{record.__name__}(") else " ".join(text.split())


@cache
def field_descriptions(record: type) -> dict[str, str]:
    (definition,) = ast.parse(textwrap.dedent(inspect.getsource(record))).body
    assert isinstance(definition, ast.ClassDef)
    found: dict[str, str] = {}
    for base in filter(is_dataclass, record.__bases__):
        found |= field_descriptions(base)
    for statement, following in pairwise(definition.body):
        match statement, following:
            case ast.AnnAssign(ast.Name(name)), ast.Expr(ast.Constant(str(text))):
                found[json_key(name)] = " ".join(text.split())
    added = (field for field in fields(record) if "doc" in field.metadata)
    return found | {field.name: field.metadata["doc"] for field in added}
