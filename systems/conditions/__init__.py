"""What lasts for some turns: conditions on units, clouds on tiles, and healing."""

from components import Recover, Rules, Timer, TurnEnd
from components import conditions as records
from systems.conditions.queries import condition_bonuses, conditions_of, conditions_state, harmful_clouds
from systems.conditions.system import ConditionSystem, run_down
from systems.feature import Feature, Reaction
from systems.hooks import CLOUD_STATE, HARM_AT_TURN_END, LASTING, UNIT_BONUSES, UNIT_STATE
from systems.queries.lasting import has_abilities


def _is_needed(rules: Rules) -> object:
    ruleset = rules.ruleset
    return ruleset.morale or ruleset.synergies or ruleset.doctrines or has_abilities(rules)


FEATURE = Feature(
    "conditions",
    records,
    ConditionSystem,
    needed=_is_needed,
    reactions=[Reaction("after", TurnEnd, run_down, order=20)],
    turn_start={30: Recover},
    answers=[
        UNIT_BONUSES.by(condition_bonuses),
        LASTING.by(lambda view, unit: [one.effect for one in conditions_of(unit) if one.effect]),
        HARM_AT_TURN_END.by(harmful_clouds),
        UNIT_STATE.by(conditions_state),
        CLOUD_STATE.by(lambda cloud: [("turns", cloud[Timer].turns)] if Timer in cloud else []),
    ],
    display=f"{__name__}.display",
)
