"""The panel with everything about a tile: the forecast's hits, a unit's numbers and rules, the ground."""

from collections.abc import Iterator, Sequence

from components import Command, Entity, Health, Owner, Phrase, Tile, View
from components.screen import Camera, Viewport
from systems.frontend.camera import rect_of
from systems.frontend.describing import unit_details
from systems.frontend.hits import Hit, hits_of
from systems.frontend.hooks import UNIT_LINES
from systems.frontend.interface.fitting import room
from systems.frontend.interface.nodes import Node, node
from systems.frontend.interface.sums import table
from systems.frontend.interface.widgets import column, icon, row, space, text
from systems.frontend.resources import Resources
from systems.queries.board import is_unit
from systems.queries.breakdown import Breakdown, Part
from systems.queries.growth import stars_of
from systems.queries.naming import unit_name
from systems.queries.sides import knows_side
from systems.queries.words import capitalised, description_of, phrase
from systems.world import single
from trench_ecs.screens.battle.details import ground_sections
from trench_ecs.screens.battle.ground_facts import ground_at
from trench_ecs.screens.battle.sheets import COLUMN, FRAME, MARGIN, Sheet, box, sheet
from trench_ecs.screens.battle.tile_card import sign
from trench_ecs.screens.battle.unit_facts import cautions_of, numbers_of
from trench_ecs.screens.screen import Screen

MOST_HITS = 12


class Explanation(Sheet):
    """It keeps the position in which it was opened. `orders` are the forecast's, each with its position."""

    def __init__(
        self,
        screen: Screen,
        view: View,
        tile: Tile,
        piece: Entity | None,
        orders: Sequence[tuple[View, Command]],
    ) -> None:
        super().__init__(screen)
        self._view, self._tile, self._piece, self._orders = view, tile, piece, orders

    def build(self) -> Node:
        """It keeps to the wider side of what it is about."""
        view, piece, scale = self._view, self._piece, single(Viewport).scale
        rects = [rect_of(single(Camera), tile) for tile in (piece.tiles if piece else [self._tile])]
        left = int(min(x for x, *_ in rects) / scale)
        right = room()[0] - int(max(x + side for x, _, side, _ in rects) / scale)
        width = min(room()[0] - 2 * MARGIN, max(COLUMN + FRAME, max(left, right) - 2 * MARGIN))
        hits = [hit for position, command in self._orders for hit in hits_of(position, command)]
        boxes = [_hit(view, hit, hits[:place]) for place, hit in enumerate(hits[:MOST_HITS])]
        boxes += [*(_unit(view, piece) if piece else ()), *_ground(view, self._tile)]
        panel = sheet(self._heading(), boxes, width)
        return node("centred", panel, align="start" if left > right else "end", padding=(MARGIN, MARGIN))

    def on_explain(self) -> None:
        self.on_back()

    def _heading(self) -> list[Node | None]:
        if (piece := self._piece) is None:
            return [text("heading", phrase("why.title"), grow=1)]
        face, stars = self.screen.resources.portrait(piece.prefab, piece.player), stars_of(piece)
        return [
            node("portrait", face, Owner(piece.player), width=32, height=32),
            text("heading", unit_name(self._view, piece), Owner(piece.player)),
            row([icon("star") for _ in range(stars)], gap=0) if stars > 1 else None,
            space(),
        ]


def number_table(view: View, piece: Entity, number: Breakdown) -> list[Node]:
    """One of a unit's numbers. HP also tell the maximum, after the parts that make it up."""
    heading, *lines = table(number)
    if number.name == "health" and number.shift and len(lines) > 2:
        most = text("part", phrase("part.most_hp", hp=piece[Health].max))
        lines.insert(-1, row(most, justify="end"))
    return [heading, *lines]


def fog_note(view: View, piece: Entity) -> Node | None:
    is_partial = is_unit(piece) and not knows_side(view, piece.player)
    return text("faded", phrase("why.fog")) if is_partial else None


def _hit(view: View, hit: Hit, earlier: list[Hit]) -> Node:
    title, damage = unit_name(view, hit.event), hit.damage
    if hit.attacker:
        title = phrase("why.hit", attacker=unit_name(view, hit.attacker), victim=title)
    # What the attacker's own damage is made of is told only once.
    if hit.attacker and any(one.attacker and one.attacker.uid == hit.attacker.uid for one in earlier):
        own = damage.parts[: hit.own_parts]
        whole = Part(phrase("part.its_damage"), sum(part.change for part in own))
        damage = damage._replace(parts=(whole, *damage.parts[hit.own_parts :])) if own else damage
    left = phrase("forecast.leaves", hp=hit.event.hp) if hit.event.hp else phrase("forecast.kills")
    return box(
        text("gold", title, hit.attacker and hit.attacker.get(Owner)),
        table(damage),
        row(icon("health" if hit.event.hp else "skull"), text("small", left), gap=4),
        [table(one, phrase(f"why.its_{one.name}")) for one in hit.defences if len(one.parts) > 1],
    )


def _unit(view: View, piece: Entity) -> Iterator[Node]:
    # A number with one part is only its heading.
    tables = [
        number_table(view, piece, one)[: None if len(one.parts) > 1 or one.name == "cover" else 1]
        for one in numbers_of(view, piece).values()
    ]
    yield box(tables, fog_note(view, piece))
    if cautions := cautions_of(view, piece):
        lines = [
            row(sign(one), text("note", capitalised(one.words), grow=1), gap=5, align="start")
            for one in cautions
        ]
        yield box(text("gold", phrase("why.rules")), column(lines, gap=3))
    prefab = view.rules.prefabs[piece.prefab]
    about = [*[description_of(prefab)] * bool(prefab.description), *unit_details(view, piece)]
    about += [
        line for line in UNIT_LINES(prefab, view.rules) if line.key == "unit.skill" and line not in about
    ]
    yield from _section(phrase("why.abilities"), None, about)


def _ground(view: View, tile: Tile) -> Iterator[Node]:
    if ground := ground_at(view, tile, texts=single(Resources).texts):
        yield from _section(ground.name, None, ground.all_facts or [phrase("ground.plain")])
    for title, owner, words in ground_sections(view, tile):
        yield from _section(title, owner, words)


def _section(title: Phrase, owner: Owner | None, words: list[Phrase]) -> Iterator[Node]:
    if words:
        yield box(text("gold", title, owner), column([text("note", line) for line in words], gap=3))
