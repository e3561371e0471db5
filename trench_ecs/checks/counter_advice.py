"""Warnings about counters that never change, or whose keys contradict each other."""

from collections.abc import Iterator

from components import Count, Prefab, Skill
from trench_ecs.checks.usage import Usage
from trench_ecs.content.problems import Fault


def counter_faults(prefab: Prefab, count: Count, usage: Usage) -> Iterator[Fault]:
    keys, id = ("components", "Count"), prefab.id
    if count.start > count.max:
        yield (*keys, "start"), f'it starts at its "max" of {count.max}, which is lower'
    if len(count.labels) > (most := usage.highest(id) or count.max) + 1:
        yield (*keys, "labels", most + 1), f"this is never shown: the counter goes from 0 to {most}"
    if count.odds and count.scope != "match":
        yield (*keys, "odds"), 'only a counter of the match is drawn; add "scope": "match"'
    if len(count.odds) > count.max + 1:
        yield (*keys, "odds", count.max + 1), f'this is drawn as {count.max}, which is its "max"'
    # One that nothing names is said to be unused, and one that units hold in different amounts is a stat.
    if not usage.named_by[id] or "mission" in usage.named_by[id] or len(usage.held[id]) > 1:
        return
    if any(count.odds) or any(getattr(effect, "counter", None) == id for effect in usage.effects):
        return
    skills = [skill for one in usage.definitions if isinstance(one, Prefab) and (skill := one.get(Skill))]
    costs = [skill.spends[id] for skill in skills if id in skill.spends]
    hint = f'add an effect such as {{"effect": "counter", "counter": "{id}", "add": 1}}'
    if not costs:
        yield keys, f'nothing changes "{id}"; {hint}'
    elif min(costs) > (first := max([count.start, *usage.held[id]])):
        yield keys, f'no skill can pay with "{id}": it starts at {first}, and nothing adds to it; {hint}'
