"""Sound."""

import esper

from components.screen import Cues
from systems.frontend.devices import Devices
from systems.frontend.kit import Kit
from systems.world import single


class AudioSystem(esper.Processor):
    """Plays each of a frame's cues once. A cue that the theme has no sound for is silent."""

    def process(self, dt: float) -> None:
        kit, cues, speaker = single(Kit), single(Cues), single(Devices).speaker
        sounds, files = kit.theme.sounds, kit.catalog.files
        for name in dict.fromkeys(cues.sounds):
            if name in sounds and kit.settings.effects:
                speaker.play(files[sounds[name]], kit.settings.effects / 100)
        cues.sounds.clear()
        wanted = cues.music in sounds and kit.settings.music
        speaker.loop(files[sounds[cues.music]] if wanted else None, kit.settings.music / 100)
