"""What outlives a screen: the content, the settings, the messages, and which screen is shown."""

import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from components import Phrase
from systems.frontend.devices import Devices
from systems.frontend.kit import Kit
from systems.queries.words import phrase, verbatim
from trench_ecs.ai.thinker import Thinker
from trench_ecs.content.library import Library, ModReport, install_mod, load_library
from trench_ecs.content.problems import BadInput
from trench_ecs.content.switches import SWITCHES
from trench_ecs.folders import home, home_fault, tidy_home
from trench_ecs.screens.meter import Meter
from trench_ecs.settings import SETTINGS, load_settings, with_difference
from trench_ecs.unwritten import Unwritten

if TYPE_CHECKING:
    from trench_ecs.screens.screen import Panel, Screen

log = logging.getLogger(__name__)
MOST_NOTICES = 3
READING_SPEED = 20
"""Characters a second: a long message stays for longer."""


@dataclass
class Notice:
    message: Phrase
    icon: str
    seconds: float


class Game:
    screen: "Screen"

    def __init__(
        self,
        title: Callable[["Game"], "Screen"],
        devices: Callable[[], Devices],
        size: tuple[int, int],
        mods: Sequence[Path] = (),
    ) -> None:
        self._title, self.devices, self.size, self.extra_mods = title, devices, size, tuple(mods)
        self.notices: list[Notice] = []
        self.trouble: Phrase | None = None
        """What is wrong with a mod that is being edited. It stays on the screen until it is mended."""
        self.closed = False
        self.thinker, self.meter = Thinker(), Meter()
        self.unwritten = Unwritten(self.notify)
        self._question: Panel | None = None
        tidy_home()
        settings, note = load_settings()
        notes = [note, SWITCHES.load()[1]]
        if fault := home_fault():
            notes = [phrase("notice.no_home", folder=str(home()), cause=fault)]
        self._good = self.library = load_library(self.extra_mods)
        self.kit = Kit(self.library.catalog, settings)
        for note in filter(None, notes):
            self.notify(note, "warning")
        self._report_broken(self.library.mods)

    def show(self, screen: "Screen") -> None:
        screen = screen.whole
        if earlier := getattr(self, "screen", None):
            by_pad = any(layer.focus.by_pad for layer in earlier.layers())
            for layer in screen.layers():
                layer.focus.by_pad = by_pad
            self.thinker.cancel()
            earlier.leave()
        self.screen = screen
        screen.frame(0)

    def show_title(self) -> None:
        self.show(self._title(self))

    def frame(self, dt: float) -> None:
        for notice in self.notices:
            notice.seconds -= dt
        self.notices = [notice for notice in self.notices if notice.seconds > 0]
        self.unwritten.tick(dt)
        self.screen.frame(dt)
        if self.meter.is_due(dt):
            self.meter.read(
                sum(layer.world.entity_count() for layer in self.screen.layers()) if self.meter.on else 0
            )

    def resize(self, width: int, height: int) -> None:
        self.size = max(1, width), max(1, height)
        self.screen.adopt(self.kit)

    def quit(self) -> None:
        """Close the game. If work cannot be written, it asks first, and `closed` stays false till then."""
        self._keep_work_then("quit", self._close)

    def leave(self, then: Callable[[], object] | None = None) -> None:
        """Go to the title screen, or wherever `then` leads. If work cannot be written, it asks first."""
        self._keep_work_then("leave", then or self.show_title)

    def notify(self, message: Phrase, icon: str = "ok") -> None:
        seconds = max(self.kit.theme.pace.notice / 1000, len(self.kit.say(message)) / READING_SPEED)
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
        before, settings = self.kit.settings, replace(self.kit.settings, **changes)
        if settings != before:
            self.kit = Kit(self.kit.catalog, settings, self.kit)
            self.screen.adopt(self.kit)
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
        self.screen.refresh()

    def install(self, path: Path) -> None:
        with self.telling():
            installed = install_mod(path)
            self.reload()
            if not any(mod.broken and mod.path == installed for mod in self.library.mods):
                self.notify(phrase("notice.installed", name=installed.name))

    def _keep_work_then(self, way: str, then: Callable[[], object]) -> None:
        self.screen.keep_work()
        self.unwritten.retry()
        if self._question is self.screen.panels[-1]:
            self.screen.pop()
        if self.unwritten:
            # The question says it all.
            self.notices = [notice for notice in self.notices if notice.message.key != "notice.unwritten"]
            detail = phrase(f"ask.{way}_unwritten_detail", list=self.unwritten.summary())
            self._question = self.screen.ask(phrase(f"ask.{way}_unwritten"), detail, then)
        else:
            then()

    def _close(self) -> None:
        self.screen.leave()
        self.unwritten.retry()
        self.unwritten.give_up()
        self.thinker.close()
        self.closed = True

    def _accept(self, library: Library, announce: bool) -> None:
        self._good = library
        if library.catalog != self.kit.catalog:
            self.kit = Kit(library.catalog, self.kit.settings)
            self.screen.adopt(self.kit)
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
