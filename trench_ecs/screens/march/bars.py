"""What is always in sight on a run: the commander, lives, gold and doctrines above, and the company below."""

from collections import Counter

from components import Commander, Phrase
from components.inputs import Action
from components.screen import Control, Fill
from systems.frontend.interface.fitting import is_small, room, unlabelled
from systems.frontend.interface.nodes import Node, node
from systems.frontend.interface.widgets import button, column, emblem, row, space, text
from systems.queries.words import joined, name_of, phrase, verbatim
from trench_ecs.march.choices import Equip
from trench_ecs.march.company import perks_due
from trench_ecs.march.playing import why_not
from trench_ecs.march.pools import march_of
from trench_ecs.march.state import MarchRun
from trench_ecs.march.words import circumstance_lines, rank_name
from trench_ecs.missions.veterans import KIT_SLOTS, Veteran
from trench_ecs.screens.company.cards import BADLY_HURT, face
from trench_ecs.screens.company.facts import called, record_words, title_of
from trench_ecs.screens.march.lines import catalog_now, sign, tip_of
from trench_ecs.screens.menus.commanders import portrait

TOP, BOTTOM, CALL_OUT = (60, 48), (112, 72), (300, 250)
"""Each on a roomy screen, and on a small one."""
CHIP, MOST_SHOWN = 102, 5


def page_room() -> tuple[int, int]:
    """What the bars leave."""
    return room()[0], room()[1] - TOP[is_small()] - BOTTOM[is_small()]


def top_bar(run: MarchRun, can_peek: bool) -> Node:
    catalog, small = catalog_now(), is_small()
    march, commander = march_of(run, catalog), catalog.find(Commander, run.commander)
    rank = phrase("run.rank", number=run.rank, name=rank_name(march, run.rank))
    seed = phrase("run.day" if run.day else "run.seed", seed=verbatim(run.seed))
    about = joined("lines", [name_of(commander) if commander else name_of(march), name_of(march), rank, seed])
    words = column(text("strong", rank), text("aside", seed), gap=0, max_width=150 if small else 280)
    hearts = (
        [sign("health", 20 if small else 24)] * run.lives
        if run.lives <= 3
        else [sign("health", 20), text("gold", run.lives)]
    )
    ahead = [line.words for line in circumstance_lines(run, catalog)]
    buttons = [can_peek and button("peek"), button("company"), button("roll_of_honour"), button("menu")]
    return node(
        "strip",
        row(_about("leader", about), portrait(commander, 0, 32 if small else 48), words),
        bool(hearts) and row(_about("lives", phrase("run.lives", count=run.lives)), hearts, gap=0),
        row(_about("gold", phrase("run.gold")), sign("gold", 24), text("gold", run.gold), gap=3),
        _doctrines(run),
        bool(ahead)
        and row(
            _about("ahead", joined("lines", ahead)), sign("warning", 24), text("gold", len(ahead)), gap=2
        ),
        space(),
        row([unlabelled(one) if small else one for one in buttons if one], gap=6),
        height=TOP[small],
        gap=10 if small else 18,
        padding=(16, 2),
    )


def _about(subject: object, tooltip: Phrase | None) -> Control:
    return Control(Action("about", subject), tooltip=tooltip)


def _doctrines(run: MarchRun) -> Node | None:
    most = MOST_SHOWN - 1 if len(run.doctrines) > MOST_SHOWN else MOST_SHOWN
    shown, rest = run.doctrines[:most], run.doctrines[most:]
    icons = [row(_about(id, tip_of(run, id)), emblem(id, 24 if is_small() else 32)) for id in shown]
    more = bool(rest) and text(
        "gold", f"+{len(rest)}", _about("doctrines", joined("list", [*map(title_of, rest)]))
    )
    return row(icons, more, gap=2) if icons else None


def company_bar(run: MarchRun) -> Node:
    """A click on a soldier asks for `company`, and one on spare kit for `kit`."""
    small = is_small()
    width = min(CHIP, (room()[0] - CALL_OUT[small] - 40) // max(1, len(run.company)) - 4)
    chips = [_chip(run, one, width) for one in run.company]
    call_out = column(_call_out(run), width=CALL_OUT[small], justify="centre", gap=2)
    return node("strip", row(chips, gap=4), space(), call_out, height=BOTTOM[small], padding=(14, 6), gap=4)


def _chip(run: MarchRun, soldier: Veteran, width: int) -> Node:
    rests, roomy = soldier.number in run.resting and not run.over, not is_small() and width >= CHIP - 8
    side = 48 if roomy else 32
    slots = [
        node("kit_slot", bool(id) and emblem(id, side // 2 - 2), width=side // 2 - 1, height=side // 2 - 1)
        for id in (*soldier.kit, *[""] * KIT_SLOTS)[:KIT_SLOTS]
    ]
    health = "grave" if soldier.wounds >= BADLY_HURT else "hurt" if soldier.wounds else "whole"
    stars = soldier.stars > 1 and row([sign("star", side // 3)] * min(3, soldier.stars), gap=0)
    picture = row(face(soldier, side), stars, flow="stack", align="start", justify="end")
    level = soldier.level > 1 and node("rank_plate", text("tiny", soldier.level), height=16)
    name = row(text("caption", soldier.name.rpartition(" ")[2][:11], grow=1), level, gap=0)
    return node(
        "soldier_card_dim" if rests else "soldier_card",
        Control(Action("company", soldier.number), tooltip=_soldier_tip(run, soldier)),
        row(picture, width >= 60 and column(slots, gap=2), gap=3, justify="centre"),
        node(f"health_{health}", Fill(1 - soldier.wounds / 100)),
        roomy and name,
        flow="column",
        align="stretch",
        justify="centre",
        padding=(7, 4) if roomy else (5, 4),
        gap=2,
        width=width,
        height=BOTTOM[is_small()] - 18,
    )


def _soldier_tip(run: MarchRun, soldier: Veteran) -> Phrase:
    health = phrase("run.health", level=soldier.level, percent=100 - soldier.wounds)
    carried = [title_of(id) for id in (*soldier.kit, *soldier.perks)]
    lines = [title_of(soldier.prefab), called(soldier), health, record_words(soldier)]
    lines += [joined("list", carried)] * bool(carried)
    lines += [phrase("run.rests")] * (soldier.number in run.resting)
    return joined("lines", lines)


def _call_out(run: MarchRun) -> list[Node]:
    """What waits to be done with the company."""
    if due := perks_due(run, catalog_now()):
        return [row(text("prompt", phrase("run.perk_due", name=called(due[0])), grow=1), button("pick_perk"))]
    if run.step in ("battle", "over") or not run.stash:
        return []
    wanted = [id for id in Counter(run.stash) if can_be_given(run, id)]
    shown = list(dict.fromkeys((*wanted, *run.stash)))[:MOST_SHOWN]
    items = [
        node(
            "stash_item_lit" if id in wanted else "stash_item",
            Control(Action("kit", id), tooltip=tip_of(run, id)),
            emblem(id, 24 if is_small() else 32),
            height=36 if is_small() else 44,
        )
        for id in shown
    ]
    title = text("coins" if wanted else "aside", phrase("run.hand_out" if wanted else "company.stash"))
    return [title, row(items, gap=4)]


def can_be_given(run: MarchRun, kit: str) -> bool:
    return any(not why_not(run, Equip(one.number, kit), catalog_now()) for one in run.company)
