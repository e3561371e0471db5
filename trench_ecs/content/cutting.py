"""Cutting sprite sheets into the strips that the screen draws."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from hashlib import blake2b
from io import BytesIO

from PIL import Image

from components import Animation
from components.looks import Clip, SheetGrid
from systems.frontend.graphics.pictures import MAX_SIDE, decode_picture
from trench_ecs.content.clips import LOOPS, Clips, best_rate, clips_in, repeats, usual_rate
from trench_ecs.content.frames import Frame, Layout, grid_layout, refusal
from trench_ecs.content.sheet_files import SheetFile

MAX_STRIP_FRAMES = 1024
MAX_STRIP_PIXELS = MAX_SIDE**2
MAX_PIXELS = 4 * MAX_SIDE**2
"""Of all sheets and their strips together."""
LEAST_SIDE, LEAST_SHEET_PIXELS = 32, 256**2
"""Each tag, frame and sheet counts as at least this large, so that the limit also bounds the time."""
LONGEST_TIMED, MOST_TIMED_PIXELS = 240, 1024**2
"""No strip grows past these only to keep its frames' times more exactly."""
TOO_MUCH = (
    f"all sheets and their animations together have more than {MAX_PIXELS:,} pixels, which is the limit"
)


@dataclass(frozen=True, slots=True)
class Cut:
    """What a sheet gives a prefab. Each picture is a list of keys, with one for each team."""

    still: list[str]
    strips: dict[Clip, list[str]]
    fps: int | None
    doubts: list[str]


@dataclass
class Cutter:
    """Cuts sheets into `files`, up to a limit on all its work."""

    sheets: Mapping[str, SheetFile]
    files: dict[str, bytes]
    _pixels: int = 0
    _decoded: dict[str, Image.Image] = field(default_factory=dict)
    _grids: dict[tuple[str, SheetGrid], Layout] = field(default_factory=dict)

    def cut(self, animation: Animation, keys: Sequence[str], is_timed: bool) -> Cut:
        """The strips of these sheets. `is_timed` keeps each frame's own time. Raises `BadInput`."""
        sheets = [self.sheets[key] for key in keys]
        self._spend(LEAST_SHEET_PIXELS * len(sheets))
        found = [self._clips(sheet, animation) for sheet in sheets]
        teams = [clips for clips, _ in found]
        if odd := {clip for clips in teams for clip in clips.keys() ^ teams[0].keys()}:
            raise refusal(f"each team's sheet needs the same animations, but only some have {min(odd)}")
        figures = [frames for clips in teams for clip, frames in clips.items() if clip != "portrait"]
        side = max(_side(frames) for frames in figures)
        loops = [frames for clips in teams for clip, frames in clips.items() if clip in LOOPS]
        is_timed = is_timed and all(sheet.layout for sheet in sheets)
        fps = None
        if is_timed and loops:
            # A strip of the modder's own has one frame to a beat, and shares this rate.
            is_shared = any(getattr(animation, clip) for clip in LOOPS)
            fps = usual_rate(loops) if is_shared else _rate(loops, side)
        strips: dict[Clip, list[str]] = {clip: [] for clip in teams[0]}
        stills = []
        for sheet, clips in zip(sheets, teams, strict=True):
            for clip, frames in clips.items():
                if clip == "portrait":
                    strips[clip].append(self._strip(sheet, frames[:1], None, _side(frames[:1])))
                else:
                    rate = fps if clip in LOOPS or not is_timed else _rate([frames], side)
                    strips[clip].append(self._strip(sheet, frames, rate, side))
            if "idle" not in clips:
                stills.append(self._strip(sheet, _still(clips), None, side))
        doubts = list(dict.fromkeys(doubt for _, doubts in found for doubt in doubts))
        return Cut(stills or strips["idle"], strips, fps, doubts)

    def _clips(self, sheet: SheetFile, animation: Animation) -> tuple[Clips, list[str]]:
        layout = sheet.layout
        if layout is None:
            if animation.grid is None:
                example = '"grid": {"frame": [32, 32], "rows": ["idle", "run"]}'
                raise refusal(
                    f"a picture needs a grid, such as {example}; of Aseprite's files, name the JSON"
                )
            if (key := (sheet.picture.key, animation.grid)) not in self._grids:
                picture = self._picture(sheet)
                self._spend(picture.width * picture.height)
                self._grids[key] = grid_layout(animation.grid, picture)
            layout = self._grids[key]
        self._spend(len(layout.tags) * LEAST_SIDE**2)
        clips, doubts = clips_in(layout, animation.clips or {})
        if (longest := max(map(len, clips.values()))) > MAX_STRIP_FRAMES:
            raise refusal(f"an animation has {longest:,} frames; the limit is {MAX_STRIP_FRAMES:,}")
        self._spend(sum(map(len, clips.values())) * LEAST_SIDE**2)
        return clips, doubts

    def _picture(self, sheet: SheetFile) -> Image.Image:
        if (key := sheet.picture.key) not in self._decoded:
            width, height = sheet.picture.extent or (0, 0)
            self._spend(width * height)
            self._decoded[key] = decode_picture(sheet.picture.data)
        return self._decoded[key]

    def _strip(self, sheet: SheetFile, frames: Sequence[Frame], fps: int | None, side: int) -> str:
        counts = repeats(frames, fps)
        if (length := sum(counts)) > MAX_STRIP_FRAMES or length * side**2 > MAX_STRIP_PIXELS:
            limit = f"{MAX_STRIP_FRAMES:,} frames and {MAX_STRIP_PIXELS:,} pixels"
            raise refusal(f"an animation takes {length:,} frames of {side} × {side}; the limit is {limit}")
        self._spend(length * max(side, LEAST_SIDE) ** 2)
        steps = tuple(frame for frame, count in zip(frames, counts, strict=True) for _ in range(count))
        key = f"cut/{blake2b(repr((sheet.picture.key, steps, side)).encode(), digest_size=8).hexdigest()}.png"
        if key not in self.files:
            self.files[key] = _drawn(self._picture(sheet), steps, side)
        return key

    def _spend(self, pixels: int) -> None:
        self._pixels += pixels
        if self._pixels > MAX_PIXELS:
            raise refusal(TOO_MUCH)


def _side(frames: Sequence[Frame]) -> int:
    return max(max(frame.size) for frame in frames)


def _rate(clips: Sequence[Sequence[Frame]], side: int) -> int:
    return best_rate(clips, max(*map(len, clips), min(LONGEST_TIMED, MOST_TIMED_PIXELS // side**2)))


def _still(clips: Clips) -> tuple[Frame, ...]:
    """The picture of something that has no idle animation."""
    order: tuple[Clip, ...] = ("ready", "spent", "run", "attack", "hit", "damaged", "fall", "ruined")
    return next(clips[clip][:1] for clip in order if clip in clips)


def _drawn(picture: Image.Image, steps: Sequence[Frame], side: int) -> bytes:
    """The frames side by side. One that is not square stands on the floor of a square, in the middle."""
    strip = Image.new("RGBA", (side * len(steps), side))
    for index, frame in enumerate(steps):
        (width, height), (x, y) = frame.size, frame.at
        strip.paste(picture.crop(frame.box), (index * side + (side - width) // 2 + x, side - height + y))
    data = BytesIO()
    strip.save(data, "PNG", compress_level=1)
    return data.getvalue()
