"""Turns one command's events into entries: a line of words each, with its place on the board."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any

from components import (
    AbilityUsed,
    Damaged,
    Destroyed,
    Event,
    Headquarters,
    Healed,
    Moved,
    Phrase,
    Relocated,
    SkillUsed,
    Tile,
    TurnBegan,
    View,
)
from systems.economy.queries import worth
from systems.frontend.outcomes import log_line, told
from systems.queries.naming import name_in, noted
from systems.queries.soldiers import own_name
from systems.queries.words import phrase, team_name, verbatim
from trench_ecs.screens.battle.history.blame import Blame, Blamer, Party

KILL, POWER, HQ_HIT, HIT = 1000, 900, 300, 100
KINDS = {
    "player_defeated": ("skull", 5000),
    "converted": ("flag", 800),
    "flag_taken": ("flag", 700),
    "building_taken": ("flag", 250),
    "merged": ("merge", 150),
    "doctrine_adopted": ("star", 120),
    "skill_used": ("skill", 90),
    "deployed": ("units", 60),
    "bought": ("buy", 50),
    "transformed": ("star", 40),
    "promoted": ("level", 30),
    "perk_earned": ("level", 0),
    "soldier_fell": ("poppy", 0),
    "dug": ("dig", 20),
    "ability_used": ("skill", 0),
    "affected": ("skill", 0),
    "healed": ("health", 0),
    "income_paid": ("income", 0),
    "looted": ("gold", 0),
    "sold": ("gold", 0),
    "relocated": ("move", 0),
}
"""By an event's name: its icon, and its weight. These need not be installed."""


@dataclass(frozen=True, slots=True)
class Hit:
    victim: Party
    amount: int
    hp: int
    attacker: Party | None = None
    means: Phrase | None = None
    killed: bool = False
    on_hq: bool = False
    worth: int = 0
    """What the victim had cost."""
    origin: Event | None = None
    """The event that it shares with the other hits of an area attack."""


@dataclass(frozen=True, slots=True)
class Entry:
    """One thing that happened. A shot, its damage and the kill are one."""

    event: Event
    round: int
    mover: int
    """The player whose turn it was."""
    words: Phrase | None
    player: int | None
    """Whose doing it was."""
    tiles: tuple[Tile, ...] = ()
    """Its place. If it has a direction, the tile from which it came is the first."""
    icon: str = ""
    weight: int = 0
    """How much it matters. A summary leaves out what has none."""
    hit: Hit | None = None
    harmed: frozenset[int] = frozenset()
    """The players who were hit."""


def entries_of(events: Sequence[Event], before: View, after: View) -> list[Entry]:
    blamer, round, mover = Blamer(before, after), before.turn.round, before.turn.player
    entries: list[Entry] = []
    explained: list[Event | None] = []
    last_hit: dict[int, int] = {}
    for event in events:
        if isinstance(event, TurnBegan):
            round, mover = event.round, event.player
        blank = Entry(event, round, mover, None, getattr(event, "player", None))
        if isinstance(event, Damaged):
            blame = blamer.blame(event, mover)
            new, old = _hit(event, blame, before, after), entries[-1].hit if entries else None
            if old and new.attacker and replace(old, amount=new.amount, hp=new.hp) == new:
                # A burst is one hit.
                new = replace(new, amount=old.amount + new.amount)
                entries.pop()
            explained.append(blame.event)
            last_hit[event.uid] = len(entries)
            entries.append(_of_hit(blank, new, after))
        elif isinstance(event, Destroyed):
            index = last_hit.get(event.uid)
            if index is not None and (hit := entries[index].hit) and hit.hp == 0:
                entries[index] = _of_hit(entries[index], replace(hit, killed=True), after)
            else:
                entries.append(_of_hit(blank, _hit(event, Blame(), before, after), after))
        else:
            entries.append(_of_other(blank, before, after))
        blamer.see(event)
    return [
        entry
        for entry in entries
        if (entry.words or isinstance(entry.event, Moved))
        and not (isinstance(entry.event, AbilityUsed) and entry.event in explained)
    ]


def party_name(party: Party, view: View) -> Phrase:
    """Such as "Red Mortar", or its own name."""
    if own := own_name(view, party.uid):
        return verbatim(own)
    is_hq = any(hq.uid == party.uid for hq in view.hqs.values())
    name = phrase("log.hq") if is_hq else name_in(party.prefab, view.rules)
    return phrase("log.party", team=team_name(party.player), unit=name)


