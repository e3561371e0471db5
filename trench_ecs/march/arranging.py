"""What can be done with the company between battles: kit, who fights, merging, dismissing and names."""

from collections.abc import Iterator
from dataclasses import replace

from components import Catalog, Phrase
from systems.queries.words import phrase
from trench_ecs.march.choices import Arrangement, Bench, Dismiss, Equip, MergeSoldiers, Rename, Unequip
from trench_ecs.march.company import field_size, fielded, lined_up, top_stars, with_soldier, without_soldier
from trench_ecs.march.effects import without_one
from trench_ecs.march.pools import content_of
from trench_ecs.march.state import MarchRun
from trench_ecs.missions.veterans import Veteran, can_equip, can_merge, fits, merged, renamed


def arrangements(run: MarchRun) -> Iterator[Arrangement]:
    """All that might be allowed, but for new names."""
    for soldier in run.company:
        number = soldier.number
        yield from (Equip(number, kit) for kit in dict.fromkeys(run.stash))
        yield from (Unequip(number, kit) for kit in soldier.kit)
        yield from (MergeSoldiers(number, one.number) for one in run.company if one.prefab == soldier.prefab)
        yield from (Bench(number, number not in run.resting), Dismiss(number))


def why_not_arrange(run: MarchRun, choice: Arrangement, catalog: Catalog) -> Phrase | None:
    if (soldier := run.soldier(choice.soldier)) is None:
        return phrase("march.why.not_now")
    cause = _cause(run, choice, soldier, catalog)
    return phrase(f"march.why.{cause}") if cause else None


def _cause(run: MarchRun, choice: Arrangement, soldier: Veteran, catalog: Catalog) -> str | None:
    match choice:
        case Equip(kit=kit) if kit not in run.stash:
            return "not_now"
        case Equip(kit=kit) if not can_equip(kit, soldier, content := content_of(run, catalog)):
            return (
                "unfit" if not fits(kit, soldier, content) else "has_it" if kit in soldier.kit else "no_slot"
            )
        case Unequip(kit=kit) if kit not in soldier.kit:
            return "not_now"
        case Bench(resting=resting) if resting == (soldier.number in run.resting):
            return "not_now"
        case Bench(resting=True) if len(fielded(run)) == 1:
            return "last_fighter"
        case Bench(resting=False) if len(fielded(run)) >= field_size(run, catalog):
            return "field_full"
        case MergeSoldiers() if not (
            (other := run.soldier(choice.other)) and can_merge(soldier, other, top_stars(run, catalog))
        ):
            return "unlike"
        case Dismiss() if len(run.company) == 1:
            return "last_soldier"
    return None


def arranged(run: MarchRun, choice: Arrangement, catalog: Catalog) -> MarchRun:
    """The choice must be allowed."""
    soldier = next(one for one in run.company if one.number == choice.soldier)
    match choice:
        case Equip(kit=kit):
            run = replace(run, stash=without_one(run.stash, kit))
            return with_soldier(run, replace(soldier, kit=(*soldier.kit, kit)))
        case Unequip(kit=kit):
            run = replace(run, stash=(*run.stash, kit))
            return with_soldier(run, replace(soldier, kit=without_one(soldier.kit, kit)))
        case Bench():
            return replace(run, resting=tuple(sorted({*run.resting} ^ {soldier.number})))
        case MergeSoldiers():
            return _joined(
                run, soldier, next(one for one in run.company if one.number == choice.other), catalog
            )
        case Dismiss():
            return replace(without_soldier(run, soldier, catalog), left=(*run.left, replace(soldier, kit=())))
        case Rename():
            return with_soldier(run, renamed(soldier, choice.name))


def _joined(run: MarchRun, soldier: Veteran, other: Veteran, catalog: Catalog) -> MarchRun:
    """The result fights if either did."""
    grown, spare = merged(soldier, other)
    company = tuple(grown if one is soldier else one for one in run.company if one is not other)
    resting = tuple(one for one in run.resting if one != soldier.number or other.number in run.resting)
    left = (*run.left, replace(other, kit=()))
    after = replace(run, company=company, resting=resting, stash=run.stash + spare, left=left)
    return lined_up(after, catalog, len(fielded(run)))
