"""The add-on that gives a battle by post its buttons, its menu and its results."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from components import Mission, Phrase
from components.phase import Forfeit
from systems.frontend.interface.nodes import Node, node
from systems.frontend.interface.widgets import button, text
from systems.queries.words import phrase
from trench_ecs.net.paces import MINUTE
from trench_ecs.post.listing import title_of
from trench_ecs.post.order import choosing, is_over_for, name_at, writer_of
from trench_ecs.post.records import PostMatch
from trench_ecs.post.writing import now, rematch_of
from trench_ecs.saves.file import Details
from trench_ecs.screens.battle.battle import Battle
from trench_ecs.screens.battle.choices import Choice, asking, inserted
from trench_ecs.screens.battle.parts import AddOn
from trench_ecs.screens.battle.pause import Menu
from trench_ecs.screens.battle.replay_keeping import keep_replay
from trench_ecs.screens.battle.results import Report
from trench_ecs.screens.campaign.briefing import Briefing
from trench_ecs.screens.copying import clipboard_text
from trench_ecs.screens.post.lending import mission_of
from trench_ecs.screens.post.sending import PostPanel
from trench_ecs.screens.post.source import PostSource
from trench_ecs.screens.post.words import conversation, is_overdue, said, situation, spoken, time_left
from trench_ecs.screens.seats import seat_title


class PostControls(AddOn[Battle]):
    def __init__(
        self, source: PostSource, begin: Callable[[PostMatch], None], receive: Callable[[str], None]
    ) -> None:
        self._source, self._begin, self._receive = source, begin, receive
        self._offered: tuple[object, ...] = ()
        self._replay: Details | None = None
        self._briefing: Mission | None = None

    def opened(self) -> None:
        if choosing((post := self._source.post).standing):
            self.on_chat()
        elif (mission := mission_of(post)) and not (post.draft or _written(post) or is_over_for(post)):
            self._briefing = mission

    def tick(self, dt: float) -> None:
        post, battle = self._source.post, self.battle
        if len(battle.panels) > 1 or not battle.settled:
            return
        if self._briefing and self._source.is_writing:
            mission, self._briefing = self._briefing, None
            battle.push(Briefing(battle, mission, self._source.match.history.opening, battle.pop, post.seat))
        if writer_of(post) is None and not self._replay:
            self._keep_replay()
        if is_over_for(post) and not post.seen_end:
            self._source.change(partial(replace, seen_end=True, changed=now()))
        is_due = not (post.sent or self._source.is_writing or battle.over)
        if is_due and self._offered != (stage := (len(post.letters), post.resigned)):
            self._offered = stage
            self.on_chat()

    def ends_battle(self) -> bool:
        """Also when only computers are left, as nobody's game would play them."""
        return writer_of(self._source.post) is None

    def guide(self, usual: Phrase) -> Phrase:
        return situation(self._source.post) or usual

    def tools(self, buttons: list[Node]) -> list[Node]:
        return [*buttons[:2], button("post"), *buttons[2:]]

    def notes(self, boxes: list[Node]) -> list[Node]:
        """What was said since the player's own turn, and the way on while they wait."""
        post, own = self._source.post, []
        if (news := _news(post)) and not post.draft:
            own.append(node("well", [spoken(post, *one, narrow=True) for one in news], padding=(8, 6)))
        if not self._source.is_writing and (not post.sent or writer_of(post) is not None):
            way = "post_send" if not post.sent else "post_overdue" if is_overdue(post) else "post_paste"
            left = time_left(post)
            own.append(node("well", left and text("post_aside", left), button(way), padding=(6, 6), gap=4))
        return [*own, *boxes]

    def watched(self) -> tuple[object, ...]:
        post = self._source.post
        return post.sent, len(post.letters), post.resigned, (now() - post.since) // MINUTE

    def menu(self, menu: Menu) -> Menu:
        source = self._source

        def resign() -> None:
            self.battle.pop()
            source.resign()

        over = phrase("refusal.post_out") if is_over_for(source.post) else None
        choices = inserted(menu.choices, "settings", post=Choice(self.on_chat))
        choices["resign"] = asking("post_resign", resign, over)
        return menu._replace(choices=choices, below=text("post_aside", phrase("post.kept")))

    def report(self, report: Report) -> Report:
        post, view = self._source.post, self._source.match.snapshot
        replay, chat = Choice(self._watch), Choice(self.on_chat)
        first = {"post_send": chat, "replay": replay}
        if post.sent:
            first = {"rematch": Choice(self._rematch), "replay": replay, "post": chat}
        notes = [said(post, *one) for one in _news(post)] + [phrase("post.result_unsent")] * (not post.sent)
        return report._replace(
            view=view,
            choices=first | report.choices,
            verdict=report.verdict if view.outcome else phrase("post.only_computers"),
            replay=self._watch,
            notes=notes,
            refereed=any(isinstance(one, Forfeit) for one in self._source.match.history.commands[-1:]),
        )

    def on_chat(self) -> None:
        self.battle.push(PostPanel(self.battle, self._source, self._receive))

    def on_paste(self) -> None:
        self._receive(clipboard_text(self.battle))

    def _keep_replay(self) -> Details:
        source, resources = self._source, self.battle.resources
        post = source.post
        names = [
            resources.say(seat_title(player, resources) if seat.computer else name_at(post.standing, index))
            for index, (seat, player) in enumerate(zip(post.setup.seats, source.players, strict=True))
        ]
        key = f"post {post.id} {source.match.hash()}"
        self._replay = keep_replay(self.battle, source.match, key, title_of(post.setup), names)
        return self._replay

    def _watch(self, position: int = 0) -> None:
        with self.battle.game.telling():
            self.battle.game.open.replay(self._source.match, self._keep_replay(), position=position)

    def _rematch(self) -> None:
        with self.battle.game.telling():
            self._begin(rematch_of(self._source.post))


def _news(post: PostMatch) -> list[tuple[int, Phrase]]:
    """The last of what the others have said since the player's own letter."""
    return [one for one in conversation(post, _written(post)) if one[0] != post.seat][-2:]


def _written(post: PostMatch) -> int:
    """How many letters there were after the player's last."""
    return max((count for count, one in enumerate(post.letters, 1) if one.seat == post.seat), default=0)
