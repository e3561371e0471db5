"""Which games a run plays. Each follows from the set-up and its number alone."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, cycle, islice, takewhile
from math import comb
from typing import TypeVar

from components import Catalog, Language, Map, Mission, Prefab, Ruleset, View
from systems.queries.chance import noise
from trench_ecs.ai.roster import check_player
from trench_ecs.content.problems import BadInput, Problem, did_you_mean
from trench_ecs.content.rules import commanders_for, rules_for, without_looks
from trench_ecs.engine.opening import opening
from trench_ecs.engine.scenario import Scenario
from trench_ecs.engine.scenario_check import checked_scenario
from trench_ecs.match import start_mission
from trench_ecs.missions.checking import PASSIVE
from trench_ecs.missions.opening import HUMAN, mission_catalog
from trench_ecs.mods.loading import load_catalog
from trench_ecs.sim.sequential import Question

T = TypeVar("T")

USUAL = "normal"
"""Who takes every seat if no players are named."""


@dataclass(frozen=True)
class SimSetup:
    catalog: Catalog
    ruleset: str
    map: str | Map | None
    players: tuple[str, ...]
    games: int
    seed: int
    rounds: int
    """A game that is undecided after this round is a draw."""
    patience: int
    both_seats: bool = False
    trials: tuple[str, ...] = ()
    """Units that each get `games` more games, in which only one side can buy them."""
    fog: bool = False
    commanders: tuple[str | None, ...] = ()
    """Each player's, who changes seats with it."""
    mission: Mission | None = None
    """It decides the ruleset, the map, the fog and the commanders."""
    question: Question | None = None
    """About the first player's wins. With one, `games` is the most: each series stops once it is decided."""
    ranked: bool = False
    """Whether each two of the players get `games` games on a map for two."""
    drawn: tuple[str, ...] = ()
    """Commanders among whom each game draws its own, in place of `commanders`."""

    @property
    def total(self) -> int:
        return self.games * (comb(len(self.players), 2) if self.ranked else 1 + len(self.trials))


@dataclass(frozen=True)
class SimGame:
    number: int
    seed: int
    entrants: tuple[int, ...]
    """For each seat, a place in `Setup.players`."""
    trial: str | None = None
    holder: int = 0
    """The one seat that can buy the unit on trial."""
    commanders: tuple[str | None, ...] = ()
    """By seat."""


def checked(setup: SimSetup) -> SimSetup:
    """The set-up, light enough to travel with every game. Raises `BadInput` if it cannot be played."""
    catalog = setup.catalog
    if setup.ranked:
        return _for_ranking(setup)
    if setup.mission:
        setup, view = _in_mission(setup, setup.mission)
    else:
        view = opening(Scenario(setup.ruleset, map=setup.map), catalog)
    setup = replace(setup, catalog=(catalog := catalog.under(setup.ruleset)))
    seats = len(view.players)
    setup = replace(setup, players=setup.players or (USUAL,) * seats)
    if len(setup.players) != seats:
        cause = (
            f"expected {seats} players, such as hard{f',{USUAL}' * (seats - 1)}, but got {len(setup.players)}"
        )
        raise BadInput(Problem("", "--players", cause))
    for name in setup.players:
        if not (setup.mission and name == PASSIVE):
            check_player(name, catalog)
    setup = replace(setup, commanders=_in_play(setup))
    shop = units_on_sale(setup)
    for unit in setup.trials:
        if unit not in shop:
            raise BadInput(Problem("", "--trial", f'the shop has no unit "{unit}"{did_you_mean(unit, shop)}'))
    rules = {
        id: without_looks(found) if isinstance(found, Prefab) else found
        for id, found in catalog.definitions.items()
        if not isinstance(found, Language)
    }
    return replace(setup, catalog=Catalog(rules, {}, dict(catalog.parents)))


def _for_ranking(setup: SimSetup) -> SimSetup:
    names = setup.players
    if len(names) < 2 or len(set(names)) < len(names):
        cause = "--rank needs two or more different players, such as easy,normal,hard"
        raise BadInput(Problem("", "--players", cause))
    if len(opening(Scenario(setup.ruleset, map=setup.map), setup.catalog).players) != 2:
        raise BadInput(Problem("", "--map", "--rank needs a map for two players"))
    for name in names:
        check_player(name, setup.catalog)
    return replace(checked(replace(setup, players=names[:2], ranked=False)), players=names, ranked=True)


