"""A view never changes, so each question about it needs answering only once."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

from components import View

Query = TypeVar("Query", bound=Callable[..., Any])
_UNKNOWN = object()


def per_view(query: Query) -> Query:
    """Remember the answers on the view. Pass arguments by position, and never change an answer."""

    @wraps(query)
    def remembered(view: View, *arguments: object) -> Any:
        key = query, arguments
        answer = view.answers.get(key, _UNKNOWN)
        if answer is _UNKNOWN:
            answer = view.answers[key] = query(view, *arguments)
        return answer

    return cast(Query, remembered)