def condensed(entries: Sequence[Entry]) -> Iterator[Entry]:
    """A run of healing on one side, as at the start of a turn, becomes one entry."""
    for player, run in groupby(entries, lambda one: one.player if isinstance(one.event, Healed) else None):
        group = list(run)
        if player is None or len(group) < 3:
            yield from group
        else:
            total = sum(one.event.amount for one in group if isinstance(one.event, Healed))
            words = phrase("log.all_healed", team=team_name(player), count=len(group), amount=total)
            tiles = tuple(tile for one in group for tile in one.tiles)
            yield replace(group[0], event=Event(), words=words, tiles=tiles)


def briefly(entry: Entry, view: View) -> Phrase | None:
    """Its words for a summary, with fewer figures."""
    if not (entry.hit and entry.hit.attacker):
        return entry.words
    hit, attacker = entry.hit, party_name(entry.hit.attacker, view)
    key = "summary.kill" if hit.killed else "summary.hit"
    return phrase(key, attacker=attacker, victim=party_name(hit.victim, view), amount=hit.amount)


def _hit(event: Damaged | Destroyed, blame: Blame, before: View, after: View) -> Hit:
    victim = before.entities.get(event.uid) or after.entities.get(event.uid)
    amount, hp = (event.amount, event.hp) if isinstance(event, Damaged) else (0, 0)
    on_hq, cost = (Headquarters in victim, worth(victim)) if victim else (False, 0)
    killed = isinstance(event, Destroyed)
    return Hit(Party.of(event), amount, hp, blame.attacker, blame.means, killed, on_hq, cost, blame.origin)


def _of_hit(entry: Entry, hit: Hit, view: View) -> Entry:
    source = (hit.attacker.at,) if hit.attacker else ()
    weight = KILL + hit.worth if hit.killed else HIT + hit.amount if hit.amount else 0
    return replace(
        entry,
        words=_hit_words(entry.event, hit, view),
        player=(hit.attacker or hit.victim).player,
        tiles=(*source, *hit.victim.tiles(view)),
        icon="skull" if hit.killed else "damage",
        weight=weight + (10 * KILL if hit.killed else HQ_HIT) * hit.on_hq,
        hit=hit,
        harmed=frozenset([hit.victim.player]),
    )


def _hit_words(event: Event, hit: Hit, view: View) -> Phrase:
    victim = party_name(hit.victim, view)
    if hit.attacker:
        key, attacker = "log.kill" if hit.killed else "log.hit", party_name(hit.attacker, view)
        words = phrase(key, attacker=attacker, victim=victim, amount=hit.amount, hp=hit.hp)
        return noted(words, [hit.means])
    unseen = isinstance(event, Damaged) and event.cause == "weapon" and view.seen is not None
    words = log_line(event, view, "log.destroyed" if hit.killed else "log.damaged", unit=victim)
    words = words if hit.killed else phrase("log.left", words=words, hp=hit.hp)
    return noted(words, [phrase("log.cause.unseen") if unseen else hit.means])


def _of_other(entry: Entry, before: View, after: View) -> Entry:
    event = entry.event
    icon, weight = KINDS.get(event.event, ("", 0))
    if isinstance(event, SkillUsed) and any(hq.uid == event.uid for hq in after.hqs.values()):
        words: Phrase | None = log_line(event, after, unit=team_name(event.player))
        weight = POWER
    elif (
        isinstance(event, Relocated)
        and (old := before.entities.get(event.uid))
        and before.zones.intersection(old.tiles)
    ):
        words = _with_team(log_line(event, after, "log.deployed"), event, after)
    else:
        words = _with_team(told(event, after), event, after)
    return replace(entry, words=words, tiles=tuple(_places(event, before, after)), icon=icon, weight=weight)


def _with_team(words: Phrase | None, event: Any, view: View) -> Phrase | None:
    """A line about a unit says whose it is, unless it has a name or has just changed sides."""
    if own_name(view, getattr(event, "uid", None)):
        return words
    prefab = view.rules.prefabs.get(getattr(event, "prefab", ""))
    values, player = dict(words.values) if words else {}, getattr(event, "player", None)
    if words and prefab and prefab.kind == "unit" and player is not None and event.event != "converted":
        named = {"unit": phrase("log.party", team=team_name(player), unit=values.get("unit", ""))}
        return replace(words, values=tuple((values | named).items())) if "unit" in values else words
    return words


def _places(event: Any, before: View, after: View) -> Iterator[Tile]:
    if isinstance(event, Moved):
        yield from event.path
    elif isinstance(event, SkillUsed):
        yield from dict.fromkeys((event.at, event.target))
    elif at := getattr(event, "at", None):
        thing = after.entities.get(getattr(event, "uid", None) or -1)
        if isinstance(event, Relocated) and (earlier := before.entities.get(event.uid)):
            yield from earlier.tiles[:1]
        yield from thing.tiles if thing and at in thing.tiles else [at]
    else:
        yield from (tile for _, tile in getattr(event, "results", ()))
