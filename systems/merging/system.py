"""The rule of merging."""

from components import Merge, Merged, Step
from components.abilities import NoticeLater
from systems.merging.queries import merge_plan
from systems.queries.fog import known_to
from systems.queries.growth import stars_of
from systems.queries.lasting import has_abilities
from systems.rules.agenda import Consequences, RuleSystem, resolves
from systems.rules.mutations import become
from systems.rules.snapshots import number_of, snapshot
from systems.world import delete


class MergeSystem(RuleSystem):
    """Replaces like units with fewer that have one more star."""

    @resolves(Merge)
    def merge(self, step: Merge) -> Consequences:
        # As it was allowed: an enemy whom the fog hides does not prevent it.
        view = known_to(snapshot(), snapshot().turn.player)
        plan = merge_plan(view, view.occupants[step.unit], view.occupants[step.onto])
        assert plan
        results = {result.uid: result for result in plan.results}
        for part in plan.parts:
            if part.uid in results:
                become(number_of(part), results[part.uid])
            else:
                delete(number_of(part))
        first = plan.results[0]
        parts, made = (tuple((unit.uid, unit.tile) for unit in units) for units in (plan.parts, plan.results))
        yield Merged(first.prefab, first.player, stars_of(first), parts, made)


def notice_merge(step: Merge) -> list[Step]:
    view = snapshot()
    return [NoticeLater("merged", number_of(view.occupants[step.onto]))] if has_abilities(view.rules) else []
