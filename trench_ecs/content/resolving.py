"""Putting mods on top of content that is already resolved. Only what they touch is built again."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from components import Catalog
from components.base import Asset, Definition, Ref
from components.content import GAME
from trench_ecs.content.assets import Extent
from trench_ecs.content.changing import Changer, Variants, is_unaware
from trench_ecs.content.definitions import Body, build, inherited, map_marked_in
from trench_ecs.content.dressing import Dresser
from trench_ecs.content.entries import Entry
from trench_ecs.content.kinds import ASKED_FOR
from trench_ecs.content.lineage import MAX_SUGGESTIONS, Layers, Lineage, stack, trace
from trench_ecs.content.mods import MAX_ENTRIES, TOO_MANY, Mod
from trench_ecs.content.problems import BadInput, Keys, Problem
from trench_ecs.content.released import RELEASED_IDS
from trench_ecs.content.renaming import with_ids
from trench_ecs.content.sharing import share_ids
from trench_ecs.content.sheet_files import SheetFile, SheetFiles
from trench_ecs.content.wording import unknown, with_article


@dataclass
class Content:
    """A catalog, with what it takes to add to it and to say where a problem was written."""

    catalog: Catalog = field(default_factory=lambda: Catalog({}, {}, {}))
    layers: Layers = field(default_factory=dict)
    lineages: Mapping[str, Lineage] = field(default_factory=dict)
    bodies: dict[str, Body] = field(default_factory=dict)
    """Each id's JSON after merging."""
    located: dict[Entry, Body] = field(default_factory=dict)
    """Each entry's JSON with keys of `files` in place of paths."""
    files: dict[str, bytes] = field(default_factory=dict)
    extents: dict[str, Extent] = field(default_factory=dict)
    problems: list[Problem] = field(default_factory=list)
    sheets: dict[str, SheetFile] = field(default_factory=dict)
    """By the keys that `Animation.sheet` holds."""
    variants: Variants = field(default_factory=dict)

    def changed_catalog(self) -> Catalog:
        """The catalog with the definitions of `variants`."""
        changes = {
            ruleset: {id: one.definition for id, one in variants.items()}
            for ruleset, variants in self.variants.items()
        }
        return replace(self.catalog, changes=changes)

    def under(self, ruleset: str) -> "Content":
        """The content as this ruleset's matches see it."""
        family = self.catalog.family(ruleset)
        own = next((self.variants[id] for id in family if id in self.variants), {})
        lineages = {**self.lineages, **{id: one.lineage for id, one in own.items()}}
        bodies = self.bodies | {id: one.body for id, one in own.items()}
        return replace(self, catalog=self.catalog.under(ruleset), lineages=lineages, bodies=bodies)

    def modded_variants(self) -> Iterator[tuple[str, "Content", list[Lineage]]]:
        """Each ruleset that has changes, with the content under it, and those that a mod has a hand in."""
        for ruleset, variants in self.variants.items():
            if modded := [one.lineage for one in variants.values() if one.lineage.is_modded]:
                yield ruleset, self.under(ruleset), modded


def resolve(base: Content, mods: Sequence[Mod]) -> Content:
    """The content with these mods on top. A definition that has an error is left out of the catalog."""
    problems = [problem for mod in mods for problem in mod.problems]
    if sum(len(mod.entries) for mod in mods) > MAX_ENTRIES:
        problems.append(Problem(str(mods[-1].path), "", f"with the mods before this one, {TOO_MANY}"))
        mods = []
    below, entries = share_ids(base.layers, mods, problems)
    layers = stack(below, entries, problems)
    lineages = trace(layers, problems, base.lineages)
    content = Content(
        base.catalog, layers, lineages, {}, dict(base.located), dict(base.files), dict(base.extents), problems
    )
    content.sheets |= base.sheets
    sheet_files, dresser = SheetFiles(), Dresser(content.sheets, content.files, problems)
    definitions = {}
    for id, lineage in lineages.items():
        if (was := base.lineages.get(id)) is lineage or was == lineage:
            content.bodies[id], definitions[id] = base.bodies[id], base.catalog.definitions[id]
            continue
        own_id = lineage.layers[0].written_id or id
        body = inherited(content.bodies[lineage.parent.id], own_id) if lineage.parent else {}
        for entry in lineage.layers:
            body = dresser.layered(body, _located(entry, lineage.kind, content, sheet_files), lineage)
        content.bodies[id] = body
        definition, faults = build(id, lineage.kind, dresser.dressed(body, lineage))
        if faults and is_later_child(lineage, base):
            # The mod that changed its parent could not know of it, so it stays as it was shipped.
            content.bodies[id], definitions[id] = as_shipped(lineage, base, content)
            continue
        problems += (lineage.problem(keys, cause) for keys, cause in faults)
        if definition:
            definitions[id] = definition
        if lineage.is_modded:
            problems += _broken_references(lineage, content)
    problems += _changed_kinds(base, content)
    problems += _unnamed_sheets(mods)
    parents = {id: lineage.parent.id for id, lineage in lineages.items() if lineage.parent}
    content.catalog = Catalog(
        {id: definitions[id] for id in layers if id in definitions}, content.files, parents
    )
    located = partial(_located, content=content, sheet_files=sheet_files)
    changer = Changer(content.catalog, lineages, content.bodies, located, dresser, problems)
    content.variants = changer.variants(base.variants)
    content.catalog = content.changed_catalog()
    for _, changed, modded in content.modded_variants():
        for lineage in modded:
            problems += () if is_unaware(lineage) else _broken_references(lineage, changed)
    return content


