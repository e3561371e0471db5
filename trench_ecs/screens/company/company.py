"""The company at a glance, and all that can be done with it between battles."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import partial

from components import Phrase
from components.inputs import Action
from components.screen import Control
from systems.frontend.interface.fitting import is_small, room, scroll, unlabelled
from systems.frontend.interface.nodes import Node, node
from systems.frontend.interface.widgets import (
    button,
    checkbox,
    column,
    emblem,
    icon,
    row,
    space,
    text,
    text_field,
)
from systems.queries.growth import most_stars
from systems.queries.words import joined, phrase
from trench_ecs.missions.veterans import Fallen, Veteran, can_merge, merged, renamed
from trench_ecs.screens.company.cards import CARD_HEIGHT, CARD_WIDTH, TALL, carried_card, soldier_card
from trench_ecs.screens.company.facts import (
    AnyRuleset,
    called,
    carried_tip,
    growth_words,
    rules_about,
    title_of,
    why_not_equip,
)
from trench_ecs.screens.company.honour import RollOfHonour
from trench_ecs.screens.company.sheet import soldier_sheet
from trench_ecs.screens.company.synergies import synergy_row
from trench_ecs.screens.screen import Panel, Screen

LARGEST, SHEET = (1260, 680), 340
PADDING, GAP, HEADER, TICK = 18, 8, 40, 32
NAMED_ITEM = 170
"""The width of kit in the stash, if it shows its name."""
GUIDANCE, STASH = 28, 72
"""The heights of what is below the cards."""


@dataclass(frozen=True)
class CompanyActions:
    """What the panel's owner allows, and how it is told. Soldiers are named by their `number`."""

    stash: Callable[[], Sequence[str]] | None = None
    """The kit that nobody carries."""
    equip: Callable[[int, str], object] | None = None
    unequip: Callable[[int, str], object] | None = None
    fighting: Callable[[], Collection[int]] | None = None
    """Who goes into the next battle."""
    places: int = 8
    """How many may."""
    toggle: Callable[[int], object] | None = None
    """Send a soldier in, or leave one out."""
    merge: Callable[[int, int], object] | None = None
    """The first keeps name and perks, and the second leaves the company."""
    dismiss: Callable[[int], object] | None = None
    rename: Callable[[int, str], object] | None = None
    fallen: Callable[[], Sequence[Fallen]] | None = None
    onward: Callable[[], object] | None = None
    """What the button "To battle" does. Without it, there is only Back."""


