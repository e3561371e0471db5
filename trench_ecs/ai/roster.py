"""Computer players by name: the minds of the content, the baselines, and `module:Class`."""

import sys
from importlib import import_module
from pathlib import Path

from components import Catalog, Mind, Phrase
from trench_ecs.ai.baselines import BASELINES, Baseline
from trench_ecs.ai.bot import Bot
from trench_ecs.ai.planner import Planner
from trench_ecs.ai.referee import blaming, fault
from trench_ecs.ai.sparring.plans import PARTNERS
from trench_ecs.content.problems import BadInput, Problem, did_you_mean
from trench_ecs.mods.loading import load_catalog


def player_names(catalog: Catalog) -> list[str]:
    """The shipped minds from easy to hard, then those of mods, the sparring partners and the baselines."""
    minds = sorted(catalog.all(Mind), key=lambda mind: (not _is_shipped(mind), mind.difficulty, mind.id))
    names = dict.fromkeys([*(mind.id for mind in minds if mind.id not in BASELINES), *PARTNERS])
    return [*names, *BASELINES]


def player_title(name: str, catalog: Catalog) -> Phrase:
    """What to call a player on the screen."""
    known = _find(name, catalog)
    return Phrase(f"name.{name}", default=(known and known.name) or name)


def player_description(name: str, catalog: Catalog) -> Phrase:
    known = _find(name, catalog)
    return Phrase(f"about.{name}", default=known.description if known else "")


def check_player(name: str, catalog: Catalog) -> None:
    """Raises `BadInput` unless this names a computer player."""
    make_bot(name, catalog)


def make_bot(name: str, catalog: Catalog) -> Bot:
    if known := _find(name, catalog):
        return Planner(known) if isinstance(known, Mind) else known()
    if ":" in name:
        return _imported(name)
    names = player_names(catalog)
    hint = did_you_mean(name, names) or f"; expected one of {', '.join(names)}, or module:Class"
    raise BadInput(Problem("", "", f'unknown player "{name}"{hint}'))


def _find(name: str, catalog: Catalog) -> type[Baseline] | Mind | None:
    """A mod's mind may be older than the sparring partner of its name, so it comes first."""
    return BASELINES.get(name) or catalog.find(Mind, name) or PARTNERS.get(name)


def _is_shipped(mind: Mind) -> bool:
    return load_catalog().find(Mind, mind.id) is not None


def _imported(name: str) -> Bot:
    module, _, attribute = name.partition(":")
    if (here := str(Path.cwd())) not in sys.path:
        sys.path.append(here)
    with blaming(name, "could not be loaded"):
        bot: Bot = getattr(import_module(module), attribute)()
    if not callable(getattr(bot, "play", None)):
        raise fault(name, "has no method play(self, view, seed)")
    return bot
