"""Questions about a run's company, and the small changes that choices, events and battles share."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from components import Abilities, Catalog, Commander, Doctrine, Modifier, Prefab, Rank
from components.effects import Boost
from systems.queries.growth import most_stars
from trench_ecs.march.pools import content_of, listed_abilities, march_of, prefab_of, ruleset_of
from trench_ecs.march.seeds import roll
from trench_ecs.march.state import MarchRun, News
from trench_ecs.missions.veterans import Veteran, enlist, perk_choices, ranked

MOST_FIELDED = 8
"""As many as a mission has places for."""
MOST_GOLD = 1_000_000


def fielded(run: MarchRun) -> tuple[Veteran, ...]:
    """Those who fight the next battle."""
    return tuple(one for one in run.company if one.number not in run.resting)


def field_size(run: MarchRun, catalog: Catalog) -> int:
    """How many may fight at once."""
    extra = sum(one.add for one in side_modifiers(run, catalog) if one.stat == "slots")
    return max(1, min(MOST_FIELDED, run.rules.field + extra))


def side_modifiers(run: MarchRun, catalog: Catalog) -> Iterator[Modifier]:
    """What the commander and the doctrines always give. Their `slots` and `price` count between battles."""
    catalog = content_of(run, catalog)
    doctrines = [one for id in run.doctrines if (one := prefab_of("doctrine", id, catalog))]
    commander = catalog.find(Commander, run.commander)
    for doctrine in doctrines:
        yield from doctrine[Doctrine].modifiers
    for abilities in (commander.abilities if commander else None, *(one.get(Abilities) for one in doctrines)):
        for ability in listed_abilities(abilities, catalog):
            if not (ability.when or ability.if_ or ability.unless):
                yield from (
                    one for effect in ability.effects if isinstance(effect, Boost) for one in effect.modifiers
                )


def top_level(run: MarchRun, unit: str, catalog: Catalog) -> int:
    prefab = content_of(run, catalog).find(Prefab, unit)
    return run.rules.top_level if prefab and prefab.get(Rank) else 1


def top_stars(run: MarchRun, catalog: Catalog) -> int:
    return most_stars(ruleset_of(march_of(run, catalog), catalog))


def perks_due(run: MarchRun, catalog: Catalog) -> tuple[Veteran, tuple[str, ...]] | None:
    """The first soldier who has a perk to choose, with the perks. The run waits for this."""
    if run.step in ("battle", "over"):
        return None
    catalog, seed = content_of(run, catalog), roll(run.seed, "perks")
    return next(((one, perks) for one in run.company if (perks := perk_choices(one, catalog, seed))), None)


def newcomer(run: MarchRun, unit: str, catalog: Catalog, level: int = 1, stars: int = 1) -> Veteran:
    """The soldier who would join now, with a number and a name that nobody in this run has had."""
    level, stars = min(level, top_level(run, unit, catalog)), min(stars, top_stars(run, catalog))
    known, seed = (*run.company, *run.left, *run.absent), roll(run.seed, "name", run.stage, unit)
    return enlist(unit, seed, known, catalog, level, stars, run.fallen)


def has_room(run: MarchRun) -> bool:
    return len(run.company) < run.rules.most


def with_newcomer(run: MarchRun, soldier: Veteran, catalog: Catalog) -> MarchRun:
    """The newcomer fights if there is a place."""
    waits = len(fielded(run)) >= field_size(run, catalog)
    return replace(run, company=(*run.company, soldier), resting=run.resting + (soldier.number,) * waits)


def with_soldier(run: MarchRun, soldier: Veteran) -> MarchRun:
    """With this in place of the one who has its number."""
    return replace(
        run, company=tuple(soldier if one.number == soldier.number else one for one in run.company)
    )


def without_soldier(run: MarchRun, soldier: Veteran, catalog: Catalog) -> MarchRun:
    """The kit goes to the stash, and another takes the place in the line. The caller says where it went."""
    company = tuple(one for one in run.company if one.number != soldier.number)
    return lined_up(replace(run, company=company, stash=run.stash + soldier.kit), catalog, len(fielded(run)))


def lined_up(run: MarchRun, catalog: Catalog, wanted: int = MOST_FIELDED) -> MarchRun:
    """With so many fighting, as far as the field allows. Vacancies go to the least wounded."""
    order = sorted(run.company, key=lambda one: (one.number in run.resting, one.wounds))
    resting = order[max(1, min(wanted, field_size(run, catalog))) :]
    return replace(run, resting=tuple(sorted(one.number for one in resting)))


def with_doctrine(run: MarchRun, doctrine: str, catalog: Catalog) -> MarchRun:
    """Places in the line that it brings are filled at once."""
    after = replace(run, doctrines=(*run.doctrines, doctrine))
    return lined_up(after, catalog, len(fielded(run)) + field_size(after, catalog) - field_size(run, catalog))


def with_gold(run: MarchRun, amount: int) -> MarchRun:
    return replace(run, gold=max(0, min(MOST_GOLD, run.gold + amount)))


def with_news(run: MarchRun, *news: News) -> MarchRun:
    return replace(run, news=run.news + news)


def with_replacements(
    run: MarchRun, lost: Sequence[Veteran], catalog: Catalog, alike: bool = False
) -> MarchRun:
    """Raw recruits for those who were lost, while the company is below its least.

    With `alike` they are of the same kinds, the best first, so that one defeat does not decide the next.
    """
    units, best = march_of(run, catalog).replacements, ranked(lost, content_of(run, catalog)) if alike else ()
    for index in range(min(len(lost), run.rules.least - len(run.company)) if units else 0):
        unit = units[roll(run.seed, "replacement", run.stage, index) % len(units)]
        soldier = newcomer(run, best[index].prefab if index < len(best) else unit, catalog)
        run = with_news(with_newcomer(run, soldier, catalog), News("joined", 0, soldier.prefab, soldier.name))
    return run


def shifted(run: MarchRun, what: str, amount: int) -> int:
    """The amount under the run's circumstances. `what` is one of their percentages."""
    percent: int = 100 + sum(getattr(one, what) for one in run.circumstances)
    return amount * max(10, percent) // 100
