"""Messages to text and back: one JSON object in each WebSocket message."""

from typing import Annotated, Any

import orjson
from pydantic import Field, TypeAdapter, ValidationError

from components import Phrase
from systems.queries.characters import only_printable
from systems.queries.words import phrase
from trench_ecs.content.problems import key_path
from trench_ecs.engine.encoding import encode
from trench_ecs.net.replies import Reply
from trench_ecs.net.requests import Request

VERSION = 3
"""Raise it when a message, a component or an event changes its shape, or a query its answer."""
OLDEST_VERSION = 1
"""Servers and clients speak this one too, in the rooms that it is enough for."""

_REQUESTS: TypeAdapter[Request] = TypeAdapter(Annotated[Request, Field(discriminator="type")])
_REPLIES: TypeAdapter[Reply] = TypeAdapter(Annotated[Reply, Field(discriminator="type")])


class Refused(Exception):
    """A request was not granted, and changed nothing. A final refusal ends the connection."""

    def __init__(self, reason: Phrase, final: bool = False) -> None:
        super().__init__(reason, final)
        self.reason, self.final = reason, final


def refused(key: str, /, final: bool = False, **values: Phrase | str | int) -> Refused:
    return Refused(phrase(f"net.{key}", **values), final)


def written(message: Request | Reply) -> bytes:
    return encode(message)


def read_request(data: str | bytes) -> Request:
    try:
        return _REQUESTS.validate_json(data, strict=True)
    except ValidationError as failure:
        error = failure.errors(include_url=False, include_input=False)[0]
        cause = f"{key_path(error['loc'])}: {error['msg']}".removeprefix(": ")
        raise refused("malformed", cause=as_text(cause, 200)) from None


def read_reply(data: str | bytes) -> Reply:
    """Raises `ValueError`."""
    return _REPLIES.validate_json(data, strict=True)


def check_version(greeting: str | bytes) -> None:
    """Before anything else is read, as another version may greet with other keys."""
    try:
        data: Any = orjson.loads(greeting)
    except ValueError:
        return
    theirs = data.get("protocol") if isinstance(data, dict) else None
    if type(theirs) is int and not OLDEST_VERSION <= theirs <= VERSION:
        raise refused("version", final=True, server=VERSION, client=theirs)


def as_text(typed: str, longest: int) -> str:
    """One line, without what could steer a terminal or turn the writing around."""
    return only_printable(" ".join(typed.split()))[:longest].strip()
