"""The Buy phase: which doctrine to pick, what to buy, and when to pay for other offers."""

from collections.abc import Collection

from components import Buy, Command, ExtraOffer, NextPhase, PickDoctrine, Purse, Recruit, Reroll, Shop, View
from components.minds import Habits, Weights
from systems.doctrines.queries import doctrines_of
from systems.economy.queries import income, price, spawn_tile
from systems.queries.refusals import why_not
from trench_ecs.ai.bonuses import doctrine_worth
from trench_ecs.ai.buy_planner import BuyPlanner, best_merge
from trench_ecs.ai.valuation import UNIT, Valuation, valuation_for

LONGEST_ODDS = 20
"""Nobody rerolls for what fewer than one offer in this many brings. So even free rerolls come to an end."""


def shop(view: View, weights: Weights, habits: Habits) -> list[Command]:
    """The next commands of a Buy phase."""
    valuation = valuation_for(view, weights)
    if offered := doctrines_of(view, view.turn.player).offered:
        return [
            PickDoctrine(offered.index(max(offered, key=lambda id: _appeal(view, valuation, habits, id))))
        ]
    if habits.merges and (merge := best_merge(view, valuation)):
        return [merge]
    if view.ruleset.reserve:
        return BuyPlanner(view, valuation, habits).next_commands()
    return [_recruit(view, valuation, habits)]


def _appeal(view: View, valuation: Valuation, habits: Habits, doctrine: str) -> tuple[bool, bool, int]:
    worth = doctrine_worth(view, valuation, doctrine)
    return doctrine not in habits.bans.doctrines, doctrine in habits.favours.doctrines, worth


def _recruit(view: View, valuation: Valuation, habits: Habits) -> Command:
    """Where the field has room for all, the most for the gold is best."""
    player = view.turn.player
    offers, gold = view.players[player][Shop].offers, view.players[player][Purse].gold
    if _is_saving(view, valuation, habits):
        return NextPhase()
    # With more gold than room, a place in the army is what a unit really costs.
    gold_a_place = gold // max(1, view.ruleset.economy.max_units - len(view.army(player)))
    value = {
        id: valuation.fresh(unit) * UNIT // max(1, price(view, id), gold_a_place)
        if valuation.is_of_use(unit)
        else 0
        for id, unit in valuation.recruits.items()
    }
    value |= {id: 2 * value[id] for id in habits.favours.units if id in value}
    value |= dict.fromkeys(habits.bans.units, 0)
    odds = {id: _odds(view, id) for id in view.rules.rosters[player] if price(view, id) <= gold}
    bar = _median(value, odds) * habits.choosiness
    wanted = {id for id in value if value[id] and value[id] * 100 >= bar}
    buys = [(value[id], -n) for n, id in enumerate(offers) if id in wanted and why_not(view, Buy(n)) is None]
    if buys:
        return Buy(-max(buys)[1])
    return (habits.rerolls and more_offers(view, wanted)) or NextPhase()


def more_offers(view: View, wanted: Collection[str]) -> Command | None:
    """A reroll or an extra offer, if it may well bring a wanted unit that can then be bought."""
    player, rules = view.turn.player, view.ruleset.shop
    full = len(view.army(player)) >= view.ruleset.economy.max_units or spawn_tile(view, player) is None
    if rules is None or full:
        return None
    gold, roster = view.players[player][Purse].gold, view.rules.rosters[player]
    ways: list[tuple[Command, int]] = [(Reroll(), rules.reroll_cost), (ExtraOffer(), rules.extra_offer_cost)]
    # For one last unit the cheaper way will do.
    if all(2 * price(view, id) + rules.reroll_cost > gold for id in wanted):
        ways.sort(key=lambda way: way[1])
    for command, cost in ways:
        hits = sum(_odds(view, id) for id in roster if id in wanted and price(view, id) + cost <= gold)
        if hits * LONGEST_ODDS > sum(_odds(view, id) for id in roster) and why_not(view, command) is None:
            return command
    return None


def _is_saving(view: View, valuation: Valuation, habits: Habits) -> bool:
    """Whether gold does more in the purse than on the field."""
    player = view.turn.player
    seat = view.players[player]
    if valuation.gold(seat[Purse].gold) >= habits.savings:
        return False
    interest = income(view.having(seat.having(Purse(seat[Purse].gold + 100))), player) - income(view, player)
    ours = sum(valuation.standing(unit) for unit in view.army(player))
    theirs = sum(valuation.standing(unit) for unit in view.units) - ours
    return interest >= habits.least_interest and ours * 100 >= theirs * habits.least_army


def _odds(view: View, prefab: str) -> int:
    return view.rules.prefabs[prefab][Recruit].weight


def _median(value: dict[str, int], odds: dict[str, int]) -> int:
    """The value that half of all offers reach."""
    left = sum(odds.values())
    for id in sorted(odds, key=lambda id: value[id]):
        left -= 2 * odds[id]
        if left < 0:
            return value[id]
    return 0
