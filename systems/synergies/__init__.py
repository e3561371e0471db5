"""Synergies: bonuses for fielding several kinds of unit that share a trait. They need no system."""

from components import synergies as records
from systems.feature import Feature
from systems.hooks import BONUSES, PLAYER_STATE
from systems.synergies.queries import synergy_bonuses, synergy_state

FEATURE = Feature(
    "synergies",
    records,
    answers=[BONUSES.by(synergy_bonuses), PLAYER_STATE.by(synergy_state)],
    display=f"{__name__}.display",
)
