"""How named soldiers, kit and perks show on the screen."""

from collections.abc import Iterator

from components import Entity, Phrase, Prefab, Rank, Rules, View
from components.badges import Sign
from components.inputs import Action
from components.screen import Control
from components.veterans import Fits, PerkEarned, Soldier, SoldierFell
from systems.frontend.acting.actor import Beat, Scene, middle, scene
from systems.frontend.acting.effects import call_out
from systems.frontend.acting.fanfare import open_band
from systems.frontend.acting.moments import darken
from systems.frontend.describing import power_words
from systems.frontend.hooks import POWER_LINES, UNIT_DETAILS, UNIT_TAGS
from systems.frontend.interface.nodes import Node
from systems.frontend.interface.widgets import emblem, row
from systems.frontend.legend import LEGEND, SIGNS, Key, sample, wearing
from systems.frontend.outcomes import FORESEEN, foretold, told
from systems.frontend.resources import Resources
from systems.frontend.screen_world import cue
from systems.queries.growth import level_of
from systems.queries.lasting import has_abilities
from systems.queries.naming import alternatives, battles_and_kills, name_in
from systems.queries.soldiers import carried_prefabs, experience_lacking, personal_parts
from systems.queries.words import description_of, joined, name_of, phrase, verbatim

FORESEEN[SoldierFell] = "poppy"
MOURNING = 2.2
"""How long the band for a fallen soldier stays, in seconds."""


@UNIT_DETAILS.add(0)
def _who(view: View, unit: Entity) -> Iterator[Phrase]:
    """Its kind, whose place the name has taken, its record, and what it carries. Kit comes before perks."""
    if soldier := unit.get(Soldier):
        record = [battles_and_kills(soldier.battles, soldier.kills)] * bool(soldier.number)
        yield joined("dotted", [name_in(unit.prefab, view.rules), *record])
    carried = sorted(carried_prefabs(view.rules, unit), key=lambda one: one.kind)
    if len(carried) > 1:
        # The box on the board has room for few of the descriptions.
        yield joined("list", [name_of(one) for one in carried])
    for one in carried:
        if one.description:
            yield phrase("ability.named", name=name_of(one), words=description_of(one))


@UNIT_DETAILS.add(200)
def _prospects(view: View, unit: Entity) -> Iterator[Phrase]:
    if (soldier := unit.get(Soldier)) and soldier.number:
        level = level_of(unit)
        if level - 1 > len(carried_prefabs(view.rules, unit, "perk")):
            yield phrase("soldier.perk_waits")
        elif Rank in unit and (
            lacks := experience_lacking(view.ruleset, level, soldier.battles + soldier.kills)
        ):
            yield phrase("soldier.next_level", count=lacks)


@UNIT_TAGS.add(0)
def _carried(view: View, unit: Entity) -> Iterator[Node]:
    for one in carried_prefabs(view.rules, unit):
        about = joined("lines", [name_of(one), *power_words(one, view.rules)])
        yield row(Control(Action("carried", one.id), tooltip=about), emblem(one.id))


@POWER_LINES.add(200)
def _for_whom(prefab: Prefab, rules: Rules) -> Iterator[Phrase]:
    wanted = prefab.get(Fits) or Fits()
    for key, ids in (("fits.only", (*wanted.traits, *wanted.units)), ("fits.never", wanted.without)):
        if ids:
            yield phrase(key, whom=alternatives([name_in(id, rules) for id in ids]))


@SIGNS.add(45)
def _sign(view: View, unit: Entity) -> list[Sign]:
    """In an army where all have names, it would tell nothing."""
    stands_out = personal_parts(unit) and not all(map(personal_parts, view.army(unit.player)))
    return [Sign("named")] if stands_out else []


@LEGEND.add(65)
def _legend(rules: Rules) -> Iterator[Key]:
    if has_abilities(rules):
        yield Key("units", "named", sample(wearing(rules, Sign("named"))))


@told.register
def _told_of_death(event: SoldierFell, view: View) -> Phrase | None:
    """The kill has its own line, so only a record is worth another."""
    record = battles_and_kills(event.battles + 1, event.kills)
    return phrase("log.soldier_fell", name=verbatim(event.name), record=record) if event.number else None


@foretold.register
def _would_fall(event: SoldierFell, view: View) -> Phrase | None:
    return phrase("forecast.soldier_falls", name=verbatim(event.name)) if event.number else None


@scene.register
def _fell(event: SoldierFell, resources: Resources) -> Scene:
    words = phrase("moment.soldier_fell", name=verbatim(event.name))
    open_band(words, resources.picture("icon.poppy"), event.player, event.at, MOURNING)
    if event.number:
        darken(resources.shades(event.player)[2], MOURNING)
        cue("drums")
    yield Beat(resources.theme.pace.banner)


@scene.register
def _perk_earned(event: PerkEarned, resources: Resources) -> Scene:
    call_out(phrase("moment.perk_earned"), *middle(event.at))
    yield from ()
