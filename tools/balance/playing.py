"""Playing the games of a schedule, and writing down what each seat does."""

from collections.abc import Iterator, Sequence
from concurrent.futures import BrokenExecutor, as_completed
from dataclasses import replace
from pathlib import Path
from time import process_time

from components import (
    Attacked,
    Bought,
    DoctrineAdopted,
    Doctrines,
    Dug,
    Event,
    Merged,
    Mind,
    Purse,
    SkillUsed,
    View,
)
from components.minds import Choices
from systems.economy.queries import army_value, hq_health
from systems.flags.queries import flags_held
from systems.queries.board import distance, distance_to
from systems.queries.sides import allies, are_enemies, enemies_of
from tools.balance.arena import Arena, arena_of
from tools.balance.records import Deeds, Entrant, Game, Record, Standing
from trench_ecs.ai.referee import PATIENCE
from trench_ecs.content.problems import BadInput, Problem
from trench_ecs.sim.blows import Blow
from trench_ecs.sim.game import PlayedTurn, play_game
from trench_ecs.sim.running import local
from trench_ecs.sim.schedule import SimGame, SimSetup

ROUNDS = 60


def played(games: Sequence[Game], mods: tuple[Path, ...], jobs: int) -> Iterator[Record]:
    """The records, as the games end. One job plays them in this process."""
    if min(jobs, len(games)) <= 1:
        yield from (play(game, mods) for game in games)
        return
    with local(jobs) as (workers, _):
        try:
            for future in as_completed([workers.submit(play, game, mods) for game in games]):
                yield future.result()
        except BrokenExecutor:
            raise BadInput(Problem("", "", "a worker process died; the same command goes on")) from None


def play(game: Game, mods: tuple[Path, ...] = ()) -> Record:
    arena = arena_of(game.ruleset, mods)
    notes, start = Notes(len(game.entrants)), process_time()
    leaders = tuple(entrant.commander for entrant in game.entrants)
    try:
        result = play_game(
            _setup(arena, game),
            SimGame(0, game.seed, tuple(range(len(leaders))), commanders=leaders),
            notes.watch,
        )
    except Exception as error:
        # One game in a thousand may meet a bug, and that must not end a run of hours.
        fault = f"{type(error).__name__}: {error}"
        return Record(game=game, numbers=arena.numbers, seconds=process_time() - start, fault=fault)
    return Record(
        game=game,
        numbers=arena.numbers,
        seconds=round(process_time() - start, 3),
        sides=notes.sides,
        winners=tuple(sorted(result.team)),
        rounds=result.rounds,
        at_limit=result.at_limit or not notes.is_over,
        behind=result.behind,
        last_blow=result.last_blow,
        ended_near=result.ended_near,
        stars=result.stars,
        first_out=result.first_out,
        hq_damage=result.hq_damage,
        deeds=notes.deeds,
        standings=tuple(notes.standings),
    )


def mind_of(entrant: Entrant, usual: Mind) -> Mind:
    """The player with its variants."""
    ways: dict[str, dict[str, tuple[str, ...]]] = {"favours": {}, "bans": {}}
    for variant in entrant.variants:
        ways[variant.way][variant.kind] = (variant.id,)
    habits = replace(usual.habits, favours=Choices(**ways["favours"]), bans=Choices(**ways["bans"]))
    return replace(usual, habits=habits)


def _setup(arena: Arena, game: Game) -> SimSetup:
    definitions, names = dict(arena.catalog.definitions), [entrant.player for entrant in game.entrants]
    for seat, entrant in enumerate(game.entrants):
        if entrant.variants:
            names[seat] = f"{entrant.player} in seat {seat + 1}"
            mind = mind_of(entrant, arena.catalog.get(Mind, entrant.player))
            definitions[names[seat]] = replace(mind, id=names[seat])
    catalog = replace(arena.catalog, definitions=definitions)
    return SimSetup(catalog, game.ruleset, game.map, tuple(names), 1, game.seed, ROUNDS, PATIENCE)


class Notes:
    """Looks on at a game."""

    def __init__(self, seats: int) -> None:
        self.deeds = tuple(Deeds() for _ in range(seats))
        self.standings: list[Standing] = []
        self.sides: tuple[tuple[int, ...], ...] = ()
        self.is_over = False

    def watch(self, turn: PlayedTurn) -> None:
        before, after, seats = turn.before, turn.after, range(len(self.deeds))
        player = before.turn.player
        if doctrines := before.players[player].get(Doctrines):
            self.deeds[player].offered.update(doctrines.offered)
        for event in turn.events:
            self._note(before, event)
        for blow in turn.blows:
            self._credit(before, blow)
        self.sides = tuple(sorted({tuple(sorted(allies(after, seat))) for seat in seats}))
        self.is_over = after.outcome is not None
        hq, army, flags = (
            tuple(ask(after, seat) for seat in seats) for ask in (hq_health, army_value, flags_held)
        )
        self.standings.append(Standing(before.turn.round, hq, army, flags, after.players[player][Purse].gold))

    def _note(self, view: View, event: Event) -> None:
        match event:
            case Bought(player=seat):
                self.deeds[seat].bought[event.prefab] += 1
                self.deeds[seat].gold[event.prefab] += event.cost
            case SkillUsed(player=seat):
                is_power = event.uid == view.hqs[seat].uid
                (self.deeds[seat].powers if is_power else self.deeds[seat].skills)[event.skill] += 1
            case DoctrineAdopted(player=seat):
                self.deeds[seat].adopted.add(event.doctrine)
            case Dug(player=seat):
                self.deeds[seat].trenches += 1
            case Merged(player=seat):
                self.deeds[seat].merges += 1
            case Attacked(player=seat) if event.uid != view.hqs[seat].uid:
                behind = distance_to(event.at, view.hqs[seat])
                ahead = min(distance_to(event.at, view.hqs[enemy]) for enemy in enemies_of(view, seat))
                self.deeds[seat].attacks += 1
                self.deeds[seat].ranges += distance(event.at, event.target)
                self.deeds[seat].depths += round(100 * behind / (behind + ahead))

    def _credit(self, view: View, blow: Blow) -> None:
        if (dealer := blow.dealer) and are_enemies(view, dealer.owner, blow.victim.owner):
            deeds = self.deeds[dealer.player]
            (deeds.hq_damage if blow.is_on_hq else deeds.damage)[dealer.prefab] += blow.amount
            if blow.kills and not blow.is_on_hq:
                deeds.kills[dealer.prefab] += 1