def _in_mission(setup: SimSetup, mission: Mission) -> tuple[SimSetup, View]:
    """The set-up as the mission has it, and its opening. A computer player stands in for each human."""
    view, scenario = start_mission(mission, setup.catalog).snapshot, checked_scenario(mission.scenario)
    seated = (*mission.players, *[HUMAN] * len(view.players))[: len(view.players)]
    players = setup.players or tuple(USUAL if name == HUMAN else name for name in seated)
    setup = replace(setup, ruleset=scenario.ruleset, map=scenario.map, fog=scenario.fog)
    return replace(setup, players=players, commanders=scenario.commanders or ()), view


def _in_play(setup: SimSetup) -> tuple[str | None, ...]:
    """Those that were named, and the ruleset's own for the rest. Portraits do not count."""
    seats, named = len(setup.players), setup.commanders
    if named and len(named) != seats:
        raise BadInput(
            Problem("", "--commanders", f"expected {seats}, one for each player, but got {len(named)}")
        )
    return () if setup.drawn else tuple(commanders_for(setup.catalog, field_of(setup)[0], seats, named))


def rosters_of(setup: SimSetup) -> tuple[tuple[str, ...], ...]:
    """What each player's shop sells, or each commander's if they are drawn."""
    leaders = setup.drawn or setup.commanders
    return rules_for(setup.catalog, field_of(setup)[0], len(leaders or setup.players), (), leaders).rosters


def units_on_sale(setup: SimSetup) -> tuple[str, ...]:
    return tuple(dict.fromkeys(unit for units in rosters_of(setup) for unit in units))


def modded_units(catalog: Catalog, ruleset: str, units: Iterable[str]) -> tuple[str, ...]:
    """Those of these units that mods added, or whose stats in this ruleset they changed."""
    # A mod's ruleset is compared with the shipped one that it extends.
    shipped = replace(load_catalog(), parents=catalog.parents).under(ruleset)
    modded = catalog.under(ruleset)

    def stats(source: Catalog, id: str) -> set[object] | None:
        prefab = source.find(Prefab, id)
        return set(without_looks(prefab).components) if prefab else None

    return tuple(id for id in units if stats(modded, id) != stats(shipped, id))


def games_of(
    setup: SimSetup, is_open: Callable[[str | None], bool] = lambda trial: True
) -> Iterator[SimGame]:
    """The players' own games, and then each trial's. A series ends early once it is no longer open."""

    def numbers(trial: str | None) -> Iterator[int]:
        return takewhile(lambda _: is_open(trial), range(setup.games))

    if setup.ranked:
        yield from _round_robin(setup)
        return
    seats = len(setup.players)
    for number in numbers(None):
        entrants = tuple((seat + number * setup.both_seats) % seats for seat in range(seats))
        leaders = tuple(setup.commanders[entrant] for entrant in entrants) if setup.commanders else ()
        if setup.drawn:
            leaders = tuple(islice(cycle(shuffled(setup.drawn, setup.seed, "commanders", number)), seats))
        yield SimGame(number, noise(setup.seed, "game", number), entrants, commanders=leaders)
    for unit in setup.trials:
        # The first player takes every seat, so that only the unit makes a difference.
        shops = zip(setup.drawn or setup.commanders, rosters_of(setup), strict=False)
        owners = [leader for leader, units in shops if unit in units]
        for number in numbers(unit):
            first = shuffled(owners, setup.seed, unit, number // seats) if setup.drawn else owners
            leaders = tuple(first[:1]) * seats
            yield SimGame(
                number, noise(setup.seed, unit, number), (0,) * seats, unit, number % seats, leaders
            )


def shuffled(items: Sequence[T], *ingredients: int | str) -> list[T]:
    """The items in an order that depends on the ingredients alone."""
    return [items[place] for place in sorted(range(len(items)), key=lambda place: noise(*ingredients, place))]


def _round_robin(setup: SimSetup) -> Iterator[SimGame]:
    """Each pair gets the games of `--both-seats`. The pairs take turns, so a run that is stopped has all."""
    for game in games_of(replace(setup, players=setup.players[:2], both_seats=True, ranked=False)):
        for pair in combinations(range(len(setup.players)), 2):
            yield replace(game, entrants=tuple(pair[entrant] for entrant in game.entrants))


def field_of(setup: SimSetup) -> tuple[Ruleset, Map]:
    catalog = mission_catalog(setup.mission, setup.catalog) if setup.mission else setup.catalog
    ruleset = catalog.get(Ruleset, setup.ruleset)
    if isinstance(setup.map, Map):
        return ruleset, setup.map
    return ruleset, setup.catalog.get(Map, setup.map or ruleset.map)
