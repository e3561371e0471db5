"""The user's matches by post, one file each, and the files in which messages wait to be sent."""

from contextlib import suppress
from pathlib import Path
from typing import Literal

from components import record
from trench_ecs.content.problems import BadInput
from trench_ecs.content.stored import StoredFile, disk_errors
from trench_ecs.files import delete, write_atomically
from trench_ecs.folders import home
from trench_ecs.locks import Lock
from trench_ecs.post.errors import PostRefusal
from trench_ecs.post.lines import SUFFIX
from trench_ecs.post.order import turns_played
from trench_ecs.post.records import PostMatch
from trench_ecs.post.referee import Referee, commands_in
from trench_ecs.post.writing import rematch_id
from trench_ecs.saves.envelope import damage_at
from trench_ecs.unwritten import Unwritten


@record
class PostFile:
    version: Literal[1] = 1
    match: PostMatch | None = None


def file_of(id: str) -> StoredFile[PostFile]:
    return StoredFile(f"post/{id}.json", "post", PostFile)


def stored_ids() -> list[str]:
    with suppress(OSError):
        return sorted(path.stem for path in (home() / "post").glob("[0-9a-f]" * 12 + ".json"))
    return []


def load(id: str, unwritten: Unwritten) -> PostMatch | None:
    """A broken file is kept aside. Raises `Unavailable` for one that is newer, or that the disk refuses."""
    return unwritten.certain(file_of(id)).match


def before_rematch(id: str, unwritten: Unwritten) -> PostMatch | None:
    """The match that this one is the rematch of, if it is still here."""
    with suppress(BadInput):
        return next((load(one, unwritten) for one in stored_ids() if rematch_id(one) == id), None)
    return None


def keep(post: PostMatch, unwritten: Unwritten) -> None:
    """It counts at once, and is written as soon as the disk takes it."""
    unwritten.change(file_of(post.id), lambda _: PostFile(match=post))


def add(post: PostMatch) -> None:
    """Write a new match. Raises `BadInput`, and then nothing has changed."""
    file = file_of(post.id)
    with disk_errors(file.path, "cannot be saved"):
        file.change(lambda known: known if known.match else PostFile(match=post))


def forget(id: str, unwritten: Unwritten) -> None:
    """Delete a match and its message. Raises `BadInput`."""
    file = file_of(id)
    with claim(id), disk_errors(file.path, "cannot be deleted"):
        if file in unwritten:
            # The changes that wait would bring it back.
            unwritten.change(file, lambda _: PostFile())
        for path in (file.path, *_sent_files(id)):
            delete(path)


def claim(id: str) -> Lock:
    """The right to change a match, until it is released. Raises `PostRefusal` if another copy has it."""
    lock = Lock(home() / "post" / f"{id}.open", for_process=True)
    if not lock.held:
        raise PostRefusal("in_use")
    return lock


def resumed(post: PostMatch) -> Referee:
    """With the draft played again, so that undo reaches as far as it did. Raises `BadInput`."""
    with damage_at(file_of(post.id).path, "position"):
        referee = Referee.after_letters(post)
    for command in commands_in(post.draft):
        referee.play(command)
    return referee


def _outbox() -> Path:
    return home() / "post" / "to-send"


def write_message(post: PostMatch, text: str) -> Path:
    """A file in place of the match's earlier one. Raises `BadInput`."""
    path = _outbox() / f"turn-{turns_played(post):03}-{post.id}{SUFFIX}"
    with disk_errors(path, "cannot be saved"):
        write_atomically(path, f"{text}\n".encode())
    with suppress(OSError, BadInput):
        for earlier in set(_sent_files(post.id)) - {path}:
            delete(earlier)
    return path


def _sent_files(id: str) -> list[Path]:
    return list(_outbox().glob(f"turn-*-{id}{SUFFIX}"))
