"""How effects, and what they leave behind, show on the screen."""

from collections.abc import Iterable, Iterator

from components import (
    Affected,
    Cloud,
    Condition,
    Conditions,
    Converted,
    Entity,
    GoldChanged,
    Phrase,
    Prefab,
    Refreshed,
    Relocated,
    Removed,
    Rules,
    Tile,
    Transformed,
    TrenchMade,
    View,
)
from components.screen import Situation
from systems.effects.voice import left_by
from systems.effects.words import cloud_facts, condition_words
from systems.frontend.acting.actor import Beat, Scene, brief_scene, middle, scene
from systems.frontend.acting.changing import fade_out, glow, pose_of, restage
from systems.frontend.acting.effects import burst, rising_number
from systems.frontend.acting.sync import centre
from systems.frontend.hooks import AIM_MARKS, POWER_LINES, UNIT_DETAILS
from systems.frontend.outcomes import FORESEEN, foretold, log_line, told
from systems.frontend.resources import Resources
from systems.frontend.screen_world import cue, mark_dirty
from systems.queries.naming import listed, name_in, signed
from systems.queries.words import capitalised, phrase
from systems.rules.preview import Preview
from systems.world import single

brief_scene(Refreshed, "select", "reward")
brief_scene(TrenchMade, "dig", "dust")
FORESEEN |= {Transformed: "star", Converted: "flag", Removed: "skull", Refreshed: "ap"}
FORESEEN |= {Relocated: "move", GoldChanged: "gold", TrenchMade: "dig", Affected: "skill"}


@UNIT_DETAILS.add(30)
def _conditions(view: View, unit: Entity) -> Iterator[Phrase]:
    for one in (unit.get(Conditions) or Conditions(())).active:
        words = capitalised(condition_words(one, view.rules))
        yield phrase("ability.named", name=left_by(one.skill, view.rules, one.effect), words=words)


@POWER_LINES.add(10)
def _cloud(prefab: Prefab, rules: Rules) -> Iterator[Phrase]:
    if facts := cloud_facts(prefab.get(Cloud) or Cloud()):
        yield phrase("sentence", words=capitalised(listed(facts)))


@AIM_MARKS.add()
def _landings(view: View, plan: Preview | None) -> Iterator[tuple[str, Iterable[Tile]]]:
    if plan and (moved := [one.uid for one in plan.events if isinstance(one, Relocated)]):
        yield "landing", [tile for unit in plan.after.units if unit.uid in moved for tile in unit.tiles]


def _left(event: Affected, view: View) -> list[Condition]:
    unit = view.entities.get(event.uid)
    active = ((unit and unit.get(Conditions)) or Conditions(())).active
    return [one for one in active if one.skill == event.skill]


@told.register
def _affected(event: Affected, view: View) -> Phrase:
    names = {left_by(event.skill, view.rules, one.effect) for one in _left(event, view)}
    return log_line(event, view, skill=names.pop() if len(names) == 1 else left_by(event.skill, view.rules))


@foretold.register
def _would_affect(event: Affected, view: View) -> Phrase | None:
    left = [condition_words(one, view.rules) for one in _left(event, view)]
    return log_line(event, view, "log.of_unit", words=listed(left)) if left else None


@told.register
def _became(event: Transformed, view: View) -> Phrase:
    return log_line(event, view, was=name_in(event.was, view.rules))


@told.register
def _paid(event: GoldChanged, view: View) -> Phrase:
    return log_line(event, view, gold=signed(event.gold))


@scene.register
def _changed(event: Transformed | Converted, resources: Resources) -> Scene:
    restage(event)
    cue("promotion" if isinstance(event, Transformed) else "flag")
    burst(resources.theme.effects.merge, *middle(event.at))
    yield from glow(event.uid, resources.theme.pace.fall)


@scene.register
def _removed(event: Removed, resources: Resources) -> Scene:
    yield from fade_out(event.uid, resources.theme.pace.hit)


@scene.register
def _relocated(event: Relocated, resources: Resources) -> Scene:
    """A cloud drifts there. A unit is there at once, in a puff of dust."""
    before, situation = pose_of(event.uid), single(Situation)
    restage(event)
    pose, entity = pose_of(event.uid), situation.entities[event.uid]
    assert pose and situation.view
    end = pose.x, pose.y
    if situation.view.rules.prefabs[event.prefab].kind != "cloud":
        cue("dash")
        for place in filter(None, (before, pose)):
            burst(resources.theme.effects.dust, place.x, place.y)
        yield from glow(event.uid, resources.theme.pace.hit)
    elif before:

        def drift(progress: float) -> None:
            pose.x, pose.y = (a + (b - a) * progress for a, b in zip((before.x, before.y), end, strict=True))
            mark_dirty(entity)

        yield Beat(resources.theme.pace.step, drift)


@scene.register
def _gold_changed(event: GoldChanged, resources: Resources) -> Scene:
    view = single(Situation).view
    assert view
    cue("coins")
    rising_number(event.gold, resources.theme.inks.gold, *centre(view.hqs[event.player]))
    yield from ()
