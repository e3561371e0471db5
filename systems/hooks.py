"""The questions that the core asks, and that a feature may help to answer without being named."""

from collections.abc import Collection
from typing import Any, Literal, NamedTuple, Protocol

from components import Component, Effect, Entity, Event, Modifier, Phrase, Prefab, Ruleset, Tile, View
from components.base import Definition
from systems.feature import Hook


class Grant(NamedTuple):
    """`Grant(source, modifiers)`: changes to numbers, and the id of what they come from."""

    source: str
    modifiers: tuple[Modifier, ...]


Weight = Literal["aside", "fact", "limit", "alert", "chance"]


class Caution(NamedTuple):
    """`Caution(icon, brief, words, weight)`: a rule that a player should know before giving an order."""

    icon: str
    """One of the theme's icons."""
    brief: Phrase
    words: Phrase
    """The whole rule, as a sentence."""
    weight: Weight = "fact"
    """An `aside` waits to be asked for. A `limit` is crossed out. The last two hold just now, and are lit."""


class StarRules(Protocol):
    """What one more star takes and gives."""

    @property
    def size(self) -> int: ...
    @property
    def max_stars(self) -> int: ...
    @property
    def health_percent(self) -> int: ...
    @property
    def damage_percent(self) -> int: ...
    @property
    def blocked_within(self) -> int: ...


BONUSES = Hook[[View, int], Grant]()
"""What a player and all that player's units get."""
UNIT_BONUSES = Hook[[View, Entity], Grant]()
"""What one unit gets."""
HIT_BONUSES = Hook[[View, Entity, Entity], Grant]()
"""What a unit or an HQ gets besides, in a hit between it and the other. Asked if a match has abilities."""
LASTING = Hook[[View, Entity], Effect]()
"""The effects that last, such as `forbid`, which are on a thing now. Asked if a match has abilities."""
HIDDEN = Hook[[View, Entity, int | None], bool]()
"""Whether a thing hides from this player's side, or from a spectator. Asked if a match has abilities."""
SECRET = Hook[[View, Event], bool]()
"""Whether enemies must not learn of an event, though they see its place. Asked if a match has abilities."""
SHORTCUTS = Hook[[View, Entity], Tile]()
"""Free tiles to which a unit can move with no path, for all its action points."""
STAR_RULES = Hook[[Ruleset], StarRules]()
"""How units grow by stars. With no answer, every unit has one."""
PUBLIC_PARTS = Hook[[Entity], Component]()
"""What enemies may know of a player's entity under fog. All else is secret."""

GRANT_LABELS = Hook[[View, Entity, Grant], Phrase]()
"""What cards call a grant that this thing has. The first counts; with none, it is the source's name."""
CAUTIONS = Hook[[View, Entity], Caution]()
"""The rules of a unit or an HQ that can refuse an order or surprise. Only screens ask."""

MATCH_STATE = Hook[[View], tuple[str, Any]]()
"""Keys of the state that scripts read."""
PLAYER_STATE = Hook[[View, int], tuple[str, Any]]()
"""The same for one player."""
UNIT_STATE = Hook[[View, Entity], tuple[str, Any]]()
"""The same for one unit."""
CLOUD_STATE = Hook[[Entity], tuple[str, Any]]()
"""The same for one cloud."""

Finding = tuple[tuple[str | int, ...], str]
"""The keys that lead to a place in a definition, and what is wrong there."""
FAULTS = Hook[[Definition], Finding]()
"""Why a modded definition cannot be played."""
DOUBTS = Hook[[Definition], Finding]()
"""What `check` warns of, where a mod has set it."""

HARM_ON_ARRIVAL = Hook[[View, Entity, Collection[Tile]], tuple[Tile, int]]()
"""For computer players: the damage that a unit would take by ending a move on each of these tiles."""
HARM_AT_TURN_END = Hook[[View, int], tuple[Tile, int]]()
"""For computer players: the tiles on which a unit of this player would be hurt as its turn ends."""
FREE_SHOTS = Hook[[View, Entity], int]()
"""For computer players: the damage that a unit in a trench may deal in the enemy's turn."""
DOCTRINE_HARM = Hook[[Prefab], int]()
"""For computer players: the damage that a doctrine deals in a good turn."""
