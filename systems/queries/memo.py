"""A view never changes, so each question about it needs answering only once."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any, Generic, TypeVar, cast

from components import Rules, View
from components.view import reading as reading

Query = TypeVar("Query", bound=Callable[..., Any])
T = TypeVar("T")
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


def per_rules(query: Callable[[Rules], T]) -> Callable[[Rules], T]:
    """Remember the answers for the rules of the last few matches. Asking again costs next to nothing."""
    earlier = lru_cache(maxsize=256)(lambda key: query(key.value))
    latest: list[tuple[Rules | None, Any]] = [(None, None)]

    @wraps(query)
    def remembered(rules: Rules) -> T:
        known = latest[0]
        if known[0] is not rules:
            known = latest[0] = rules, earlier(IdentityKey(rules))
        answer: T = known[1]
        return answer

    return remembered


def per_definition(query: Query) -> Query:
    """Remember the latest answers about the very same prefabs, rules or entities, which never change.

    Pass arguments by position, and never change an answer.
    """
    earlier = lru_cache(maxsize=512)(lambda *keys: query(*(key.value for key in keys)))
    return cast(Query, wraps(query)(lambda *arguments: earlier(*map(IdentityKey, arguments))))


class IdentityKey(Generic[T]):
    """A key for `lru_cache` that is equal only to a key for the very same object."""

    def __init__(self, value: T) -> None:
        self.value = value

    def __hash__(self) -> int:
        return id(self.value)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, IdentityKey) and other.value is self.value
