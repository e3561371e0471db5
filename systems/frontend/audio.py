"""Playing the sounds and the music that a frame asks for."""

import esper

from components.screen import Cues
from systems.frontend.devices import Devices
from systems.frontend.resources import Resources
from systems.world import single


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
