"""What lasts for some turns: conditions on units, clouds on tiles, and healing."""

from components import Recover, Timer, TurnEnd
from components import conditions as records
from systems.conditions.queries import condition_bonuses, conditions_state, harmful_clouds
from systems.conditions.system import ConditionSystem, run_down
from systems.feature import Feature, Reaction
from systems.hooks import CLOUD_STATE, HARM_AT_TURN_END, UNIT_BONUSES, UNIT_STATE

FEATURE = Feature(
    "conditions",
    records,
    ConditionSystem,
    on=lambda rules: rules.morale or rules.synergies or rules.doctrines,
    reactions=[Reaction("after", TurnEnd, run_down, order=20)],
    turn_start={30: Recover},
    answers=[
        UNIT_BONUSES.by(condition_bonuses),
        HARM_AT_TURN_END.by(harmful_clouds),
        UNIT_STATE.by(conditions_state),
        CLOUD_STATE.by(lambda cloud: [("turns", cloud[Timer].turns)] if Timer in cloud else []),
    ],
    display=f"{__name__}.display",
)
