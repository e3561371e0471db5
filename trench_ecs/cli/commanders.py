"""The option `--commanders`."""

from typing import Annotated

import typer

from components import Catalog, Commander, Ruleset
from trench_ecs.content.problems import BadInput, Problem, did_you_mean

CommandersOption = Annotated[
    str | None,
    typer.Option(metavar="A,B", help="Commanders' ids, by seat, for a ruleset in which they take part."),
]


def chosen_commanders(option: str | None, catalog: Catalog) -> tuple[str | None, ...]:
    """An empty entry leaves that seat to the ruleset."""
    ids = () if option is None else tuple(id.strip() or None for id in option.split(","))
    known = [one.id for one in catalog.all(Commander)]
    for id in ids:
        if id and id not in known:
            hint = did_you_mean(id, known) or f"; expected one of {', '.join(known)}"
            raise BadInput(Problem("", "--commanders", f'unknown commander "{id}"{hint}'))
    return ids


def warn_of_portraits(option: str | None, ruleset: Ruleset) -> None:
    if option is not None and not ruleset.commanders:
        note = f'--commanders: warning: this does nothing: in "{ruleset.id}" commanders are portraits'
        typer.echo(note, err=True)
