"""The Buy phase: the deal that adds most strength for its gold, again and again."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from components import Buy, Command, Entity, Expand, Health, Purse, Reroll, Sell, Shop, View, Weapon
from systems.economy.queries import price
from systems.hooks import StarRules
from systems.queries.growth import star_rules, stars_of
from systems.queries.making import make
from systems.queries.options import player_commands
from systems.queries.refusals import why_not
from systems.reserve.queries import expand_price, field_slots, sell_price
from systems.rules.preview import preview
from trench_ecs.ai.sparring.fighting import fighters
from trench_ecs.ai.sparring.worth import TYPICAL, is_gun, is_of_use, scales_for

FAIR = 58
"""It takes no upgrade that gives less for its gold than this percentage of what the typical unit does."""
LATECOMER = 70
"""The percentage of a recruit that counts against a unit which is already at the front."""


class Wishes(NamedTuple):
    """What a plan asks of the shop."""

    taste: Callable[[Entity], int] = lambda unit: 100
    """How much it likes to have a unit, in percent."""
    savings: int = 0
    """The gold that it keeps, unless a field slot is empty."""
    rerolls_above: int = 180
    """With full slots it rerolls only while this percentage of the typical price is left."""


class Deal(NamedTuple):
    gain: int
    cost: int
    commands: list[Command]
    """Empty if it cannot be had, or is too dear."""


class Shopper:
    def __init__(self, view: View, wishes: Wishes) -> None:
        self.view, self.wishes, self.player = view, wishes, view.turn.player
        self.scales, seat = scales_for(view.rules), view.players[self.player]
        self.army = fighters(view)
        # What cannot be bought again, such as a mission's hero, is never sold.
        bought = [unit for unit in view.army(self.player) if unit.prefab in self.scales.recruits]
        self.serving = [unit for unit in bought if unit in self.army]
        self.bench = [unit for unit in bought if unit not in self.army]
        slots = field_slots(view, self.player) if view.ruleset.reserve else view.ruleset.economy.max_units
        self.room = slots - len(self.army)
        self.gold = seat[Purse].gold - (0 if self.room > 0 and view.ruleset.reserve else wishes.savings)
        useful = {id for id, unit in self.scales.recruits.items() if is_of_use(view, unit)}
        offers = enumerate(seat[Shop].offers if Shop in seat else ())
        self.offers = {Buy(n): id for n, id in offers if id and id in useful}

    def next_commands(self) -> list[Command]:
        """Empty when it has done."""
        if merge := self._merge():
            return [merge]
        rules = star_rules(self.view.ruleset)
        deals = [*self._recruits(), *(self._upgrades(rules) if rules else ())]
        for deal in sorted(deals, key=lambda deal: -100 * deal.gain // max(1, deal.cost)):
            if deal.gain > 0 and deal.commands and not why_not(self.view, deal.commands[0]):
                return deal.commands
        return (self._copy(rules) if rules else []) or self._reroll()

    def _liking(self, unit: Entity) -> int:
        """Long range and guns are worse buys than their worth says: somebody must stand in front."""
        reach = min(unit[Weapon].range, 7) if Weapon in unit else 0
        percent = 108 - 2 * reach - 25 * is_gun(self.view, unit)
        return self.scales.worth(unit) * percent * self.wishes.taste(unit) // 10_000

    def _merge(self) -> Command | None:
        """The merge that leaves the field strongest. One onto the field is there at once."""
        view = self.view

        def gain(merge: Any) -> tuple[int, bool]:
            before, after = view.army(self.player), preview(view, merge).after.army(self.player)
            made = [unit for unit in after if stars_of(unit) > stars_of(view.entities.get(unit.uid, unit))]
            left = {unit.uid for unit in after if unit not in made}
            used = [unit for unit in before if unit.uid not in left]
            lost = sum(self._liking(part) for part in used if part in self.army)
            return sum(map(self._liking, made)) - lost, merge.onto not in view.zones

        best: Command | None = max(player_commands(view, "merge"), key=gain, default=None)
        return best if best and gain(best)[0] > 0 else None

    def _recruits(self) -> Iterator[Deal]:
        """An offer for a free slot, for a new slot, or for that of the weakest unit."""
        view, slot = self.view, expand_price(self.view, self.player)
        weakest = min(self.serving, key=self._liking, default=None)
        for buy, id in self.offers.items():
            gain, cost = self._liking(self.scales.recruits[id]), price(view, id)
            if self.room > 0:
                # Where slots are scarcer than gold, a cheap unit saves nothing.
                yield Deal(gain, max(cost, self.gold // self.room), self._paying(cost, [buy]))
                continue
            if slot is not None:
                yield self._if_fair(gain, cost + slot, [Expand(), buy])
            if weakest and view.ruleset.reserve:
                gain = gain * LATECOMER // 100 - self._liking(weakest)
                yield self._if_fair(gain, cost - sell_price(view, weakest), [Sell(weakest.tile), buy])

    def _upgrades(self, rules: StarRules) -> Iterator[Deal]:
        """The offers that complete a merge onto a unit of the army."""
        for unit in self.serving:
            gain, needed = self._next_star(rules, unit)
            missing = needed - sum(copies_in(rules, one) for one in self.bench if one.prefab == unit.prefab)
            buys: list[Command] = [buy for buy, id in self.offers.items() if id == unit.prefab]
            each = price(self.view, unit.prefab)
            if 0 < missing <= len(buys) and self._is_fair(gain, missing * each):
                yield Deal(gain, needed * each, self._paying(missing * each, buys[:missing], unit.prefab))

    def _next_star(self, rules: StarRules, unit: Entity) -> tuple[int, int]:
        """What one more star would add to the unit, and how many fresh copies that takes."""
        if stars_of(unit) >= rules.max_stars:
            return 0, 0
        new, health = make(self.view.rules, unit.prefab, 0, unit.tile, stars=stars_of(unit) + 1), unit[Health]
        lost = new[Health].max * (health.max - health.current) // (rules.size * health.max)
        new = new.having(Health(new[Health].max, new[Health].max - lost))
        return self._liking(new) - self._liking(unit), (rules.size - 1) * copies_in(rules, unit)

    def _copy(self, rules: StarRules) -> list[Command]:
        """A copy for a later merge. It risks little, since the reserve can be sold again."""
        for buy, id in self.offers.items() if self.room <= 0 else ():
            each = price(self.view, id)
            stars = (self._next_star(rules, unit) for unit in self.serving if unit.prefab == id)
            if each <= self.gold and any(
                gain and self._is_fair(gain, needed * each) for gain, needed in stars
            ):
                return [buy]
        return []

    def _reroll(self) -> list[Command]:
        """While enough is left to buy what may come. A free reroll could go on for ever."""
        view, rules = self.view, self.view.ruleset.shop
        prices = [price(view, id) for id in view.rules.rosters[self.player]]
        is_full = len(view.army(self.player)) >= view.ruleset.economy.max_units
        if is_full or not (rules and rules.reroll_cost and prices):
            return []
        enough = min(prices) if self.room > 0 else self.scales.price * self.wishes.rerolls_above // 100
        return [Reroll()] if self.gold - rules.reroll_cost >= enough else []

    def _if_fair(self, gain: int, cost: int, commands: list[Command]) -> Deal:
        return Deal(gain, cost, self._paying(cost, commands) if self._is_fair(gain, cost) else [])

    def _is_fair(self, gain: int, cost: int) -> bool:
        return 100 * gain * self.scales.price >= FAIR * TYPICAL * cost

    def _paying(self, cost: int, commands: list[Command], keeping: str = "") -> list[Command]:
        """The commands, after the sales from the bench that pay for them. Empty if that is not enough."""
        short, sales = cost - self.gold, list[Command]()
        for unit in sorted(self.bench, key=self._liking):
            if short > 0 and unit.prefab != keeping and stars_of(unit) == 1:
                short -= sell_price(self.view, unit)
                sales.append(Sell(unit.tile))
        return [*sales, *commands] if short <= 0 else []


def copies_in(rules: StarRules, unit: Entity) -> int:
    """How many recruits went into the unit."""
    copies: int = rules.size ** (stars_of(unit) - 1)
    return copies
