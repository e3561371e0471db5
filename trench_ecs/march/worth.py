"""What a company is worth, in gold. Computer players choose by it, and it tells how a fight stands."""

from components import Ability, Catalog, Prefab, Recruit
from components.effects import Boost
from components.veterans import Kit
from trench_ecs.march.company import field_size
from trench_ecs.march.pools import prefab_of
from trench_ecs.march.state import MarchRun
from trench_ecs.missions.veterans import Veteran, fits

# All but LIFE and UNPRICED are percentages.
STAR, LEVEL, WOUNDS, RESERVE, DOCTRINE, ABILITY = 70, 12, 60, 35, 10, 8
SAVINGS = 60
"""What gold is worth while a depot can still be reached."""
LIFE, UNPRICED = 200, 50


def soldier_worth(soldier: Veteran, catalog: Catalog) -> int:
    """Without kit."""
    recruit = catalog.get(Prefab, soldier.prefab).get(Recruit)
    worth: int = (
        (recruit.cost if recruit else UNPRICED)
        * (100 + STAR) ** (soldier.stars - 1)
        // 100 ** (soldier.stars - 1)
    )
    return worth * (100 + LEVEL * (soldier.level - 1)) * (10_000 - WOUNDS * soldier.wounds) // 1_000_000


def kit_price(id: str, catalog: Catalog) -> int:
    return catalog.get(Prefab, id)[Kit].price


def by_worth(run: MarchRun, catalog: Catalog) -> list[Veteran]:
    """The company, the best first."""
    return sorted(run.company, key=lambda one: (-soldier_worth(one, catalog), one.number))


def line_worth(run: MarchRun, catalog: Catalog) -> int:
    """The best soldiers for whom the field has room, with the company's kit and doctrines."""
    line = by_worth(run, catalog)[: field_size(run, catalog)]
    pieces = (*run.stash, *(id for one in run.company for id in one.kit))
    kit = sum(kit_price(id, catalog) for id in pieces if any(fits(id, one, catalog) for one in line))
    return (
        sum(soldier_worth(one, catalog) for one in line) * (100 + DOCTRINE * len(run.doctrines)) // 100 + kit
    )


def run_worth(run: MarchRun, catalog: Catalog) -> int:
    """All that helps to win it."""
    line, size = line_worth(run, catalog), field_size(run, catalog)
    reserve = sum(soldier_worth(one, catalog) for one in by_worth(run, catalog)[size:]) * RESERVE // 100
    ahead = run.map[run.stage + 1 :]
    savings = run.gold * SAVINGS // 100 if any(one.kind == "depot" for stage in ahead for one in stage) else 0
    battles = max(1, sum(any(one.encounter for one in stage) for stage in ahead))
    percent = sum(
        (
            ABILITY * (_benefit(one.own, catalog) - _benefit(one.enemy, catalog))
            - one.strength
            + (one.pay - one.prices + one.rest // 2) // 5
        )
        * min(one.battles or battles, battles)
        for one in run.circumstances
    )
    return line + reserve + savings + run.lives * LIFE + line * percent // (100 * battles)


def _benefit(ids: tuple[str, ...], catalog: Catalog) -> int:
    """One for each shared ability, but less one for each whose bonuses make its side worse."""
    abilities = (prefab[Ability] for id in ids if (prefab := prefab_of("ability", id, catalog)))
    return sum(-1 if _is_drawback(ability) else 1 for ability in abilities)


def _is_drawback(ability: Ability) -> bool:
    changes = [one for effect in ability.effects if isinstance(effect, Boost) for one in effect.modifiers]
    return bool(changes) and all(
        (one.add + one.percent < 0) != (one.stat == "damage_taken") for one in changes
    )
