"""What the effects of events and ranks do to a run. Each leaves news of what it did."""

from collections.abc import Iterable
from dataclasses import replace
from typing import assert_never

from components import Catalog, Prefab
from components.march_events import (
    ChangeLives,
    Circumstance,
    GainDoctrine,
    GainKit,
    GainSoldier,
    HealSoldiers,
    LoseKit,
    LoseSoldier,
    MarchEffect,
    PayCompany,
    PromoteSoldiers,
    RetrainSoldier,
    WoundSoldiers,
)
from components.veterans import Kit
from systems.queries.modifiers import traits_of
from trench_ecs.march.company import (
    has_room,
    newcomer,
    top_level,
    top_stars,
    with_doctrine,
    with_gold,
    with_newcomer,
    with_news,
    with_soldier,
    without_soldier,
)
from trench_ecs.march.mending import refitted
from trench_ecs.march.pools import content_of, kit_pool, march_doctrines, march_of, recruit_pool
from trench_ecs.march.seeds import drawn, roll
from trench_ecs.march.state import MarchRun, News
from trench_ecs.missions.veterans import Fallen, Veteran

SoldierEffect = HealSoldiers | WoundSoldiers | PromoteSoldiers | RetrainSoldier | LoseSoldier
WORST_WOUNDS = 90
MOST_LIVES = 9


def applied(
    run: MarchRun, effects: Iterable[MarchEffect], catalog: Catalog, number: int, chosen: int | None = None
) -> MarchRun:
    """`number` decides the draws, and all effects `on` a `random` soldier befall the same one."""
    catalog, lot = content_of(run, catalog), by_lot(run, number).number
    for index, effect in enumerate(effects):
        if isinstance(effect, SoldierEffect):
            wanted = {"chosen": chosen, "random": lot}.get(effect.on)
            for soldier in run.company:
                if effect.on == "all" or soldier.number == wanted:
                    run = on_soldier(run, effect, soldier, catalog)
        else:
            run = _on_company(run, effect, catalog, roll("effect", number, index))
    return run


def by_lot(run: MarchRun, number: int) -> Veteran:
    return min(run.company, key=lambda one: roll("lot", number, one.number))


def on_soldier(run: MarchRun, effect: SoldierEffect, soldier: Veteran, catalog: Catalog) -> MarchRun:
    """The very same run, if it can do nothing to this soldier."""
    name, after, news = soldier.name, soldier, []
    match effect:
        case HealSoldiers():
            after = replace(soldier, wounds=max(0, soldier.wounds - effect.percent))
            news = [News("healed", soldier.wounds - after.wounds, soldier=name)]
        case WoundSoldiers():
            after = replace(
                soldier, wounds=max(soldier.wounds, min(WORST_WOUNDS, soldier.wounds + effect.percent))
            )
            news = [News("wounded", after.wounds, soldier=name)]
        case PromoteSoldiers():
            level = max(
                soldier.level, min(soldier.level + effect.levels, top_level(run, soldier.prefab, catalog))
            )
            stars = max(soldier.stars, min(soldier.stars + effect.stars, top_stars(run, catalog)))
            after = replace(soldier, level=level, stars=stars)
            news = [News("promoted", level, soldier=name)] * (level > soldier.level)
            news += [News("starred", stars, soldier=name)] * (stars > soldier.stars)
        case RetrainSoldier() if effect.unit != soldier.prefab:
            after = refitted(replace(soldier, prefab=effect.unit), catalog)
            run = replace(run, stash=run.stash + tuple(id for id in soldier.kit if id not in after.kit))
            news = [News("retrained", 0, effect.unit, name)]
        case LoseSoldier() if len(run.company) > 1:
            run = without_soldier(run, soldier, catalog)
            if effect.dies:
                run = replace(run, fallen=(*run.fallen, Fallen(soldier, run.place.event if run.path else "")))
            else:
                run = replace(run, left=(*run.left, replace(soldier, kit=())))
            return with_news(run, News("fell" if effect.dies else "left", 0, soldier.prefab, name))
    return run if after == soldier else with_news(with_soldier(run, after), *news)


