"""The places that a screen can send the player to. `router.py` knows the screens behind them."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, Protocol

from components.inputs import Action
from trench_ecs.match import Match
from trench_ecs.saves.file import Details


class Routes(Protocol):
    def title(self) -> None: ...

    def match(self, match: Match, details: Details) -> None:
        """A battle, with the add-ons that its details call for. Raises `BadInput`."""

    def battle(self, match: Match, details: Details, add_ons: Sequence[Callable[[], Any]]) -> None:
        """A battle with one of each of these add-ons, or on a split screen one for each half."""

    def replay(self, match: Match, details: Details, file: str = "", position: int = 0) -> None:
        """From the start, or from after so many commands. Raises `BadInput`."""

    def save(self, path: Path, watch: bool = False) -> None:
        """Play on from a save, or watch it. Raises `BadInput`."""

    def sandbox(self, match: Match) -> None: ...

    def campaign(self, id: str = "") -> None: ...

    def march(self, resume: bool = False) -> None:
        """The run under way, or else a new one. `resume` leads into its battle, or to its end."""

    def editor(self) -> None: ...

    def puzzles(self, id: str = "") -> None: ...

    def missions(self) -> None: ...

    def own_missions(self) -> None: ...

    def together(self) -> None: ...

    def post(self) -> None:
        """The set-up of a match by post."""

    def post_game(self, id: str) -> None: ...

    def my_games(self) -> None: ...

    def pasted(self, text: str) -> None:
        """Where a pasted invitation or turn leads. Anything else is refused."""

    def took_turn(self, text: str) -> bool:
        """Receive this text if it is a turn by post, and say whether it is."""

    def dropped(self, path: Path) -> None:
        """A turn by post is received, and any other file installed as a mod."""

    def keyboard(self, form: Any, field: Action) -> None:
        """The keyboard on the screen, for this panel's text field."""
