"""The map or mission that is open: its history, its name, and whether it is on the disk."""

from collections.abc import Iterable
from itertools import count
from pathlib import Path

from components import Catalog, Map, Phrase
from systems.frontend.resources import Resources
from systems.queries.words import phrase
from trench_ecs.content.definitions import Body
from trench_ecs.files import delete
from trench_ecs.mods.library import mods_folder, set_enabled
from trench_ecs.screens.editor import storage
from trench_ecs.screens.editor.mission_files import keep_original, write_mission
from trench_ecs.screens.editor.model.draft import Draft, layout_of
from trench_ecs.screens.editor.model.history import History
from trench_ecs.screens.editor.model.missions import body_of
from trench_ecs.screens.editor.model.stock import stock_of
from trench_ecs.screens.editor.storage import Stored

LONGEST_NAME = 32


class Work:
    def __init__(
        self, draft: Draft, name: str, files: Iterable[Path] = (), unsaved: bool = False, id: str = ""
    ) -> None:
        self.history, self.name = History(draft), name
        self.files = {path: storage.contents(path) for path in files}
        """Those that it was opened from or saved to, and what they held. It may replace that unasked."""
        self.id = id
        """Its id in the mods, once it has one."""
        self.neighbours = 0
        """How many other entries its file has."""
        self.filed_as = name
        """The name that its files have."""
        self.renaming = False
        """Whether its files take a new name, as against staying beside a new one."""
        self._saved = None if unsaved else (draft, name)
        self._win: tuple[Draft, int] | None = None

    @property
    def draft(self) -> Draft:
        return self.history.now

    @property
    def unsaved(self) -> bool:
        return self._saved != (self.draft, self.name)

    @property
    def won_in(self) -> int | None:
        """The round in which a test of it was won, if it has not changed since."""
        return self._win[1] if self._win and self._win[0] == self.draft else None

    def note_win(self, round: int) -> None:
        self._win = self.draft, round

    def has_new_name(self) -> bool:
        """Whether it has a file under another name, and nothing has this one yet."""
        drafts, finished = self._of_its_kind()
        is_known = storage.is_same_name(self.name, self.filed_as) or storage.named(
            self.name, drafts + finished
        )
        return not is_known and any(self._own_among(drafts, finished))

    def can_move(self) -> bool:
        """Whether its files hold nothing else and are unchanged, and no other mod needs its id."""
        is_whole = all(held == storage.contents(path) for path, held in self.files.items())
        return is_whole and not self.neighbours and not storage.is_needed(self.id, self.files)

    def layout(self, catalog: Catalog) -> Map:
        return layout_of(self.draft, "draft", self.name.strip(), stock_of(catalog).legend)

    def body(self, catalog: Catalog) -> Body:
        """Its mission, as a file has it."""
        return body_of(self.draft, self.name.strip(), stock_of(catalog), catalog)

    def would_overwrite(self, as_draft: bool) -> Path | None:
        """What saving would replace: another's work of this name, or others' changes to its own."""
        draft, finished = self._namesakes()
        if finished and not as_draft and finished.kind == "mission" and finished.id != self.id:
            return finished.path
        paths = (one.path for one in (draft, None if as_draft else finished) if one)
        return next((p for p in paths if p not in self.files or self.files[p] != storage.contents(p)), None)

    def save(self, catalog: Catalog, as_draft: bool, move: bool = False) -> Path | None:
        """A draft leaves the last playable version alone, and that replaces its draft.

        With `move`, a playable version gets the file and the id of its new name, and the old ones go.
        Gives the place of the original, if one had to be kept. Raises `OSError` or `BadInput`.
        """
        (draft, finished), kind, kept = self._namesakes(), self.draft.kind, None
        left = finished if move and not as_draft else None
        if as_draft:
            place = draft or storage.new_place(self.name, storage.drafts_folder(), catalog, kind)
            storage.write_draft(place.path, self.layout(catalog), self.draft.plan)
        else:
            finished = None if left else finished
            place = finished or storage.new_place(self.name, mods_folder(), catalog, kind)
            if self.draft.plan:
                kept = write_mission(place.path, place.id, self.body(catalog))
                set_enabled(place.path, True)
            else:
                kept = storage.write_map(place, self.layout(catalog))
            self.id, self.neighbours = place.id, self.neighbours if finished else 0
            if left:
                kept = keep_original(left.path)
            for old in filter(None, (draft, left)):
                delete(old.path)
            self.renaming = False
        # What it was under an earlier name is another map from now on.
        still_own = {path: held for path, held in self.files.items() if finished and path == finished.path}
        self.files = still_own | {place.path: storage.contents(place.path)}
        self._saved, self.filed_as = (self.draft, self.name), self.name
        return kept

    def lose(self, path: Path) -> None:
        """That file has been deleted."""
        if path in self.files:
            del self.files[path]
            self._saved = None

    def _namesakes(self) -> tuple[Stored | None, Stored | None]:
        """The draft and the playable version that saving takes the place of."""
        drafts, finished = self._of_its_kind()
        own_draft, own = self._own_among(drafts, finished) if self.renaming else (None, None)
        return (
            storage.named(self.name, drafts, self.files) or own_draft,
            storage.named(self.name, finished, self.files) or own,
        )

    def _of_its_kind(self) -> tuple[list[Stored], list[Stored]]:
        kind = self.draft.kind
        drafts = [one for one in storage.own_drafts() if one.kind == kind]
        return drafts, sorted(storage.own(kind), key=lambda one: one.id != self.id)

    def _own_among(self, drafts: list[Stored], finished: list[Stored]) -> tuple[Stored | None, Stored | None]:
        return (
            next((one for one in drafts if one.path in self.files and not one.unavailable), None),
            next((one for one in finished if one.path in self.files and one.id == self.id), None),
        )


def new_work(draft: Draft, resources: Resources, name: Phrase | None = None, unsaved: bool = False) -> Work:
    return Work(
        draft, free_name(resources.say(name or phrase("editor.new_map")), draft.kind), unsaved=unsaved
    )


def is_stock_name(name: str, resources: Resources) -> bool:
    """Whether it is one that the editor gave, such as "New map 2"."""
    stem = name.rstrip(" 0123456789")
    return stem in (resources.say(phrase("editor.new_map")), resources.say(phrase("editor.new_mission")))


def free_name(stem: str, kind: str) -> str:
    """One that none of the user's drafts has, nor any finished work of this kind."""
    others = [*storage.own(kind), *storage.own_drafts()]
    names = (stem if copy == 1 else f"{stem} {copy}" for copy in count(1))
    return next(name for name in names if not storage.named(name, others))