def _on_company(
    run: MarchRun,
    effect: PayCompany | ChangeLives | GainSoldier | GainKit | LoseKit | GainDoctrine | Circumstance,
    catalog: Catalog,
    number: int,
) -> MarchRun:
    march = march_of(run, catalog)
    match effect:
        case PayCompany():
            after = with_gold(run, effect.amount)
            return with_news(after, News("gold", after.gold - run.gold)) if after != run else run
        case ChangeLives():
            lives = max(1, min(MOST_LIVES, run.lives + effect.amount))
            return (
                with_news(replace(run, lives=lives), News("lives", lives - run.lives))
                if lives != run.lives
                else run
            )
        case GainSoldier():
            return _with_recruit(run, effect, catalog, number)
        case GainKit():
            pool = [one.id for one in kit_pool(march, catalog) if effect.rarity in (None, one[Kit].rarity)]
            kit = effect.kit or _first(pool, number)
            return with_news(replace(run, stash=(*run.stash, kit)), News("kit", id=kit)) if kit else run
        case LoseKit():
            return _without_kit(run, catalog)
        case GainDoctrine():
            doctrine = _first(
                [effect.doctrine] if effect.doctrine else march_doctrines(march, catalog),
                number,
                run.doctrines,
            )
            return (
                with_news(with_doctrine(run, doctrine, catalog), News("doctrine", id=doctrine))
                if doctrine
                else run
            )
        case Circumstance():
            return with_news(
                replace(run, circumstances=(*run.circumstances, effect)), News("ahead", ahead=effect)
            )
    assert_never(effect)


def _first(ids: list[str], number: int, but: tuple[str, ...] = ()) -> str:
    """The draw does not depend on what is left out, so it is the same for all who lack that one."""
    return next((id for id in drawn(dict.fromkeys(ids, 1), len(but) + 1, number) if id not in but), "")


def _with_recruit(run: MarchRun, effect: GainSoldier, catalog: Catalog, number: int) -> MarchRun:
    pool = recruit_pool(march_of(run, catalog), catalog)
    unit = effect.unit or _first([one.id for one in pool if effect.trait in (None, *traits_of(one))], number)
    if not unit:
        return run
    if not has_room(run):
        return with_news(replace(run, stash=run.stash + effect.kit), News("no_room", id=unit))
    soldier = replace(newcomer(run, unit, catalog, effect.level, effect.stars), wounds=effect.wounds)
    return with_news(with_carrier(run, soldier, effect.kit, catalog), News("joined", 0, unit, soldier.name))


def with_carrier(run: MarchRun, soldier: Veteran, kit: tuple[str, ...], catalog: Catalog) -> MarchRun:
    """A newcomer who brings kit. What does not fit goes to the stash."""
    soldier, spare = refitted(replace(soldier, kit=tuple(dict.fromkeys(kit))), catalog), list(kit)
    for id in soldier.kit:
        spare.remove(id)
    return with_newcomer(replace(run, stash=(*run.stash, *spare)), soldier, catalog)


def without_one(ids: tuple[str, ...], id: str) -> tuple[str, ...]:
    return ids[: ids.index(id)] + ids[ids.index(id) + 1 :]


def kit_to_lose(run: MarchRun, catalog: Catalog) -> str | None:
    """The cheapest piece in the stash, or else the cheapest that anybody carries."""
    ids = run.stash or [id for one in run.company for id in one.kit]
    return min(ids, key=lambda id: (catalog.get(Prefab, id)[Kit].price, id), default=None)


def _without_kit(run: MarchRun, catalog: Catalog) -> MarchRun:
    if (kit := kit_to_lose(run, catalog)) is None:
        return run
    if kit in run.stash:
        run = replace(run, stash=without_one(run.stash, kit))
    else:
        bearer = next(one for one in run.company if kit in one.kit)
        run = with_soldier(run, replace(bearer, kit=without_one(bearer.kit, kit)))
    return with_news(run, News("kit_lost", id=kit))
