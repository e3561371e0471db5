"""Keeps the replay that a server sends to a player whose seat was freed before they saw the result."""

import logging

from systems.queries.words import name_of, phrase
from trench_ecs.engine.encoding import state_hash
from trench_ecs.net.limits import LONGEST_NICKNAME
from trench_ecs.net.protocol import as_text
from trench_ecs.net.replies import ContentName
from trench_ecs.net.story_messages import FinishedMatch
from trench_ecs.net.story_reading import match_in
from trench_ecs.saves.file import Details
from trench_ecs.screens.battle.replay_keeping import finished_details, replay_path, write_replay
from trench_ecs.screens.screen import Game
from trench_ecs.screens.seats import HUMAN, seat_title

log = logging.getLogger(__name__)


def keep_owed_replay(game: Game, finished: FinishedMatch) -> None:
    """The room may be in another match by now, so nothing is taken from it."""
    try:
        match, lineup = match_in(finished), finished.lineup
        if not lineup or len(lineup.entrants) != len(match.snapshot.players):
            raise ValueError("it does not say who played")
    except ValueError as error:
        log.warning("a replay cannot be kept: %s", as_text(str(error), 120))
        return
    resources, players = game.resources, tuple(one.computer or HUMAN for one in lineup.entrants)
    names = [
        as_text(one.nickname, LONGEST_NICKNAME) or resources.say(seat_title(player, resources))
        for one, player in zip(lineup.entrants, players, strict=True)
    ]
    key, place = state_hash(match.history.opening), name_of(ContentName(lineup.map, lineup.map_name))
    details = finished_details(resources, Details(players=players), match, key, place, names)
    if not replay_path(details).exists():
        write_replay(game, match, details)
        game.notify(phrase("replay.kept"), "human")
