"""Playing the sounds, the music and the ambience that a frame asks for."""

import esper

from components.screen import Cues, Outdoors
from systems.frontend.acting.weather import shown_skies
from systems.frontend.devices import Devices
from systems.frontend.resources import Resources
from systems.world import single

AMBIENCE = 0.4
"""The volume of the place and the weather, as a share of that of the effects."""


class AudioSystem(esper.Processor):
    """Plays each of a frame's cues once. A cue that the theme has no sound for is silent."""

    def process(self, dt: float) -> None:
        resources, cues, speaker = single(Resources), single(Cues), single(Devices).speaker
        sounds, files = resources.theme.sounds, resources.catalog.files
        for name in dict.fromkeys(cues.sounds):
            if name in sounds and resources.settings.effects:
                speaker.play(files[sounds[name]], resources.settings.effects / 100)
        cues.sounds.clear()
        wanted = cues.music in sounds and resources.settings.music
        speaker.loop(files[sounds[cues.music]] if wanted else None, resources.settings.music / 100)
        is_heard = resources.settings.effects and cues.outdoors
        names = [single(Outdoors).ambience, *(sky.loop for sky in shown_skies())] if is_heard else []
        loops = [files[sounds[name]] for name in dict.fromkeys(names) if name in sounds]
        speaker.surround(loops, AMBIENCE * resources.settings.effects / 100)
