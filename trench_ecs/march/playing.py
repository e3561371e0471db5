"""Beginning a run, and going through it choice by choice. Screens and computer players use the same."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date

from components import Catalog, MarchRules, Phrase
from components.march import Founder
from systems.queries.words import phrase
from trench_ecs.march.arranging import arranged, arrangements, why_not_arrange
from trench_ecs.march.choices import (
    Answer,
    Arrangement,
    BuyOffer,
    Choice,
    Decline,
    Fight,
    GiveUp,
    Go,
    HealSoldier,
    MoveOn,
    PickPerk,
    SellKit,
    Take,
)
from trench_ecs.march.company import has_room, newcomer, perks_due, with_gold, with_soldier
from trench_ecs.march.effects import applied, with_carrier, without_one
from trench_ecs.march.events import answered, asks_for_soldier, event_of, volunteers, why_closed
from trench_ecs.march.route_map import make_map
from trench_ecs.march.seeds import daily, roll, tidy_seed
from trench_ecs.march.state import MarchRun, RunStep, Visit
from trench_ecs.march.trade import at_reward, gold_with, on_offer, price_of, sale_price, treatment, with_offer

ARRIVALS: dict[str, RunStep] = {"depot": "depot", "event": "event"}


class NotAllowed(ValueError):
    """A choice that the run does not allow."""

    def __init__(self, choice: object, reason: Phrase) -> None:
        super().__init__(f"{choice}: {reason.key}")
        self.reason = reason


def begin(march: MarchRules, catalog: Catalog, commander: str, rank: int, seed: str | int) -> MarchRun:
    """A new run. Ranks count from 1. Raises `ValueError` for a commander or rank that the march lacks."""
    if commander not in march.companies or not 1 <= rank <= len(march.ranks):
        raise ValueError(f"{march.id} has no commander {commander!r}, or no rank {rank}")
    start, terms, seed = march.companies[commander], march.ranks[rank - 1], tidy_seed(seed)
    run = MarchRun(
        march.id,
        commander,
        rank,
        seed,
        make_map(march, catalog, terms, seed),
        march.company,
        enemy=terms.enemy,
        score_percent=terms.score,
        doctrines=tuple(dict.fromkeys(start.doctrines)),
        gold=start.gold,
        lives=march.company.lives,
    )
    for entry in start.soldiers:
        one = Founder(entry) if isinstance(entry, str) else entry
        soldier = newcomer(run, one.unit, catalog, one.level, one.stars)
        run = with_carrier(run, soldier, one.kit, catalog.under(march.ruleset))
    effects = [effect for one in march.ranks[:rank] for effect in one.effects]
    return replace(applied(run, effects, catalog, roll(seed, "rank")), news=())


def begin_daily(march: MarchRules, catalog: Catalog, day: date) -> MarchRun:
    """The march of that day."""
    fixed = daily(march, day)
    return replace(begin(march, catalog, fixed.commander, fixed.rank, fixed.seed), day=fixed.day)


def choices(run: MarchRun, catalog: Catalog) -> list[Choice]:
    """All that is allowed now, but for `Rename` and `GiveUp`. It is empty in a battle, and at the end."""
    if run.step in ("battle", "over"):
        return []
    return [
        *onward_choices(run, catalog),
        *(one for one in arrangements(run) if not why_not_arrange(run, one, catalog)),
    ]


def onward_choices(run: MarchRun, catalog: Catalog) -> list[Choice]:
    """Those of `choices` that cannot be taken back, and so bring the end nearer."""
    return [one for one in _candidates(run, catalog) if not _why_refused(run, one, catalog)]


def why_not(run: MarchRun, choice: Choice, catalog: Catalog) -> Phrase | None:
    """Why the choice is not allowed now, in a player's words. `None` if it is."""
    if run.over or (run.step == "battle" and not isinstance(choice, GiveUp)):
        return phrase("march.why.not_now")
    if isinstance(choice, GiveUp):
        return None
    if isinstance(choice, Arrangement):
        return why_not_arrange(run, choice, catalog)
    if not isinstance(choice, PickPerk) and perks_due(run, catalog):
        return phrase("march.why.perk_first")
    if (Fight() if isinstance(choice, Fight) else choice) in _candidates(run, catalog):
        return _why_refused(run, choice, catalog)
    event = event_of(run, catalog) if run.step == "event" else None
    if isinstance(choice, Answer) and event and 0 <= choice.option < len(event.options):
        return why_closed(run, event.options[choice.option], catalog) or phrase("march.why.pick_soldier")
    return phrase("march.why.not_now")


