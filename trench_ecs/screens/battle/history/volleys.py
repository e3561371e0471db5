"""Finds the area attacks and commanders' powers among entries, so that each is told as one thing."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from components import Phrase, SkillUsed, Tile, View
from systems.queries.naming import name_in, signed
from systems.queries.words import phrase, team_name
from trench_ecs.screens.battle.history.blame import Party
from trench_ecs.screens.battle.history.entries import POWER, Entry, Hit, party_name

LARGEST = 40
"""The most tiles in an area. Of a larger one, only those that were hit are shown."""


class Volley(NamedTuple):
    name: Phrase
    player: int
    user: Party | None
    """The unit that it came from. A power comes from nowhere."""
    area: frozenset[Tile]
    entries: tuple[Entry, ...]

    @property
    def hits(self) -> list[Hit]:
        return [one.hit for one in self.entries if one.hit]

    @property
    def toll(self) -> Phrase:
        """Such as "3 hit, −120 in all"."""
        count, amount = len({hit.victim.uid for hit in self.hits}), sum(hit.amount for hit in self.hits)
        return phrase("volley.many" if count > 1 else "trace.amount", count=count, amount=signed(-amount))


def volleys_of(entries: Sequence[Entry], view: View) -> Iterator[Volley]:
    groups: dict[int, list[Entry]] = {}
    for entry in entries:
        if origin := entry.hit.origin if entry.hit else isinstance(entry.event, SkillUsed) and entry.event:
            groups.setdefault(id(origin), []).append(entry)
    hqs = {hq.uid for hq in view.hqs.values()}
    for group in groups.values():
        first, hits = group[0], [one.hit for one in group if one.hit]
        origin = first.hit.origin if first.hit else first.event
        user = first.hit.attacker if first.hit else Party.of(first.event)
        is_power = user is not None and user.uid in hqs and isinstance(origin, SkillUsed)
        name = name_in(origin.skill, view.rules) if isinstance(origin, SkillUsed) else hits[0].means
        if name and (is_power or len({hit.victim.uid for hit in hits}) > 1):
            area = set(getattr(origin, "tiles", ()))
            area = area if len(area) <= LARGEST else set()
            area.update(tile for hit in hits for tile in hit.victim.tiles(view))
            player = user.player if user else getattr(origin, "player", first.mover)
            yield Volley(name, player, None if is_power else user, frozenset(area), tuple(group))


def gathered(entries: Sequence[Entry], view: View) -> list[Entry]:
    """The entries, with one for each volley in place of its hits. Its kills keep theirs."""
    summaries: dict[int, Entry] = {}
    dropped: set[int] = set()
    for volley in (one for one in volleys_of(entries, view) if one.hits):
        first = volley.entries[0]
        dropped |= {id(one) for one in volley.entries if not (one.hit and one.hit.killed)}
        who = party_name(volley.user, view) if volley.user else team_name(volley.player)
        summaries[id(first)] = replace(
            first,
            words=phrase("volley.line", who=who, name=volley.name, toll=volley.toll),
            player=volley.player,
            tiles=tuple(sorted(volley.area)),
            icon="damage",
            weight=POWER,
            hit=None,
            harmed=frozenset(hit.victim.player for hit in volley.hits),
        )
    pairs = ((summaries.get(id(one)), None if id(one) in dropped else one) for one in entries)
    return [entry for pair in pairs for entry in pair if entry]
