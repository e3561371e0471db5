"""How merging shows on the screen."""

from collections.abc import Iterable, Iterator

from components import Catalog, Command, Entity, Merge, Merged, Phrase, Ruleset, Tile, View
from components.inputs import Selection
from components.merging import merge_rules
from components.screen import Situation
from systems.frontend.acting.actor import Actor, Beat, Scene, middle, scene
from systems.frontend.acting.effects import burst
from systems.frontend.acting.moments import punctuate, starred
from systems.frontend.describing import figures, rule_words
from systems.frontend.handlers.orders import means_rearranging, own_unit
from systems.frontend.hooks import BUY_BUTTONS, FORECAST, MARKS, ORDERS, PARTNERS, RULEBOOK, Chapter
from systems.frontend.interface.nodes import Node
from systems.frontend.interface.widgets import button, row, stat, text
from systems.frontend.resources import Resources
from systems.frontend.screen_world import cue, mark_dirty
from systems.hooks import CAUTIONS
from systems.merging import legend  # noqa: F401  It registers itself.
from systems.merging.queries import available_merges, merge_plan
from systems.merging.reasons import merge_cautions, plan_with, why_nothing_merges
from systems.phase.wording import turn_words
from systems.queries.board import distance
from systems.queries.naming import name_in
from systems.queries.turns import allows, is_open
from systems.queries.words import name_of, phrase
from systems.rules.preview import Preview
from systems.world import single

CAUTIONS.add(90)(merge_cautions)


@ORDERS.add(10)
def _orders(view: View, unit: Entity, tile: Tile) -> Iterator[Command]:
    onto = own_unit(tile)
    if not (onto and onto.uid != unit.uid and merge_rules(view.ruleset)):
        return
    # Whoever drags a unit onto its like means to merge, and is told why not, wherever the two stand.
    if means_rearranging(view, unit, tile) or (single(Selection).carrying and onto.prefab == unit.prefab):
        yield Merge(unit.tile, tile)


@PARTNERS.add()
def _partners(view: View, unit: Entity, tile: Tile | None) -> list[Entity]:
    """The group on the tile, or else every unit that this one could be dropped on."""
    onto = view.occupants.get(tile) if tile else None
    if onto and onto is not unit and (plan := merge_plan(view, unit, onto)):
        return plan.parts
    return [view.occupants[merge.onto] for merge in available_merges(view) if merge.unit == unit.tile]


@MARKS.add()
def _marks(view: View, unit: Entity, plan: Preview | None) -> Iterator[tuple[str, Iterable[Tile]]]:
    if allows(view, "buy"):
        mates = PARTNERS(view, unit, single(Selection).cursor)
        # In an open turn the unit to keep is selected, and the key merges the others into it.
        if not mates and is_open(view) and (found := plan_with(view, unit)):
            mates = [part for part in found.parts if part.uid != unit.uid]
        yield "merge", [mate.tile for mate in mates]


@FORECAST.add()
def _forecast(view: View, plan: Preview) -> Iterator[Node]:
    for merged in (event for event in plan.events if isinstance(event, Merged)):
        result = plan.after.entities[merged.results[0][0]]
        yield stat(
            "merge", phrase("forecast.merge", parts=len(merged.parts), results=len(merged.results)), "label"
        )
        yield row(
            text("gold", name_of(view.rules.prefabs[result.prefab])), stat("star", merged.stars, "gold")
        )
        yield row([stat(name, value) for name, value in figures(result)[:2]])


@BUY_BUTTONS.add(10)
def _buttons(view: View, unit: Entity | None, barred: Phrase | None) -> Iterator[Node]:
    if merge_rules(view.ruleset):
        merges = [] if barred else available_merges(view)
        if unit and is_open(view):
            # Here no click merges, so this is how the keys and a gamepad choose among them.
            merges.sort(key=lambda merge: (merge.onto != unit.tile, merge.unit != unit.tile))
        first = next(iter(merges), None)
        refusal = barred or (None if first else why_nothing_merges(view, unit))
        yield button("merge_ready" if first else "merge", command=first, refusal=refusal)


@RULEBOOK.add(40)
def _chapters(rules: Ruleset, catalog: Catalog) -> Iterator[Chapter]:
    if merge := merge_rules(rules):
        pair = merge.pair_size and rule_words("merge_pair", merge)
        calm = merge.blocked_within and rule_words("merge_blocked", merge)
        yield "merging", "merge", [turn_words("merge", rules, merge), pair, calm, rule_words("stars", merge)]


@scene.register
def _merged(event: Merged, resources: Resources) -> Scene:
    """Each part flies to the nearest result, from wherever it is: one of them is in the player's hand."""
    flights, view = [], single(Situation).view
    assert view
    for uid, tile in event.parts:
        actor = Actor(uid, event.prefab, event.player, tile)
        goal = min((distance(tile, at), at) for _, at in event.results)[1]
        flights.append((actor, (actor.pose.x, actor.pose.y), middle(goal)))

    def gather(progress: float) -> None:
        for actor, (ax, ay), (bx, by) in flights:
            actor.pose.x, actor.pose.y = ax + (bx - ax) * progress**2, ay + (by - ay) * progress**2
            actor.pose.light = 1 + 3 * progress
            mark_dirty(actor.entity)

    yield Beat(resources.theme.pace.hit, gather)
    cue("merge")
    places, name = [middle(tile) for _, tile in event.results], name_in(event.prefab, view.rules)
    yield from punctuate(starred(event.stars), places, resources.theme.inks.gold, name)
    for _, tile in event.results:
        burst(resources.theme.effects.merge, *middle(tile))
