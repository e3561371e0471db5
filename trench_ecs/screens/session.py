"""What outlives a screen: the content, the settings, the messages, and work that waits to be written."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from components import Campaign, Map, Mission, Phrase
from systems.frontend.resources import Resources
from systems.queries.words import name_of, phrase, verbatim
from trench_ecs.ai.thinker import Thinker
from trench_ecs.content.problems import BadInput
from trench_ecs.folders import home, home_fault, tidy_home
from trench_ecs.mods.exporting import own_works
from trench_ecs.mods.library import Library, ModReport, install_mod, load_library
from trench_ecs.mods.switches import SWITCHES
from trench_ecs.screens.background import Background, MatchCount
from trench_ecs.screens.meter import Meter
from trench_ecs.settings import SETTINGS, load_settings, with_difference
from trench_ecs.unwritten import Unwritten

log = logging.getLogger(__name__)
NAME = "Trench ECS"
MOST_NOTICES = 3
READING_SPEED = 20
"""Characters a second: a long message stays for longer."""


@dataclass
class Notice:
    message: Phrase
    icon: str
    seconds: float


class Session:
    def __init__(self, mods: Sequence[Path] = ()) -> None:
        self.extra_mods = tuple(mods)
        self.notices: list[Notice] = []
        self.trouble: Phrase | None = None
        """What is wrong with a mod that is being edited. It stays on the screen until it is mended."""
        self.closed = False
        self.background: dict[type, Background] = {}
        self.match_count = MatchCount()
        self.thinker, self.meter = Thinker(), Meter()
        self.unwritten = Unwritten(self.notify)
        tidy_home()
        settings, note = load_settings()
        notes = [note, SWITCHES.load()[1]]
        if fault := home_fault():
            notes = [phrase("notice.no_home", folder=str(home()), cause=fault)]
        self._good = self.library = load_library(self.extra_mods)
        self.resources = Resources(self.library.catalog, settings)
        for note in filter(None, notes):
            self.notify(note, "warning")
        self._report_broken(self.library.mods)

    @property
    def caption(self) -> str:
        """The window's title. The news comes first, as a task bar shows only the start."""
        yours = self.match_count.yours
        key = "my_games.caption_many" if yours > 1 else "my_games.caption"
        return self.resources.say(phrase(key, count=yours, game=verbatim(NAME))) if yours else NAME

    def notify(self, message: Phrase, icon: str = "ok") -> None:
        seconds = max(
            self.resources.theme.pace.notice / 1000, len(self.resources.say(message)) / READING_SPEED
        )
        others = [notice for notice in self.notices if notice.message != message]
        self.notices = [*others, Notice(message, icon, seconds)][-MOST_NOTICES:]

    @contextmanager
    def telling(self) -> Iterator[None]:
        """Tell the player of bad input or a failing disk, and carry on."""
        try:
            yield
        except (BadInput, OSError) as error:
            log.warning("%s", error)
            named = isinstance(error, OSError) and error.filename and f"{error.filename}: {error.strerror}"
            self.notify(verbatim(named or error), "warning")

    def change_settings(self, **changes: Any) -> None:
        """Settings apply at once, and are kept."""
        before, settings = self.resources.settings, replace(self.resources.settings, **changes)
        if settings != before:
            self.resources = Resources(self.resources.catalog, settings, self.resources)
            self._tell_screen()
            self.unwritten.change(SETTINGS, partial(with_difference, before, settings))

    def reload(self, edited: bool = False) -> None:
        """Read the mods again. After an edit that breaks one, the last good content stays."""
        known = {mod.path for mod in self.library.mods if mod.broken}
        self.library = load_library(self.extra_mods)
        working = {mod.path for mod in self._good.mods if mod.enabled and not mod.broken}
        spoilt = [mod for mod in self.library.mods if mod.broken and mod.path in working] if edited else []
        self.trouble = phrase("notice.bad_edit", problem=_first_error(spoilt[0])) if spoilt else None
        self.notices = [notice for notice in self.notices if notice.message.key != "notice.reloaded"]
        if not spoilt:
            self._report_broken([mod for mod in self.library.mods if mod.path not in known])
            self._accept(self.library, announce=edited)
        self._tell_screen()

    def install(self, path: Path) -> None:
        with self.telling():
            before, installed = self.resources.catalog, install_mod(path)
            self.reload()
            if not any(mod.broken and mod.path == installed for mod in self.library.mods):
                new = [one for one in own_works(self.resources.catalog) if one.id not in before.definitions]
                # What brings the others along comes first.
                new.sort(key=lambda one: (Campaign, Mission, Map).index(type(one)))
                name = name_of(new[0]) if new else installed.name
                self.notify(phrase("own.installed" if new else "notice.installed", name=name))

    def _tell_screen(self) -> None:
        """Called when the content or the settings may have changed."""

    def _accept(self, library: Library, announce: bool) -> None:
        self._good = library
        if library.catalog != self.resources.catalog:
            self.resources = Resources(library.catalog, self.resources.settings)
            self._tell_screen()
            log.info("content reloaded")
            if announce:
                self.notify(phrase("notice.reloaded"))

    def _report_broken(self, mods: Sequence[ModReport]) -> None:
        for mod in mods:
            if mod.broken and mod.enabled:
                log.warning("mod set aside: %s", _first_error(mod))
                self.notify(phrase("notice.set_aside", name=mod.name, problem=_first_error(mod)), "warning")


def _first_error(mod: ModReport) -> str:
    problem = next(problem for problem in mod.problems if not problem.warning)
    return str(replace(problem, file=Path(problem.file).name))
