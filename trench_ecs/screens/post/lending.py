"""Showing a match by post with its own rules, pictures and texts, as a room is shown with its host's."""

from contextlib import suppress
from functools import lru_cache

from components import Map, Mission, Ruleset
from systems.frontend.resources import Resources
from systems.queries.words import phrase
from trench_ecs.content.problems import BadInput
from trench_ecs.mods.loading import load_catalog
from trench_ecs.net.client_parts.room_content import Stage
from trench_ecs.net.looks import Looks, opened, packed
from trench_ecs.net.setups import why_not_online
from trench_ecs.post.errors import first_cause
from trench_ecs.post.opening import catalog_of, parts_in, stock_content
from trench_ecs.post.records import PostMatch, PostSetup
from trench_ecs.screens.screen import Game


def looks_for(game: Game, ruleset: Ruleset, layout: Map, mission: Mission | None) -> str:
    """What mods add to the look of a new match. If its pictures cannot travel, the player is told."""
    for pictures in (True, False):
        looks = packed(game.resources.catalog, ruleset, layout, mission, pictures)
        try:
            found = opened(looks)
        except BadInput as error:
            game.notify(phrase("room.pictures_stay", cause=first_cause(error)), "warning")
        else:
            # The set-up has the map's own look.
            return looks if found.catalog.definitions or found.texts else ""
    return ""


def lent(post: PostMatch, own: Resources) -> Resources:
    stage = _stage(post.setup, post.content, post.looks)
    return _resources(stage, own) if stage else own


def mission_of(post: PostMatch) -> Mission | None:
    """Its story, unless that needs what only a local match has."""
    stage = _stage(post.setup, post.content, post.looks) if post.setup.mission else None
    return stage.mission if stage and stage.mission and not why_not_online(stage.mission) else None


@lru_cache(maxsize=2)
def _stage(setup: PostSetup, content: str, looks: str) -> Stage | None:
    """Pictures that fail their checks are left out."""
    pictures = Looks()
    with suppress(BadInput):
        pictures = opened(looks)
    with suppress(BadInput):
        parts = parts_in(catalog := catalog_of(content), setup)
        is_own = setup.stock and not setup.mission and stock_content(setup)
        return Stage(load_catalog() if is_own else catalog, *parts, pictures)
    return None


@lru_cache(maxsize=1)
def _resources(stage: Stage, own: Resources) -> Resources:
    catalog = stage.lent_to(own.catalog)
    return own if catalog is own.catalog else Resources(catalog, own.settings, own)
