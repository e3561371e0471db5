"""Commands: the only way to change a match. Each is also the first step of its own resolution."""

from typing import Literal

from components.base import Tile, record


@record
class Buy:
    offer: int
    do: Literal["buy"] = "buy"


@record
class Reroll:
    do: Literal["reroll"] = "reroll"


@record
class ExtraOffer:
    do: Literal["extra_offer"] = "extra_offer"


@record
class Move:
    unit: Tile
    to: Tile
    do: Literal["move"] = "move"


@record
class Dig:
    unit: Tile
    do: Literal["dig"] = "dig"


@record
class Attack:
    unit: Tile
    target: Tile
    do: Literal["attack"] = "attack"


@record
class UseSkill:
    unit: Tile
    target: Tile
    do: Literal["skill"] = "skill"


@record
class Lock:
    """Locks the offers, or unlocks them."""

    do: Literal["lock"] = "lock"


@record
class Expand:
    do: Literal["expand"] = "expand"


@record
class Sell:
    unit: Tile
    do: Literal["sell"] = "sell"


@record
class Arrange:
    """Moves a unit within the reserve. If another is there, they swap."""

    unit: Tile
    to: Tile
    do: Literal["arrange"] = "arrange"


@record
class Merge:
    unit: Tile
    onto: Tile
    do: Literal["merge"] = "merge"


@record
class PickDoctrine:
    choice: int
    do: Literal["doctrine"] = "doctrine"


@record
class NextPhase:
    do: Literal["next_phase"] = "next_phase"


@record
class EndTurn:
    do: Literal["end_turn"] = "end_turn"


@record
class Resign:
    do: Literal["resign"] = "resign"


@record
class Undo:
    do: Literal["undo"] = "undo"


@record
class Redo:
    do: Literal["redo"] = "redo"


Command = (
    Buy
    | Reroll
    | ExtraOffer
    | Lock
    | Expand
    | Sell
    | Arrange
    | Merge
    | PickDoctrine
    | Move
    | Dig
    | Attack
    | UseSkill
    | NextPhase
    | EndTurn
    | Resign
    | Undo
    | Redo
)
