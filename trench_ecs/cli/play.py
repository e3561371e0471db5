"""`play`, and the title screen: the commands that open a window."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from secrets import randbelow
from typing import TYPE_CHECKING, Annotated, Any

import typer

from components import Catalog, Map, Prefab
from components.scenery import MapLook
from systems.queries.words import name_of, phrase
from trench_ecs.cli.commanders import CommandersOption, chosen_commanders, warn_of_portraits
from trench_ecs.cli.common import MapOption, ModOption, catalog_with, chosen_map, two_sides
from trench_ecs.cli.missions import MissionOption, chosen_mission
from trench_ecs.content.offering import FIRST_RULESET, first_ruleset
from trench_ecs.content.problems import BadInput, Problem
from trench_ecs.content.reading import read_json
from trench_ecs.maps.recognising import look_to_keep, written_map
from trench_ecs.match import DEFAULT_RULESET, SEEDS, Match
from trench_ecs.missions.opening import reseeded
from trench_ecs.mods.loading import load_catalog

if TYPE_CHECKING:
    from trench_ecs.screens.screen import Game

SIZES = range(160, 8193)


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print("trench-ecs", version("trench-ecs"))
        raise typer.Exit


VersionOption = Annotated[
    bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
]


def title(context: typer.Context, mod: ModOption = None, version: VersionOption = False) -> None:
    """Trench ECS, a turn-based tactics game. With no command, it opens the title screen."""
    if context.invoked_subcommand is None:
        from trench_ecs.window import launch

        launch.play(None, mod or [])
    elif mod:
        raise typer.BadParameter("it goes after the command", param_hint="--mod")


def play(
    ruleset: Annotated[str | None, typer.Option(metavar="ID", help=f"[default: {FIRST_RULESET}]")] = None,
    map: MapOption = None,
    seed: Annotated[int | None, typer.Option(metavar="N", help="[default: any; 0 for a screenshot]")] = None,
    players: Annotated[
        str | None,
        typer.Option(metavar="A,B", help="`human` or a computer player, by seat. [default: humans]"),
    ] = None,
    commanders: CommandersOption = None,
    fog: Annotated[bool, typer.Option("--fog", help="Players see only what their side sees.")] = False,
    scenario: Annotated[Path | None, typer.Option(metavar="FILE", help="Start from this scenario.")] = None,
    mission: MissionOption = None,
    load: Annotated[Path | None, typer.Option(metavar="FILE", help="Go on from this save.")] = None,
    screenshot: Annotated[
        Path | None, typer.Option(metavar="OUT.png", help="Draw one frame and exit. Needs no display.")
    ] = None,
    size: Annotated[str | None, typer.Option(metavar="WxH", help="The window's size in pixels.")] = None,
    mod: ModOption = None,
) -> None:
    """Go straight into a match."""
    from trench_ecs.match import read_save, start_mission
    from trench_ecs.mods.library import load_library
    from trench_ecs.saves.file import Details

    pixels = _size(size) if size else None
    given: dict[str, Any] = {
        key: value for key, value in (("ruleset", ruleset), ("map", map), ("seed", seed)) if value is not None
    }
    if fog:
        given["fog"] = True
    if load and (scenario or given or commanders):
        raise typer.BadParameter(
            "a save has its own scenario, ruleset, map, seed, fog and commanders", param_hint="--load"
        )
    # In a window a broken mod is set aside, and can be mended while the game runs.
    catalog = catalog_with(mod) if screenshot else load_library(mod or ()).catalog
    others = {"--ruleset": ruleset, "--map": map, "--fog": fog, "--commanders": commanders}
    task = chosen_mission(mission, catalog, others | {"--scenario": scenario, "--load": load})
    if map is not None:
        given["map"] = chosen_map(map, catalog, mod)
    if leaders := chosen_commanders(commanders, catalog):
        given["commanders"] = list(leaders)
    if load:
        match, details = read_save(load)
    elif task:
        match = start_mission(task if seed is None else reseeded(task, seed), catalog)
        details = Details(players=task.players, mission=task.id)
    else:
        match = _new_match(catalog, scenario, given, any_seed=not screenshot)
        details = Details(look=_look(match, catalog, scenario, given))
    warn_of_portraits(commanders, match.snapshot.ruleset)
    if players:
        details = replace(details, players=_seats(players, match, catalog))

    def start(game: "Game") -> None:
        from trench_ecs.screens.router import with_known_players

        game.open.match(match, details if players else with_known_players(game, details))
        if absent := _not_on_sale(catalog, match) if mod and not task else None:
            words = phrase(
                "notice.not_on_sale", unit=name_of(absent), ruleset=name_of(match.snapshot.ruleset)
            )
            game.notify(words, "warning")

    from trench_ecs.window import launch

    if screenshot:
        launch.take_screenshot(start, mod or [], pixels, screenshot)
    else:
        launch.play(start, mod or [], pixels)


def _new_match(catalog: Catalog, scenario: Path | None, given: dict[str, Any], any_seed: bool) -> Match:
    if scenario is None:
        keys = {"seed": any_seed * randbelow(SEEDS)} | given
        return Match.from_catalog(catalog, keys) if "ruleset" in keys else _by_fitting_rules(catalog, keys)
    data = read_json(scenario)
    return Match.from_catalog(catalog, data | given if isinstance(data, dict) else data, str(scenario))


def _look(match: Match, catalog: Catalog, scenario: Path | None, given: dict[str, Any]) -> MapLook | None:
    named = given.get("map") or (scenario and read_json(scenario).get("map"))
    layout = catalog.find(Map, named) if isinstance(named, str) else written_map(named)
    return look_to_keep(layout, match.snapshot, catalog) if layout else None


def _by_fitting_rules(catalog: Catalog, keys: dict[str, Any]) -> Match:
    """By the first ruleset, unless the map or the mods' units work only by the released default."""
    try:
        match = Match.from_catalog(catalog, keys | {"ruleset": first_ruleset(catalog).id})
    except BadInput as error:
        with suppress(BadInput):
            return _instead(
                Match.from_catalog(catalog, keys | {"ruleset": DEFAULT_RULESET}), error.problems[0]
            )
        raise
    if absent := _not_on_sale(catalog, match):
        with suppress(BadInput):
            earlier = Match.from_catalog(catalog, keys | {"ruleset": DEFAULT_RULESET})
            if not _not_on_sale(catalog, earlier):
                return _instead(earlier, f'"{absent.id}" is not in its shop')
    return match


