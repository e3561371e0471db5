"""A mod's files, from a folder or a zip. Nothing outside the mod can be reached through a pack."""

import os
import posixpath
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Iterable
from contextlib import suppress
from io import BytesIO
from pathlib import Path, PureWindowsPath
from zipfile import BadZipFile, ZipFile

from trench_ecs.content.problems import BadInput, Problem, did_you_mean
from trench_ecs.content.reading import MEGABYTE, read_file, refuse_past

MAX_ZIP_BYTES = 256 * MEGABYTE


class Pack(ABC):
    """Files by name. A name is a path from the mod's top, with forward slashes."""

    def __init__(self, root: Path) -> None:
        self.root = root

    @abstractmethod
    def names(self, folder: str = "") -> list[str]:
        """Every file in or under a folder, sorted, without what systems and tools leave behind."""

    @abstractmethod
    def listing(self, folder: str) -> Iterable[str]:
        """What is directly in a folder."""

    @abstractmethod
    def read(self, name: str, limit: int) -> bytes:
        """Raises `BadInput`."""

    def label(self, name: str) -> str:
        """The file as messages call it."""
        return str(self.root / name)

    def find(self, written: str, beside: str) -> str:
        """The name that a path in the file `beside` means, on any system. Raises `BadInput`."""
        wanted = posixpath.normpath(posixpath.join(posixpath.dirname(beside), written.replace("\\", "/")))
        if _is_anchored(written) or wanted.split("/")[0] == "..":
            raise BadInput(Problem("", "", "this path leaves the mod; put the file in the mod's folder"))
        name = ""
        for part in wanted.split("/"):
            there = self.listing(name)
            alike = [part] if part in there else sorted(item for item in there if fold(item) == fold(part))
            if not alike:
                raise BadInput(Problem("", "", f"there is no such file{did_you_mean(part, there)}"))
            name = posixpath.join(name, alike[0])
        return name


class Folder(Pack):
    def __init__(self, root: Path, follow_links: bool = False) -> None:
        """`follow_links` is for the game's own files, which some installers link to a cache."""
        super().__init__(root)
        self._fence = None if follow_links else os.path.realpath(root)
        self._listings: dict[str, set[str]] = {}

    def names(self, folder: str = "") -> list[str]:
        found = []
        for parent, folders, files in os.walk(self.root / folder):
            folders[:] = [name for name in folders if not is_litter(name)]
            for name in folders:
                self._stay_inside(Path(parent, name))
            inside = Path(parent).relative_to(self.root)
            found += [(inside / name).as_posix() for name in files]
        return sorted((name for name in found if not is_litter(name)), key=fold)

    def listing(self, folder: str) -> Iterable[str]:
        if folder not in self._listings:
            try:
                self._listings[folder] = set(os.listdir(self.root / folder))  # noqa: PTH208 (quicker)
            except OSError:
                self._listings[folder] = set()
        return self._listings[folder]

    def read(self, name: str, limit: int) -> bytes:
        path = self.root / name
        self._stay_inside(path)
        # Opening a pipe would wait for ever.
        if not os.path.isfile(path):  # noqa: PTH113 (never raises)
            raise BadInput(Problem(self.label(name), "", "this is not a file"))
        return read_file(path, limit)

    def _stay_inside(self, path: Path) -> None:
        if self._fence and not Path(os.path.realpath(path)).is_relative_to(self._fence):
            raise BadInput(Problem(str(path), "", "this is a link that leaves the mod"))


class Archive(Pack):
    def __init__(self, root: Path) -> None:
        super().__init__(root)
        # In memory, so that no open handle stops Windows from replacing the file.
        data = BytesIO(read_file(root, MAX_ZIP_BYTES))
        try:
            self._zip = ZipFile(data)
        except (BadZipFile, NotImplementedError, ValueError):
            raise BadInput(Problem(str(root), "", "this is not a zip file, or it is damaged")) from None
        members = [member for member in self._zip.infolist() if not member.filename.endswith(("/", "\\"))]
        if sum(member.file_size for member in members) > MAX_ZIP_BYTES:
            cause = f"the zip is too large; the limit is {MAX_ZIP_BYTES // MEGABYTE} MB unpacked"
            raise BadInput(Problem(str(root), "", cause))
        self._members = {_name_in_zip(member.filename): member for member in members}
        self._listings: dict[str, set[str]] = {}
        for name in self._members:
            if PureWindowsPath(name).anchor or name.split("/")[0] == "..":
                raise BadInput(Problem(str(root), "", f'the path "{name}" in this zip leaves the mod'))
            while name:
                name, last = posixpath.split(name)
                self._listings.setdefault(name, set()).add(last)

    def names(self, folder: str = "") -> list[str]:
        inside = (name for name in self._members if name.startswith(posixpath.join(folder, "")))
        return sorted((name for name in inside if not is_litter(name)), key=fold)

    def listing(self, folder: str) -> Iterable[str]:
        return self._listings.get(folder, ())

    def read(self, name: str, limit: int) -> bytes:
        if name not in self._members:
            raise BadInput(Problem(self.label(name), "", "this is not a file"))
        member = self._members[name]
        refuse_past(limit, member.file_size, self.label(name))
        try:
            with self._zip.open(member) as file:
                return file.read(member.file_size + 1)
        except Exception:  # Each method of compression has errors of its own.
            cause = "cannot be unpacked: the zip is damaged, or has a password"
            raise BadInput(Problem(self.label(name), "", cause)) from None


def fold(name: str) -> str:
    """A name without what file systems disagree on: letter case, and how accents are stored."""
    return unicodedata.normalize("NFC", name).casefold()


def is_litter(name: str) -> bool:
    return any(part.startswith(".") or part == "__MACOSX" for part in name.split("/"))


def _is_anchored(path: str) -> bool:
    """Whether it has a root or a drive on any system. Few paths need pathlib's slow answer."""
    return (":" in path or path.startswith(("/", "\\"))) and bool(PureWindowsPath(path).anchor)


def _name_in_zip(name: str) -> str:
    # macOS writes UTF-8 names without saying so, and they are then read as code page 437.
    with suppress(UnicodeError):
        name = name.encode("cp437").decode()
    return posixpath.normpath(name.replace("\\", "/"))
