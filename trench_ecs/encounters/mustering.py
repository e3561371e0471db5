"""Spending a battle's strength on the enemy's squads."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from components import Catalog, Prefab, Recruit
from components.encounters import EncounterRules, Force, Squad
from systems.queries.chance import by_weight, noise
from trench_ecs.content.shipped import shipped


class Draftee(NamedTuple):
    prefab: str
    stars: int = 1
    level: int = 1


def muster(
    squads: Sequence[Squad], force: Force, strength: int, rules: EncounterRules, catalog: Catalog, seed: int
) -> list[list[Draftee]]:
    """Each squad's soldiers. None is empty, and together they cost about what their shares come to."""
    armies: list[list[Draftee]] = [[] for _ in squads]
    gold = 0
    # Reinforcements cannot have stars, so they buy first and leave the rest to those who can.
    for index, squad in sorted(enumerate(squads), key=lambda pair: -pair[1].round):
        gold += strength * force.strength * squad.share // 10_000
        pool = squad.units or force.units
        prices = {id: price_of(Draftee(id), rules, catalog) for id in pool}
        army = armies[index]
        if index == 0 and force.core and not squad.units:
            army.append(Draftee(force.core))
            gold -= price_of(army[0], rules, catalog)
        while len(army) < squad.most and (not army or gold >= min(prices.values())):
            weights = _weights(pool, prices, army, gold, squad.most - len(army))
            army.append(Draftee(by_weight(weights, noise(seed, "muster", index, len(army)))))
            gold -= prices[army[-1].prefab]
        if squad.round == 1:
            gold = _improve(army, gold, rules, catalog)
    return armies


def price_of(soldier: Draftee, rules: EncounterRules, catalog: Catalog) -> int:
    stars, level = (100, *rules.star_prices)[soldier.stars - 1], (100, *rules.level_prices)[soldier.level - 1]
    return _cost(soldier.prefab, catalog) * stars * level // 10_000


def _weights(
    pool: Mapping[str, int], prices: Mapping[str, int], army: list[Draftee], gold: int, room: int
) -> dict[str, int]:
    """Of those that it can pay for, a squad prefers what it lacks, and a rich one what is dear."""
    limit = max(gold, min(prices.values()))
    return {
        id: 1 + 12 * weight * (3 if 3 * prices[id] * room >= 2 * gold else 1) // (1 + army.count(Draftee(id)))
        for id, weight in pool.items()
        if prices[id] <= limit
    }


def _improve(army: list[Draftee], gold: int, rules: EncounterRules, catalog: Catalog) -> int:
    """Buys stars and then levels, for each soldier in turn, and returns the gold that is left."""
    stars = [("stars", 2 + step) for step in range(len(rules.star_prices))]
    for kind, rank in (*stars, *(("level", 2 + step) for step in range(len(rules.level_prices)))):
        for index, soldier in enumerate(army):
            better = soldier._replace(stars=rank) if kind == "stars" else soldier._replace(level=rank)
            if (cost := price_of(better, rules, catalog) - price_of(soldier, rules, catalog)) <= gold:
                army[index], gold = better, gold - cost
    return gold


def _cost(unit: str, catalog: Catalog) -> int:
    """A mod may have taken one of the game's units out of the shop. The enemy still pays its usual price."""
    return (catalog.get(Prefab, unit).get(Recruit) or shipped().catalog.get(Prefab, unit)[Recruit]).cost
