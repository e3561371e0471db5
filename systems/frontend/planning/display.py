"""The marks, the button and the manual's words for walking and firing, marches and threats."""

from collections.abc import Iterable, Iterator

from components import Catalog, Entity, Phrase, Rules, Ruleset, Tile, View
from components.inputs import Selection
from components.orders import Line, Lines, Tag, Tags
from systems.frontend.describing import rule_words
from systems.frontend.hooks import ADVICE, MARKS, RULEBOOK, UNIT_BUTTONS, Chapter
from systems.frontend.interface.nodes import Node
from systems.frontend.interface.widgets import button
from systems.frontend.legend import LEGEND, Key, marks, piece, plain_unit, sample
from systems.frontend.planning.firing import firing_tiles
from systems.frontend.planning.standing import has_orders, march_of, shot_of
from systems.frontend.resources import Resources
from systems.frontend.threats.ground import GRADES
from systems.queries.board import tiles_under
from systems.queries.turns import has_left, has_phase
from systems.queries.words import phrase
from systems.rules.preview import Preview
from systems.world import single


@MARKS.add()
def _marks(view: View, unit: Entity, plan: Preview | None) -> Iterator[tuple[str, Iterable[Tile]]]:
    selection = single(Selection)
    if has_left(view, unit, "move") and not (selection.aiming or selection.guided):
        posts = {view.entities[uid]: tiles for uid, tiles in firing_tiles(view, unit).items()}
        in_sights = [one for one in posts if unit.tile in posts[one] and has_left(view, unit, "attack")]
        yield "approach", [max(one.tiles) for one in posts if one not in in_sights]
        pointed = (tiles for one, tiles in posts.items() if selection.cursor in one.tiles)
        yield "post", tiles_under(unit, (tile for tile in next(pointed, ()) if tile != unit.tile))


@ADVICE.add(30)
def _standing(view: View, unit: Entity) -> Iterator[Phrase]:
    if march_of(unit):
        yield phrase("guide.marching")
    elif shot_of(view, unit):
        yield phrase("guide.will_fire")


@UNIT_BUTTONS.add(200)
def _buttons(view: View, unit: Entity | None, barred: Phrase | None) -> Iterator[Node]:
    if unit and has_orders(view, unit):
        yield button("halt", refusal=barred, grow=2, height=None)


@LEGEND.add(60)
def _legend(rules: Rules) -> Iterator[Key]:
    unit, enemy, inks = (
        piece(plain_unit(rules)),
        piece(plain_unit(rules), team=1),
        single(Resources).theme.inks,
    )
    for style, number in (("danger", 35), ("deadly", 140)):
        yield Key(
            "danger",
            f"{style}_badge",
            sample(unit, (Tags((Tag((0.5, 0.5), number, style),)),)),
        )
    for level in range(len(GRADES) + 1):
        yield Key("danger", f"threat_{level}", sample(marks("threat", frame=level)))
    yield Key("danger", "reach", sample(marks("reach")))
    across = (0.0, 0.5), (1.0, 0.5)
    yield Key("danger", "threat_line", sample((Lines((Line(across, inks.harm, width=1.25),)),)))
    yield Key("orders", "approach", sample(enemy, marks("approach")))
    yield Key("orders", "post", sample(marks("post")))
    yield Key("orders", "way", sample((Lines((Line(across, inks.text, width=3),)),)))
    yield Key("orders", "shot", sample((Lines((Line(across, inks.gold, dashed=True),)),)))
    yield Key("orders", "marching", sample(unit, marks("marching")))
    yield Key("orders", "march_goal", sample(marks("march_goal"), (Tags((Tag((0.82, 0.82), 3, "turns"),)),)))


@RULEBOOK.add(65)
def _chapters(rules: Ruleset, catalog: Catalog) -> Iterator[Chapter]:
    if has_phase(rules, "move") and has_phase(rules, "attack"):
        firing = "walk_and_fire" if "open" in rules.phases else "walk_then_fire"
        yield "orders", "move", [rule_words(key) for key in (firing, "firing_tile", "marches", "march_ends")]
    yield (
        "threats",
        "danger",
        [rule_words(key) for key in ("threat_badges", "threat_ground", "threat_limits")],
    )
