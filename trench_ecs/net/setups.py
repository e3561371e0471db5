"""From a host's wish to a room's set-up, and from that to the opening of a match."""

from collections.abc import Sequence
from dataclasses import replace
from hashlib import blake2b
from secrets import randbits

from components import Catalog, Map, Mission, Phrase, Player, Rules, Ruleset
from systems.queries.fog import is_foggy
from systems.queries.words import phrase
from trench_ecs.ai.roster import player_names
from trench_ecs.content.offering import commanders_of, drawn, rules_with
from trench_ecs.content.problems import BadInput
from trench_ecs.content.rules import rules_for
from trench_ecs.engine.terms import bannable, emptied_shops
from trench_ecs.match import Match, start_mission
from trench_ecs.missions.checking import PASSIVE
from trench_ecs.missions.opening import HUMAN
from trench_ecs.mods.loading import load_catalog
from trench_ecs.net.absence_messages import STAND_IN
from trench_ecs.net.content import checked, stage_of
from trench_ecs.net.limits import MOST_COMMANDERS
from trench_ecs.net.looks import opened
from trench_ecs.net.older_clients import WITH_SETUPS, protocol_for
from trench_ecs.net.protocol import Refused, as_text, refused
from trench_ecs.net.replies import ContentName, RoomSetup
from trench_ecs.net.requests import Create


def catalog_of(content: str) -> Catalog:
    """No content means the shipped. Raises `BadInput`."""
    return checked(content) if content else load_catalog()


def setup_for(wish: Create, content: str = "", looks: str = "") -> RoomSetup:
    """Check what a host asks for, by starting a match with it. Raises `Refused`."""
    try:
        opened(looks)
    except BadInput as error:
        raise refused("bad_pictures", cause=_cause(error)) from None
    try:
        catalog = catalog_of(content)
        setup = _for_mission(wish, catalog) if wish.mission else _for_skirmish(wish, catalog)
        view = opening_of(catalog, setup).snapshot
    except BadInput as error:
        raise refused("bad_content", cause=_cause(error)) from None
    if wish.mission:
        setup = replace(setup, teams=tuple(seat[Player].team for seat in view.players), fog=is_foggy(view))
    # An older client could not show these before its player agrees to them.
    is_new = setup.mission or setup.handicaps or setup.bans
    protocol = WITH_SETUPS if is_new else protocol_for(view.rules)
    digest = content and blake2b(f"{content}\n{looks}".encode(), digest_size=12).hexdigest()
    return replace(setup, modded=bool(content), protocol=protocol, digest=digest)


def content_key(code: str, setup: RoomSetup) -> str:
    """What tells this room's content from any other, or nothing for the shipped.

    A room from before there were digests has never changed its content, so its code serves.
    """
    return setup.digest or (code if setup.modded else "")


def opening_of(catalog: Catalog, setup: RoomSetup, commanders: Sequence[str | None] = ()) -> Match:
    """A match with dice that nobody knows. Raises `BadInput`."""
    # The terrain and the uids come from the seed, so a short one could be found by trying.
    seed = randbits(63)
    if setup.mission:
        mission = catalog.get(Mission, setup.map.id)
        scenario = mission.scenario | {"seed": seed} | ({"fog": True} if setup.fog else {})
        # Who plays the other sides is the room's business, and an upload has no computer players.
        players = tuple(one if one == HUMAN else PASSIVE for one in mission.players)
        return start_mission(replace(mission, scenario=scenario, players=players), catalog)
    ruleset = catalog.get(Ruleset, setup.ruleset.id)
    leaders = drawn(commanders, commanders_of(catalog, ruleset), seed)
    offered = bannable(rules_for(catalog, ruleset, len(setup.teams), (), leaders)) if setup.bans else ()
    scenario = {"ruleset": ruleset.id, "map": setup.map.id, "fog": setup.fog, "seed": seed}
    scenario |= {"commanders": leaders or None, "teams": setup.teams, "handicaps": setup.handicaps or None}
    return Match.from_catalog(catalog, scenario | {"bans": [id for id in setup.bans if id in offered]})


def for_any_commander(catalog: Catalog, ruleset: Ruleset) -> Rules:
    """Rules with every shop that a player of a room may come to have."""
    offered = commanders_of(catalog, ruleset)[:MOST_COMMANDERS]
    return rules_with(offered, catalog, ruleset) if offered else rules_for(catalog, ruleset, 1)


def why_not_online(mission: Mission) -> Phrase | None:
    """Objectives and arrows are followed by a screen, and a server knows only the rules."""
    if mission.players.count(HUMAN) < 2:
        return phrase("net.mission_for_one")
    is_guided = mission.objectives or any(trigger.expect for trigger in mission.triggers)
    return phrase("net.mission_with_objectives") if is_guided else None


def _for_skirmish(wish: Create, catalog: Catalog) -> RoomSetup:
    ruleset, layout = catalog.find(Ruleset, wish.ruleset), catalog.find(Map, wish.map)
    if not (ruleset and layout):
        raise refused("no_such_content")
    seats = len(layout.sides)
    if {len(wish.teams), len(wish.handicaps)} - {0, seats}:
        raise refused("not_for_each_seat")
    bans: tuple[str, ...] = ()
    if wish.bans:
        rules = for_any_commander(catalog, ruleset)
        bans = tuple(id for id in bannable(rules) if id in wish.bans)
        if emptied_shops(rules, bans):
            raise refused("all_banned")
    return RoomSetup(
        _title(ruleset),
        _title(layout),
        wish.teams or tuple(side.team for side in layout.sides),
        wish.fog,
        wish.clock,
        commanders=tuple(one.id for one in commanders_of(catalog, ruleset))[:MOST_COMMANDERS],
        handicaps=wish.handicaps if set(wish.handicaps) - {100} else (),
        bans=bans,
    )


def _for_mission(wish: Create, catalog: Catalog) -> RoomSetup:
    mission = catalog.find(Mission, wish.map)
    if not (mission and (stage := stage_of(mission, catalog))):
        raise refused("no_such_content")
    if reason := why_not_online(mission):
        raise Refused(reason)
    known = PASSIVE, *player_names(load_catalog())
    scripted = tuple("" if one == HUMAN else one if one in known else STAND_IN for one in mission.players)
    return RoomSetup(
        _title(stage[0]), _title(mission), (), wish.fog, wish.clock, mission=True, scripted=scripted
    )


def _title(one: Ruleset | Map | Mission) -> ContentName:
    return ContentName(one.id, as_text(one.name or one.id, 40))


def _cause(error: BadInput) -> str:
    return as_text(str(error.problems[0]), 300)
