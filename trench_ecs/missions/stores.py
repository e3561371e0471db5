"""What a campaign's medals buy. Whatever is bought can be given back for its whole price."""

from collections.abc import Sequence
from dataclasses import replace

from components import Campaign, Catalog, Mission
from trench_ecs.missions.careers import Career, Honours, Run
from trench_ecs.missions.veterans import Veteran


def medals_left(campaign: Campaign, career: Career, catalog: Catalog) -> int:
    missions = (catalog.get(Mission, stop.mission) for stop in campaign.missions)
    earned = ((one, career.honours.get(one.id, Honours()).medals) for one in missions)
    won = sum(place in places for one, places in earned for place in range(len(one.medals)))
    return won - sum(campaign.stores.get(id, 0) for id in career.bought)


def with_bought(career: Career, kit: str, campaign: Campaign, catalog: Catalog) -> Career:
    """As it was, if the medals do not suffice."""
    if kit in career.bought or campaign.stores[kit] > medals_left(campaign, career, catalog):
        return career
    return replace(career, bought=(*career.bought, kit))


def with_returned(career: Career, kit: str) -> Career:
    """Whoever carries it, in either run, hands it in."""

    def stripped(run: Run) -> Run:
        won = {id: tuple(without_kit(one, kit) for one in some) for id, some in run.won.items()}
        return replace(run, won=won)

    bought = tuple(id for id in career.bought if id != kit)
    return replace(
        career, bought=bought, usual_run=stripped(career.usual_run), iron_run=stripped(career.iron_run)
    )


def without_kit(veteran: Veteran, kit: str) -> Veteran:
    return replace(veteran, kit=tuple(id for id in veteran.kit if id != kit))


def spare_kit(campaign: Campaign, career: Career, company: Sequence[Veteran]) -> list[str]:
    """What is bought, and carried by nobody in this company. So the kit of the fallen comes back."""
    carried = {id for one in company for id in one.kit}
    return [id for id in career.bought if id in campaign.stores and id not in carried]
