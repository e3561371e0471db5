"""A message that is refused, as an exception."""

from components import Language, Phrase
from systems.queries.words import phrase, say
from trench_ecs.content.problems import BadInput, Problem
from trench_ecs.content.shipped import shipped


class PostRefusal(BadInput):
    """Nothing has changed. `title` names the cause, and `advice` says what to do."""

    def __init__(self, kind: str, **values: Phrase | str | int) -> None:
        self.kind = kind
        self.title, self.advice = phrase(f"post.no.{kind}"), phrase(f"post.no.{kind}_advice", **values)
        texts = shipped().catalog.get(Language, "en").texts
        super().__init__(Problem("", "", f"{say(self.title, texts)}. {say(self.advice, texts)}"))


def first_cause(error: BadInput) -> str:
    problem = error.problems[0]
    return f"{problem.place}: {problem.message}".removeprefix(": ")[:300]
