"""Around the board: the map's name and files above, the tools on the left, the problems on the right."""

from collections.abc import Sequence

from components import Phrase
from components.inputs import Action
from components.widgets import TextField
from systems.frontend.interface.fitting import is_small, room, scroll, unlabelled
from systems.frontend.interface.nodes import Node, node
from systems.frontend.interface.widgets import (
    button,
    column,
    icon,
    key_cap,
    line,
    row,
    space,
    text,
    text_field,
)
from systems.frontend.resources import Resources
from systems.queries.words import phrase
from trench_ecs.screens.editor.model.faults import Fault
from trench_ecs.screens.editor.model.goals import goals_of
from trench_ecs.screens.editor.model.missions import kept_parts
from trench_ecs.screens.editor.model.toolbox import TOOLS, Toolbox
from trench_ecs.screens.editor.work import LONGEST_NAME, Work

FAULTS_SHOWN = 4
LOW = 36
WIDE_BAR = 1400
"""The width from which the top bar has room to spare."""


def top_bar(work: Work, barred: Phrase | None) -> Node:
    """`barred` is why the map cannot be played."""
    state = "unsaved" if work.unsaved else "saved" if work.files else "unchanged"
    name = text_field("name", work.name, phrase("editor.name"), width=170 if is_small() else 210)
    files = [button(name) for name in ("editor_new", "editor_open", "editor_save")]
    files.append(button("editor_export", refusal=barred))
    files += [] if work.draft.plan else [button("editor_fairness", refusal=barred)]
    # A map has one button more, for which Save gives up its key cap.
    save, is_tight = files[2], not work.draft.plan and room()[0] < WIDE_BAR
    files[2] = save._replace(
        children=tuple(one for one in save.children if not is_tight or one.prefab != "key_cap")
    )
    return node(
        "strip",
        button("back"),
        name._replace(parts=(*name.parts, TextField(LONGEST_NAME))),
        text("loss" if work.unsaved else "aside", phrase(f"editor.{state}"), grow=1),
        [unlabelled(one, keyed=False, width=44) for one in files] if is_small() else files,
        button("editor_test", refusal=barred),
        height=60,
        gap=6,
    )


def tool_rail(box: Toolbox, work: Work) -> Node:
    history = work.history
    tools = [button(f"editor_{tool}{'_held' * (tool == box.tool)}", height=LOW) for tool in TOOLS]
    rail = node(
        "editor_rail",
        tools,
        button("editor_size", text("gold", box.size), height=LOW),
        space(),
        text("aside", phrase("editor.mirror")),
        _mirror_button(box.mirror),
        button(
            "editor_symmetric",
            refusal=phrase("refusal.no_mirror") if box.mirror == "off" else None,
            height=LOW,
        ),
        space(),
        button(
            "editor_undo", refusal=None if history.past else phrase("refusal.no_edit_to_undo"), height=LOW
        ),
        button(
            "editor_redo", refusal=None if history.future else phrase("refusal.no_edit_to_redo"), height=LOW
        ),
        row([_zoom_button(way, sign) for way, sign in (("out", "−"), ("in", "+"))], gap=4),
    )
    return _in_pairs(rail) if is_small() else rail


def _in_pairs(rail: Node) -> Node:
    """The same buttons without their labels, two in a row."""
    *upper, zoom = rail.children
    keys = [unlabelled(one, grow=1) for one in upper if one.prefab.startswith("button")]
    *tools, undo, redo = keys
    pairs = [row(tools[start : start + 2], gap=4) for start in range(0, len(tools), 2)]
    return node(rail.prefab, pairs, row(undo, redo, gap=4), zoom, width=172)


def map_rail(work: Work, faults: Sequence[Fault], resources: Resources) -> Node:
    (width, height), more = work.draft.size, len(faults) - FAULTS_SHOWN
    heading = phrase("editor.problems", count=len(faults)) if faults else phrase("editor.playable")
    plan = work.draft.plan
    has_more = bool(plan and (work.neighbours or kept_parts(plan, resources.catalog)))
    problems = node(
        "well",
        row(icon("warning" if faults else "ok", "big_icon"), text("label", heading), gap=6),
        [_fault(place, fault, resources) for place, fault in enumerate(faults[:FAULTS_SHOWN])],
        not faults and text("faded", _all_clear(work)),
        more > 0 and text("aside", phrase("editor.more", count=more)),
        has_more
        and line(
            Action("mission_tab", "rules"),
            text("fault", phrase("editor.kept.some"), grow=1),
            height=None,
            padding=(9, 7),
        ),
        grow=1,
        padding=(8, 8),
        gap=4,
    )
    buttons = [
        button("editor_resize", text("gold", f"{width} × {height}"), height=LOW),
        button("editor_players", text("gold", len(work.draft.sides)), height=LOW),
        button("editor_look", height=LOW),
        button("editor_mission" if plan else "editor_make_mission", height=LOW),
    ]
    if plan:
        counts = (
            len(goals_of(plan)),
            sum(len(wave.units) for wave in plan.mission.waves),
            len(plan.mission.briefing),
        )
        buttons += [
            button(f"editor_{tab}", text("gold", count), value=tab, height=LOW)
            for tab, count in zip(("goals", "waves", "briefing"), counts, strict=True)
        ]
        if is_small():
            keys = [unlabelled(one, keyed=False, grow=1) for one in buttons]
            buttons = [row(keys[:2], gap=4), row(keys[2:4], gap=4), row(keys[4:], gap=4)]
    return node("editor_rail", buttons, scroll("problems", problems, grow=1), width=232)


def _all_clear(work: Work) -> Phrase:
    if work.won_in:
        return phrase("editor.was_won", round=work.won_in)
    return phrase("editor.no_mission_problems" if work.draft.plan else "editor.no_problems")


def _zoom_button(way: str, sign: str) -> Node:
    face = button(f"editor_zoom_{way}", grow=1, width=None)
    return face._replace(children=(*face.children, text("heading", sign)))


def _mirror_button(mirror: str) -> Node:
    face = button("editor_mirror" if mirror == "off" else "editor_mirror_on", height=LOW)
    label = text("label", phrase(f"editor.mirror.{mirror}"))
    return face._replace(children=node("row", face.children[0], label, space(), key_cap("mirror")).children)


def _fault(place: int, fault: Fault, resources: Resources) -> Node:
    words = resources.say(fault.why)
    said = column(text("fault", words[:1].upper() + words[1:]), grow=1)
    return line(Action("fault", place), said, height=None, padding=(9, 7))
