"""Missions: goals that decide a match, waves of reinforcements, and the words of scripts."""

from components import Command, DecideAtLimit, TurnStart, goals
from components import scripts as script_records
from components.base import RECORDS
from systems.feature import Feature, Reaction
from systems.missions.scripts import ANYTHING, RULES, notice_command
from systems.missions.system import MissionSystem, leave_to_goals, review_goals, send_waves

FEATURE = Feature(
    "missions",
    [kind for kind in RECORDS if kind.__module__ in (goals.__name__, script_records.__name__)],
    MissionSystem,
    reactions=[
        Reaction("after", Command, notice_command, order=60),
        Reaction("after", Command, review_goals),
        Reaction("after", TurnStart, send_waves, order=20),
        Reaction("instead", DecideAtLimit, leave_to_goals),
    ],
    triggers=[ANYTHING],
    effects=RULES,
    display=f"{__name__}.display",
)
