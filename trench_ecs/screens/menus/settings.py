"""Settings. Each applies at once, and is kept."""

from components import Language, Phrase
from components.inputs import Action, Pointer
from systems.frontend.animation import SPEEDS
from systems.frontend.interface.fitting import is_small
from systems.frontend.interface.nodes import Node
from systems.frontend.interface.widgets import (
    button,
    checkbox,
    chooser,
    column,
    dialog,
    field,
    slider,
    stepped,
    text,
)
from systems.queries.words import phrase
from systems.world import single
from trench_ecs.screens.menus.keys import KeyList, PadList
from trench_ecs.screens.screen import Panel, Screen

SWITCHES = ("fullscreen", "shake", "auto_phase_end")
SCALES = range(70, 151, 10)


class SettingsForm(Panel):
    def __init__(self, screen: Screen) -> None:
        super().__init__(screen)
        self._held_scale = self.game.resources.settings.interface_scale
        """Where the knob is while it is dragged."""

    def build(self) -> Node:
        resources = self.game.resources
        settings = resources.settings
        palette = self._palette()
        language = resources.catalog.find(Language, settings.language) or resources.catalog.get(
            Language, "en"
        )
        chosen = {
            "speed": phrase(f"speed.{settings.speed}"),
            "palette": Phrase(f"palette.{palette}", default=palette),
            "language": Phrase("", default=language.name or language.id),
        }
        volumes = [
            field(
                phrase(f"settings.{name}"),
                slider(name, getattr(settings, name) / 100, grow=1),
                text("small", phrase("percent", value=getattr(settings, name)), width=44),
            )
            for name in ("music", "effects")
        ]
        switches = [
            checkbox(
                Action("switch", name), getattr(settings, name), text("body", phrase(f"settings.{name}"))
            )
            for name in SWITCHES
        ]
        choosers = [
            field(phrase(f"settings.{name}"), chooser(name, shown, grow=1)) for name, shown in chosen.items()
        ]
        form = column(self._size_field(), volumes, choosers, switches, gap=2 if is_small() else 6)
        return dialog(
            phrase("settings.title"),
            form,
            buttons=[button("keys"), button("gamepad"), button("back")],
            width=600,
        )

    def on_music(self, share: float) -> None:
        self.game.change_settings(music=5 * round(share * 20))

    def on_effects(self, share: float) -> None:
        if (volume := 5 * round(share * 20)) != self.game.resources.settings.effects:
            self.game.change_settings(effects=volume)
            self.screen.cues.sounds.append("button")

    def on_switch(self, name: str) -> None:
        self.game.change_settings(**{name: not getattr(self.game.resources.settings, name)})

    def on_interface_scale(self, share: float) -> None:
        """It applies when the knob is let go, or the slider would move away under the pointer."""
        self._held_scale = SCALES[round(share * (len(SCALES) - 1))]
        if single(Pointer).pressed is None:
            self.game.change_settings(interface_scale=self._held_scale)

    def on_speed(self, step: int) -> None:
        self._step("speed", list(SPEEDS), step)

    def on_palette(self, step: int) -> None:
        self.game.change_settings(
            palette=stepped(list(self.game.resources.theme.palettes), self._palette(), step)
        )

    def on_language(self, step: int) -> None:
        self._step("language", [language.id for language in self.game.resources.catalog.all(Language)], step)

    def on_keys(self) -> None:
        self.screen.push(KeyList(self.screen))

    def on_gamepad(self) -> None:
        self.screen.push(PadList(self.screen))

    def _size_field(self) -> Node:
        """It comes first, so that it is in sight at any size."""
        is_held = single(Pointer).pressed == Action("interface_scale")
        scale = self._held_scale if is_held else self.game.resources.settings.interface_scale
        share = (scale - SCALES[0]) / (SCALES[-1] - SCALES[0])
        return field(
            phrase("settings.interface_scale"),
            slider("interface_scale", share, 1 / (len(SCALES) - 1), grow=1),
            text("small", phrase("percent", value=scale), width=44),
        )

    def _palette(self) -> str:
        resources = self.game.resources
        return (
            resources.settings.palette
            if resources.settings.palette in resources.theme.palettes
            else next(iter(resources.theme.palettes))
        )

    def _step(self, name: str, choices: list[object], step: int) -> None:
        self.game.change_settings(
            **{name: stepped(choices, getattr(self.game.resources.settings, name), step)}
        )
