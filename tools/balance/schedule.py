"""The games of each part. A schedule has no end, and however early it is cut, it is about balanced."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count
from typing import Literal

from components import Map
from systems.queries.chance import noise
from tools.balance.arena import Arena
from tools.balance.records import Entrant, Game, Variant
from trench_ecs.ai.sparring.plans import PARTNERS
from trench_ecs.content.problems import BadInput, Problem, did_you_mean
from trench_ecs.sim.schedule import USUAL, shuffled

STRONG = "hard"
WAYS: tuple[Literal["favours", "bans"], ...] = "favours", "bans"


@dataclass(frozen=True)
class Plan:
    arena: Arena
    seed: int
    maps: Sequence[Map]
    only: tuple[str, ...] = ()
    """Ids of commanders, units, doctrines and sparring partners to play on with."""

    def __post_init__(self) -> None:
        known = *self.arena.commanders, *self.arena.units, *self.arena.doctrines, *PARTNERS
        for id in self.only:
            if id not in known:
                cause = f'no commander, unit, doctrine or sparring partner is "{id}"{did_you_mean(id, known)}'
                raise BadInput(Problem("", "--only", cause))

    def named(self, ids: Sequence[str]) -> list[str]:
        return [id for id in ids if id in self.only]

    def maps_for(self, part: str) -> list[Map]:
        crowded = part == "crowds"
        if maps := [one for one in self.maps if (len(one.sides) > 2) == crowded]:
            return maps
        raise BadInput(
            Problem("", "--maps", f"{part} needs a map for {'three or four' if crowded else 'two'}")
        )

    def duel(self, part: str, number: int, players: Sequence[str]) -> Game:
        """Of eight commanders, each has either seat once in 8 games, and meets each other so in 56.

        After 56 games for each map, each ordered pair has been on each map once.
        """
        leaders: list[str | None] = shuffled(self.arena.commanders or (None,), self.seed, part)
        maps, size = self.maps_for(part), len(leaders)
        lap, place = divmod(number, size * max(1, size - 1))
        block, first = divmod(place, size)
        pair = leaders[first], leaders[(first + 1 + block) % size]
        # Without the half block, the first seat's commander would stay on one map for a whole lap.
        layout = maps[(place + block // 2 + lap) % len(maps)]
        return self.game(part, number, layout, tuple(map(Entrant, players, pair)))

    def game(self, part: str, number: int, layout: Map, entrants: tuple[Entrant, ...]) -> Game:
        return Game(self.arena.ruleset.id, part, noise(self.seed, part, number), layout.id, entrants)


def field(plan: Plan) -> Iterator[Game]:
    wanted = plan.named(plan.arena.commanders)
    games = (plan.duel("field", number, (USUAL, USUAL)) for number in count())
    return (game for game in games if not wanted or any(one.commander in wanted for one in game.entrants))


def hard(plan: Plan) -> Iterator[Game]:
    return (plan.duel("hard", number, (STRONG, STRONG)) for number in count())


def sparring(plan: Plan) -> Iterator[Game]:
    """Each partner plays each duel from both seats."""
    for number in count():
        for partner in plan.named(list(PARTNERS)) or PARTNERS:
            yield plan.duel("sparring", number, (partner, STRONG))
            yield plan.duel("sparring", number, (STRONG, partner))


def crowds(plan: Plan) -> Iterator[Game]:
    """On each map the commanders move up by a seat with each game, and are shuffled when all are through."""
    maps, commanders = plan.maps_for("crowds"), plan.arena.commanders or (None,)
    for number in count():
        lap, first = divmod(number, len(commanders))
        for layout in maps:
            order: list[str | None] = shuffled(commanders, plan.seed, layout.id, lap)
            entrants = (
                Entrant(USUAL, order[(first + seat) % len(order)]) for seat in range(len(layout.sides))
            )
            yield plan.game("crowds", number, layout, tuple(entrants))


def choices(plan: Plan) -> Iterator[Game]:
    """Each seat gets a variant for a unit and one for a doctrine."""
    units = [Variant(way, "units", id) for id in plan.arena.units for way in WAYS]
    doctrines = [Variant(way, "doctrines", id) for id in plan.arena.doctrines for way in WAYS]
    outliers = plan.named((*plan.arena.units, *plan.arena.doctrines))
    # Playing on needs other dice, or its games would be those of the screening with little changed.
    plan = replace(plan, seed=noise(plan.seed, *outliers))
    for number in count():
        game = plan.duel("choices", number, (USUAL, USUAL))
        dealt = [_dealt(deck, outliers, plan.seed, number) for deck in (units, doctrines) if deck]
        seats = enumerate(game.entrants)
        entrants = (replace(one, variants=tuple(pair[seat] for pair in dealt)) for seat, one in seats)
        yield replace(game, entrants=tuple(entrants))


def _dealt(deck: list[Variant], outliers: list[str], seed: int, number: int) -> tuple[Variant, Variant]:
    """Two different variants. In each pass through the deck, each has either seat once."""
    lap, place = divmod(number, len(deck))
    order = shuffled(deck, seed, deck[0].kind, lap)
    shift = 1 + noise(seed, deck[0].kind, "shift", lap) % (len(deck) - 1)
    first, second = order[place], order[(place + shift) % len(deck)]
    if not outliers:
        return first, second
    # An outlier still meets the whole field. Those that it meets do not, so they do not count.
    first, second = replace(first, counts=False), replace(second, counts=False)
    if not (turns := [(one, seat) for one in deck if one.id in outliers for seat in (0, 1)]):
        return first, second
    lap, place = divmod(number, len(turns))
    outlier, seat = shuffled(turns, seed, deck[0].kind, "outliers", lap)[place]
    return (first, outlier) if seat else (outlier, second)


SCHEDULES: dict[str, Callable[[Plan], Iterator[Game]]] = {
    schedule.__name__: schedule for schedule in (field, crowds, choices, sparring, hard)
}
