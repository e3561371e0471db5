"""A computer player's choices between battles. It judges by prices and numbers, and never peeks at a draw."""

from dataclasses import replace
from functools import cache

from components import Catalog
from components.march_events import EventOutcome
from trench_ecs.march.arranging import why_not_arrange
from trench_ecs.march.battles import strength_at
from trench_ecs.march.choices import (
    Answer,
    Bench,
    BuyOffer,
    Choice,
    Dismiss,
    Equip,
    Go,
    HealSoldier,
    MergeSoldiers,
    MoveOn,
    SellKit,
    Unequip,
)
from trench_ecs.march.company import field_size, fielded, has_room, perks_due
from trench_ecs.march.effects import applied
from trench_ecs.march.events import event_of
from trench_ecs.march.playing import choose, onward_choices
from trench_ecs.march.pools import content_of
from trench_ecs.march.state import BATTLES, MarchRun, Place
from trench_ecs.march.trade import on_offer
from trench_ecs.march.worth import by_worth, kit_price, line_worth, run_worth, soldier_worth
from trench_ecs.missions.veterans import can_equip, fits

REWARD_WORTH, EVENT_WORTH = 90, 100
SAFE_ODDS = 110
"""The company's worth, in percent of the enemy's strength, below which a battle is feared."""


def sensible_choice(run: MarchRun, catalog: Catalog) -> Choice:
    """One of `choices`. Asked again and again, it comes to the next battle or the end."""
    catalog = content_of(run, catalog)
    onward = onward_choices(run, catalog)
    if perks_due(run, catalog):
        # The first is the one for the soldier's class.
        return onward[0]
    if (
        arrangement := _merge(run, catalog)
        or _room(run, catalog)
        or _line_up(run, catalog)
        or _kit(run, catalog)
    ):
        return arrangement
    if run.step == "way":
        return _way(run, catalog)
    if run.step == "depot":
        return _purchase(run, onward, catalog)
    return max(onward, key=lambda choice: _expected(run, choice, catalog))


def _expected(run: MarchRun, choice: Choice, catalog: Catalog) -> int:
    """An answer is judged by its odds, with draws that are not the run's own."""
    if not (isinstance(choice, Answer) and (event := event_of(run, catalog))):
        return run_worth(choose(run, choice, catalog), catalog)
    option, blind = event.options[choice.option], replace(run, step="way")
    outcomes = option.outcomes or (EventOutcome(""),)
    ends = (
        (one.weight, applied(blind, (*option.effects, *one.effects), catalog, 0, choice.soldier))
        for one in outcomes
    )
    return sum(weight * run_worth(end, catalog) for weight, end in ends) // sum(
        one.weight for one in outcomes
    )


def _merge(run: MarchRun, catalog: Catalog) -> MergeSoldiers | None:
    """Only soldiers for whom the field has no place are merged away."""
    if len(run.company) <= field_size(run, catalog):
        return None
    order = [one.number for one in sorted(run.company, key=lambda one: (-len(one.perks), one.number))]
    pairs = (MergeSoldiers(one, other) for index, one in enumerate(order) for other in order[index + 1 :])
    allowed = [pair for pair in pairs if not why_not_arrange(run, pair, catalog)]
    best = max(allowed, key=lambda pair: line_worth(choose(run, pair, catalog), catalog), default=None)
    return (
        best if best and line_worth(choose(run, best, catalog), catalog) > line_worth(run, catalog) else None
    )


def _room(run: MarchRun, catalog: Catalog) -> Dismiss | None:
    """A full company lets its weakest go for a reward's recruit."""
    is_wanted = run.step == "reward" and any(one.kind == "recruit" for one in on_offer(run, catalog))
    if is_wanted and not has_room(run) and len(run.company) > field_size(run, catalog):
        return Dismiss(by_worth(run, catalog)[-1].number)
    return None


def _line_up(run: MarchRun, catalog: Catalog) -> Bench | None:
    best = {one.number for one in by_worth(run, catalog)[: field_size(run, catalog)]}
    swaps = (Bench(one.number, one.number not in best) for one in run.company)
    return next((swap for swap in swaps if not why_not_arrange(run, swap, catalog)), None)


def _kit(run: MarchRun, catalog: Catalog) -> Equip | Unequip | None:
    """The dearest piece goes to the best fighter whom it fits. Those who rest hand theirs in."""
    for soldier in run.company:
        if soldier.kit and soldier.number in run.resting:
            return Unequip(soldier.number, soldier.kit[0])
    fighters = sorted(fielded(run), key=lambda one: -soldier_worth(one, catalog))
    pieces = sorted(run.stash, key=lambda id: -kit_price(id, catalog))
    return next(
        (Equip(one.number, id) for id in pieces for one in fighters if can_equip(id, one, catalog)), None
    )


def _purchase(run: MarchRun, onward: list[Choice], catalog: Catalog) -> Choice:
    """Sells what fits nobody, then buys what gives the most for its price, while that beats saving."""
    for choice in onward:
        if isinstance(choice, SellKit) and not any(fits(choice.kit, one, catalog) for one in run.company):
            return choice
    now, best = run_worth(run, catalog), dict[Choice, int]()
    for choice in (one for one in onward if isinstance(one, BuyOffer | HealSoldier)):
        after = choose(run, choice, catalog)
        if (gain := run_worth(after, catalog) - now) > 0:
            best[choice] = 1000 * gain // max(1, run.gold - after.gold)
    return max(best, key=best.__getitem__, default=MoveOn())


def _way(run: MarchRun, catalog: Catalog) -> Go:
    """The best way to the end, where each stage counts half as much as the one before."""
    strength, is_short = line_worth(run, catalog), len(run.company) < field_size(run, catalog)

    def appeal(place: Place) -> int:
        if place.kind not in BATTLES:
            wounds = sum(one.wounds for one in run.company)
            return min(run.gold, run.gold // 2 + wounds // 2) if place.kind == "depot" else EVENT_WORTH
        # An elite comes on top of a hard battle's strength.
        enemy = strength_at(run, place) * (125 if place.kind == "hard" else 100) // 100
        prizes = sum(REWARD_WORTH * (2 if is_short and one.kind == "recruit" else 1) for one in place.rewards)
        return place.gold + prizes - 2 * max(0, enemy * SAFE_ODDS // 100 - strength)

    @cache
    def onward(stage: int, number: int) -> int:
        place = run.map[stage][number]
        return appeal(place) + max((onward(stage + 1, one) for one in place.onward), default=0) // 2

    return Go(max(run.ways, key=lambda number: onward(run.stage + 1, number)))