def choose(run: MarchRun, choice: Choice, catalog: Catalog) -> MarchRun:
    """The run after the choice. Raises `NotAllowed`."""
    if reason := why_not(run, choice, catalog):
        raise NotAllowed(choice, reason)
    match choice:
        case Go(place):
            step = ARRIVALS.get(run.map[run.stage + 1][place].kind, "briefing")
            return replace(run, step=step, path=(*run.path, Visit(place)), bought=(), news=())
        case Fight(attempt):
            return replace(run, step="battle", attempt=attempt)
        case Take(offer):
            paid = with_gold(run, gold_with(run, offer, catalog))
            return at_reward(with_offer(paid, offer, catalog), run.reward + 1)
        case Decline():
            return at_reward(with_gold(run, run.rules.decline_gold), run.reward + 1)
        case BuyOffer(offer):
            paid = replace(with_gold(run, -price_of(run, offer, catalog)), bought=(*run.bought, offer))
            return with_offer(paid, offer, catalog)
        case HealSoldier(number) if soldier := run.soldier(number):
            percent, price = treatment(run, soldier)
            return with_soldier(with_gold(run, -price), replace(soldier, wounds=soldier.wounds - percent))
        case SellKit(kit):
            return replace(with_gold(run, sale_price(run, kit, catalog)), stash=without_one(run.stash, kit))
        case Answer() if event := event_of(run, catalog):
            return answered(run, event, choice, catalog)
        case PickPerk(number, perk) if soldier := run.soldier(number):
            return with_soldier(run, replace(soldier, perks=(*soldier.perks, perk)))
        case GiveUp():
            return replace(run, step="over", ending="given_up", attempt="")
        case _ if isinstance(choice, Arrangement):
            return arranged(run, choice, catalog)
    return replace(run, step="way")


def _candidates(run: MarchRun, catalog: Catalog) -> Iterator[Choice]:
    """What the present step is about, whether or not the company can afford it."""
    if due := perks_due(run, catalog):
        yield from (PickPerk(due[0].number, perk) for perk in due[1])
    elif run.step == "way":
        yield from map(Go, run.ways)
    elif run.step == "briefing":
        yield Fight()
    elif run.step == "reward":
        yield from map(Take, on_offer(run, catalog))
        yield Decline()
    elif run.step == "depot":
        yield from map(BuyOffer, on_offer(run, catalog))
        yield from (HealSoldier(one.number) for one in run.company)
        yield from map(SellKit, dict.fromkeys(run.stash))
        yield MoveOn()
    elif run.step == "event":
        yield from list[Choice](_answers(run, catalog)) or [MoveOn()]


def _answers(run: MarchRun, catalog: Catalog) -> Iterator[Answer]:
    event = event_of(run, catalog)
    for index, option in enumerate(event.options if event else ()):
        if not why_closed(run, option, catalog):
            asks = asks_for_soldier(option)
            yield from (
                (Answer(index, one.number) for one in volunteers(run, option, catalog))
                if asks
                else [Answer(index)]
            )


def _why_refused(run: MarchRun, choice: Choice, catalog: Catalog) -> Phrase | None:
    if isinstance(choice, BuyOffer) and price_of(run, choice.offer, catalog) > run.gold:
        return phrase("march.why.gold")
    if isinstance(choice, Take | BuyOffer) and choice.offer.kind == "recruit" and not has_room(run):
        return phrase("march.why.full")
    if (
        isinstance(choice, HealSoldier)
        and (soldier := run.soldier(choice.soldier))
        and not treatment(run, soldier)[0]
    ):
        return phrase("march.why.gold" if soldier.wounds else "march.why.unhurt")
    return None
