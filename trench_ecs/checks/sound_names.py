"""The places where a prefab names one of the theme's sounds."""

from collections.abc import Iterator

from components import Fanfare, Gait, Prefab, Shot, Weather
from trench_ecs.content.problems import Keys


def sounds_named_by(prefab: Prefab) -> Iterator[tuple[Keys, str]]:
    for part in prefab.components:
        if isinstance(part, Shot | Gait | Fanfare) and part.sound:
            yield ("components", type(part).__name__, "sound"), part.sound
    for index, sky in enumerate((prefab.get(Weather) or Weather(())).skies):
        for field, name in (("sound", sky.sound), ("loop", sky.loop)):
            if name:
                yield ("components", "Weather", "skies", index, field), name
