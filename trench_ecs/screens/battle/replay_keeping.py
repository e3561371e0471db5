"""Keeps a finished match that was played with people elsewhere, as a save in the user's folder."""

from collections.abc import Sequence
from dataclasses import replace
from hashlib import sha256
from pathlib import Path

from components import Phrase
from systems.frontend.resources import Resources
from systems.queries.characters import only_printable
from systems.queries.naming import all_of
from systems.queries.sides import winners
from systems.queries.words import phrase, verbatim
from trench_ecs.ai.roster import player_names
from trench_ecs.content.stored import disk_errors
from trench_ecs.locks import locked
from trench_ecs.match import Match
from trench_ecs.missions.checking import PASSIVE
from trench_ecs.save_folder import SUFFIX, folder
from trench_ecs.saves.file import Details, write_save
from trench_ecs.screens.battle.battle import Battle
from trench_ecs.screens.minimap import minimap
from trench_ecs.screens.screen import Game
from trench_ecs.screens.seats import REMOTE, is_remote, remote

LONGEST_TITLE = 64


def keep_replay(battle: Battle, match: Match, key: str, place: Phrase, names: Sequence[str]) -> Details:
    """Write it, unless the match with this key has its save already. `place` is the map, `names` by seat."""
    details = replay_details(battle, match, key, place, names)
    write_replay(battle.game, match, details)
    return details


def write_replay(game: Game, match: Match, details: Details) -> None:
    path = replay_path(details)

    def write() -> None:
        with disk_errors(path, "cannot be saved"), locked(path):
            if not path.exists():
                write_save(path, match, details)

    game.unwritten.write(path, phrase("stored.replay"), write)


def replay_path(details: Details) -> Path:
    return folder() / f"replay-{details.battle}{SUFFIX}"


def replay_details(battle: Battle, match: Match, key: str, place: Phrase, names: Sequence[str]) -> Details:
    """The seats are the battle's."""
    known = replace(battle.source.details, players=battle.source.players, look=battle.situation.look)
    return finished_details(battle.resources, known, match, key, place, names)


def finished_details(
    resources: Resources, details: Details, match: Match, key: str, place: Phrase, names: Sequence[str]
) -> Details:
    """Nothing that came from elsewhere can name a bot's module in the seats."""
    known = [*player_names(resources.catalog), PASSIVE]
    players = tuple(
        player if player in known else remote(_plain(name), _plain(_commander(player)))
        for player, name in zip(details.players, names, strict=True)
    )
    won = [verbatim(names[seat]) for seat in sorted(winners(match.snapshot))]
    unwon = phrase("replay.drawn" if match.snapshot.outcome else "replay.undecided", map=place)
    title = phrase("replay.title", map=place, names=all_of(won)) if won else unwon
    return replace(
        details,
        title=_plain(resources.say(title)),
        players=players,
        thumbnail=minimap(match.snapshot, resources, look=details.look),
        battle=sha256(key.encode()).hexdigest()[:16],
        sitting="",
        finished=True,
    )


def _commander(player: str) -> str:
    return player.removeprefix(REMOTE).partition("\n")[0] if is_remote(player) else ""


def _plain(words: str) -> str:
    words = only_printable(" ".join(words.split()))
    return words if len(words) <= LONGEST_TITLE else f"{words[: LONGEST_TITLE - 1]}…"
