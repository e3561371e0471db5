"""Computer players by name: the minds of the content, the baselines, and `module:Class`."""

import sys
from importlib import import_module
from pathlib import Path

from components import Catalog, Mind, Phrase, Ruleset
from components.content import GAME
from trench_ecs.ai.baselines import BASELINES, Baseline
from trench_ecs.ai.bot import Bot
from trench_ecs.ai.planner import Planner
from trench_ecs.ai.referee import blaming, fault
from trench_ecs.ai.sparring.plans import PARTNERS
from trench_ecs.content.problems import BadInput, Problem, did_you_mean
from trench_ecs.mods.loading import load_catalog


def player_names(catalog: Catalog) -> list[str]:
    """The shipped minds from easy to hard, then those of mods, the sparring partners and the baselines."""
    minds = sorted(
        catalog.all(Mind), key=lambda mind: (not _is_shipped(mind, catalog), mind.difficulty, mind.id)
    )
    partners = (_partner_id(name, catalog) for name in PARTNERS)
    return [*(mind.id for mind in minds if mind.id not in BASELINES), *partners, *BASELINES]


def player_title(name: str, catalog: Catalog) -> Phrase:
    """What to call a player on the screen."""
    id, known = _find(name, catalog)
    return Phrase(f"name.{id}", default=(known and known.name) or name)


def player_description(name: str, catalog: Catalog) -> Phrase:
    id, known = _find(name, catalog)
    return Phrase(f"about.{id}", default=known.description if known else "")


def check_player(name: str, catalog: Catalog) -> None:
    """Raises `BadInput` unless this names a computer player."""
    make_bot(name, catalog)


def make_bot(name: str, catalog: Catalog) -> Bot:
    if known := _find(name, catalog)[1]:
        return Planner(known, _by_ruleset(known, catalog)) if isinstance(known, Mind) else known()
    if ":" in name:
        return _imported(name)
    names = player_names(catalog)
    hint = did_you_mean(name, names) or f"; expected one of {', '.join(names)}, or module:Class"
    raise BadInput(Problem("", "", f'unknown player "{name}"{hint}'))


def _by_ruleset(mind: Mind, catalog: Catalog) -> dict[str, Mind]:
    minds = {one.id: catalog.under(one.id).get(Mind, mind.id) for one in catalog.all(Ruleset)}
    return {ruleset: changed for ruleset, changed in minds.items() if changed != mind}


def _find(name: str, catalog: Catalog) -> tuple[str, type[Baseline] | Mind | None]:
    """The player of this name, after the id that its texts go by."""
    if name in BASELINES:
        return name, BASELINES[name]
    bare, mind = name.removeprefix(GAME), catalog.find(Mind, name)
    # A mod's mind may be older than the sparring partner of its name, so it keeps that name.
    if bare in PARTNERS and not (mind and mind.id == name):
        return _partner_id(bare, catalog), PARTNERS[bare]
    return mind.id if mind else name, mind


def _partner_id(name: str, catalog: Catalog) -> str:
    return GAME + name if name in catalog.definitions else name


def _is_shipped(mind: Mind, catalog: Catalog) -> bool:
    return GAME + mind.id not in catalog.definitions and load_catalog().find(Mind, mind.id) is not None


def _imported(name: str) -> Bot:
    module, _, attribute = name.partition(":")
    if (here := str(Path.cwd())) not in sys.path:
        sys.path.append(here)
    with blaming(name, "could not be loaded"):
        bot: Bot = getattr(import_module(module), attribute)()
    if not callable(getattr(bot, "play", None)):
        raise fault(name, "has no method play(self, view, seed)")
    return bot
