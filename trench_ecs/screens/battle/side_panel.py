"""The panel about one side: its commander, doctrines, synergies and army, as far as the viewer knows them."""

from collections.abc import Iterator, Sequence

from components import Commanded, Health, Owner, Purse, View
from components.screen import Fill, Image
from systems.counters.meanings import charges
from systems.doctrines.queries import doctrines_of
from systems.economy.queries import income
from systems.frontend.describing import power_words
from systems.frontend.interface.fitting import room
from systems.frontend.interface.nodes import Node, node
from systems.frontend.interface.widgets import chooser, column, emblem, icon, row, space, stat, text
from systems.frontend.resources import Resources
from systems.queries.board import in_reserve
from systems.queries.growth import stars_of
from systems.queries.naming import modifier_words, name_in, unit_name
from systems.queries.sides import knows_side
from systems.queries.words import capitalised, name_of, phrase
from systems.synergies.queries import Synergy, synergies
from trench_ecs.screens.battle.sheets import MARGIN, Sheet, box, sheet
from trench_ecs.screens.screen import Screen
from trench_ecs.screens.seats import commander_of, seat_name

WIDEST, MOST_UNITS = 980, 24
STYLES = {"commander.its_strength": "chance", "commander.its_price": "warning"}


class SidePanel(Sheet):
    """All that it says comes from the viewer's view, so it cannot give away what fog hides."""

    def __init__(self, screen: Screen, players: Sequence[str], seat: int) -> None:
        super().__init__(screen)
        self._players, self._first, self._seat = players, seat, seat

    def build(self) -> Node:
        view, seat, resources = self.screen.situation.view, self._seat, self.screen.resources
        assert view
        face = Image(commander_of(self._players, seat, resources, view).portrait)
        heading = [
            node("portrait", face, Owner(seat), width=40, height=40),
            text("heading", seat_name(self._players, seat, resources), Owner(seat), grow=1),
            chooser("page", f"{seat + 1}/{len(self._players)}", width=120),
        ]
        parts = (
            _commander(view, seat),
            _synergies(view, seat),
            _doctrines(view, seat),
            _army(view, seat, resources),
        )
        panel = sheet(heading, [one for part in parts for one in part], min(WIDEST, room()[0] - 2 * MARGIN))
        # At the top, so that the arrows stay under the pointer from side to side.
        return node("shade", panel, justify="start", padding=(MARGIN, MARGIN + max(0, room()[1] - 600) // 2))

    def on_page(self, step: int) -> None:
        self._seat = (self._seat + step) % len(self._players)

    def on_sides(self) -> None:
        """Its key steps through all sides, and then closes it."""
        self.on_page(1)
        if self._seat == self._first:
            self.on_back()


def _commander(view: View, seat: int) -> Iterator[Node]:
    led, gauges = view.players[seat].get(Commanded), []
    for charge in charges(view, seat):
        held = phrase("side.unknown") if charge.held is None else f"{charge.held}/{charge.cost}"
        bar = charge.held is not None and node(
            "progress_bar", Fill(charge.held / charge.cost), width=70, height=10
        )
        reading = text("gold", phrase("hud.power_ready")) if charge.is_full else text("small", held)
        gauges.append(
            row(
                emblem(charge.power),
                text("small", name_in(charge.power, view.rules), grow=1),
                bar,
                reading,
                gap=4,
            )
        )
    if led or gauges:
        prefab = view.rules.prefabs[led.commander] if led else None
        words = power_words(prefab, view.rules) if prefab else []
        lines = [text(STYLES.get(line.key, "note"), line) for line in words]
        yield box(prefab and text("gold", name_of(prefab)), column(lines, gauges, gap=5))


def _doctrines(view: View, seat: int) -> Iterator[Node]:
    adopted = [view.rules.prefabs[id] for id in doctrines_of(view, seat).adopted]
    entries = [
        _entry(
            emblem(one.id, 24),
            text("label", name_of(one)),
            [text("note", line) for line in power_words(one, view.rules)],
        )
        for one in adopted
    ]
    if adopted or view.ruleset.doctrines:
        yield box(
            text("gold", phrase("rail.doctrines")),
            column(entries or text("faded", phrase("side.none")), gap=4),
        )


def _synergies(view: View, seat: int) -> Iterator[Node]:
    if view.ruleset.synergies:
        found = sorted(
            (one for one in synergies(view, seat) if one.bonus or one.next), key=lambda one: not one.bonus
        )
        is_known = knows_side(view, seat)
        entries = [_synergy(view, one, is_known) for one in found]
        note = None if is_known else text("faded", phrase("side.synergies_in_fog"))
        empty = is_known and text("faded", phrase("side.none"))
        yield box(text("gold", phrase("rail.synergies")), column(note, entries or empty, gap=4))


def _synergy(view: View, synergy: Synergy, is_known: bool) -> Node:
    goal, count = synergy.next or synergy.bonus, len(synergy.prefabs)
    assert goal
    tally = text("tiny", f"{count}{'' if is_known else '+'}/{goal.units}")
    name = text("label" if synergy.bonus else "aside", name_in(synergy.trait, view.rules), grow=1)
    lines = (
        [text("note", capitalised(modifier_words(synergy.bonus.modifiers, view.rules)))]
        if synergy.bonus
        else []
    )
    if synergy.next:
        bonus = modifier_words(synergy.next.modifiers, view.rules)
        lines.append(text("faded", phrase("side.next_step", units=synergy.next.units, bonus=bonus)))
    return _entry(
        emblem(synergy.trait, 24), row(name, node("badge_lit" if synergy.bonus else "key_cap", tally)), lines
    )


def _army(view: View, seat: int, resources: Resources) -> Iterator[Node]:
    army, purse, hq = view.army(seat), view.players[seat].get(Purse), view.hqs[seat][Health]
    unknown = phrase("side.unknown")
    means = row(
        stat("hq", f"{hq.current}/{hq.max}"),
        stat("gold", purse.gold if purse else unknown),
        purse and stat("income", f"+{income(view, seat)}"),
        gap=12,
    )
    lines = [
        row(
            node("portrait", resources.portrait(unit.prefab, seat), Owner(seat), width=22, height=22),
            text("small", unit_name(view, unit)),
            stars_of(unit) > 1 and row([icon("star") for _ in range(stars_of(unit))], gap=0),
            space(),
            in_reserve(view, unit.tile) and text("aside", phrase("side.in_reserve")),
            stat("health", f"{unit[Health].current}/{unit[Health].max}"),
            gap=4,
        )
        for unit in sorted(army, key=lambda one: (one.tile in view.zones, -stars_of(one), one.prefab))[
            :MOST_UNITS
        ]
    ]
    if len(army) > MOST_UNITS:
        lines.append(text("aside", phrase("forecast.more", count=len(army) - MOST_UNITS)))
    title = phrase("side.army" if purse else "side.army_in_sight", count=len(army))
    yield box(text("gold", title), means, lines, not purse and text("faded", phrase("side.army_in_fog")))


def _entry(picture: Node, title: Node, lines: list[Node]) -> Node:
    return row(picture, column(title, lines, gap=0, grow=1), gap=6, align="start")
