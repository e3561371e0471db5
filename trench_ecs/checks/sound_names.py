"""The places where a prefab names one of the theme's sounds."""

from collections.abc import Iterator

from components import Animation, Fanfare, Prefab, Shot, Weather
from trench_ecs.content.problems import Keys

FIELDS = ((Shot, "sound"), (Fanfare, "sound"), (Animation, "run_sound"))


def sounds_named_by(prefab: Prefab) -> Iterator[tuple[Keys, str]]:
    for kind, field in FIELDS:
        if name := getattr(prefab.get(kind), field, ""):
            yield ("components", kind.__name__, field), name
    for index, sky in enumerate((prefab.get(Weather) or Weather(())).skies):
        if sky.sound:
            yield ("components", "Weather", "skies", index, "sound"), sky.sound
