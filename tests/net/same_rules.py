"""Whether what a room plays by is what a catalog would give."""

from dataclasses import replace

from components import Catalog, Commanded, Commander, Doctrine, Prefab, Recruit, Rules, Ruleset, View
from trench_ecs.content.rules import rules_for
from trench_ecs.engine.encoding import encode


def has_rules_of(catalog: Catalog, view: View) -> bool:
    """Whether this content would give the rules that a room plays by."""
    theirs, own = view.rules, catalog.find(Ruleset, view.ruleset.id)
    leaders = [seat[Commanded].commander if Commanded in seat else None for seat in view.players]
    ids = {*theirs.prefabs, *theirs.terrain}.difference(leaders)
    if own is None or not all(catalog.find(Prefab, id) for id in ids):
        return False
    if not all(catalog.find(Commander, id) for id in leaders if id):
        return False
    return _in_play(rules_for(catalog, own, len(leaders), ids, leaders)) == _in_play(theirs)


def _in_play(rules: Rules) -> bytes:
    """The rules without what an upload spells out in another way. Their rosters and doctrines tell that."""

    def anywhere(prefab: Prefab) -> Prefab:
        parts = prefab.components
        plain = (replace(one, rulesets=()) if isinstance(one, Recruit | Doctrine) else one for one in parts)
        return replace(prefab, components=tuple(plain))

    pool = rules.ruleset.doctrines and replace(rules.ruleset.doctrines, pool=None)
    ruleset = replace(rules.ruleset, map="", roster=None, doctrines=pool)
    prefabs = {id: anywhere(prefab) for id, prefab in rules.prefabs.items()}
    return encode(replace(rules, ruleset=ruleset, prefabs=prefabs))
