"""What a feature's `display.py` can add to the screen. Its scenes go to `scene.register`."""

from collections.abc import Iterable
from typing import Any

from components import Catalog, Command, Entity, Phrase, Prefab, Rules, Ruleset, Tile, View
from systems.feature import Hook
from systems.frontend.interface.nodes import Node
from systems.rules.preview import Preview

Chapter = tuple[str, str, list[Any]]
"""A name, an icon and paragraphs. What is no `Phrase` is left out, and chapters of one name are joined."""

ORDERS = Hook[[View, Entity, Tile], Command]()
"""What a click or a drop on a tile might ask of the selected unit. The first that is legal is sent."""
PARTNERS = Hook[[View, Entity, Tile | None], Entity]()
"""The units that would join one that is carried over this tile. They lean towards it."""
MARKS = Hook[[View, Entity, Preview | None], tuple[str, Iterable[Tile]]]()
"""For the selected unit and the command under the pointer: the theme's pictures to lay on tiles."""
AIM_MARKS = Hook[[View, Preview | None], tuple[str, Iterable[Tile]]]()
"""The same for what needs no selected unit."""
HINDRANCES = Hook[[View, Entity, Tile], Phrase]()
"""Why the selected unit cannot use the free tile under the pointer, if a player would expect that it can."""
ADVICE = Hook[[View, Entity], Phrase]()
"""What the line of guidance says of the selected unit, in place of the usual. The first counts."""
FORECAST = Hook[[View, Preview], Node]()
"""The lines beside the pointer. Each command of a walk and shot is asked about, with the view before it."""
BADGES = Hook[[int], tuple[str, int, int, int]]()
"""For a unit's entity on the screen: a picture, its frame, and its place in dots from the tile's corner."""
EXTRA_LOOKS = Hook[[Entity], object]()
"""More components for a thing's counterpart on the screen, or others in place of the usual."""
LOOKS_IN_VIEW = Hook[[View, Entity], object]()
"""The same, for looks that depend on more than the thing itself."""
UNIT_NOTES = Hook[[View, Entity], Phrase]()
"""A few words each on the card of a unit on the board, such as a counter's value."""
UNIT_DETAILS = Hook[[View, Entity], Phrase]()
"""What is told of a unit or an HQ under the pointer: its abilities, skills and conditions."""
SIDE_NOTES = Hook[[View, int], Node]()
"""For the notes beside the board: what this player's side or the match keeps count of."""
COUNTER_LINES = Hook[[View, int, str], Phrase]()
"""For the tooltip of such a counter: what it does for this player, and what changes it."""
POWER_BUTTONS = Hook[[View, int, Entity | None, Phrase | None], Node]()
"""The player's powers and the selected unit's extra skills. The phrase is why nothing can be done."""
UNIT_TAGS = Hook[[View, Entity], Node]()
"""The last row of the card of a unit on the board."""
UNIT_LINES = Hook[[Prefab, Rules], Phrase]()
"""What the shop and the field manual say of a unit."""
POWER_LINES = Hook[[Prefab, Rules], Phrase]()
"""The same for any other prefab: a skill, a trait, a doctrine, a commander, a cloud or ground."""
UNIT_BUTTONS = Hook[[View, Entity | None, Phrase | None], Node]()
"""What the selected unit can do after Buy. The phrase is why no unit can do anything just now."""
BUY_BUTTONS = Hook[[View, Entity | None, Phrase | None], Node]()
"""What the Buy phase offers besides the shop. The phrase is why this screen can give no command."""
RULEBOOK = Hook[[Ruleset, Catalog], Chapter]()
"""The field manual's account of a ruleset."""
MATCH_RULEBOOK = Hook[[Rules], Chapter]()
"""Further chapters, about the content that a match with that ruleset has."""
