"""The ways into a match by post: setting one up, opening one, and receiving a message. None raises."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from trench_ecs.content.problems import BadInput
from trench_ecs.post import store
from trench_ecs.post.errors import PostRefusal, first_cause
from trench_ecs.post.lines import messages_in, text_in
from trench_ecs.post.receiving import invitation_in, received
from trench_ecs.post.records import PostMatch, PostMessage
from trench_ecs.screens.battle.battle import Battle
from trench_ecs.screens.battle.history.missed import Missed
from trench_ecs.screens.battle.parts import AddOn
from trench_ecs.screens.battle.whole_layout import WholeLayout
from trench_ecs.screens.campaign.goals import GoalDisplay
from trench_ecs.screens.campaign.shared_mission import SharedMission
from trench_ecs.screens.post.controls import PostControls
from trench_ecs.screens.post.joining import PostInvitation
from trench_ecs.screens.post.lending import mission_of
from trench_ecs.screens.post.refused import PostRefused
from trench_ecs.screens.post.setup import PostSetupForm
from trench_ecs.screens.post.source import PostSource
from trench_ecs.screens.post.words import news_between
from trench_ecs.screens.screen import Game

HARMLESS = "own", "repeated"
"""A reply often quotes such a message beside the new one."""


def new_game(game: Game) -> None:
    with game.screen.world:
        game.screen.push(PostSetupForm(game.screen, partial(_begin, game)))


def open_game(game: Game, id: str) -> None:
    try:
        with store.claim(id):
            if not (post := store.load(id, game.unwritten)):
                raise PostRefusal("gone")
            source = PostSource(post, game)
            controls = PostControls(source, partial(_begin, game), partial(receive_turn, game))
            add_ons: list[AddOn[Battle]] = [controls]
            if source.has_news:
                add_ons.insert(0, Missed(post.watched, source.mark_watched))
            if mission := mission_of(post):
                add_ons += [SharedMission(mission), GoalDisplay()]
            game.show(Battle(game, source, WholeLayout(), add_ons))
    except BadInput as error:
        _refuse(game, _named(error))


def receive_turn(game: Game, text_or_path: str | Path) -> None:
    """Take every message in a text or a file, and open the match of the last."""
    try:
        text = text_in(text_or_path) if isinstance(text_or_path, Path) else text_or_path
    except BadInput as error:
        _refuse(game, _named(error))
    else:
        _receive(game, *messages_in(text))


def _receive(
    game: Game, messages: Sequence[PostMessage], unread: Sequence[PostRefusal], taken: str = ""
) -> None:
    refusals = [(refusal, "") for refusal in unread]
    for index, message in enumerate(messages):
        known = None
        try:
            with store.claim(message.id):
                if not (known := store.load(message.id, game.unwritten)):
                    _invite(game, message, messages[index + 1 :])
                    return
                store.keep(post := received(known, message), game.unwritten)
                for news in news_between(known, post):
                    game.notify(news, "human")
                taken = message.id
        except BadInput as error:
            refusals.append((_named(error), message.id if known else ""))
    serious = [one for one in refusals if one[0].kind not in HARMLESS]
    if taken:
        game.leave(partial(open_game, game, taken))
        for refusal, _ in serious[-1:]:
            game.notify(refusal.title, "warning")
    else:
        _refuse(game, *(serious or refusals)[-1])


def _invite(game: Game, message: PostMessage, later: Sequence[PostMessage]) -> None:
    def accept(post: PostMatch) -> None:
        store.add(post)
        _receive(game, later, (), post.id)

    form = PostInvitation(game.screen, invitation_in(message), message, accept)
    with game.screen.world:
        if isinstance(game.screen.panels[-1], PostInvitation | PostRefused):
            game.screen.pop()
        game.screen.push(form)


def _begin(game: Game, post: PostMatch) -> None:
    """Raises `BadInput` if it cannot be written."""
    store.add(post)
    game.leave(partial(open_game, game, post.id))


def _refuse(game: Game, refusal: PostRefusal, id: str = "") -> None:
    """`id` is the match that it is about, if this game has that."""
    screen = game.screen
    source = screen.source if isinstance(screen, Battle) else None
    is_shown = isinstance(source, PostSource) and source.post.id == id
    go = partial(game.leave, partial(open_game, game, id)) if id and not is_shown else None
    with screen.world:
        if isinstance(screen.panels[-1], PostRefused):
            screen.pop()
        screen.push(PostRefused(screen, refusal, go))


def _named(error: BadInput) -> PostRefusal:
    if isinstance(error, PostRefusal):
        return error
    return PostRefusal("file", file=Path(error.problems[0].file).name, cause=first_cause(error))
