"""Fits a stored run to the content that is loaded now."""

from dataclasses import replace

from components import Catalog
from trench_ecs.march.company import fielded, lined_up, with_replacements
from trench_ecs.march.pools import content_of, prefab_of
from trench_ecs.march.state import MarchRun
from trench_ecs.missions.veterans import Veteran, fits


def mended(run: MarchRun, catalog: Catalog) -> MarchRun:
    """Call this on a run that was stored. It is the very same run if nothing is amiss.

    Soldiers, kit and doctrines whose mod is gone are put by, and come back with it. A perk that is gone is
    chosen anew. A battle under way has its own rules, so it is left alone until it ends.
    """
    if run.step in ("battle", "over"):
        return run
    content, everybody = content_of(run, catalog), (*run.company, *run.absent)
    present = [one for one in everybody if prefab_of("unit", one.prefab, content)]
    company = tuple(refitted(one, content) for one in present)
    dropped = (id for was, now in zip(present, company, strict=True) for id in was.kit if id not in now.kit)
    things = (*run.stash, *run.doctrines, *dropped, *run.shelved)
    stash = tuple(id for id in things if prefab_of("kit", id, content))
    doctrines = tuple(dict.fromkeys(id for id in things if prefab_of("doctrine", id, content)))
    after = replace(
        run,
        company=company,
        absent=tuple(one for one in everybody if one not in present),
        stash=stash,
        doctrines=doctrines,
        shelved=tuple(id for id in things if id not in stash and id not in doctrines),
    )
    after = with_replacements(after, [one for one in run.company if one not in present], catalog)
    after = lined_up(after, catalog, len(fielded(run)))
    if not after.company:
        return replace(after, step="over", ending="lost")
    return run if after == run else after


def refitted(soldier: Veteran, catalog: Catalog) -> Veteran:
    """With only the kit and perks that exist, and fit its kind of unit."""

    def kept(kind: str, ids: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(id for id in ids if prefab_of(kind, id, catalog) and fits(id, soldier, catalog))

    return replace(soldier, kit=kept("kit", soldier.kit), perks=kept("perk", soldier.perks))
