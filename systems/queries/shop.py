"""What the shop can draw, and how likely each is."""

from components import Recruit, Shop, View


def tier_odds(view: View, player: int) -> dict[int, int]:
    """The weight of each tier in this turn, without those that have no unit. Empty if there are no tiers."""
    rules, value = view.ruleset.shop, (view.players[player].get(Shop) or Shop()).army_value
    reached = [row.odds for row in rules.tiers if row.from_value <= value] if rules else []
    stocked = {view.rules.prefabs[unit][Recruit].tier for unit in view.rules.rosters[player]}
    return {tier: odds for tier, odds in enumerate(reached[-1] if reached else (), 1) if tier in stocked}


def stock(view: View, player: int, tier: int | None = None) -> dict[str, int]:
    """The weights of the player's roster, or of one tier of it."""
    recruits = {unit: view.rules.prefabs[unit][Recruit] for unit in view.rules.rosters[player]}
    return {unit: recruit.weight for unit, recruit in recruits.items() if tier in (None, recruit.tier)}
