"""Which frames of a sheet each animation plays, and for how long."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from difflib import get_close_matches
from functools import lru_cache
from itertools import islice

from components.looks import Clip
from trench_ecs.content.frames import Frame, Layout, Tag, refusal
from trench_ecs.content.wording import unknown

SYNONYMS: dict[Clip, str] = {
    "idle": "stand standing wait waiting default loop",
    "ready": "active alert",
    "spent": "tired exhausted done",
    "run": "running walk walking move moving march drive fly flying",
    "attack": "attacking atk shoot shooting shot fire firing strike slash melee cast throw",
    "hit": "hurt damage pain flinch",
    "fall": "death die dying dead killed",
    "damaged": "wounded injured",
    "ruined": "ruin ruins destroyed wreck",
    "portrait": "avatar",
}
MEANINGS = {word: clip for clip, words in SYNONYMS.items() for word in (clip, *words.split())}
FACING = {"right", "east", "side", "r", "e"}
"""Figures face right, so of "walk_up" and "walk_right" the second is taken."""
LOOPS: tuple[Clip, ...] = ("idle", "ready", "spent", "damaged", "ruined")
"""These play at `fps`. The others are stretched to the time that their action takes."""
MAX_DOUBTS = 20
MAX_FPS = 60
CLOSE_ENOUGH = 0.05
"""The share by which a frame's time may be off, so that a strip stays short."""

Clips = dict[Clip, tuple[Frame, ...]]


def clips_in(layout: Layout, chosen: Mapping[Clip, str | tuple[int, ...]]) -> tuple[Clips, list[str]]:
    """Each animation's frames, and warnings. `chosen` goes before the tags' names. Raises `BadInput`."""
    clips = {clip: _chosen(layout, clip, choice) for clip, choice in chosen.items()}
    taken = {choice.casefold() for choice in chosen.values() if isinstance(choice, str)}
    tags = [tag for tag in layout.tags if tag.name.casefold() not in taken]
    winners: dict[Clip, Tag] = {}
    for tag in sorted(tags, key=_rank):
        if (clip := _meaning(tag.name)) and clip not in chosen:
            winners.setdefault(clip, tag)
    clips |= {clip: tag.frames for clip, tag in winners.items()}
    doubts = [*islice(layout.doubts, MAX_DOUBTS), *islice(_unused(tags, winners), MAX_DOUBTS)]
    if not clips.keys() - {"portrait"}:
        clips["idle"] = next((tag.frames for tag in tags if not _meaning(tag.name)), layout.untagged)
    return clips, doubts


def best_rate(clips: Collection[Sequence[Frame]], longest: int) -> int:
    """The lowest `fps` at which repeating frames keeps their times, in strips of at most `longest`."""
    times = {frame.milliseconds for frames in clips for frame in frames}
    errors = {}
    for fps in range(1, MAX_FPS + 1):
        if fps > 1 and any(
            sum(_repeats(frame.milliseconds, fps) for frame in one) > longest for one in clips
        ):
            break
        errors[fps] = max(abs(_repeats(time, fps) * 1000 / fps / time - 1) for time in times)
        if errors[fps] <= CLOSE_ENOUGH:
            break
    return min(errors, key=errors.__getitem__)


def usual_rate(clips: Collection[Sequence[Frame]]) -> int:
    """The `fps` at which a typical frame is shown once."""
    times = sorted(frame.milliseconds for frames in clips for frame in frames)
    return min(MAX_FPS, max(1, round(1000 / times[(len(times) - 1) // 2])))


def repeats(frames: Sequence[Frame], fps: int | None) -> list[int]:
    """How often each frame stands in a strip that plays at this rate. Without a rate, once."""
    return [_repeats(frame.milliseconds, fps or 0) for frame in frames]


def _repeats(milliseconds: int, fps: int) -> int:
    return max(1, round(milliseconds * fps / 1000))


def _chosen(layout: Layout, clip: Clip, choice: str | tuple[int, ...]) -> tuple[Frame, ...]:
    if not isinstance(choice, str):
        if max(choice) >= len(layout.frames):
            last = len(layout.frames) - 1
            raise refusal(f"clips.{clip} has the frame {max(choice)}, but the sheet's are 0 to {last}")
        return tuple(layout.frames[number] for number in choice)
    for tag in layout.tags:
        if tag.name.casefold() == choice.casefold():
            return tag.frames
    raise refusal(f"clips.{clip}: {unknown('tag', choice, (tag.name for tag in layout.tags))}")


@lru_cache(maxsize=1024)
def _words(name: str) -> tuple[str, ...]:
    """The words of "Knight_walkRight2", in small letters."""
    return tuple(re.findall(r"[^\W\d_]+", re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", name).casefold()))


@lru_cache(maxsize=1024)
def _meaning(name: str) -> Clip | None:
    """The animation that a tag's words name, if they agree on one."""
    meant = {MEANINGS[word] for word in (*_words(name), name.casefold()) if word in MEANINGS}
    # "run_loop" is a run, and "default_attack" an attack.
    if len(meant) > 1 and not {"loop", "default"}.isdisjoint(_words(name)):
        meant.discard("idle")
    return meant.pop() if len(meant) == 1 else None


def _rank(tag: Tag) -> tuple[bool, bool, bool]:
    """Of tags for one animation, the plainest comes first."""
    words = _words(tag.name)
    return tag.name.casefold() not in SYNONYMS, len(words) > 1, FACING.isdisjoint(words)


def _unused(tags: list[Tag], winners: Mapping[Clip, Tag]) -> Iterator[str]:
    for tag in tags:
        clip = _meaning(tag.name)
        if clip is None:
            yield f'the tag "{tag.name}" names no animation; {_suggestion(tag.name)}'
        elif clip in winners and winners[clip] is not tag:
            yield f'the tag "{tag.name}" is not played, as "{winners[clip].name}" is the {clip} animation'


@lru_cache(maxsize=1024)
def _suggestion(name: str) -> str:
    for word in _words(name)[-4:]:
        for close in get_close_matches(word, MEANINGS, n=1, cutoff=0.75):
            return f'did you mean "{close}"?'
    return f'call it one of {", ".join(SYNONYMS)}, or choose it with "clips": {{"attack": "{name}"}}'
