"""Showing a room's screens with the room's content. The game's own stays as it is."""

from collections.abc import Callable
from functools import lru_cache, partial

from components import Catalog, Rules
from systems.frontend.resources import Resources
from systems.queries.memo import IdentityKey
from trench_ecs.maps.recognising import look_in_id
from trench_ecs.net.client import Client
from trench_ecs.net.client_parts.room_content import Stage, lent_by_rules, stage_in
from trench_ecs.saves.file import Details


def stage_at(client: Client) -> Stage | None:
    return stage_in(client.room, client.content)


def lender(client: Client) -> Callable[[Resources], Resources]:
    """What adds to the player's own the rules, the pictures and the texts that the room has now."""
    source = stage_at(client) or (client.view and client.view.rules)
    return partial(_resources, IdentityKey(source)) if source else lambda own: own


def room_details(client: Client, own: Resources) -> Details:
    """What a battle, and its replay, must know besides the match."""
    assert client.room and client.view
    stage, setup = stage_at(client), client.room.setup
    look = (stage and stage.look) or look_in_id(setup.map.id, client.view, own.catalog)
    return Details(look=look, mission=setup.map.id if setup.mission else "")


@lru_cache(maxsize=1)
def _resources(source: IdentityKey[Stage | Rules], own: Resources) -> Resources:
    catalog = _catalog(source, IdentityKey(own.catalog))
    return own if catalog is own.catalog else Resources(catalog, own.settings, own)


@lru_cache(maxsize=1)
def _catalog(source: IdentityKey[Stage | Rules], own: IdentityKey[Catalog]) -> Catalog:
    told = source.value
    return told.lent_to(own.value) if isinstance(told, Stage) else lent_by_rules(own.value, told)
