"""The content that comes with the game and with its plug-ins."""

from functools import cache

from components import Catalog
from components.content import GAME
from systems.feature import REGISTRY
from trench_ecs.content.assets import Assets
from trench_ecs.content.mods import Mod, json_files, read_files, read_mod
from trench_ecs.content.packs import Folder
from trench_ecs.content.problems import BadInput, errors_in
from trench_ecs.content.resolving import Content, resolve
from trench_ecs.folders import DATA
from trench_ecs.heap import collector_paused


@cache
@collector_paused()
def shipped() -> Content:
    content = resolve(Content(), [shipped_mod(trusted=True)])
    if folders := [feature.content for feature in REGISTRY.features.values() if feature.content]:
        content = resolve(content, [read_mod(folder) for folder in folders])
    if errors := errors_in(content.problems):
        raise BadInput(*dict.fromkeys(errors))
    return content


def is_shipped(id: str, catalog: Catalog) -> bool:
    """Whether this entry of the catalog is the game's own, even if a mod has patched it."""
    return id.startswith(GAME) or (id in shipped().layers and GAME + id not in catalog.definitions)


def shipped_mod(trusted: bool) -> Mod:
    pack = Folder(DATA, follow_links=True)
    return read_files(Mod(DATA / "prefabs", Assets(pack, trusted)), json_files(pack, "prefabs"))
