"""Flags: ground that wears down enemy HQs while it is held."""

from collections.abc import Iterator

from components import DrainHqs, PrepareTurn, TakeFlags, View
from components import flags as records
from systems.feature import Feature, Reaction
from systems.flags.queries import flag_damage
from systems.flags.system import FlagSystem
from systems.hooks import MATCH_STATE, PLAYER_STATE


def _flags(view: View) -> Iterator[tuple[str, object]]:
    if view.ruleset.flags:
        yield "flags", [{"tiles": list(map(list, flag.tiles)), "player": flag.owner} for flag in view.flags]


def _toll(view: View, player: int) -> Iterator[tuple[str, object]]:
    if view.ruleset.flags:
        yield "flag_damage", flag_damage(view).get(player, 0)


FEATURE = Feature(
    "flags",
    records,
    FlagSystem,
    on=lambda rules: rules.flags,
    reactions=[Reaction("before", PrepareTurn, lambda step: [DrainHqs(step.player)])],
    turn_end={40: TakeFlags},
    answers=[MATCH_STATE.by(_flags), PLAYER_STATE.by(_toll)],
    display=f"{__name__}.display",
)
