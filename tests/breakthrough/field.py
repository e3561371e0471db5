"""Breakthrough on a field of grass, with all that would blur a comparison taken out.

Every unit has `HP`, so that no hit is cut short by a death. Nobody has a commander, no doctrine is
offered and the sky stays clear, unless a test asks. A `dummy` has no trait and no ability.
"""

from dataclasses import replace
from functools import cache

from components import (
    Abilities,
    Ability,
    Attack,
    Commander,
    Count,
    EndTurn,
    Health,
    Mobility,
    Move,
    Prefab,
    Ruleset,
    Weapon,
)
from systems.queries.modifiers import stats
from tests.frontline import catalog, unit
from trench_ecs import Match

HP = 5000
HQ, ENEMY_HQ, RESERVE = (0, 5), (38, 5), (1, 2)
HERE, NEXT, BESIDE, BEHIND, FAR = (18, 5), (19, 5), (18, 6), (17, 5), (30, 11)
"""`NEXT`, `BESIDE` and `BEHIND` touch `HERE`. No ability reaches from there to `FAR`, or to an HQ."""


@cache
def shipped():
    return replace(catalog().under("breakthrough"), changes={})


def prefab(id):
    return shipped().get(Prefab, id)


def ability(id):
    return prefab(id)[Ability]


def rules():
    return shipped().get(Ruleset, "breakthrough")


def _with(thing, kind, **changes):
    parts = (replace(part, **changes) if isinstance(part, kind) else part for part in thing.components)
    return replace(thing, components=tuple(parts))


@cache
def _content(without, sky, command):
    dummy = _with(replace(prefab("conscript"), id="dummy"), Weapon, damage=100, range=12)
    units = [*shipped().prefabs("unit"), _with(dummy, Mobility, range=4)]
    changed = [
        *(_with(one, Health, max=HP, current=HP) for one in units),
        replace(shipped().get(Commander, "commander_ashby"), id="nobody", abilities=None),
        replace(rules(), doctrines=replace(rules().doctrines, rounds=())),
        _with(prefab("sky"), Count, start=prefab("sky")[Count].labels.index(f"sky.{sky}")),
        _with(prefab("sky_ahead"), Count, odds=(1,)),
        _with(prefab("command"), Count, start=command),
    ]
    definitions = {**shipped().definitions, **{one.id: one for one in changed}}
    if without:
        definitions[without] = _with(definitions[without], Abilities, list=())
    return replace(shipped(), definitions=definitions)


def _map(ground, allies):
    """`ground` has a terrain or `flag` by tile. With `allies`, players 2 and 3 join 0 and 1."""
    legend = {str(zone): {"terrain": {"camp": 1}, "zone": zone} for zone in range(4 if allies else 2)}
    legend["."] = {"terrain": {"grass": 1}}
    rows = [list("2" * 2 + "." * 36 + "3" * 2 if allies and y > 8 else f"00{'.' * 36}11") for y in range(12)]
    marks = {}
    for number, ((x, y), id) in enumerate(ground.items(), 1):
        rows[y][x] = mark = marks.setdefault(number if id == "flag" else id, chr(ord("a") + len(marks)))
        legend[mark] = {"terrain": {"grass": 1}, "flag": number} if id == "flag" else {"terrain": {id: 1}}
    corners = [HQ, ENEMY_HQ, (0, 10), (38, 10)][: 4 if allies else 2]
    sides = [{"hq": list(corner), "team": seat % 2} for seat, corner in enumerate(corners)]
    return {"rows": ["".join(row) for row in rows], "legend": legend, "sides": sides}


def battle(
    *units,
    ground=None,
    doctrine=None,
    commander=None,
    allies=False,
    without=None,
    sky="clear",
    command=0,
    **keys,
):
    """The doctrine and the commander are player 0's. The prefab `without` loses its abilities."""
    others = 3 if allies else 1
    scenario = {
        "ruleset": "breakthrough",
        "map": _map(ground or {}, allies),
        "units": list(units),
        "commanders": [f"commander_{commander}" if commander else "nobody", *["nobody"] * others],
        "doctrines": [[doctrine] if doctrine else [], *[[]] * others],
    }
    return Match.from_catalog(_content(without, sky, command), scenario | keys)


def mine(id="dummy", at=HERE, **condition):
    return unit(id, 0, at, **condition)


def theirs(id="dummy", at=NEXT, **condition):
    return unit(id, 1, at, **condition)


def in_range_of(id):
    """The nearest tile to the right of `HERE` that such a unit can hit from there."""
    return HERE[0] + max(1, prefab(id)[Weapon].min_range), HERE[1]


def play(match, *commands):
    for command in commands:
        match.apply(command)
    return match


def next_round(match):
    return play(match, *[EndTurn()] * len(match.snapshot.players))


def hp(match, tile=HERE):
    return match.snapshot.occupants[tile][Health].current


def lost(match, tile):
    return match.snapshot.occupants[tile][Health].max - hp(match, tile)


def hit(match, attacker=HERE, target=NEXT):
    """What an attack takes off its target. If it is not the attacker's turn, the turn is ended first."""
    while match.snapshot.turn.player != match.snapshot.occupants[attacker].owner:
        match.apply(EndTurn())
    before = hp(match, target)
    return before - hp(play(match, Attack(attacker, target)), target)


def taken(match):
    """What the unit `HERE` loses to the one `NEXT` to it."""
    return hit(match, NEXT, HERE)


def numbers(match, tile=HERE):
    return stats(match.snapshot, match.snapshot.occupants[tile])


def allows(match, command):
    return match.why_not(command) is None


def moves(match, tile=HERE):
    return {one.to for one in match.legal_commands() if isinstance(one, Move) and one.unit == tile}


def side(match, player=0):
    return match.state()["players"][player]


def army(match, player=0):
    return [one["prefab"] for one in match.state()["units"] if one["player"] == player]