def is_later_child(lineage: Lineage, base: Content) -> bool:
    """Whether it was shipped after the first release, and mods change only what it inherits."""
    was = base.lineages.get(lineage.id.removeprefix(GAME))
    if was is None or was.id in RELEASED_IDS:
        return False
    return [entry.assets for entry in was.layers] == [
        entry.assets for entry in lineage.layers if not entry.heading.for_
    ]


def as_shipped(lineage: Lineage, base: Content, content: Content) -> tuple[Body, Definition]:
    """Its body and definition without the mods, but with the prefix on the ids that those have taken."""
    id = lineage.id.removeprefix(GAME)
    body = with_ids(
        lineage.kind, base.bodies[id], lambda id: GAME + id if GAME + id in content.layers else id
    )
    is_same = (id, body) == (lineage.id, base.bodies[id])
    renamed = None if is_same else build(lineage.id, lineage.kind, body)[0]
    return body, renamed or base.catalog.definitions[id]


def _located(entry: Entry, kind: str, content: Content, sheet_files: SheetFiles) -> Body:
    """Paths are followed before merging, while it is still known which file wrote them."""

    def locate(asset: Asset, path: str, keys: Keys) -> str:
        try:
            if asset.kind == "sheet":
                sheet = sheet_files.open(entry.assets, path, entry.name)
                content.sheets[sheet.file.key], content.files[sheet.file.key] = sheet, sheet.file.data
                return sheet.file.key
            file = entry.assets.fetch(asset, path, entry.name)
        except BadInput as error:
            content.problems.append(entry.problem(keys, f'"{path}": {error.problems[0].message}'))
            return path
        content.files[file.key] = file.data
        if file.extent:
            content.extents[file.key] = file.extent
        return file.key

    if entry not in content.located:
        content.located[entry] = map_marked_in(kind, entry.body, Asset, locate)
    return content.located[entry]


def _unnamed_sheets(mods: Sequence[Mod]) -> Iterator[Problem]:
    # A sheet that lies beside a one-file mod in the mods folder is read as a mod of its own.
    used = {mod.assets.pack.label(name) for mod in mods if mod.entries for name, _ in mod.assets.used}
    for mod in mods:
        for name in mod.sheets:
            if (file := mod.assets.pack.label(name)) not in used:
                cause = f'nothing uses this sprite sheet; give a unit "Animation": {{"sheet": "{name}"}}'
                yield Problem(file, "", cause, warning=True, note=True)


def references(lineage: Lineage, content: Content) -> list[tuple[str, str, Keys]]:
    """The kind, id and place of each reference in a definition."""
    found = []

    def note(ref: Ref, id: str, keys: Keys) -> str:
        found.append((ref.kind, id, keys))
        return id

    map_marked_in(lineage.kind, content.bodies[lineage.id], Ref, note)
    return found


def _changed_kinds(base: Content, content: Content) -> Iterator[Problem]:
    """An error for each id that a mod has given another kind, though the game still needs it as it was."""
    for id, was in base.lineages.items():
        now = content.lineages.get(id)
        if now is None or now.kind == was.kind or now.layers[0].assets.trusted or GAME + id in content.layers:
            continue
        users = [
            f'"{other.id}"'
            for other in content.lineages.values()
            if not other.is_modded and any(named == id for _, named, _ in references(other, content))
        ]
        if users or id in ASKED_FOR:
            user = users[0] if users else "the game"
            cause = (
                f'this makes "{id}" {with_article(now.kind)}, but {user} needs it as {with_article(was.kind)}'
            )
            yield now.layers[0].problem(("id",), f"{cause}; choose another id")


def _broken_references(lineage: Lineage, content: Content) -> Iterator[Problem]:
    for kind, id, keys in references(lineage, content):
        if id not in content.layers:
            suggest = len(content.problems) < MAX_SUGGESTIONS
            known = [other.id for other in content.lineages.values() if other.kind == kind] if suggest else []
            yield lineage.problem(keys, unknown(kind, id, known))
        elif (target := content.lineages.get(id)) and target.kind != kind:
            cause = f'expected {with_article(kind)}, but "{id}" is {with_article(target.kind)}'
            yield lineage.problem(keys, cause)
