"""The map that is open: its history, its name, and whether it is on the disk."""

from collections.abc import Iterable
from itertools import count
from pathlib import Path

from components import Catalog, Map, Phrase
from systems.frontend.resources import Resources
from systems.queries.words import phrase
from trench_ecs.files import delete
from trench_ecs.mods.library import mods_folder
from trench_ecs.screens.editor import storage
from trench_ecs.screens.editor.model.draft import Draft, layout_of
from trench_ecs.screens.editor.model.history import History
from trench_ecs.screens.editor.model.stock import stock_of
from trench_ecs.screens.editor.storage import Stored


class Work:
    def __init__(self, draft: Draft, name: str, files: Iterable[Path] = (), unsaved: bool = False) -> None:
        self.history, self.name = History(draft), name
        self.files = {path: storage.contents(path) for path in files}
        """Those that it was opened from or saved to, and what they held. It may replace that unasked."""
        self._saved = None if unsaved else (draft, name)

    @property
    def draft(self) -> Draft:
        return self.history.now

    @property
    def unsaved(self) -> bool:
        return self._saved != (self.draft, self.name)

    def layout(self, catalog: Catalog) -> Map:
        return layout_of(self.draft, "draft", self.name.strip(), stock_of(catalog).legend)

    def would_overwrite(self, as_draft: bool) -> Path | None:
        """What saving would replace: another map or draft of this name, or others' changes to its own."""
        draft, finished = self._namesakes()
        paths = (one.path for one in (draft, None if as_draft else finished) if one)
        return next((p for p in paths if p not in self.files or self.files[p] != storage.contents(p)), None)

    def save(self, catalog: Catalog, as_draft: bool) -> None:
        """A draft leaves the last playable version alone, and a map replaces its draft. Raises `OSError`."""
        draft, finished = self._namesakes()
        if as_draft:
            place = draft or storage.new_place(self.name, storage.drafts_folder(), catalog)
            storage.write_draft(place.path, self.layout(catalog))
        else:
            place = finished or storage.new_place(self.name, mods_folder(), catalog)
            storage.write_map(place, self.layout(catalog))
            if draft:
                delete(draft.path)
        # What it was under an earlier name is another map from now on.
        still_own = {path: held for path, held in self.files.items() if finished and path == finished.path}
        self.files = still_own | {place.path: storage.contents(place.path)}
        self._saved = self.draft, self.name

    def lose(self, path: Path) -> None:
        """That file has been deleted."""
        if path in self.files:
            del self.files[path]
            self._saved = None

    def _namesakes(self) -> tuple[Stored | None, Stored | None]:
        return (
            storage.named(self.name, storage.own_drafts(), self.files),
            storage.named(self.name, storage.own_maps(), self.files),
        )


def new_work(draft: Draft, resources: Resources, name: Phrase | None = None, unsaved: bool = False) -> Work:
    """Under a name that none of the user's maps and drafts has."""
    stem, others = (
        resources.say(name or phrase("editor.new_map")),
        [*storage.own_maps(), *storage.own_drafts()],
    )
    names = (stem if copy == 1 else f"{stem} {copy}" for copy in count(1))
    return Work(draft, next(name for name in names if not storage.named(name, others)), unsaved=unsaved)
