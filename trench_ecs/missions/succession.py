"""A campaign that replaces another: the progress that it takes over, and which of the two are offered."""

from dataclasses import replace

from components import Campaign, Catalog, Mission
from trench_ecs.content.shipped import shipped
from trench_ecs.missions.careers import Career, Careers, Carried, Honours, Run, with_names
from trench_ecs.missions.veterans import Fallen, Veteran


def career_in(careers: Careers, id: str, catalog: Catalog) -> Career:
    """A campaign's progress, with all that it takes over. The replaced campaign keeps its own."""
    career, campaign = careers.campaigns.get(id, Career()), catalog.find(Campaign, id)
    if campaign and (earlier := careers.campaigns.get(campaign.replaces)):
        career = _carried_across(
            career if id in careers.campaigns else Career(earlier.iron), earlier, campaign
        )
    runs = (with_names(career.run(iron), catalog) for iron in (False, True))
    return replace(career, usual_run=next(runs), iron_run=next(runs))


def on_offer(careers: Careers, catalog: Catalog) -> list[Campaign]:
    """The shipped campaign first. A replaced one only if the player has begun it, or a mod changes it."""
    campaigns, own = catalog.all(Campaign), shipped().catalog
    replaced = {one.replaces for one in campaigns}

    def is_wanted(campaign: Campaign) -> bool:
        career = careers.campaigns.get(campaign.id, Career())
        parts = campaign, *(catalog.get(Mission, stop.mission) for stop in campaign.missions)
        is_changed = campaign.id in own.definitions and any(own.definitions.get(p.id) != p for p in parts)
        return is_changed or bool(career.honours) or career.usual_run.is_begun or career.iron_run.is_begun

    offered = [one for one in campaigns if one.id not in replaced or is_wanted(one)] or campaigns
    return sorted(offered, key=lambda one: (one.id in replaced, one.id not in own.definitions))


def _carried_across(career: Career, earlier: Career, campaign: Campaign) -> Career:
    heirs = {stop.replaces: stop.mission for stop in campaign.missions if stop.replaces}
    honours = dict(career.honours)
    for id, old in earlier.honours.items():
        if id in heirs:
            new = honours.get(heirs[id], Honours())
            medals = tuple(sorted({*new.medals, *old.medals}))
            honours[heirs[id]] = replace(new, medals=medals, score=max(new.score, old.score))
    usual, iron = (_with_wins(career.run(mode), earlier.run(mode), heirs) for mode in (False, True))
    return replace(career, usual_run=usual, iron_run=iron, honours=honours)


def _with_wins(run: Run, earlier: Run, heirs: dict[str, str]) -> Run:
    """Each win and each lost life comes across once, so starting over is not undone."""
    fresh = [id for id in earlier.won if id in heirs and id not in run.carried.missions]
    defeats = run.defeats + max(0, earlier.defeats - run.carried.defeats)
    new = [id for id in fresh if heirs[id] not in run.won]
    # The two campaigns count their soldiers apart, so a number may be taken.
    shift = max((one.number for one in run.everybody), default=0)

    def renumbered(one: Veteran) -> Veteran:
        return replace(one, number=one.number and one.number + shift)

    won = {heirs[id]: tuple(map(renumbered, earlier.won[id])) for id in new}
    fallen = (Fallen(renumbered(one.veteran), heirs[one.where]) for one in earlier.fallen if one.where in new)
    carried = Carried((*run.carried.missions, *fresh), earlier.defeats)
    return replace(run, won=run.won | won, defeats=defeats, fallen=(*run.fallen, *fallen), carried=carried)
