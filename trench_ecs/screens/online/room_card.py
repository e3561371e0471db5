"""What a room plays: its map as a picture, and how its rules differ, in short and in full."""

from functools import lru_cache
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image, ImageDraw, ImageFont

from components import Camp, Phrase, View
from components.scenery import MapLook
from components.screen import Image as Picture
from systems.frontend.interface.fitting import is_small
from systems.frontend.interface.nodes import Node, node
from systems.frontend.interface.widgets import button, column, dialog, emblem, icon, row, text
from systems.frontend.resources import Resources
from systems.queries.fog import view_for
from systems.queries.words import description_of, joined, name_of, phrase
from trench_ecs.content.packs import fold
from trench_ecs.mods.library import mods_folder
from trench_ecs.net.client_parts.differences import differences, terms
from trench_ecs.net.client_parts.keeping import map_file
from trench_ecs.net.client_parts.room_content import Stage
from trench_ecs.net.paces import pace_about, pace_name
from trench_ecs.net.replies import RoomSetup
from trench_ecs.screens.menus.manual import Manual
from trench_ecs.screens.minimap import minimap
from trench_ecs.screens.screen import Game, Panel, Screen

DRAWN = 792, 432
"""The picture's size in pixels, which is enough for a large window."""


def map_well(setup: RoomSetup, stage: Stage | None, resources: Resources, size: tuple[int, int]) -> Node:
    shown = stage and _picture(stage, setup, resources)
    if not shown:
        words = text("faded", phrase("room.no_picture"))
        return node("well", words, height=size[1] + 12, justify="centre", align="centre")
    picture = node("portrait", Picture(shown, None), width=size[0], height=size[1])
    return node("well", picture, padding=(6, 6), align="centre")


def map_caption(setup: RoomSetup, stage: Stage | None) -> Node:
    rows = stage.layout.rows if stage else ()
    size = bool(rows) and text("aside", phrase("room.size", width=max(map(len, rows)), height=len(rows)))
    return row(text("label" if is_small() else "heading", name_of(setup.map), grow=1), size)


def fog_and_clock(setup: RoomSetup) -> list[Node]:
    fog = phrase("room.fog" if setup.fog else "room.no_fog")
    return [_fact(icon("fog"), fog), _fact(emblem("button_end_turn"), pace_name(setup.clock))]


def ruleset_line(setup: RoomSetup, stage: Stage | None) -> Node:
    if stage:
        usual, lines = _differences(stage)
        key = "changed" if lines else "mission" if stage.mission else "usual"
        words = phrase(f"room.rules_{key}", ruleset=name_of(usual))
    else:
        name = name_of(setup.ruleset)
        words = phrase("room.rules_unknown", ruleset=name) if setup.modded else name
    return _fact(emblem("button_room_manual"), words)


def changes(setup: RoomSetup, stage: Stage | None) -> list[Phrase]:
    """What favours a side comes first."""
    return [*terms(setup, stage), *(_differences(stage)[1] if stage else ())]


def in_short(lines: list[Phrase], most: int) -> list[Node]:
    """No more than so many lines. The last then counts the rest."""
    shown = lines if len(lines) <= most else lines[: most - 1]
    rest = [phrase("room.more" if shown else "room.count", count=len(lines) - len(shown))]
    return [_fact(icon("warning"), one, "room_change") for one in shown + rest * (shown is not lines)]


def what_changed(before: RoomSetup, after: RoomSetup) -> Phrase:
    """For those who were in the room when its host changed it."""
    is_new_stage = (before.map, before.ruleset) != (after.map, after.ruleset)
    is_reteamed = before.teams != after.teams and not is_new_stage
    parts = [
        before.map != after.map and name_of(after.map),
        before.ruleset != after.ruleset and name_of(after.ruleset),
        before.digest != after.digest and not is_new_stage and phrase("room.other_content"),
        is_reteamed and phrase("room.other_teams"),
        before.fog != after.fog and phrase("room.fog" if after.fog else "room.no_fog"),
        before.clock != after.clock and pace_name(after.clock),
        before.handicaps != after.handicaps and phrase("room.other_handicaps"),
        before.bans != after.bans and phrase("room.other_bans"),
    ]
    told = [one for one in parts if one]
    return phrase("room.changed_to", list=joined("online.list", told)) if told else phrase("room.changed")


