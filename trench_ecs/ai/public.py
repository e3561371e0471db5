"""Computer players for programs. They are imported when first used, as most programs need none."""

from components import Event
from trench_ecs.ai.bot import Bot
from trench_ecs.content.problems import BadInput, Problem
from trench_ecs.match import Match, Mods
from trench_ecs.mods.loading import load_catalog


def computer(name: str, mods: Mods = ()) -> Bot:
    """A built-in player, such as `hard`, or a mind from these mods. An unknown name raises `BadInput`."""
    from trench_ecs.ai.roster import make_bot

    return make_bot(name, load_catalog(mods))


def play_turn(match: Match, bot: Bot, seed: int = 0) -> list[Event]:
    """Let a bot play the rest of the current turn, as `sim` would. Its faults raise `BadInput`."""
    from trench_ecs.ai import referee

    name = f"{type(bot).__module__}:{type(bot).__name__}"
    if not is_bot(bot):
        raise BadInput(Problem("", "", f'expected a bot, such as computer("hard"), but got {bot!r}'))
    return referee.play_turn(name, bot, match, seed)


def is_bot(thing: object) -> bool:
    return callable(getattr(thing, "play", None)) and not isinstance(thing, type)
