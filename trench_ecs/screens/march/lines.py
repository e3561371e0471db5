"""Small parts that the pages of a run share."""

from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from typing import Any

from components import Catalog, MarchRules, Mission, Phrase, Prefab, Ruleset
from components.encounters import EncounterRules
from components.inputs import Action
from components.screen import Control, Image
from systems.frontend.describing import unit_words
from systems.frontend.interface.fitting import is_small
from systems.frontend.interface.nodes import Node, node
from systems.frontend.interface.widgets import emblem, row, text
from systems.frontend.resources import Resources
from systems.queries.memo import IdentityKey
from systems.queries.words import joined, name_of
from systems.world import single
from trench_ecs.content.problems import BadInput
from trench_ecs.march.choices import Choice
from trench_ecs.march.company import perks_due
from trench_ecs.march.playing import why_not
from trench_ecs.march.pools import content_of, encounter_pool, march_of, ruleset_of
from trench_ecs.march.state import MarchRun
from trench_ecs.march.words import Line
from trench_ecs.missions.opening import mission_catalog
from trench_ecs.missions.veterans import Veteran
from trench_ecs.screens.company.cards import face
from trench_ecs.screens.company.facts import carried_tip, rules_about

HEADING = Action("heading")
"""It does nothing. The focus starts there, so that a key that is hammered chooses nothing."""


def catalog_now() -> Catalog:
    return single(Resources).catalog


def battle_ruleset(run: MarchRun) -> Ruleset:
    """The ruleset as the run's battles amend it, so that a card has the numbers that a battle will."""
    return _amended(IdentityKey(catalog_now()), march_of(run, catalog_now()).id)


@lru_cache(maxsize=4)
def _amended(key: IdentityKey[Catalog], id: str) -> Ruleset:
    catalog, march = key.value, key.value.get(MarchRules, id)
    for encounter in encounter_pool(march, catalog, final=True)[:1]:
        shared = catalog.get(EncounterRules, encounter.rules)
        mission = Mission(id=id, scenario={"ruleset": shared.ruleset}, rules=shared.rules)
        # A briefing tells of rules that are broken.
        with suppress(BadInput):
            return mission_catalog(mission, catalog).get(Ruleset, shared.ruleset)
    return ruleset_of(march, catalog)


def sign(name: str, side: int) -> Node:
    """One of the theme's icons, at any size."""
    return node("icon", Image(single(Resources).picture(f"icon.{name}")), width=side, height=side)


def heading(words: Phrase) -> Node:
    return text("page_small" if is_small() else "page", words, Control(HEADING))


def page(*items: object, **layout: Any) -> Node:
    """What fills the screen between its two bars."""
    spacing = {"padding": (18, 8), "gap": 6} if is_small() else {"padding": (24, 16), "gap": 10}
    return node("panel", *items, **spacing | {"grow": 1} | layout)


def refusal_of(run: MarchRun, choice: Choice) -> Phrase | None:
    """A perk that is due greys nothing out: any choice brings that one up instead."""
    return None if perks_due(run, catalog_now()) else why_not(run, choice, catalog_now())


def choosing(run: MarchRun, choice: Choice, tooltip: Phrase | None = None) -> Control:
    return Control(Action("choose", choice), None, refusal_of(run, choice), tooltip)


def tip_of(run: MarchRun, id: str) -> Phrase | None:
    """All that a unit, a kit or a doctrine does."""
    found = content_of(run, catalog_now()).find(Prefab, id)
    if found and found.kind == "unit":
        rules = rules_about(battle_ruleset(run), id)
        return joined("lines", [name_of(found), *unit_words(rules.prefabs[id], rules)])
    return carried_tip(id, battle_ruleset(run)) if found and found.kind in ("kit", "doctrine") else None


def picture_of(id: str, side: int) -> Node | None:
    """A unit's face, or the icon of a kit or a doctrine."""
    found = catalog_now().find(Prefab, id)
    if found and found.kind == "unit":
        return face(Veteran(id), side)
    return emblem(id, side) if found and found.kind in ("kit", "doctrine") else None


def toned(lines: Iterable[Line], on: str = "wood") -> list[Node]:
    """Each line in the colour of its tone, with a picture of what it names. `on` is "wood" or "paper"."""
    return [
        row(picture_of(line.about, 20), text(f"{line.tone}_on_{on}", line.words, grow=1), gap=5)
        for line in lines
    ]
