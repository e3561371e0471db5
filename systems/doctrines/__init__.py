"""Doctrines: lasting bonuses that a player picks in some rounds."""

from components import OfferDoctrines, PhaseChange, PickDoctrine, SettleDoctrine
from components import doctrines as records
from systems.doctrines.queries import (
    doctrine_bonuses,
    doctrine_state,
    picks,
    public_doctrines,
    why_not_pick_doctrine,
)
from systems.doctrines.system import DoctrineSystem
from systems.feature import Feature, PlayerCommand, Reaction
from systems.hooks import BONUSES, PLAYER_STATE, PUBLIC_PARTS

FEATURE = Feature(
    "doctrines",
    records,
    DoctrineSystem,
    on=lambda rules: rules.doctrines,
    commands=[PlayerCommand(PickDoctrine, why_not_pick_doctrine, picks, order=20, phase="buy")],
    reactions=[Reaction("after", PhaseChange, lambda step: [SettleDoctrine(step.player)])],
    turn_start={70: OfferDoctrines},
    turn_end={10: SettleDoctrine},
    answers=[
        BONUSES.by(doctrine_bonuses),
        PUBLIC_PARTS.by(public_doctrines),
        PLAYER_STATE.by(doctrine_state),
    ],
    display=f"{__name__}.display",
)