def keep_map(game: Game, stage: Stage) -> None:
    """Install the map as if its export had been dropped on the window."""
    with game.telling(), TemporaryDirectory() as scratch:
        there = {fold(path.name) for path in mods_folder().glob("*")}
        name, data = map_file(stage, game.resources.catalog, lambda name: fold(name) in there)
        (path := Path(scratch, name)).write_bytes(data)
        game.install(path)


class RoomRules(Panel):
    """Every difference, and the way to the room's own manual."""

    def __init__(self, screen: Screen, setup: RoomSetup, stage: Stage | None) -> None:
        super().__init__(screen)
        self._setup, self._stage = setup, stage

    def build(self) -> Node:
        setup, stage = self._setup, self._stage
        lines = [
            row(text("note", "•"), text("note", one, grow=1), align="start") for one in changes(setup, stage)
        ]
        mission = stage and stage.mission
        usual = _differences(stage)[0] if stage else None
        heading = phrase(
            "room.differs_from" if lines else "room.same_as", ruleset=name_of(usual or setup.ruleset)
        )
        is_unknown = stage is None and setup.modded
        return dialog(
            phrase("room.rules_title"),
            mission and text("prose", phrase("room.mission_rules", about=description_of(mission))),
            column(fog_and_clock(setup), text("faded", pace_about(setup.clock)), gap=4),
            node("sheet", text("label", phrase("room.unknown") if is_unknown else heading), lines, gap=4),
            buttons=[button("room_manual") if stage else None, button("back")],
            width=760,
        )

    def on_manual(self) -> None:
        if self._stage:
            self.screen.push(Manual(self.screen, self._stage.ruleset.id, self._stage.look))


def _fact(picture: Node, words: Phrase, style: str = "small") -> Node:
    return row(picture, text(style, words, grow=1), gap=6)


_differences = lru_cache(maxsize=2)(differences)


@lru_cache(maxsize=2)
def _picture(stage: Stage, setup: RoomSetup, resources: Resources) -> bytes:
    if (opening := stage.opening(setup)) is None:
        return b""
    # A mission's enemy is a surprise under fog. A map's units are there for all to study.
    seen = view_for(opening, setup.scripted.index("")) if stage.mission else opening
    return with_corners(seen, stage.look, resources)


def with_corners(view: View, look: MapLook | None, resources: Resources) -> bytes:
    """A PNG of the board, with each seat's camp in its colour and the seat's number on its HQ."""
    image = Image.open(BytesIO(minimap(view, resources, DRAWN, look))).convert("RGB")
    side, pen, radius = image.width // view.board.width, ImageDraw.Draw(image, "RGBA"), 26
    for seat, player in enumerate(view.players):
        for x, y in player[Camp].zone:
            corners = x * side, y * side, (x + 1) * side - 1, (y + 1) * side - 1
            pen.rectangle(corners, (*resources.shades(seat)[1], 90))
    for seat in range(len(view.players)):
        hq = view.hqs[seat]
        light, mid, dark = resources.shades(seat)
        (left, top), (right, bottom) = hq.tiles[0], hq.tiles[-1]
        across = min(max((left + right + 1) * side // 2, radius), image.width - radius)
        down = min(max((top + bottom + 1) * side // 2, radius), image.height - radius)
        pen.ellipse((across - radius, down - radius, across + radius, down + radius), mid, light, 4)
        font = ImageFont.load_default(34)
        pen.text((across, down), str(seat + 1), "white", font, "mm", stroke_width=2, stroke_fill=dark)
    image.save(file := BytesIO(), "PNG", compress_level=3)
    return file.getvalue()
