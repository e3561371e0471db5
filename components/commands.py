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


Command = Buy | Reroll | ExtraOffer | Move | Dig | Attack | NextPhase | EndTurn | Resign | Undo | Redo
