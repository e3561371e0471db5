"""Events: what happened, for screens and statistics. No rule reads one. They name entities by uid."""

from typing import Literal

from components.base import Tile, record
from components.match import Phase

Cause = Literal["weapon", "overwatch", "skill", "condition", "cloud", "barrage", "flags"]


class Event:
    """Under fog, those who see its place learn of it."""

    __slots__ = ()


class Public(Event):
    """Every player learns of it."""

    __slots__ = ()


class Private(Event):
    """Under fog, only its player's side learns of it."""

    __slots__ = ()
    player: int


@record
class TurnBegan(Public):
    player: int
    round: int
    event: Literal["turn_began"] = "turn_began"


@record
class PhaseBegan(Public):
    player: int
    phase: Phase
    event: Literal["phase_began"] = "phase_began"


@record
class IncomePaid(Private):
    player: int
    gold: int
    event: Literal["income_paid"] = "income_paid"


@record
class OffersDrawn(Private):
    player: int
    event: Literal["offers_drawn"] = "offers_drawn"


@record
class Bought(Private):
    uid: int
    prefab: str
    player: int
    at: Tile
    cost: int
    event: Literal["bought"] = "bought"


@record
class Moved(Event):
    uid: int
    prefab: str
    player: int
    path: tuple[Tile, ...]
    """Every tile from the old one to the new one."""
    halted: bool = False
    """Whether it ran into something hidden, and stopped short."""
    pushed: bool = False
    event: Literal["moved"] = "moved"


@record
class Looted(Private):
    uid: int
    player: int
    at: Tile
    gold: int
    event: Literal["looted"] = "looted"


@record
class Dug(Event):
    uid: int
    prefab: str
    player: int
    at: Tile
    event: Literal["dug"] = "dug"


@record
class Attacked(Event):
    uid: int
    prefab: str
    player: int
    at: Tile
    target: Tile
    overwatch: bool = False
    event: Literal["attacked"] = "attacked"


@record
class Damaged(Event):
    uid: int
    prefab: str
    player: int
    at: Tile
    amount: int
    """The HP that it lost: never more than it had."""
    hp: int
    cause: Cause = "weapon"
    event: Literal["damaged"] = "damaged"


@record
class Destroyed(Event):
    uid: int
    prefab: str
    player: int
    at: Tile
    event: Literal["destroyed"] = "destroyed"


@record
class Promoted(Event):
    uid: int
    prefab: str
    player: int
    at: Tile
    level: int
    event: Literal["promoted"] = "promoted"


@record
class MatchEnded(Public):
    winner: int | None
    event: Literal["match_ended"] = "match_ended"


@record
class PlayerDefeated(Public):
    """A player is out, with all units, and the match goes on."""

    player: int
    event: Literal["player_defeated"] = "player_defeated"


@record
class ShopLocked(Private):
    player: int
    locked: bool
    event: Literal["shop_locked"] = "shop_locked"


@record
class Expanded(Private):
    player: int
    slots: int
    cost: int
    event: Literal["expanded"] = "expanded"


@record
class Sold(Private):
    uid: int
    prefab: str
    player: int
    at: Tile
    gold: int
    event: Literal["sold"] = "sold"


@record
class Arranged(Private):
    uid: int
    prefab: str
    player: int
    at: Tile
    to: Tile
    event: Literal["arranged"] = "arranged"


@record
class Merged(Private):
    """Each result keeps the uid of the unit whose tile it takes."""

    prefab: str
    player: int
    stars: int
    parts: tuple[tuple[int, Tile], ...]
    results: tuple[tuple[int, Tile], ...]
    event: Literal["merged"] = "merged"


@record
class SkillUsed(Event):
    uid: int
    prefab: str
    player: int
    at: Tile
    skill: str
    target: Tile
    tiles: tuple[Tile, ...]
    event: Literal["skill_used"] = "skill_used"


@record
class Healed(Event):
    uid: int
    prefab: str
    player: int
    at: Tile
    amount: int
    hp: int
    event: Literal["healed"] = "healed"


@record
class Affected(Event):
    """A skill has left a condition on a unit."""

    uid: int
    prefab: str
    player: int
    at: Tile
    skill: str
    event: Literal["affected"] = "affected"


@record
class Deployed(Event):
    uid: int
    prefab: str
    player: int
    at: Tile
    event: Literal["deployed"] = "deployed"


@record
class WatchBegan(Event):
    uid: int
    prefab: str
    player: int
    at: Tile
    event: Literal["watch_began"] = "watch_began"


@record
class CloudFormed(Event):
    uid: int
    prefab: str
    player: int
    at: Tile
    event: Literal["cloud_formed"] = "cloud_formed"


@record
class ShellMarked(Event):
    uid: int
    prefab: str
    player: int
    at: Tile
    event: Literal["shell_marked"] = "shell_marked"


@record
class ShellLanded(Event):
    uid: int
    prefab: str
    player: int
    at: Tile
    event: Literal["shell_landed"] = "shell_landed"


@record
class TerrainChanged(Event):
    at: Tile
    terrain: str
    event: Literal["terrain_changed"] = "terrain_changed"


@record
class TrenchCollapsed(Event):
    uid: int
    at: Tile
    event: Literal["trench_collapsed"] = "trench_collapsed"


@record
class FlagTaken(Public):
    uid: int
    prefab: str
    player: int
    at: Tile
    event: Literal["flag_taken"] = "flag_taken"


@record
class DoctrinesOffered(Private):
    player: int
    doctrines: tuple[str, ...]
    event: Literal["doctrines_offered"] = "doctrines_offered"


@record
class DoctrineAdopted(Public):
    player: int
    doctrine: str
    event: Literal["doctrine_adopted"] = "doctrine_adopted"
