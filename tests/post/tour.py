from dataclasses import replace

from tests.post.players import DAY, Player
from trench_ecs.post import writing
from trench_ecs.post.lines import line_of, messages_in
from trench_ecs.post.receiving import invitation_in
from trench_ecs.screens.post import new_game, receive_turn

NOTE = "A long note, to see that what people type is wrapped and not cut off. " * 2


def tour(user):
    new_game(user.game)
    yield user.frame()
    user.click("start")
    yield user.click("save_turn")
    friend = Player(0, "commander_embry")
    friend.post = writing.joined(
        invitation_in(messages_in(user.control("copy_line").control.action.value)[0][0]),
        0,
        "Maximiliane",
        friend.commander,
    )
    friend.post = writing.with_note(replace(friend.post, id="0" * 12), NOTE)
    yield user.click("paste")
    receive_turn(user.game, line_of(friend.message(whole=True)))
    yield user.frame()
    user.click("confirm")
    user.screen.source.change(
        lambda post: replace(post, since=0, letters=(replace(post.letters[0], at=DAY),))
    )
    yield user.click("chat")
