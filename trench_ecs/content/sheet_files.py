"""Opening what `Animation.sheet` names: Aseprite's JSON with its picture, or a picture alone."""

from dataclasses import dataclass
from pathlib import PurePosixPath, PureWindowsPath

from components.base import Asset
from trench_ecs.content.aseprite import Export, read_export
from trench_ecs.content.assets import Assets, File
from trench_ecs.content.frames import Layout, refusal
from trench_ecs.content.problems import BadInput

PICTURE, SHEET = Asset("picture"), Asset("sheet")
HOW_TO_EXPORT = 'use File > Export Sprite Sheet, with "JSON Data" on, and name the JSON here'


@dataclass(frozen=True, slots=True)
class SheetFile:
    file: File
    """The one that was named."""
    picture: File
    layout: Layout | None
    """What the JSON says. A picture alone needs a grid."""


class SheetFiles:
    """Opens each file once, however many entries name it."""

    def __init__(self) -> None:
        self._opened: dict[tuple[int, str], SheetFile | str] = {}

    def open(self, assets: Assets, written: str, beside: str) -> SheetFile:
        """The sheet at a path that the file `beside` wrote. Raises `BadInput`."""
        name = assets.pack.find(written, beside)
        if (key := (id(assets), name)) not in self._opened:
            try:
                self._opened[key] = _open(assets, name)
            except BadInput as error:
                self._opened[key] = error.problems[0].message
        if isinstance(opened := self._opened[key], str):
            raise refusal(opened)
        return opened


def _open(assets: Assets, name: str) -> SheetFile:
    suffix = PurePosixPath(name).suffix.lower()
    if suffix in (".ase", ".aseprite"):
        raise refusal(f"this is Aseprite's own file; {HOW_TO_EXPORT}")
    if suffix != ".json":
        picture = assets.fetch(PICTURE, name, "")
        return SheetFile(picture, picture, None)
    file = assets.fetch(SHEET, name, "")
    export = read_export(file.data)
    picture = _picture(assets, export, name)
    # The same JSON may lie beside another picture, as when each team has a folder.
    return SheetFile(File(f"{picture.key}/{file.key}", file.data, None), picture, export.layout)


def _picture(assets: Assets, export: Export, name: str) -> File:
    """The picture where the JSON says, or else beside it, as the path is often one on the artist's disk."""
    last = PureWindowsPath(export.image).name
    twin = PurePosixPath(name).stem + (PureWindowsPath(last).suffix or ".png")
    for path in filter(None, (export.image, last, twin)):
        try:
            assets.pack.find(path, name)
        except BadInput:
            continue
        try:
            picture = assets.fetch(PICTURE, path, name)
        except BadInput as error:
            raise refusal(f'its picture "{path}": {error.problems[0].message}') from None
        if picture.extent:
            _check_size(export, path, *picture.extent)
        return picture
    raise refusal(f'its picture "{last or twin}" is missing; put it beside the JSON')


def _check_size(export: Export, path: str, width: int, height: int) -> None:
    boxes = [frame.box for frame in export.layout.frames]
    right, bottom = max(box[2] for box in boxes), max(box[3] for box in boxes)
    is_outside = right > width or bottom > height
    if is_outside or export.size not in (None, (width, height)):
        across, down = (right, bottom) if is_outside or not export.size else export.size
        cause = f'it describes {across} × {down} pixels, but "{path}" is {width} × {height}'
        raise refusal(f"{cause}; export both files again")
