"""Each player's results. The round limit goes by them."""

from components import Death, Wound
from components import score as records
from systems.feature import Feature, Reaction
from systems.score.system import ScoreSystem, credit_kill, credit_siege

FEATURE = Feature(
    "score",
    records,
    ScoreSystem,
    reactions=[
        Reaction("after", Wound, credit_siege, order=10),
        Reaction("after", Death, credit_kill, order=10),
    ],
)
