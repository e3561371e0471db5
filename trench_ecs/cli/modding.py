"""Commands for modders."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from components import Language, Ruleset
from components.content import GAME
from trench_ecs.cli.common import ModOption, catalog_with, library_with, print_json
from trench_ecs.content.definitions import written
from trench_ecs.content.problems import BadInput, Problem, errors_in, printable
from trench_ecs.content.texts import english_texts
from trench_ecs.content.wording import unknown
from trench_ecs.mods.exporting import export_work
from trench_ecs.mods.loading import check_mods, check_shipped

app = typer.Typer()


@app.command()
def check(
    path: Annotated[
        Path | None, typer.Argument(metavar="[PATH]", help="A mod. Without it, the shipped content.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the problems as JSON.")] = False,
    mod: ModOption = None,
) -> None:
    """Report every problem of a mod. Warnings alone exit 0."""
    paths = [*(mod or ()), *([path] if path else ())]
    problems = check_mods(paths) if paths else check_shipped()
    problems.sort(key=lambda problem: (problem.warning, problem.note, problem.file))
    errors = len(errors_in(problems))
    notes = sum(problem.note for problem in problems)
    warnings = len(problems) - errors - notes
    for problem in problems:
        print(problem, file=sys.stderr)
    if as_json:
        listed = [
            {
                "file": printable(it.file),
                "place": it.place,
                "message": printable(it.message),
                "warning": it.warning,
            }
            | ({"note": True} if it.note else {})
            for it in problems
        ]
        print_json({"ok": not errors, "errors": errors, "warnings": warnings, "problems": listed})
    else:
        counts = {"error": errors, "warning": warnings} | ({"note": notes} if notes else {})
        print(", ".join(f"{count} {word}{'s' * (count != 1)}" for word, count in counts.items()))
    raise typer.Exit(1 if errors else 0)


@app.command()
def show(
    id: Annotated[str, typer.Argument(metavar="ID", help="A unit, a ruleset or any other id.")],
    ruleset: Annotated[
        str | None, typer.Option(metavar="ID", help="Show it with what this ruleset changes.")
    ] = None,
    mod: ModOption = None,
) -> None:
    """Print a prefab as JSON, with inheritance and patches resolved."""
    catalog = catalog_with(mod)
    if ruleset is not None and not catalog.find(Ruleset, ruleset):
        known = [one.id for one in catalog.all(Ruleset)]
        raise BadInput(Problem("", "--ruleset", unknown("ruleset", printable(ruleset), known)))
    definitions = (catalog.under(ruleset) if ruleset else catalog).definitions
    if id not in definitions and id.removeprefix(GAME) in definitions:
        id = id.removeprefix(GAME)
    if id not in definitions:
        raise BadInput(Problem("", "", unknown("id", printable(id), definitions)))
    print_json({"id": id, "kind": definitions[id].KINDS[0]} | written(definitions[id]))


@app.command()
def new_mod(folder: Annotated[Path, typer.Argument(metavar="DIR", help="A new or empty folder.")]) -> None:
    """Write a working mod to start from."""
    from trench_ecs.mods.starter import write_starter

    unit = write_starter(folder)
    advice = (
        f'Wrote a unit to {printable(str(unit))}. Try it: trench-ecs play --mod "{printable(str(folder))}"'
    )
    typer.echo(advice.encode())


@app.command()
def export(
    id: Annotated[str, typer.Argument(metavar="ID", help="A map, mission or campaign of a mod.")],
    into: Annotated[Path, typer.Option(metavar="DIR", help="The folder to write it to.")] = Path(),
    mod: ModOption = None,
) -> None:
    """Write a map, mission or campaign, with what it needs, as one file for a friend."""
    done = export_work(id, library_with(mod), into)
    typer.echo(f"Wrote {printable(str(done.path))}".encode())
    if done.changed:
        print(f"It also changes the game's own: {', '.join(done.changed)}", file=sys.stderr)


@app.command()
def schema() -> None:
    """Print the JSON Schema of content files."""
    from trench_ecs.content.schema import content_schema

    print_json(content_schema())


@app.command()
def strings(
    language: Annotated[
        str, typer.Option(metavar="ID", help="The language's id. What it has translated already is kept.")
    ] = "xx",
    mod: ModOption = None,
) -> None:
    """Print every text that players read, as a language file to translate."""
    catalog = catalog_with(mod)
    done = catalog.find(Language, language) or Language(printable(language))
    texts = {key: done.texts.get(key, english) for key, english in english_texts(catalog).items()}
    print_json({"kind": "language", "id": done.id, "name": done.name or done.id, "texts": texts})
