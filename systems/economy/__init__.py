"""Gold: income, loot and the shop."""

from components import Buy, ExtraOffer, Lock, PayIncome, Reroll, Restock
from components import economy as records
from systems.economy.checks import purchases, why_not_buy, why_not_extra_offer, why_not_lock, why_not_reroll
from systems.economy.system import EconomySystem
from systems.feature import Feature, PlayerCommand

FEATURE = Feature(
    "economy",
    records,
    EconomySystem,
    commands=[
        PlayerCommand(Buy, why_not_buy, purchases, order=10, phase="buy"),
        PlayerCommand(Reroll, why_not_reroll, lambda view: [Reroll()], order=11, phase="buy"),
        PlayerCommand(ExtraOffer, why_not_extra_offer, lambda view: [ExtraOffer()], order=12, phase="buy"),
        PlayerCommand(Lock, why_not_lock, lambda view: [Lock()], order=30, phase="buy"),
    ],
    turn_start={50: PayIncome, 60: Restock},
    display=f"{__name__}.display",
)
