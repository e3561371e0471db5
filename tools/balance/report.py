"""The games of one ruleset as a report in Markdown."""

from collections import Counter
from collections.abc import Iterator

from tools.balance import choices, targets
from tools.balance.arena import Arena
from tools.balance.commanders import commanders
from tools.balance.diagnosis import diagnosis
from tools.balance.figures import COLUMNS, head, mean, row, summed_up
from tools.balance.records import Record
from tools.balance.schedule import SCHEDULES
from tools.balance.targets import Games, by_map

FAULTS = 5
"""How many are shown."""


def report(arena: Arena, records: Games, pools: bool = False) -> Iterator[str]:
    """If it pools, the games of `choices` also count as games of `field`."""
    parts = {part: [one for one in records if one.game.part == part and not one.fault] for part in SCHEDULES}
    field = [*parts["field"], *(parts["choices"] if pools else ())]
    yield f"## Balance of `{arena.ruleset.id}`"
    yield from _circumstances(arena, records, parts)
    if pools:
        yield from ("", "The games of `choices` also count as games between `normal` players.")
    if field or parts["crowds"] or parts["choices"] or parts["sparring"]:
        yield from _overview(arena, parts | {"field": field})
    if parts["hard"]:
        yield from head("Between `hard` players", *COLUMNS)
        yield from map(str, targets.course(parts["hard"]))
    if parts["sparring"]:
        yield from head("Wins of", *COLUMNS)
        yield from map(str, targets.partners(parts["sparring"]))
    if field and arena.commanders:
        yield from ("", "### Commanders", *commanders(arena.commanders, field))
    if field or parts["crowds"]:
        yield from ("", "### Maps", *_maps([*by_map(field), *by_map(parts["crowds"])]))
    if parts["choices"]:
        yield from ("", "### Favouring and banning", *choices.choices(arena, parts["choices"]))
    if field:
        yield from ("", "### For tuning", *diagnosis(arena, field))


def _circumstances(arena: Arena, records: Games, parts: dict[str, list[Record]]) -> Iterator[str]:
    played = (
        f"{len(games)} of `{part}` at {mean(one.seconds for one in games)} s"
        for part, games in parts.items()
        if games
    )
    minutes = sum(one.seconds for one in records) / 60
    yield ""
    yield f"Games: {', '.join(played) or 'none'}. {minutes:.1f} processor minutes. A draw is shared out."
    numbers = Counter(one.numbers for one in records)
    if set(numbers) != {arena.numbers}:
        sets = ", ".join(f"{games} with {digest}" for digest, games in numbers.items())
        yield from ("", f"**Not all were played with the present numbers,** {arena.numbers}: {sets}.")
    if faults := [one for one in records if one.fault]:
        yield from ("", f"**Games that failed, and are left out: {len(faults)}.**", "")
        for one in faults[:FAULTS]:
            seats = ", ".join(f"{seat.player} with {seat.commander}" for seat in one.game.entrants)
            yield f"- {one.game.part} on {one.game.map}, {seats}: {one.fault}"


def _overview(arena: Arena, parts: dict[str, list[Record]]) -> Iterator[str]:
    field, crowds = parts["field"], by_map(parts["crowds"])
    yield from head("Between `normal` players", *COLUMNS)
    yield from map(str, targets.course(field)) if field else ()
    yield from summed_up("Each commander wins", [targets.commander(id, field) for id in arena.commanders])
    yield from summed_up(
        "Matches in which each unit is bought", [targets.bought(id, field) for id in arena.units]
    )
    yield from summed_up("Favouring or banning a unit or doctrine", choices.checks(arena, parts["choices"]))
    yield from summed_up("Each sparring plan against `hard`", targets.partners(parts["sparring"]))
    for sides in (2, 3, 4):
        maps = (games for games in (*by_map(field), *crowds) if len(games[0].sides) == sides)
        seats = [check for games in maps for check in targets.seat_shares(games)]
        yield from summed_up(f"Each seat's share on the maps for {sides} sides", seats)
    yield from summed_up("The first of three or four is out in round", list(map(targets.first_out, crowds)))


def _maps(maps: list[Games]) -> Iterator[str]:
    yield from head("", *COLUMNS)
    for games in maps:
        yield from map(str, targets.seat_shares(games))
        if len(games[0].deeds) > 2:
            yield str(targets.first_out(games))
    yield from head("Map", "Median rounds", "At the limit", "Last blow near", "Behind wins", "Three stars")
    for games in maps:
        figures = (check.figure for check in targets.course(games)[1:])
        yield row(f"`{games[0].game.map}`", *(figure.show(figure.value) for figure in figures))
