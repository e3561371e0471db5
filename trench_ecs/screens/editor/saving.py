"""Saving the editor's work: asking first, and keeping a recovery copy."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Protocol

from components import Map, Ruleset
from components.inputs import Action
from systems.frontend.interface.nodes import Node
from systems.frontend.interface.widgets import button, dialog, text
from systems.queries.words import phrase
from trench_ecs.content.problems import BadInput
from trench_ecs.content.stored import Unavailable
from trench_ecs.files import delete
from trench_ecs.locks import Lock
from trench_ecs.screens.editor import storage
from trench_ecs.screens.editor.model.draft import Draft
from trench_ecs.screens.editor.model.faults import Fault
from trench_ecs.screens.editor.model.painting import Ink
from trench_ecs.screens.editor.model.plan import Plan
from trench_ecs.screens.editor.model.stock import Stock
from trench_ecs.screens.editor.work import Work, is_stock_name
from trench_ecs.screens.menus.exporting import export
from trench_ecs.screens.screen import Game, Panel, Question, Screen

COPY_SECONDS = 15
"""How often unsaved work is copied to the disk, against a crash or a power cut."""
SAVED = {"map": "editor.notice.saved", "mission": "editor.notice.saved_mission"}
Then = Callable[[], object]


class MapSaver:
    def __init__(self, editor: "Editing") -> None:
        self._editor, self._game = editor, editor.game
        self._copied: object = None
        """What the recovery copy holds, or will as soon as it can be written."""
        self._lock: Lock | None = None
        """That of the recovery copy. While it is held, no other copy of the game offers the file."""
        self._on_disk: bytes | None = None
        self._dropped: Work | None = None
        self._waited = 0.0

    def tick(self, dt: float) -> None:
        self._waited += dt
        if self._waited >= COPY_SECONDS:
            self._waited = 0
            self.keep_safe()

    def keep_safe(self) -> None:
        """Have a recovery copy on the disk for as long as there is work to lose."""
        work = self._editor.work
        at_stake = (work.draft, work.name) if work.unsaved and work is not self._dropped else None
        if self._lock and self._on_disk and storage.contents(self._lock.path) != self._on_disk:
            # Something that heeds no lock has deleted the copy, or put other work in its place.
            self._lock.release()
            self._lock = self._copied = self._on_disk = None
        if at_stake != self._copied:
            self._copied = at_stake
            if at_stake:
                copy = partial(self._write_copy, work.layout(self._game.resources.catalog), work.draft.plan)
                self._game.unwritten.write(self, phrase("stored.map"), copy)
            else:
                self._game.unwritten.forget(self)
                if lock := self._lock:
                    self._lock = self._on_disk = None
                    self._delete_copy(lock)

    def offer_recovery(self) -> None:
        """Offer the newest recovery copy that no running editor has."""
        with self._game.telling():
            for path in storage.recovery_paths():
                lock = Lock(path, for_process=True)
                if lock.held and (work := self._read_copy(lock)):
                    self._editor.screen.push(Recovery(self._editor, work, lock))
                    return
                lock.release()

    def recover(self, work: Work, lock: Lock) -> None:
        self._editor.take_up(work)
        self._copied, self._lock = (work.draft, work.name), lock
        self._on_disk = storage.contents(lock.path)

    def discard(self, lock: Lock) -> None:
        """Throw away the recovery copy that was offered, and offer the next."""
        if self._delete_copy(lock):
            self.offer_recovery()

    def save(self, then: Then = lambda: None) -> None:
        editor, work = self._editor, self._editor.work
        if not work.name.strip():
            editor.screen.refuse(phrase("refusal.map_needs_name"))
            editor.screen.focus.editing = Action("name") if len(editor.screen.panels) == 1 else None
            return
        editor.check()
        with self._game.telling():
            if work.has_new_name():
                editor.screen.push(NewName(editor, then))
            else:
                self.save_as_named(then)

    def save_as_named(self, then: Then, move: bool = False) -> None:
        """Asks only if something would be replaced."""
        editor, work = self._editor, self._editor.work
        with self._game.telling():
            if path := work.would_overwrite(as_draft=bool(editor.faults)):
                is_changed = path in work.files and work.files[path] != storage.contents(path)
                why = "changed" if is_changed else "overwrite"
                detail = phrase(f"editor.ask.{why}_detail", name=work.name.strip())
                editor.screen.push(
                    Question(
                        editor.screen, phrase("editor.ask.overwrite"), detail, partial(self._write, then)
                    )
                )
            else:
                self._write(then, move)

    def export(self) -> None:
        """Saves first, as it is the loaded content that is exported."""
        editor = self._editor

        def send() -> None:
            if not editor.faults:
                export(editor.screen, editor.work.id)

        is_loaded = not editor.work.unsaved and editor.work.id in self._game.resources.catalog.definitions
        send() if is_loaded else self.save(send)

    def before_dropping(self, then: Then) -> None:
        """Go on at once if nothing would be lost, and otherwise ask."""
        if self._editor.work.unsaved:
            self._editor.screen.push(Unsaved(self._editor, then))
        else:
            then()

    def drop(self, then: Then) -> None:
        self._dropped = self._editor.work
        self.keep_safe()
        then()

    def replace_with(self, work: Work) -> None:
        def take_up() -> None:
            while len(self._editor.screen.panels) > 1:
                self._editor.screen.pop()
            self._editor.take_up(work)

        self.before_dropping(take_up)

    def _write_copy(self, layout: Map, plan: Plan | None) -> None:
        self._lock = self._lock or storage.new_recovery_copy()
        storage.write_draft(self._lock.path, layout, plan)
        self._on_disk = storage.contents(self._lock.path)

    def _read_copy(self, lock: Lock) -> Work | None:
        with self._game.telling():
            try:
                return Work(*storage.read_work(lock.path), unsaved=True)
            except Unavailable:
                raise
            except BadInput:
                storage.set_aside(lock.path, self._game.resources.catalog)
                raise
        return None

    def _delete_copy(self, lock: Lock) -> bool:
        """Whether it is gone."""
        try:
            with self._game.telling():
                delete(lock.path)
                return True
            return False
        finally:
            lock.release(everywhere=True)

    def _write(self, then: Then, move: bool = False) -> None:
        work, as_draft = self._editor.work, bool(self._editor.faults)
        with self._game.telling():
            kept = work.save(self._game.resources.catalog, as_draft, move)
            self.keep_safe()
            if not as_draft:
                self._game.reload()
            news = phrase(
                "editor.notice.draft" if as_draft else SAVED[work.draft.kind], name=work.name.strip()
            )
            self._game.notify(news, "warning" if as_draft else "ok")
            if kept:
                self._game.notify(phrase("editor.notice.original", file=str(kept)), "hint")
            then()


class Unsaved(Panel):
    def __init__(self, editor: "Editing", then: Then) -> None:
        super().__init__(editor.screen)
        self._editor, self._then = editor, then

    def build(self) -> Node:
        detail = text("prose", phrase("editor.ask.unsaved_detail", name=self._editor.work.name.strip()))
        buttons = [button("editor_save_first"), button("editor_discard"), button("cancel")]
        return dialog(phrase("editor.ask.unsaved"), detail, buttons=buttons, width=600)

    def on_save(self) -> None:
        self.screen.pop()
        self._editor.saver.save(self._then)

    on_confirm = on_save

    def on_discard(self) -> None:
        self.screen.pop()
        self._editor.saver.drop(self._then)


class NewName(Panel):
    def __init__(self, editor: "Editing", then: Then) -> None:
        super().__init__(editor.screen)
        self._editor, self._then = editor, then

    def build(self) -> Node:
        work = self._editor.work
        detail = phrase("editor.ask.rename_detail", old=work.filed_as.strip(), name=work.name.strip())
        buttons = [button("editor_rename"), button("editor_keep_both"), button("cancel")]
        return dialog(phrase("editor.ask.rename"), text("prose", detail), buttons=buttons, width=640)

    def on_rename(self) -> None:
        """It keeps its id, unless that is one that everybody's first work has, and friends' would share."""
        work = self._editor.work
        self._save(True, is_stock_name(work.filed_as, self.game.resources) and work.can_move())

    on_confirm = on_rename

    def on_keep_both(self) -> None:
        self._save(False)

    def _save(self, renaming: bool, move: bool = False) -> None:
        self.screen.pop()
        self._editor.work.renaming = renaming
        self._editor.saver.save_as_named(self._then, move)


class Recovery(Panel):
    def __init__(self, editor: "Editing", work: Work, lock: Lock) -> None:
        super().__init__(editor.screen)
        self._editor, self._work, self._lock = editor, work, lock

    def build(self) -> Node:
        detail = text("prose", phrase("editor.ask.recover_detail", name=self._work.name))
        buttons = [button("editor_recover"), button("editor_discard")]
        return dialog(phrase("editor.ask.recover"), detail, buttons=buttons, width=520)

    def on_recover(self) -> None:
        self.screen.pop()
        self._editor.saver.recover(self._work, self._lock)

    # Only the button that says so throws work away.
    on_confirm = on_back = on_recover

    def on_discard(self) -> None:
        self.screen.pop()
        self._editor.saver.discard(self._lock)


class Editing(Protocol):
    """What the editor's panels need of the editor."""

    screen: Screen
    game: Game
    work: Work
    saver: MapSaver
    ruleset_id: str

    @property
    def stock(self) -> Stock: ...
    @property
    def ruleset(self) -> Ruleset: ...
    @property
    def faults(self) -> Sequence[Fault]: ...
    def check(self) -> None: ...
    def take_up(self, work: Work) -> None: ...
    def edit(self, draft: Draft, cause: object = None) -> None: ...
    def pick_up(self, ink: Ink, owner: int | None) -> None: ...
    def on_undo(self) -> None: ...