def _instead(match: Match, why: object) -> Match:
    typer.echo(f"note: this is {DEFAULT_RULESET}, as {FIRST_RULESET} does not fit: {why}", err=True)
    return match


def _not_on_sale(catalog: Catalog, match: Match) -> Prefab | None:
    """A modder who sees none of the new units in the shop should learn why."""
    new = [unit for unit in catalog.prefabs("unit") if unit.id not in load_catalog().definitions]
    return None if any(unit.id in match.snapshot.rules.prefabs for unit in new) else next(iter(new), None)


def _seats(players: str, match: Match, catalog: Catalog) -> tuple[str, ...]:
    from trench_ecs.ai.roster import check_player

    names = tuple(name.strip() for name in players.split(","))
    if len(names) != len(match.snapshot.players):
        cause = f"this map has {len(match.snapshot.players)} seats, but {len(names)} players are named"
        raise BadInput(Problem("", "--players", cause))
    for name in names:
        if name != "human":
            check_player(name, catalog)
    return names


def _size(size: str) -> tuple[int, int]:
    sides = two_sides(size)
    if not sides or not all(side in SIZES for side in sides):
        expected = f"expected a size such as 1280x720, each side from {SIZES[0]} to {SIZES[-1]}"
        raise typer.BadParameter(expected, param_hint="--size")
    return sides
