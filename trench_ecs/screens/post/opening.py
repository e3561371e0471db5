"""The ways into a match by post: setting one up, opening one, and receiving a message. None raises."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from systems.queries.words import phrase
from trench_ecs.content.problems import BadInput
from trench_ecs.post import store
from trench_ecs.post.errors import PostRefusal, first_cause
from trench_ecs.post.lines import messages_in, text_in
from trench_ecs.post.receiving import invitation_in, received
from trench_ecs.post.records import PostMatch, PostMessage
from trench_ecs.screens.battle.battle import Battle
from trench_ecs.screens.battle.choices import Choice
from trench_ecs.screens.battle.history.missed import Missed
from trench_ecs.screens.battle.parts import AddOn
from trench_ecs.screens.battle.whole_layout import WholeLayout
from trench_ecs.screens.campaign.goals import GoalDisplay
from trench_ecs.screens.campaign.shared_mission import SharedMission
from trench_ecs.screens.menus.title import Title
from trench_ecs.screens.post.controls import PostControls
from trench_ecs.screens.post.joining import PostInvitation
from trench_ecs.screens.post.lending import mission_of
from trench_ecs.screens.post.refused import PostRefused
from trench_ecs.screens.post.setup import PostSetupForm
from trench_ecs.screens.post.source import PostSource
from trench_ecs.screens.post.words import news_between
from trench_ecs.screens.screen import Game, Panel, Question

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
    refusals: list[tuple[PostRefusal, PostMessage | None]] = [(refusal, None) for refusal in unread]
    for index, message in enumerate(messages):
        known = None
        try:
            with store.claim(message.id):
                if not (known := store.load(message.id, game.unwritten)):
                    _show(game, _invitation(game, message, messages[index + 1 :], store.add))
                    return
                store.keep(post := received(known, message), game.unwritten)
                for news in news_between(known, post):
                    game.notify(news, "human")
                taken = message.id
        except BadInput as error:
            refusals.append((_named(error), message if known else None))
    serious = [one for one in refusals if one[0].kind not in HARMLESS]
    if taken:
        _go_to(game, taken)
        for refusal, _ in serious[-1:]:
            game.notify(refusal.title, "warning")
    else:
        _refuse(game, *(serious or refusals)[-1])


def _invitation(
    game: Game, message: PostMessage, later: Sequence[PostMessage], keep: Callable[[PostMatch], None]
) -> PostInvitation:
    """Raises `PostRefusal`."""

    def accept(post: PostMatch) -> None:
        keep(post)
        _receive(game, later, (), post.id)

    if before := store.before_rematch(message.id, game.unwritten):
        # A line has no pictures, and no rules that were the game's own when the first match began.
        content, looks = message.content or before.content, message.looks or before.looks
        message = replace(message, content=content, looks=looks)
    seat = before.seat if before else None
    return PostInvitation(game.screen, invitation_in(message), message, accept, seat)


def _begin(game: Game, post: PostMatch) -> None:
    """Raises `BadInput` if it cannot be written."""
    store.add(post)
    game.leave(partial(open_game, game, post.id))


def _go_to(game: Game, id: str) -> None:
    """Whoever is busy with something else is asked first."""
    go = partial(game.leave, partial(open_game, game, id))
    if isinstance(game.screen, Title) or _shown_id(game):
        go()
    else:
        _show(game, Question(game.screen, phrase("post.ask.open"), phrase("post.ask.open_detail"), go))


def _refuse(game: Game, refusal: PostRefusal, message: PostMessage | None = None) -> None:
    """`message` is the refused one, if this game has its match."""
    ways = {}
    if message and refusal.kind == "own_side_taken":
        with suppress(PostRefusal):
            form = _invitation(game, replace(message, whole=False), (), partial(_begin_again, game))
            ways["post_other_side"] = Choice(partial(_show, game, form))
    if message and not ways and message.id != _shown_id(game):
        ways["post_open"] = Choice(partial(game.leave, partial(open_game, game, message.id)))
    _show(game, PostRefused(game.screen, refusal, ways))


def _begin_again(game: Game, post: PostMatch) -> None:
    with store.claim(post.id):
        store.keep(post, game.unwritten)


def _show(game: Game, panel: Panel) -> None:
    """In place of the answer to an earlier message."""
    screen = game.screen
    with screen.world:
        while isinstance(screen.panels[-1], PostRefused) or (
            isinstance(screen.panels[-1], PostInvitation) and not isinstance(panel, PostRefused)
        ):
            screen.pop()
        screen.push(panel)


def _shown_id(game: Game) -> str:
    """Of the match by post that is on the screen, if one is."""
    source = game.screen.source if isinstance(game.screen, Battle) else None
    return source.post.id if isinstance(source, PostSource) else ""


def _named(error: BadInput) -> PostRefusal:
    if isinstance(error, PostRefusal):
        return error
    return PostRefusal("file", file=Path(error.problems[0].file).name, cause=first_cause(error))
