"""Missions: goals that decide a match, and waves of reinforcements. It acts where there is an `Operation`."""

from components import Command, DecideAtLimit, TurnStart
from components import goals as records
from systems.feature import Feature, Reaction
from systems.missions.system import MissionSystem, leave_to_goals, review_goals, send_waves

FEATURE = Feature(
    "missions",
    records,
    MissionSystem,
    reactions=[
        Reaction("after", Command, review_goals),
        Reaction("after", TurnStart, send_waves, order=20),
        Reaction("instead", DecideAtLimit, leave_to_goals),
    ],
)
