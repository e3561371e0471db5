"""`new-map`: the generator."""

from dataclasses import replace
from pathlib import Path
from secrets import randbelow
from typing import Annotated

import typer

from trench_ecs.cli.common import ModOption, catalog_with, two_sides, write_output
from trench_ecs.content.definitions import readable
from trench_ecs.content.problems import printable
from trench_ecs.maps.brief import DEFAULT_LANDSCAPE, Brief
from trench_ecs.match import SEEDS
from trench_ecs.mods.loading import load_catalog

app = typer.Typer()

LONGEST_ID = 80


@app.command()
def new_map(
    out: Annotated[Path, typer.Argument(metavar="OUT.json", help="The file to write.")],
    seed: Annotated[int | None, typer.Option(metavar="N", help="[default: any]")] = None,
    size: Annotated[
        str | None, typer.Option(metavar="WxH", help="In tiles. [default: to suit the players]")
    ] = None,
    players: Annotated[int, typer.Option(metavar="N", help="2 to 4.")] = 2,
    holes: Annotated[int, typer.Option(metavar="PERCENT", help="The share of tiles that are cut out.")] = 0,
    landscape: Annotated[
        str, typer.Option(metavar="ID", help="Its look and its mix of terrain.")
    ] = DEFAULT_LANDSCAPE,
    mix: Annotated[
        list[str] | None,
        typer.Option(
            metavar="FEATURE=PERCENT",
            help="More or less of the landscape's features, such as rivers=0,craters=200. Repeatable.",
        ),
    ] = None,
    flags: Annotated[int | None, typer.Option(metavar="N", help="[default: to suit the players]")] = None,
    trenches: Annotated[int, typer.Option(metavar="N", help="Tiles of trench for each player.")] = 0,
    unit: Annotated[
        list[str] | None, typer.Option(metavar="ID", help="A unit that each player starts with. Repeatable.")
    ] = None,
    mod: ModOption = None,
) -> None:
    """Generate a map, for --map or the mods folder."""
    from trench_ecs.maps.generator import generate
    from trench_ecs.maps.writing import map_text

    seed, tiles = randbelow(SEEDS) if seed is None else seed, None if size is None else two_sides(size)
    if size is not None and tiles is None:
        raise typer.BadParameter("expected a size such as 24x14", param_hint="--size")
    brief = Brief(seed, players, tiles, holes, landscape, _mix(mix or []), flags, trenches, (*(unit or ()),))
    layout, id = generate(brief, catalog_with(mod)), printable(out.stem)[:LONGEST_ID].strip()
    # As a mod, a file with the id of something that the game has would patch that.
    layout = replace(layout, id=id if id and id not in load_catalog().definitions else f"{id}_map")
    write_output(out, map_text(replace(layout, name=readable(id))).encode(), "map")
    shown = printable(str(out))
    typer.echo(f'Wrote the map of seed {seed} to {shown}. Try it: trench-ecs play --map "{shown}"')


def _mix(options: list[str]) -> dict[str, int]:
    pairs = [part.partition("=") for option in options for part in option.split(",")]
    try:
        return {name.strip(): int(percent.strip().removesuffix("%")) for name, _, percent in pairs}
    except ValueError:
        raise typer.BadParameter("expected such as rivers=0,craters=200", param_hint="--mix") from None
