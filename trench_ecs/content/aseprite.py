"""The JSON that Aseprite exports beside a sprite sheet."""

import re
from collections import defaultdict, deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import PureWindowsPath
from typing import Annotated, Any, Literal, TypeVar

from annotated_types import Interval, Len
from pydantic import ConfigDict

from components.base import json_key
from components.looks import MAX_SHEET_FRAMES, MAX_SHEET_TAGS
from systems.frontend.graphics.pictures import MAX_SIDE
from trench_ecs.content.frames import Frame, Layout, Tag, refusal
from trench_ecs.content.problems import BadInput, Keys, key_path
from trench_ecs.content.reading import parse_json
from trench_ecs.content.validation import attempt

T = TypeVar("T")

Pixels = Annotated[int, Interval(ge=0, le=MAX_SIDE)]
Side = Annotated[int, Interval(ge=1, le=MAX_SIDE)]
Number = Annotated[int, Interval(ge=0, le=MAX_SHEET_FRAMES - 1)]
Name = Annotated[str, Len(0, 300)]

USUAL_MILLISECONDS = 100
SIGNATURE = re.compile(rb'"app"\s*:\s*"[^"]{0,60}(aseprite|libresprite)', re.IGNORECASE)
# A frame is called "{title} ({layer}) #{tag} {frame}.{extension}", unless its author chose otherwise.
NAME = re.compile(r"(.*?)(\d{0,9})(\.[A-Za-z]+)?", re.DOTALL)
LAYER = re.compile(r" \((.*)\)")


# These are not records, as they must let through every key that the game has no use for.
@dataclass(frozen=True)
class _Size:
    w: Side
    h: Side


@dataclass(frozen=True)
class _Rectangle:
    x: Pixels
    y: Pixels
    w: Pixels
    h: Pixels


@dataclass(frozen=True)
class _Cel:
    frame: _Rectangle
    filename: Name = ""
    rotated: bool = False
    spriteSourceSize: _Rectangle | None = None
    sourceSize: _Size | None = None
    duration: Annotated[int, Interval(ge=0, le=65535)] = USUAL_MILLISECONDS


@dataclass(frozen=True)
class _Span:
    __pydantic_config__ = ConfigDict(alias_generator=json_key)

    name: Name
    from_: Number
    to: Number
    direction: Literal["forward", "reverse", "pingpong", "pingpong_reverse"] = "forward"


@dataclass(frozen=True)
class _Layer:
    name: str = ""


@dataclass(frozen=True)
class _Meta:
    image: str = ""
    size: _Size | None = None
    frameTags: list[Any] = field(default_factory=list)
    layers: list[_Layer] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Export:
    image: str
    """The picture's path on the machine that exported it."""
    size: tuple[int, int] | None
    layout: Layout


def is_export(data: Any) -> bool:
    """Whether a file's data describes a sheet. No content has `frames` at its top."""
    is_described = isinstance(data, dict) and isinstance(data.get("frames"), dict | list)
    return is_described and data.keys().isdisjoint(("id", "kind", "extends", "components"))


def is_signed(data: bytes) -> bool:
    """Whether Aseprite wrote these bytes, even if they do not parse."""
    return SIGNATURE.search(data) is not None


def read_export(text: bytes) -> Export:
    """Raises `BadInput`."""
    data = _parsed(text)
    listed = data["frames"]
    if not 0 < len(listed) <= MAX_SHEET_FRAMES:
        raise refusal(f"a sheet has 1 to {MAX_SHEET_FRAMES:,} frames, but this has {len(listed):,}")
    meta = _read(_Meta, data.get("meta", {}), ("meta",))
    if len(meta.frameTags) > MAX_SHEET_TAGS:
        raise refusal(f"this has {len(meta.frameTags):,} tags; the limit is {MAX_SHEET_TAGS}")
    spans = [_span(span, ("meta", "frameTags", index)) for index, span in enumerate(meta.frameTags)]
    cels = [
        _read(_Cel, {"filename": key} | cel if isinstance(cel, dict) and key else cel, ("frames", place))
        for place, key, cel in _places(listed)
    ]
    if isinstance(listed, dict):
        cels = _in_order(cels)
    layout = _layout([_name(cel.filename) for cel in cels], list(map(_frame, cels)), spans, meta.layers)
    return Export(meta.image, (meta.size.w, meta.size.h) if meta.size else None, layout)


def _parsed(text: bytes) -> Any:
    try:
        data = parse_json(text, "")
    except BadInput as error:
        cause = str(error.problems[0])
        if "is repeated" in cause and is_signed(text):
            cause = 'several frames have one name; export it as an Array, or with {frame} in "Item Filename"'
        raise refusal(cause) from None
    if not is_export(data):
        raise refusal('expected the JSON that Aseprite exports with a sheet, but this has no "frames"')
    return data


def _places(listed: Any) -> Iterable[tuple[str | int, str, Any]]:
    """Each frame's place, name and data. A Hash has the names as keys, and an Array has them inside."""
    if isinstance(listed, dict):
        return ((key, key, cel) for key, cel in listed.items())
    return ((index, "", cel) for index, cel in enumerate(listed))


def _in_order(cels: list[_Cel]) -> list[_Cel]:
    """Frames of one name by their numbers, as a tool that sorts keys puts "knight 10" before "knight 2"."""
    waiting: dict[str, deque[_Cel]] = defaultdict(deque)
    for cel in sorted(cels, key=lambda cel: _name(cel.filename)[1] or 0):
        waiting[_name(cel.filename)[0]].append(cel)
    return [waiting[_name(cel.filename)[0]].popleft() for cel in cels]


