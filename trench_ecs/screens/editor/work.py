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
from trench_ecs.screens.editor.mission_files import write_mission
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
        self._saved = None if unsaved else (draft, name)

    @property
    def draft(self) -> Draft:
        return self.history.now

    @property
    def unsaved(self) -> bool:
        return self._saved != (self.draft, self.name)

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

    def save(self, catalog: Catalog, as_draft: bool) -> Path | None:
        """A draft leaves the last playable version alone, and that replaces its draft.

        Gives the place of the original, if one had to be kept. Raises `OSError` or `BadInput`.
        """
        (draft, finished), kind, kept = self._namesakes(), self.draft.kind, None
        if as_draft:
            place = draft or storage.new_place(self.name, storage.drafts_folder(), catalog, kind)
            storage.write_draft(place.path, self.layout(catalog), self.draft.plan)
        else:
            place = finished or storage.new_place(self.name, mods_folder(), catalog, kind)
            if self.draft.plan:
                kept = write_mission(place.path, place.id, self.body(catalog))
                set_enabled(place.path, True)
            else:
                kept = storage.write_map(place, self.layout(catalog))
            self.id, self.neighbours = place.id, self.neighbours if finished else 0
            if draft:
                delete(draft.path)
        # What it was under an earlier name is another map from now on.
        still_own = {path: held for path, held in self.files.items() if finished and path == finished.path}
        self.files = still_own | {place.path: storage.contents(place.path)}
        self._saved = self.draft, self.name
        return kept

    def lose(self, path: Path) -> None:
        """That file has been deleted."""
        if path in self.files:
            del self.files[path]
            self._saved = None

    def _namesakes(self) -> tuple[Stored | None, Stored | None]:
        kind = self.draft.kind
        drafts = [one for one in storage.own_drafts() if one.kind == kind]
        finished = sorted(storage.own(kind), key=lambda one: one.id != self.id)
        return storage.named(self.name, drafts, self.files), storage.named(self.name, finished, self.files)


def new_work(draft: Draft, resources: Resources, name: Phrase | None = None, unsaved: bool = False) -> Work:
    return Work(
        draft, free_name(resources.say(name or phrase("editor.new_map")), draft.kind), unsaved=unsaved
    )


def free_name(stem: str, kind: str) -> str:
    """One that none of the user's drafts has, nor any finished work of this kind."""
    others = [*storage.own(kind), *storage.own_drafts()]
    names = (stem if copy == 1 else f"{stem} {copy}" for copy in count(1))
    return next(name for name in names if not storage.named(name, others))
