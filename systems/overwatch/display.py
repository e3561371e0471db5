"""How overwatch shows on the screen."""

from collections.abc import Iterable, Iterator

from components import Catalog, Damaged, Entity, Move, Rules, Ruleset, Tile, View, Watching
from components.badges import Sign
from components.overwatch import overwatch_percent
from systems.frontend.describing import rule_words
from systems.frontend.hooks import FORECAST, MARKS, RULEBOOK, Chapter
from systems.frontend.interface.nodes import Node
from systems.frontend.interface.widgets import stat
from systems.frontend.legend import LEGEND, SIGNS, Key, marks, sample, wearing
from systems.hooks import CAUTIONS, Caution
from systems.movement.queries import destinations
from systems.overwatch.queries import dangerous_tiles, is_watching, watch_power, would_watch
from systems.queries.naming import caution
from systems.queries.turns import has_left
from systems.queries.words import phrase
from systems.rules.preview import Preview


@MARKS.add()
def _marks(view: View, unit: Entity, plan: Preview | None) -> Iterator[tuple[str, Iterable[Tile]]]:
    if has_left(view, unit, "move"):
        yield "overwatch", set(dangerous_tiles(view, unit)).intersection(destinations(view, unit))


@FORECAST.add(20)
def _forecast(view: View, plan: Preview) -> Iterator[Node]:
    hits = [
        event.amount for event in plan.events if isinstance(event, Damaged) and event.cause == "overwatch"
    ]
    if hits and isinstance(plan.command, Move):
        yield stat("sight", phrase("forecast.overwatch", damage=sum(hits)), "harm")


@CAUTIONS.add(30)
def _cautions(view: View, unit: Entity) -> Iterator[Caution]:
    if is_watching(view, unit):
        yield caution("sight", "watching", "alert", damage=watch_power(view, unit))
    elif unit.owner == view.turn.player and would_watch(view, unit):
        yield caution("sight", "would_watch", "aside", damage=watch_power(view, unit))


@SIGNS.add(10)
def _sign(view: View, unit: Entity) -> list[Sign]:
    return [Sign("watching")] if Watching in unit else []


@LEGEND.add(50)
def _legend(rules: Rules) -> Iterator[Key]:
    if rules.ruleset.trench and overwatch_percent(rules.ruleset.combat.direct):
        yield Key("units", "watching", sample(wearing(rules, Sign("watching"))))
        yield Key("marks", "overwatch", sample(marks("overwatch")))


@RULEBOOK.add(71)
def _chapters(rules: Ruleset, catalog: Catalog) -> Iterator[Chapter]:
    if rules.trench and overwatch_percent(rules.combat.direct):
        yield "digging", "dig", [rule_words("overwatch", rules.combat.direct)]
