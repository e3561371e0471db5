"""Who sits in each seat: a name, and a face."""

from collections.abc import Sequence

from components import Commanded, Commander, Phrase, View
from systems.frontend.resources import Resources
from systems.queries.sides import players_left
from systems.queries.words import phrase, team_name, verbatim
from trench_ecs.ai.roster import player_title
from trench_ecs.match import Match
from trench_ecs.missions.checking import PASSIVE

HUMAN = "human"
REMOTE = "remote\n"


def remote(nickname: str, commander: str) -> str:
    """A person at another computer, as an entry of `players`."""
    return f"{REMOTE}{commander}\n{nickname}"


def is_remote(player: str) -> bool:
    return player.startswith(REMOTE) and player.count("\n") > 1


def at_this_screen(players: Sequence[str]) -> tuple[str, ...]:
    """For playing on from a match with people elsewhere: humans here take their seats."""
    return tuple(HUMAN if is_remote(player) else player for player in players)


def seat_title(player: str, resources: Resources) -> Phrase:
    if is_remote(player):
        return verbatim(player.split("\n", 2)[2])
    return phrase(f"seat.{player}") if player in (HUMAN, PASSIVE) else player_title(player, resources.catalog)


def seat_name(players: Sequence[str], seat: int, resources: Resources) -> Phrase:
    """The team, with the profile's nickname for the first human, or the computer player's name."""
    if players[seat] != HUMAN:
        return phrase("seat.named", team=team_name(seat), name=seat_title(players[seat], resources))
    if seat == players.index(HUMAN) and resources.settings.nickname:
        return phrase("seat.named", team=team_name(seat), name=verbatim(resources.settings.nickname))
    return team_name(seat)


def person_or_team(players: Sequence[str], seat: int) -> Phrase:
    """People elsewhere are known by their names."""
    is_named = seat < len(players) and is_remote(players[seat])
    return verbatim(players[seat].split("\n", 2)[2]) if is_named else team_name(seat)


def commander_of(
    players: Sequence[str], seat: int, resources: Resources, view: View | None = None
) -> Commander:
    """The one in play, if any. Else the profile's leads the first human's seat, and others the rest."""
    led = view.players[seat].get(Commanded) if view else None
    if led and (in_play := resources.catalog.find(Commander, led.commander)):
        return in_play
    if players[seat].startswith(REMOTE) and (
        theirs := resources.catalog.find(Commander, players[seat].split("\n")[1])
    ):
        return theirs
    commanders = resources.catalog.all(Commander)
    own = next((index for index, one in enumerate(commanders) if one.id == resources.settings.commander), 0)
    first = players.index(HUMAN) if HUMAN in players else 0
    return commanders[(own + 5 * (seat - first)) % len(commanders)]


def seated(players: Sequence[str], match: Match) -> tuple[str, ...]:
    """One player for each seat. Humans take those that nobody was named for."""
    seats = len(match.snapshot.players)
    return (*players, *[HUMAN] * seats)[:seats]


def are_two_at_first(players: Sequence[str]) -> bool:
    """Whether people have the first two seats and no other, as a split screen needs."""
    return tuple(players[:2]) == (HUMAN, HUMAN) and HUMAN not in players[2:]


def humans_left(players: Sequence[str], view: View) -> list[int]:
    return [seat for seat in players_left(view) if players[seat] == HUMAN]


def watcher(players: Sequence[str], view: View) -> int:
    """The human whose turn it is, or else the last one to have played. With none left, whoever is playing."""
    seats = [(view.turn.player - back) % len(players) for back in range(len(players))]
    humans = [seat for seat in seats if players[seat] == HUMAN]
    watching = humans if view.outcome else [seat for seat in humans if seat in players_left(view)]
    return next(iter(watching), view.turn.player)
