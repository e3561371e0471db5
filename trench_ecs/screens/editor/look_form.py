"""The form for a map's landscape and sky."""

from dataclasses import replace

from components import Phrase, Weather
from components.inputs import Action
from components.maps import Landscape
from components.scenery import MapLook
from components.screen import Image
from systems.frontend.interface.nodes import Node, node
from systems.frontend.interface.widgets import button, checkbox, chooser, dialog, field, stepped, text
from systems.frontend.land.choosing import landscape_of
from systems.queries.words import name_of, phrase
from trench_ecs.content.definitions import readable
from trench_ecs.screens.editor.draft_renderer import board_of
from trench_ecs.screens.editor.saving import Editing
from trench_ecs.screens.minimap import ground_picture
from trench_ecs.screens.screen import Panel

PREVIEW = (528, 264)


class LookForm(Panel):
    """All its changes are one edit."""

    def __init__(self, editor: Editing) -> None:
        super().__init__(editor.screen)
        draft = editor.work.draft
        self._editor, self._board, self._keeps_landmarks = editor, board_of(draft), True
        self._look = draft.look or MapLook()

    def build(self) -> Node:
        look, (width, height) = self._look, PREVIEW
        picture = ground_picture(self._board, self._chosen(), self.game.resources, PREVIEW)
        sky = (
            Phrase(f"sky_name.{look.sky}", default=readable(look.sky))
            if look.sky
            else phrase("editor.sky.usual")
        )
        keep = text("body", phrase("editor.keep_landmarks", count=len(look.landmarks)))
        return dialog(
            phrase("editor.landscape"),
            node("well", node("portrait", Image(picture, None), width=width, height=height), padding=(6, 6)),
            field(phrase("editor.landscape"), chooser("landscape", name_of(self._landscape()), grow=1)),
            field(phrase("editor.sky"), chooser("sky", sky, grow=1)),
            bool(look.landmarks) and checkbox(Action("landmarks"), self._keeps_landmarks, keep),
            buttons=[button("editor_apply"), button("cancel")],
            width=width + 64,
        )

    def on_landscape(self, step: int) -> None:
        """What the map drew in its own way belonged to the old landscape."""
        ids = [one.id for one in self.game.resources.catalog.all(Landscape)]
        self._look = replace(self._look, landscape=stepped(ids, self._landscape().id, step), scenery={})

    def on_sky(self, step: int) -> None:
        skies = [one.id for one in self.game.resources.catalog.prefabs("effect") if one.get(Weather)]
        self._look = replace(self._look, sky=stepped([None, *skies], self._look.sky, step))

    def on_landmarks(self) -> None:
        self._keeps_landmarks = not self._keeps_landmarks

    def on_apply(self) -> None:
        editor, look = self._editor, self._chosen()
        editor.screen.pop()
        editor.edit(replace(editor.work.draft, look=None if look == MapLook() else look))

    on_confirm = on_apply

    def _chosen(self) -> MapLook:
        return self._look if self._keeps_landmarks else replace(self._look, landmarks=())

    def _landscape(self) -> Landscape:
        return landscape_of(self._look, self._board, self.game.resources.catalog)
