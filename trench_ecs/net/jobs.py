"""All that a server does with rules. Each job takes values and gives values, so any process can do it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from secrets import randbits

from components import Command, Commander, EndTurn, Event, Redo, Ruleset, Undo, View
from components.rulesets import RULES_VERSION
from systems.queries.fog import is_foggy
from trench_ecs.ai.memory import Sightings, needs_memory, noticed, reminded
from trench_ecs.ai.referee import has_news
from trench_ecs.ai.thinker import think
from trench_ecs.content.offering import RANDOM, commanders_of, rules_with
from trench_ecs.engine.errors import IllegalCommand
from trench_ecs.engine.spectators import public_events, public_view
from trench_ecs.match import Match
from trench_ecs.missions.checking import PASSIVE
from trench_ecs.mods.loading import load_catalog
from trench_ecs.net.checkpoints import packed_position
from trench_ecs.net.patches import difference
from trench_ecs.net.protocol import Refused, written
from trench_ecs.net.replies import Commanders, RoomSetup, Update, WholeView
from trench_ecs.net.requests import Create
from trench_ecs.net.setups import catalog_of, opening_of, setup_for
from trench_ecs.net.trail import Trail
from trench_ecs.plugins import plugins_in
from trench_ecs.saves.envelope import pack

Viewer = int | None
"""A seat, or none for the spectators."""
LONGEST_TRAIL = 200
"""After so many commands in one turn there is a checkpoint too, and undo stops at it."""


@dataclass(frozen=True)
class JobResult:
    trail: Trail
    match: Match
    messages: dict[Viewer, bytes]
    undo: bool = False
    redo: bool = False
    memories: Mapping[int, Sightings] = field(default_factory=dict)
    """What each seat remembers under fog, for a computer player that has it or may take it over."""
    news: bool = False
    """Whether the command showed its sender a unit that was hidden."""


def prepare(content: str, ruleset: str, layout: str, fog: bool, clock: int) -> RoomSetup:
    """Check a new room's content, by starting a match with it. No content means the shipped."""
    return setup_for(Create(ruleset, layout, fog, clock=clock), content)


def present_commanders(content: str, setup: RoomSetup) -> bytes:
    """The message from which a client tells what each of the room's commanders brings."""
    catalog = catalog_of(content)
    ruleset = catalog.get(Ruleset, setup.ruleset.id)
    offered = [one for one in commanders_of(catalog, ruleset) if one.id in setup.commanders]
    rules = rules_with(offered, catalog, ruleset)
    # Pictures are the client's own, and the abilities are in the rules.
    plain = [replace(one, portrait="", idle="", run="", abilities=None) for one in offered]
    return written(Commanders(plain, rules, plugins_in(rules)))


def begin(content: str, setup: RoomSetup, number: int, commanders: Sequence[str] = ()) -> JobResult:
    """`commanders` are by seat, and may be `RANDOM`. One that the content lacks counts as no choice."""
    catalog = catalog_of(content)
    chosen = [id if id == RANDOM or catalog.find(Commander, id) else None for id in commanders]
    match = opening_of(catalog, setup, chosen)
    trail = trail_of(match)
    return JobResult(trail, match, {viewer: _position(match, viewer, number) for viewer in _viewers(match)})


def trail_of(match: Match) -> Trail:
    now = match.snapshot
    return Trail(pack(now.rules), _checkpoint(match), now.turn, over=now.outcome is not None)


def look(trail: Trail, match: Match | None, viewer: Viewer, number: int) -> JobResult:
    match = match or trail.restored()
    return JobResult(trail, match, {viewer: _position(match, viewer, number)}, *_undo_and_redo(match))


def advance(
    trail: Trail,
    match: Match | None,
    command: Command,
    watched: bool = True,
    memories: Mapping[int, Sightings] | None = None,
) -> JobResult:
    """Play a command for the player whose turn it is. It changes `match`, unless it is refused."""
    match = match or trail.restored()
    truth = match.snapshot
    viewers = [one for one in _viewers(match) if watched or one is not None] if is_foggy(truth) else [None]
    before = {viewer: _view(match, viewer) for viewer in viewers}
    happened, messages, memories = _played(match, command), {}, dict(memories or {})
    for viewer in viewers:
        events = public_events(happened, truth) if viewer is None else match.events_for(viewer)
        after = _view(match, viewer)
        if after is before[viewer] and not events:
            continue
        if viewer is not None and needs_memory(truth):
            memories[viewer] = noticed(memories.get(viewer, {}), viewer, before[viewer], events, after)
        patch = difference(before[viewer].entities, after.entities)
        if events or patch:
            messages[viewer] = written(
                Update(events, patch, isinstance(command, Undo), plugins_in((events, patch)))
            )
    if messages and not is_foggy(truth):
        messages = dict.fromkeys(_viewers(match), messages[None])
    now = match.snapshot
    if now.turn.player != truth.turn.player or now.outcome or len(trail.commands) >= LONGEST_TRAIL:
        trail = trail.checkpointed(command, now.turn, _checkpoint(match), now.outcome is not None)
    else:
        trail = trail.after(command, now.turn)
    mover = truth.turn.player
    news = mover in before and has_news(before[mover], match.view(mover))
    return JobResult(trail, match, messages, *_undo_and_redo(match), memories, news)


def plan(trail: Trail, match: Match | None, computer: str, sightings: Sightings) -> list[Command]:
    """The computer player goes by its own view, like anybody."""
    if computer == PASSIVE:
        return [EndTurn()]
    match = match or trail.restored()
    return think(computer, reminded(match.view(trail.turn.player), sightings), load_catalog(), randbits(48))


def read_through(content: str, trail: Trail | None) -> None:
    """Raises `ValueError` or `KeyError` if a stored room has something that this server does not know."""
    catalog_of(content)
    if trail:
        trail.position(trail.checkpoint)


def _checkpoint(match: Match) -> str:
    """Undo stops here, as it would in a match that is restored from it."""
    match.history = match.history.starting_at(match.snapshot)
    return packed_position(match.snapshot)


def _played(match: Match, command: Command) -> list[Event]:
    try:
        return match.referee(command)
    except IllegalCommand:
        if reason := match.why_not(command, referee=True):
            raise Refused(reason) from None
        raise


def _viewers(match: Match) -> list[Viewer]:
    return [*range(len(match.snapshot.players)), None]


def _view(match: Match, viewer: Viewer) -> View:
    return public_view(match.snapshot) if viewer is None else match.view(viewer)


def _position(match: Match, viewer: Viewer, number: int) -> bytes:
    view = _view(match, viewer)
    # That there is something to undo would tell others that something hidden was done.
    undo, redo = _undo_and_redo(match) if viewer == view.turn.player else (False, False)
    # Only the server plays, and a client of the first release knows no version.
    rules = replace(view.rules, version=RULES_VERSION)
    entities = difference({}, view.entities)
    return written(WholeView(number, rules, entities, undo, redo, plugins_in((rules, entities))))


def _undo_and_redo(match: Match) -> tuple[bool, bool]:
    return not match.why_not(Undo()), bool(match.history.undone) and not match.why_not(Redo())
