"""A small march with numbers of its own, so that retuning the shipped one breaks no test."""

from dataclasses import replace

from components import MarchEvent, MarchRules
from trench_ecs.content.definitions import build
from trench_ecs.content.shipped import shipped
from trench_ecs.march.battles import settled
from trench_ecs.march.choices import Fight, Go
from trench_ecs.march.playing import begin, choose
from trench_ecs.march.state import Place, Visit
from trench_ecs.missions.veterans import Aftermath, Fallen

ASHBY, FALKRATH = "commander_ashby", "commander_falkrath"
SOLDIERS = ["officer", {"unit": "rifleman", "kit": ["kit_sandbags"]}, "rifleman", "medic"]
BODY = {
    "ruleset": "breakthrough",
    "companies": {ASHBY: {"gold": 100, "soldiers": SOLDIERS}, FALKRATH: {"soldiers": ["scout"] * 7}},
    "stages": [
        {"places": ["battle", "battle"], "strength": 200, "gold": 50, "tier": 2},
        {"places": ["depot", "event"]},
        {"places": ["battle", "hard"], "strength": 300, "gold": 60, "tier": 3},
        {"places": ["event", "depot"]},
        {"places": ["final", "final"], "strength": 400},
    ],
    "company": {"field": 4, "most": 7},
    "battle": {"rewards": [{"recruit": 1, "kit": 1, "doctrine": 1}]},
    "hard": {"rewards": [{"recruit": 1}, {"kit": 1}], "better": True, "score": 200},
    "final": {"score": 500},
    "depot": {"recruit": 2, "kit": 2, "doctrine": 1},
    "replacements": ["sapper"],
    "daily_ranks": 2,
    "ranks": [
        {"name": "One"},
        {"name": "Two", "strength": 150, "score": 200, "effects": [{"effect": "ahead", "prices": 50}]},
        {"name": "Three", "effects": [{"effect": "lives", "amount": -1}]},
    ],
}


def made(id, kind, body):
    definition, faults = build(id, kind, body)
    assert not faults, faults
    return definition


def having(catalog, *definitions):
    return replace(catalog, definitions={**catalog.definitions, **{one.id: one for one in definitions}})


def lacking(catalog, *ids):
    kept = {id: one for id, one in catalog.definitions.items() if id not in ids}
    changes = {
        key: {id: one for id, one in some.items() if id not in ids} for key, some in catalog.changes.items()
    }
    return replace(catalog, definitions=kept, changes=changes)


MARCH = made("trial_march", "march", BODY)
CATALOG = having(shipped().catalog, MARCH)
SHIPPED = shipped().catalog.all(MarchRules)[0]


def fresh(commander=ASHBY, rank=1, seed="test", **changes):
    return replace(begin(MARCH, CATALOG, commander, rank, seed), **changes)


def at(kind, step, run=None, **changes):
    """A run that has come to the first place of this kind, without playing the way there."""
    run = run or fresh()
    stage, number = next(
        (s, n) for s, row in enumerate(run.map) for n, one in enumerate(row) if one.kind == kind
    )
    return replace(run, step=step, path=(*[Visit(0)] * stage, Visit(number)), **changes)


def with_place(run, place: Place):
    row = tuple(replace(place, onward=one.onward) for one in run.map[run.stage])
    return replace(run, map=(*run.map[: run.stage], row, *run.map[run.stage + 1 :]))


def at_event(*options, run=None, **changes):
    """A run at an event with these options and a way out, and the catalog that has it."""
    event = made("trial_event", "march_event", {"options": [*options, {"text": "Go on"}]})
    assert isinstance(event, MarchEvent)
    return with_place(at("event", "event", run, **changes), Place("event", event=event.id)), having(
        CATALOG, event
    )


def play(run, *choices, catalog=CATALOG):
    for choice in choices:
        run = choose(run, choice, catalog)
    return run


def in_battle(run=None):
    return play(run or fresh(), Go(0), Fight("token"))


def fought(run, won=True, dead=(), wounds=None, spare=0, catalog=CATALOG):
    """The run after a battle with this result."""
    wounds = wounds or {}
    alive = tuple(
        replace(one, wounds=wounds.get(one.number, one.wounds))
        for one in run.company
        if one.number not in dead
    )
    fallen = tuple(Fallen(one, run.place.encounter) for one in run.company if one.number in dead)
    return settled(run, Aftermath(alive, fallen), catalog, won, spare)


def wounded(run, **percent):
    """`wounded(run, _1=40)` wounds soldier 1."""
    return replace(
        run, company=tuple(replace(one, wounds=percent.get(f"_{one.number}", 0)) for one in run.company)
    )
