"""Inventing mods from the declarations of components and kinds, so that a new one joins by itself."""

from dataclasses import MISSING

from components import Prefab, Requirement
from components.base import DEFINITIONS, Asset, Ref
from tests.content.making import picture
from trench_ecs.checks.ability_advice import ROLES
from trench_ecs.content.definitions import settable_components
from trench_ecs.content.kinds import NEEDS
from trench_ecs.content.shapes import default_of, shape_of
from trench_ecs.content.shipped import shipped

PICTURES = {"dot.png": (1, 1), "still.png": (32, 32), "strip.png": (128, 8), "tall.png": (3, 40)}
FILES = {name: picture(*size, colour="teal") for name, size in PICTURES.items()}
WORDS = ["", "x", "rifle", "{gold} {", "Ünï cöde\n二", "W" * 90]
FAVOURED = ["unit", "unit", "unit", "skill", "skill", "ruleset", "ruleset", "ability"]
"""The kinds with the most rules get more turns than the rest."""
NAMED = "counter", "ability"


class Inventor:
    """Makes values that fit their shapes, with a liking for the limits."""

    def __init__(self, chance):
        self.chance, self.made = chance, 0
        self.ids = {kind: [] for kind in DEFINITIONS}
        for id, lineage in shipped().lineages.items():
            self.ids[lineage.kind].append(id)
        self.recent, self.decks = [], {}

    def entry(self):
        """A patch, a child, a replacement, or something made from nothing."""
        chance = self.chance
        # Nothing is shipped of some kinds, so they come first, for the others to name.
        lacking = [kind for kind in NAMED if not self.known(kind)]
        kind = lacking[0] if lacking and self.made < 8 else chance.choice([*DEFINITIONS, *FAVOURED])
        model = chance.choice(self.ids[kind] or [None])
        self.made += 1
        way = (
            chance.choice(["patch"] * 4 + ["child"] * 3 + ["nothing", "replacement"]) if model else "nothing"
        )
        heading = {
            "patch": {"id": model},
            "child": {"id": f"made_{self.made}", "extends": model},
            "nothing": {"id": f"made_{self.made}", "kind": kind},
            "replacement": {"id": chance.choice(list(shipped().lineages)), "extends": model},
        }[way]
        below = shipped().bodies.get(model, {}) if way != "nothing" else None
        if issubclass(DEFINITIONS[kind], Prefab):
            body = {"components": self.components(kind, below and below.get("components", {}))}
            body |= {"name": chance.choice(WORDS)} if chance.random() < 0.2 else {}
        else:
            body = self.record(shape_of(DEFINITIONS[kind]), below)
        return kind, body | heading

    def adopt(self, kind, id):
        """Later entries like to refer to this one, so that it comes into play."""
        self.recent.append((kind, id))

    def known(self, kind):
        return self.ids[kind] + [id for made, id in self.recent if made == kind]

    def components(self, kind, below):
        chance, known = self.chance, settable_components()
        names = [part.__name__ for part in NEEDS.get(kind, ())] if below is None else []
        names += ["Abilities"] * (kind in ROLES and kind not in NAMED and chance.random() < 0.5)
        for _ in range(0 if kind in NAMED else chance.randint(1, 3)):
            names.append(chance.choice(list(below if below and chance.random() < 0.6 else known)))
        parts = {name: self.record(shape_of(known[name]), (below or {}).get(name)) for name in names}
        if below and chance.random() < 0.3:
            parts[chance.choice(list(below))] = None
        return parts

    def record(self, shape, below=None):
        """A whole record, or a change to the one below."""
        chance, fields = self.chance, shape.settable
        names = [name for name in fields if name != "id"]
        if below is None:
            names = [name for name in names if default_of(fields[name]) is MISSING or chance.random() < 0.5]
        else:
            names = chance.sample(names, min(len(names), chance.randint(1, 3)))
        return {name: self.value(shape.fields[name], (below or {}).get(name)) for name in names}

    def value(self, shape, below=None):
        chance = self.chance
        match shape.form:
            case "record":
                return self.record(shape, below if isinstance(below, dict) else None)
            case "union":
                return self.value(chance.choice(shape.parts), below)
            case "choice":
                # Each word comes once before any comes again, so that a short run meets them all.
                left = self.decks.get(shape) or chance.sample(shape.args, len(shape.args))
                word, *self.decks[shape] = left
                return word
            case "whole" | "number":
                low, high = shape.bound("ge") or 0, shape.bound("le") or 12
                return chance.choice(
                    [low, high, min(high, low + 1), chance.randint(low, min(high, low + 60))]
                )
            case "flag":
                return chance.random() < 0.5
            case "text":
                return self.text(shape)
            case "list" if shape.is_fixed:
                return [self.value(part) for part in shape.parts]
            case "list":
                return [self.value(shape.parts[0]) for _ in range(self.length(shape))]
            case "table":
                keys = [self.text(shape.parts[0]) for _ in range(self.length(shape))]
                keys = chance.sample(list(below), min(len(below), 3)) if below else keys
                return {key: self.value(shape.parts[1], (below or {}).get(key)) for key in keys}
        return None

    def length(self, shape):
        low, high = shape.length
        # With more conditions than one, hardly any ability would fire.
        if shape.parts[0] is shape_of(Requirement):
            return int(self.chance.random() < 0.4)
        return self.chance.randint(low, min(high or low + 3, low + 3))

    def text(self, shape):
        if ref := shape.mark(Ref):
            recent = [id for kind, id in self.recent if kind == ref.kind]
            ids = recent if recent and self.chance.random() < 0.8 else self.known(ref.kind)
            return self.chance.choice(ids or ["nothing"])
        if asset := shape.mark(Asset):
            return self.chance.choice(list(FILES)) if asset.kind == "picture" else None
        return self.chance.choice(WORDS)[: shape.length[1]]
