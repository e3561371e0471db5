"""The progress file as the screens use it: read afresh each time, with what is still to be written."""

from collections.abc import Callable
from dataclasses import replace
from hashlib import sha256
from pathlib import Path

from trench_ecs.folders import home
from trench_ecs.missions.careers import Career, Careers, stored_careers
from trench_ecs.missions.succession import career_in
from trench_ecs.screens.screen import Game


def career_of(game: Game, campaign: str) -> Career:
    """If the file cannot be used, the player is told, and this is a fresh start."""
    return career_in(game.unwritten.load(stored_careers()), campaign, game.resources.catalog)


def certain_career_of(game: Game, campaign: str) -> Career:
    """Raises `Unavailable` in place of a guess."""
    return career_in(game.unwritten.certain(stored_careers()), campaign, game.resources.catalog)


def change_career(game: Game, campaign: str, change: Callable[[Career], Career]) -> None:
    """It counts at once, and is written when it can be."""
    catalog = game.resources.catalog

    def change_all(careers: Careers) -> Careers:
        changed = change(career_in(careers, campaign, catalog))
        return replace(careers, campaigns={**careers.campaigns, campaign: changed})

    game.unwritten.change(stored_careers(), change_all)


def iron_file(campaign: str) -> Path:
    """The one save of a campaign's iron battle. It is kept apart, or autosaves would push it out."""
    return home() / "iron" / f"{sha256(campaign.encode()).hexdigest()[:16]}.trench"