class Company(Panel):
    """It keeps nothing itself, but asks `soldiers` anew after each action."""

    def __init__(
        self,
        screen: Screen,
        soldiers: Callable[[], Sequence[Veteran]],
        actions: CompanyActions | None = None,
        ruleset: AnyRuleset = None,
    ) -> None:
        super().__init__(screen)
        self._soldiers, self._may, self._ruleset = soldiers, actions or CompanyActions(), ruleset
        self._place, self._merging = 0, False
        self._held: str | None = None
        """The kit of the stash that waits for a soldier."""
        self._typed: str | None = None
        """What is in the name's field. It may be empty, which a name may not."""

    @property
    def _chosen(self) -> Veteran | None:
        soldiers = self._soldiers()
        return soldiers[min(self._place, len(soldiers) - 1)] if soldiers else None

    def build(self) -> Node:
        width, height = (min(most, side - GAP) for most, side in zip(LARGEST, room(), strict=True))
        sheet = SHEET - 60 * is_small()
        left = width - 2 * PADDING - sheet - 2 * GAP
        height -= HEADER + 2 * 12 + GAP
        below = self._below()
        for_cards = height - GUIDANCE * len(below) - STASH * bool(self._may.stash)
        grid, used = self._grid(left, for_cards)
        stash = self._stash(left, for_cards - used)
        body = row(
            column(grid, stash and row(height=4), stash, below, width=left, gap=4),
            self._side(sheet),
            align="stretch",
            gap=2 * GAP,
            height=height,
        )
        return node("shade", node("panel", self._header(), body, width=width, padding=(PADDING, 12), gap=GAP))

    def _grid(self, width: int, height: int) -> tuple[Node, int]:
        """The cards, and the height that they ask for. They are tall, if all then have room."""
        soldiers, across = self._soldiers(), max(1, (width + GAP) // (CARD_WIDTH + GAP))
        is_roomy = -(-len(soldiers) // across) * (TALL + 6) <= height + 6
        size = {"width": (width + GAP) // across - GAP, "height": TALL if is_roomy else CARD_HEIGHT}
        cards = [self._card(place, one, size) for place, one in enumerate(soldiers)]
        rows = [row(cards[start : start + across]) for start in range(0, len(cards), across)]
        grid = scroll("company", rows or text("faded", phrase("company.empty")), gap=6)
        return grid, len(rows) * (size["height"] + 6)

    def _header(self) -> Node:
        may = self._may
        count = may.fighting and phrase("company.fighting", count=len(may.fighting()), most=may.places)
        nobody = phrase("refusal.nobody_fights") if may.fighting and not may.fighting() else None
        roll = may.fallen and button("roll_of_honour")
        return row(
            text("title", phrase("company.title")),
            count and text("label", count),
            space(),
            roll and (unlabelled(roll) if is_small() else roll),
            button("back"),
            may.onward and button("to_battle", refusal=nobody),
            height=HEADER,
            gap=12,
        )

    def _card(self, place: int, veteran: Veteran, size: dict[str, int]) -> Node:
        chosen, may = self._chosen, self._may
        fights = may.fighting is None or veteran.number in may.fighting()
        refusal, is_lit = None, veteran is chosen
        if self._held:
            is_lit = (refusal := why_not_equip(self._held, veteran)) is None
        elif self._merging and chosen and veteran is not chosen:
            is_lit = veteran in self._partners(chosen)
            refusal = None if is_lit else phrase("refusal.merge_unlike")
        look = "_lit" if is_lit else "" if fights and not refusal else "_dim"
        control, tick = Control(Action("soldier", place), refusal=refusal), self._tick(veteran)
        size = size | {"width": size["width"] - TICK * bool(tick)}
        card = soldier_card(veteran, control, self._ruleset, f"soldier_card{look}", **size)
        return row(card, tick, gap=0, align="stretch")

    def _tick(self, veteran: Veteran) -> Node | None:
        """The tab on a card's edge that tells whether the soldier fights."""
        if self._may.fighting is None:
            return None
        fighting, most = self._may.fighting(), self._may.places
        fights = veteran.number in fighting
        refusal = phrase("refusal.no_place", most=most) if not fights and len(fighting) >= most else None
        about = phrase("company.fights" if fights else "company.stays")
        action = Action("fights", veteran.number)
        box = checkbox(action, fights).children
        return node("fight_tab", Control(action, None, refusal, about), [*box], width=TICK)

    def _stash(self, width: int, spare: int) -> Node | None:
        """Kit shows its name, if there is the `spare` height for the further lines that this takes."""
        if self._may.stash is None:
            return None
        counts = Counter(self._may.stash())
        has_names = len(counts) <= (width - 100) // NAMED_ITEM * (1 + max(0, spare) // STASH)
        items = [
            node(
                "stash_item_lit" if id == self._held else "stash_item",
                Control(Action("kit", id), tooltip=carried_tip(id, self._ruleset)),
                emblem(id, 32),
                has_names and text("small", title_of(id)),
                count > 1 and text("tiny", f"×{count}"),
            )
            for id, count in counts.items()
        ]
        shelf = row(items or text("faded", phrase("company.empty_stash")), wrap=True, gap=4, grow=1)
        return node("well", text("gold", phrase("company.stash")), shelf, flow="row", align="centre", gap=12)

    def _below(self) -> list[Node]:
        """The line-up's synergies, and what to do next. A small screen has room for one of them."""
        fighting = self._may.fighting() if self._may.fighting else ()
        line = [one for one in self._soldiers() if one.number in fighting]
        synergies, guidance = (
            synergy_row(line, self._ruleset, not is_small()),
            text("guide", self._guidance()),
        )
        if not synergies or (is_small() and (self._held or self._merging)):
            return [guidance]
        return [synergies] if is_small() else [synergies, guidance]

    def _guidance(self) -> Phrase:
        if self._held:
            return phrase("company.give", kit=title_of(self._held))
        if self._merging and (chosen := self._chosen):
            return phrase("company.pick_partner", name=called(chosen))
        has_kit = self._may.equip and self._may.stash and self._may.stash()
        return phrase("company.hint_kit" if has_kit else "company.hint")

    def _side(self, width: int) -> Node:
        chosen, may = self._chosen, self._may
        if self._held:
            return column(carried_card(self._held, None, self._ruleset), width=width)
        if chosen is None:
            return column(width=width)
        typed = self._typed if self._typed is not None and self.screen.focus.editing else chosen.name
        field = text_field("rename", typed, chosen.name)
        field = field._replace(children=(*field.children, icon("rename")))
        name = field if may.rename else text("heading", called(chosen))
        no_partner = None if self._partners(chosen) else phrase("refusal.no_partner")
        last = phrase("refusal.last_soldier") if len(self._soldiers()) == 1 else None
        buttons = [
            may.merge and button("merge_soldiers", refusal=no_partner, grow=1),
            may.dismiss and button("dismiss", refusal=last, grow=1),
        ]
        facts = scroll("soldier", soldier_sheet(chosen, self._ruleset, bool(may.unequip)), gap=5)
        return column(name, node("sheet", facts, grow=1), any(buttons) and row(buttons), width=width, gap=6)

    def _partners(self, veteran: Veteran) -> list[Veteran]:
        most = most_stars(rules_about(self._ruleset).ruleset)
        return [other for other in self._soldiers() if can_merge(veteran, other, most)]

    def on_soldier(self, place: int) -> None:
        veteran, chosen = self._soldiers()[place], self._chosen
        held, merging, self._held, self._merging, self._typed = self._held, self._merging, None, False, None
        if merging and chosen and veteran is not chosen:
            self._ask_to_merge(chosen, veteran)
            return
        self._place = place
        if held and self._may.equip:
            self._may.equip(veteran.number, held)

    def on_kit(self, id: str) -> None:
        self._held, self._merging = None if id == self._held or not self._may.equip else id, False

    def on_take_off(self, id: str) -> None:
        if self._may.unequip and (chosen := self._chosen):
            self._may.unequip(chosen.number, id)

    def on_fights(self, number: int) -> None:
        if self._may.toggle:
            self._may.toggle(number)

    def on_rename(self, typed: str) -> None:
        self._typed = typed
        if self._may.rename and (chosen := self._chosen):
            self._may.rename(chosen.number, renamed(chosen, typed).name)

    def on_merge(self) -> None:
        partners = self._partners(chosen) if self._may.merge and (chosen := self._chosen) else []
        if len(partners) == 1 and chosen:
            self._ask_to_merge(chosen, partners[0])
        else:
            self._merging = bool(partners) and not self._merging

    def _ask_to_merge(self, keeper: Veteran, other: Veteran) -> None:
        def merge() -> None:
            assert self._may.merge
            self._may.merge(keeper.number, other.number)
            numbers = [one.number for one in self._soldiers()]
            self._place = numbers.index(keeper.number) if keeper.number in numbers else 0

        names = {"keeper": called(keeper), "other": called(other)}
        detail = [phrase("company.merge_detail", stars=keeper.stars + 1, **names)]
        detail += growth_words(keeper, merged(keeper, other)[0], self._ruleset)
        self.screen.ask(phrase("company.merge_title"), joined("lines", detail), merge)

    def on_dismiss(self) -> None:
        if self._may.dismiss and (chosen := self._chosen):
            detail = phrase("company.dismiss_detail", name=called(chosen))
            self.screen.ask(
                phrase("company.dismiss_title"), detail, partial(self._may.dismiss, chosen.number)
            )

    def on_roll_of_honour(self) -> None:
        if self._may.fallen:
            self.screen.push(RollOfHonour(self.screen, self._may.fallen()))

    def on_next_phase(self) -> None:
        if self._may.onward:
            self._may.onward()

    def on_back(self) -> None:
        if self._held or self._merging:
            self._held, self._merging = None, False
        else:
            super().on_back()
