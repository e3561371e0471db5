"""The fonts of this computer, looked through when a letter is first missing."""

import logging
import re
from collections.abc import Callable, Container, Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from threading import Event, Thread

from systems.frontend.graphics.quads import FontKey

log = logging.getLogger(__name__)

PATIENCE = 0.2
"""The seconds that a frame waits for the search. After that, boxes are drawn until it is done."""
MOST_FACES, BLOCK = 16, 128
WEIGHTS = {False: 450, True: 700}
_PLAIN = re.compile(r"sans|gothic|hei|pingfang|segoe|\bui\b|geeza|thonburi|kohinoor", re.IGNORECASE)
"""Names of families without serifs, which go best with the game's own."""
_PLACEHOLDERS = re.compile(r"last ?resort|adobe ?(blank|notdef)", re.IGNORECASE)


@dataclass(frozen=True, eq=False)
class SystemFont:
    key: FontKey
    letters: Container[int]
    name: str
    weight: float
    is_odd: bool
    """Whether it is slanted, condensed or wide."""
    shapes: bool
    coloured: bool


def installed() -> Iterable[str]:
    from find_system_fonts_filename import get_system_fonts_filename

    return list(get_system_fonts_filename())


class SystemFonts:
    def __init__(self, files: Callable[[], Iterable[str]] = installed, patience: float = PATIENCE) -> None:
        self._files, self._patience = files, patience
        self._fonts: list[SystemFont] = []
        self._asked, self._missed, self.done = False, False, Event()

    @property
    def came_late(self) -> bool:
        """Once this is true, whatever was set before has boxes that it need not have."""
        return self._missed and self.done.is_set()

    def having(self, letters: str, bold: bool, emoji: bool) -> list[FontKey]:
        """The fonts that have all these letters, the best first."""
        if not self._asked:
            self._asked = True
            Thread(target=self._search, name="fonts", daemon=True).start()
            self._missed = not self.done.wait(self._patience)
        found = [font for font in self._fonts if all(ord(one) in font.letters for one in letters)]
        coverage = {font: _coverage(font, ord(letters[0]) // BLOCK) for font in found}
        fullest = max(coverage.values(), default=0)

        def rank(font: SystemFont) -> tuple[object, ...]:
            # A font with only a few letters of a script has them as symbols, and does not join them.
            is_made_for_it = font.shapes and 2 * coverage[font] >= fullest
            looks = font.is_odd, not _PLAIN.search(font.name), abs(font.weight - WEIGHTS[bold]) // 100
            return (
                font.coloured != emoji,
                not is_made_for_it,
                *looks,
                -coverage[font],
                len(font.name),
                font.key,
            )

        return [font.key for font in sorted(found, key=rank)]

    def _search(self) -> None:
        try:
            self._fonts = [font for file in sorted(self._files()) for font in _faces(file)]
        except Exception:  # Each system's font service fails in its own way, and none is worth a crash.
            log.warning("the system's fonts cannot be listed", exc_info=True)
        self.done.set()


SYSTEM_FONTS = SystemFonts()


def _faces(file: str) -> Iterator[SystemFont]:
    import uharfbuzz as hb

    try:
        blob = hb.Blob.from_file_path(file)
    except (hb.HarfBuzzError, UnicodeError):
        return
    for index in range(min(hb.Face(blob).count, MOST_FACES)):
        face = hb.Face(blob, index)
        style, name = hb.Font(face).get_style_value, face.get_name(hb.OTNameIdPredefined.FONT_FAMILY)
        if not _PLACEHOLDERS.search(name := name or Path(file).stem):
            yield SystemFont(
                (file, index),
                face.unicodes,
                name,
                style(hb.StyleTag.WEIGHT),
                bool(style(hb.StyleTag.ITALIC)) or style(hb.StyleTag.WIDTH) != 100,
                face.has_layout_substitution,
                face.has_color_png or face.has_color_layers or face.has_color_paint,
            )


@lru_cache(maxsize=8192)
def _coverage(font: SystemFont, block: int) -> int:
    return sum(code in font.letters for code in range(block * BLOCK, (block + 1) * BLOCK))
