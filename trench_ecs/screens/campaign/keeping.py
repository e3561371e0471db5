"""The progress file as the screens use it. It is read afresh each time. A failing disk gives a notice."""

from collections.abc import Callable
from dataclasses import replace
from hashlib import sha256
from pathlib import Path

from trench_ecs.folders import home
from trench_ecs.missions.careers import Career, Careers, load_careers, save_careers
from trench_ecs.screens.game import Game


def career_of(game: Game, campaign: str) -> Career:
    with game.telling():
        return _read(game).campaigns.get(campaign, Career())
    return Career()


def change_career(game: Game, campaign: str, change: Callable[[Career], Career]) -> bool:
    """Whether it was kept."""
    with game.telling():
        careers = _read(game)
        changed = change(careers.campaigns.get(campaign, Career()))
        save_careers(replace(careers, campaigns={**careers.campaigns, campaign: changed}))
        return True
    return False


def iron_file(campaign: str) -> Path:
    """The one save of a campaign's iron battle. It is not on the shelf, where autosaves would push it out."""
    return home() / "iron" / f"{sha256(campaign.encode()).hexdigest()[:16]}.trench"


def _read(game: Game) -> Careers:
    careers, note = load_careers()
    if note:
        game.notify(note, "warning")
    return careers
