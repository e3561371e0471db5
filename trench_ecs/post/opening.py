"""The rules and the first position of a match by post, which every player makes from its set-up."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from secrets import randbits

from components import Catalog, Commander, Map, Mission, Ruleset, View
from components.rulesets import RULES_VERSION
from components.scenery import MapLook
from trench_ecs.content.offering import commanders_of
from trench_ecs.content.problems import BadInput, Problem
from trench_ecs.content.reading import parse_json
from trench_ecs.content.rules import rules_for
from trench_ecs.content.validation import validate
from trench_ecs.engine.encoding import encode
from trench_ecs.engine.opening import opening, with_rules
from trench_ecs.engine.scenario import Scenario
from trench_ecs.engine.scenario_check import unknown_ids
from trench_ecs.engine.terms import bannable
from trench_ecs.match import start_mission
from trench_ecs.missions.checking import PASSIVE
from trench_ecs.mods.loading import load_catalog
from trench_ecs.net.content import checked, exported, stage_of
from trench_ecs.post.records import MOST_CONTENT, PostSeat, PostSetup, digest_of

catalog_of = lru_cache(maxsize=2)(checked)
"""A match's rule content, after the same checks as any mod. Raises `BadInput`."""


def set_up(
    catalog: Catalog, scenario: Scenario, layout: Map, seats: Sequence[PostSeat], look: MapLook | None = None
) -> tuple[PostSetup, str]:
    """A set-up with no host and no time, and its rule content. Raises `BadInput`."""
    own_map = (
        "" if load_catalog().find(Map, layout.id) == layout else encode(replace(layout, look=None)).decode()
    )
    # As the others will read it, down to the order of its keys.
    layout = _map_in(own_map) if own_map else layout
    content = _within_limit(exported(catalog, catalog.get(Ruleset, scenario.ruleset), layout))
    setup = PostSetup(
        scenario.ruleset,
        layout.id,
        layout.name[:200],
        tuple(seats),
        scenario.seed,
        RULES_VERSION,
        digest_of(content),
        look=encode(look).decode() if look else "",
        fog=scenario.fog,
        teams=scenario.teams or (),
        handicaps=() if set(scenario.handicaps or ()) == {100} else scenario.handicaps or (),
        bans=scenario.bans,
    )
    short = replace(setup, stock=True, layout=own_map)
    return short if stock_content(short) else setup, content


def set_up_mission(catalog: Catalog, mission: Mission, seats: Sequence[PostSeat]) -> tuple[PostSetup, str]:
    """As `set_up`. Everything but the dice is as the mission has it."""
    setup = PostSetup(
        "", mission.id, mission.name[:200], tuple(seats), randbits(48), RULES_VERSION, "", mission=True
    )
    ruleset, layout, _ = parts_in(catalog, setup)
    look = encode(layout.look).decode() if layout.look else ""
    content = _within_limit(exported(catalog, ruleset, layout, mission))
    setup = replace(setup, ruleset=ruleset.id, digest=digest_of(content), look=look)
    return replace(setup, stock=bool(stock_content(setup))), content


def parts_in(catalog: Catalog, setup: PostSetup) -> tuple[Ruleset, Map, Mission | None]:
    """What a set-up names. Raises `BadInput`."""
    mission = catalog.find(Mission, setup.map) if setup.mission else None
    named = catalog.find(Ruleset, setup.ruleset), catalog.find(Map, setup.map)
    ruleset, layout = (mission and stage_of(mission, catalog)) or named
    if not (ruleset and layout and len(layout.sides) == len(setup.seats) and bool(mission) == setup.mission):
        raise BadInput(Problem("", "setup", "its ruleset, map and seats do not fit its rules"))
    return ruleset, layout, mission


def stock_content(setup: PostSetup) -> str:
    """The rule content, if this game's own is the very same. Otherwise nothing."""
    catalog = load_catalog()
    with suppress(BadInput):
        if not setup.layout:
            content = exported(catalog, *parts_in(catalog, setup))
        elif any(unknown_ids(Scenario(setup.ruleset, map=(layout := _map_in(setup.layout))), catalog)):
            return ""
        else:
            content = exported(catalog, catalog.get(Ruleset, setup.ruleset), layout)
        return content if digest_of(content) == setup.digest else ""
    return ""


def _within_limit(content: str) -> str:
    if len(content) > MOST_CONTENT:
        raise BadInput(Problem("", "", f"these rules are larger than {MOST_CONTENT // 1024} KB"))
    return content


def _map_in(text: str) -> Map:
    return validate(Map, parse_json(text.encode(), ""))


def offered_commanders(setup: PostSetup, content: str) -> list[Commander]:
    catalog = catalog_of(content)
    return commanders_of(catalog, parts_in(catalog, setup)[0])


def look_of(setup: PostSetup) -> MapLook | None:
    """Raises `BadInput`."""
    return validate(MapLook, parse_json(setup.look.encode(), "look")) if setup.look else None


def opening_of(setup: PostSetup, content: str, seats: Sequence[PostSeat]) -> View:
    """A seat that has yet to choose gets the usual commander for now. Raises `BadInput`."""
    view = _opening(setup, catalog_of(content), tuple(seat.commander or None for seat in seats))
    return with_rules(view, replace(view.rules, version=setup.rules_version))


def _opening(setup: PostSetup, catalog: Catalog, leaders: tuple[str | None, ...]) -> View:
    ruleset, layout, mission = parts_in(catalog, setup)
    if mission:
        # The seats say who plays the other sides, and rule content has no computer players.
        players = tuple(one if one == "human" else PASSIVE for one in mission.players)
        seeded = replace(mission, scenario=mission.scenario | {"seed": setup.seed}, players=players)
        return start_mission(seeded, catalog).snapshot
    if not {one.id for one in commanders_of(catalog, ruleset)} >= set(filter(None, leaders)):
        raise BadInput(Problem("", "setup", "a commander is not on offer"))
    if not {len(setup.teams), len(setup.handicaps)} <= {0, len(leaders)}:
        raise BadInput(Problem("", "setup", "its teams or handicaps do not fit its seats"))
    # What can be banned depends on the commanders, whom the host did not know.
    offered = bannable(rules_for(catalog, ruleset, len(leaders), (), leaders))
    scenario = Scenario(
        ruleset.id,
        map=layout.id,
        seed=setup.seed,
        fog=setup.fog,
        teams=setup.teams or None,
        commanders=leaders,
        handicaps=setup.handicaps or None,
        bans=tuple(id for id in setup.bans if id in offered),
    )
    return opening(scenario, catalog)