def _read(kind: type[T], data: Any, keys: Keys) -> T:
    value: T
    value, faults = attempt(kind, data, keys)
    for place, cause in faults:
        raise refusal(f"{key_path(place)}: {cause}")
    return value


def _span(data: Any, keys: Keys) -> _Span:
    span = _read(_Span, data, keys)
    if span.from_ > span.to:
        raise refusal(f'the tag "{span.name}" ends at frame {span.to}, before it begins')
    return span


def _frame(cel: _Cel) -> Frame:
    if cel.rotated:
        raise refusal(f'the frame "{cel.filename}" is rotated; export the sheet without rotation')
    held = cel.frame
    kept = cel.spriteSourceSize or _Rectangle(0, 0, held.w, held.h)
    # Inner padding is counted in the frame's size, and not in that of its source.
    width, height = min(held.w, kept.w), min(held.h, kept.h)
    left, top = held.x + (held.w - width) // 2, held.y + (held.h - height) // 2
    canvas = cel.sourceSize or _Size(max(1, kept.x + width), max(1, kept.y + height))
    if kept.x + width > canvas.w or kept.y + height > canvas.h:
        raise refusal(f'the frame "{cel.filename}" does not fit into its "sourceSize"')
    box = left, top, left + width, top + height
    return Frame(box, (canvas.w, canvas.h), (kept.x, kept.y), max(1, cel.duration))


def _name(filename: str) -> tuple[str, int | None]:
    """A frame's name as a stem and a number."""
    parts = NAME.fullmatch(filename)
    assert parts
    return parts[1].rstrip(" _-/"), int(parts[2]) if parts[2] else None


def _layout(
    names: list[tuple[str, int | None]], frames: list[Frame], spans: list[_Span], layers: list[_Layer]
) -> Layout:
    groups: dict[str, list[Frame]] = defaultdict(list)
    for (stem, _), frame in zip(names, frames, strict=True):
        groups[stem].append(frame)
    untagged = {stem.partition(" #")[0] for stem in groups} - {span.name for span in spans}
    in_brackets = {found[1] for stem in untagged if (found := LAYER.search(stem))}
    if len(in_brackets) > 1 or len(untagged & {layer.name for layer in layers}) > 1:
        raise refusal('each layer has frames of its own here; export it again with "Split Layers" off')
    numbers = [number for _, number in names if number is not None]
    starts_again = any(before >= after for before, after in pairwise(numbers))
    if _names_tell_tags(groups, spans):
        return _by_names(frames, groups, spans)
    if len(groups) > 1 and starts_again and not any(span.name in stem for span in spans for stem in groups):
        raise refusal("this holds several sprites with tags of their own; export each as a sheet")
    if len(groups) == 1 and len(numbers) == len(frames) and not starts_again:
        frames = _with_empty_frames(frames, numbers, spans)
    return _by_numbers(frames, spans)


def _tag_in(stem: str) -> str:
    return stem.partition(" #")[2] or PureWindowsPath(stem).name


def _names_tell_tags(groups: dict[str, list[Frame]], spans: list[_Span]) -> bool:
    if not spans:
        return len(groups) > 1 or all(" #" in stem for stem in groups)
    lengths = {span.name: span.to - span.from_ + 1 for span in spans}
    if all(" #" in stem and _tag_in(stem) in lengths for stem in groups):
        return True
    return lengths == {_tag_in(stem): len(own) for stem, own in groups.items()}


def _by_names(frames: list[Frame], groups: dict[str, list[Frame]], spans: list[_Span]) -> Layout:
    """With "Split Tags", a tag's numbers are still those of the sprite, so only the names tell its frames."""
    if len(groups) > MAX_SHEET_TAGS:
        raise refusal(f"the frames' names make {len(groups):,} tags; the limit is {MAX_SHEET_TAGS}")
    directions = {span.name: span.direction for span in spans}
    named = ((_tag_in(stem), own) for stem, own in groups.items())
    tags = (Tag(name, _played(own, directions.get(name, "forward"))) for name, own in named if name)
    return Layout(tuple(frames), tuple(tags), tuple(frames))


def _with_empty_frames(frames: list[Frame], numbers: list[int], spans: list[_Span]) -> list[Frame]:
    """Put back what "Ignore Empty" left out, as the tags still count it."""
    last = max((span.to for span in spans), default=0)
    has_gaps = numbers[-1] - numbers[0] >= len(numbers)
    if not spans or numbers[-1] >= MAX_SHEET_FRAMES or not (has_gaps or last >= len(frames)):
        return frames
    numbered = dict(zip(numbers, frames, strict=True))
    return [numbered.get(number, _empty(frames[0])) for number in range(numbers[-1] + 1)]


def _by_numbers(frames: list[Frame], spans: list[_Span]) -> Layout:
    tags, doubts = [], []
    for span in spans:
        cause = f'the tag "{span.name}" has the frames {span.from_} to {span.to}'
        cause += f", but the sheet ends at {len(frames) - 1}"
        if span.from_ >= len(frames):
            raise refusal(f'{cause}; export "All frames"')
        if span.to >= len(frames):
            doubts.append(f'{cause}; export "All frames", with "Ignore Empty" off')
        tags.append(Tag(span.name, _played(frames[span.from_ : span.to + 1], span.direction)))
    return Layout(tuple(frames), tuple(tags), tuple(frames), tuple(doubts))


def _empty(like: Frame) -> Frame:
    return Frame((0, 0, 0, 0), like.size, milliseconds=like.milliseconds)


def _played(frames: Sequence[Frame], direction: str) -> tuple[Frame, ...]:
    there = frames[::-1] if direction.endswith("reverse") else frames
    return (*there, *there[-2:0:-1]) if direction.startswith("pingpong") else tuple(there)
