"""Works out who dealt each hit. `Damaged` names no attacker, so this goes by the events before it."""

import math
from collections import Counter
from typing import Any, NamedTuple

from components import (
    Abilities,
    AbilityUsed,
    Attacked,
    Cloud,
    Conditions,
    Damaged,
    Event,
    Harm,
    Phrase,
    Size,
    SkillUsed,
    Tile,
    View,
)
from systems.effects.voice import left_by
from systems.frontend.outcomes import told
from systems.queries.holders import ability_at
from systems.queries.naming import name_in
from systems.queries.words import phrase


class Party(NamedTuple):
    """A unit, an HQ or a building, where it was at the time."""

    uid: int
    prefab: str
    player: int
    at: Tile

    @classmethod
    def of(cls, event: Any) -> "Party":
        return cls(event.uid, event.prefab, event.player, event.at)

    def tiles(self, view: View) -> tuple[Tile, ...]:
        prefab = view.rules.prefabs.get(self.prefab)
        size, (x, y) = (prefab and prefab.get(Size)) or Size(), self.at
        return tuple((x + right, y + down) for right in range(size.width) for down in range(size.height))


class Blame(NamedTuple):
    attacker: Party | None = None
    means: Phrase | None = None
    """What did it, if that was no ordinary attack."""
    event: Event | None = None
    """The `AbilityUsed` that it goes back to, which then needs no line of its own."""
    origin: Event | None = None
    """The event that it shares with the other hits of an area attack."""


class Blamer:
    """Reads one command's events in order. Under fog it has only those that the viewer witnessed."""

    def __init__(self, before: View, after: View) -> None:
        self._before, self._after = before, after
        self._shot: Attacked | None = None
        self._skill: SkillUsed | None = None
        self._wave: list[AbilityUsed] = []
        self._area: Event | None = None
        self._previous: Event | None = None
        self._hits: Counter[tuple[AbilityUsed, int]] = Counter()

    def see(self, event: Event) -> None:
        if isinstance(event, Attacked):
            self._shot = event
        elif isinstance(event, SkillUsed):
            self._skill = event
        elif isinstance(event, AbilityUsed):
            self._wave = [*self._wave, event] if isinstance(self._previous, AbilityUsed) else [event]
        if getattr(event, "tiles", None):
            self._area = event
        self._previous = event

    def blame(self, hit: Damaged, mover: int) -> Blame:
        """`mover` is the player whose turn it is."""
        shot, self._shot = self._shot, None
        if shot and shot.target in Party.of(hit).tiles(self._after):
            answers = phrase("log.cause.return_fire") if shot.player != mover else None
            return Blame(Party.of(shot), answers if hit.cause == "weapon" else _cause(hit))
        if hit.cause == "skill" and self._skill:
            return Blame(
                Party.of(self._skill), name_in(self._skill.skill, self._after.rules), None, self._skill
            )
        if hit.cause == "ability" and (used := self._likeliest(hit)):
            self._hits[used, hit.uid] += 1
            return self._by_ability(used, hit)
        if lingering := self._lingering(hit):
            return Blame(means=lingering)
        is_inside = any(tile in getattr(self._area, "tiles", ()) for tile in Party.of(hit).tiles(self._after))
        return Blame(means=_cause(hit), origin=self._area if is_inside else None)

    def _likeliest(self, hit: Damaged) -> AbilityUsed | None:
        """A wave names all its abilities before any damage, so only their aims tell whose a hit is."""
        tiles = Party.of(hit).tiles(self._after)

        def could(used: AbilityUsed) -> bool:
            ability = ability_at(self._after.rules, used.source, used.index)
            aims = {one.on for one in ability.effects if isinstance(one, Harm)} if ability else set()
            if used.uid == hit.uid and "self" in aims:
                return True
            aims -= {"self", "enemy"} if used.player == hit.player else {"self"}
            in_area = not used.tiles or any(tile in used.tiles for tile in tiles)
            return bool(aims) and (in_area or not aims.isdisjoint({"other", "subject"}))

        def doubt(used: AbilityUsed) -> tuple[int, bool, float]:
            return self._hits[used, hit.uid], used.player == hit.player, math.dist(used.at, hit.at)

        return min(filter(could, self._wave), key=doubt, default=None)

    def _by_ability(self, used: AbilityUsed, hit: Damaged) -> Blame:
        rules, line = self._after.rules, told(used, self._after)
        name = dict(line.values).get("ability") if line else None
        # The rules' own abilities act through the HQs, which are not to blame for them.
        of_rules = used.source in (rules.ruleset.id, *(rules.ruleset.abilities or Abilities()).list)
        is_attacker = used.uid != hit.uid and not of_rules and rules.prefabs[used.prefab].kind != "cloud"
        return Blame(
            Party.of(used) if is_attacker else None, name if isinstance(name, Phrase) else None, used, used
        )

    def _lingering(self, hit: Damaged) -> Phrase | None:
        """The name of the cloud or the condition that did it."""
        rules, tiles = self._after.rules, Party.of(hit).tiles(self._after)
        if hit.cause == "cloud":
            clouds = (one for one in self._before.clouds if one.tile in tiles and one[Cloud].damage)
            return next((name_in(one.prefab, rules) for one in clouds), None)
        if hit.cause == "condition" and (unit := self._before.entities.get(hit.uid)):
            active = (unit.get(Conditions) or Conditions(())).active
            return next((left_by(one.skill, rules, one.effect) for one in active if one.damage), None)
        return None


def _cause(hit: Damaged) -> Phrase | None:
    """A plug-in's cause needs no text."""
    is_plain = hit.cause in ("weapon", "skill", "ability")
    return None if is_plain else Phrase(f"log.cause.{hit.cause}", default=hit.cause.replace("_", " "))
