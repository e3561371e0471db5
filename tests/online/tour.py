from tests.net.serving import Player, wait_for
from tests.online.fence import fenced
from trench_ecs.net.requests import Create, Ready, Say

LONG = "A long line, to see that the chat wraps what people type and does not cut it off. " * 2


def until(user, condition, *others):
    """Frames that take no time, while the network does its work."""

    def step():
        # What was missed is shown first, and that does take time.
        user.frame(1 if user.top == "Playback" else 0)
        for other in others:
            while other.poll():
                pass

    wait_for(condition, step)
    user.frame()


def reach(user, panel, *others):
    until(user, lambda: user.top == panel, *others)


def tour(user):
    """From the title screen to every online panel. The game talks to one loopback server and no other."""
    with fenced() as fence:
        guests = [Player(fence.server.url, name) for name in ("Maximiliane", "Eve")]
        try:
            yield from joining(user, *guests)
            yield from hosting(user, fence, *guests)
        finally:
            fence.listening = True
            for guest in guests:
                guest.close()


def joining(user, rival, _):
    user.click("together")
    yield user.click("for_two")
    user.click("back")
    yield user.click("join_game")
    yield user.click("confirm")
    user.fill("address", "wss://a-rather-long-name.example.org/and/a/path/that/goes/on/and/on")
    code = rival.host(Create("frontline", "two_fronts", fog=True, password="sesame", clock=120))
    user.click("confirm")
    until(user, lambda: user.top == "Lobby" and user.screen.panels[1]._client.rooms)
    yield user.fill("code", code)
    user.click("watch")
    yield reach(user, "PasswordForm")
    user.type("barley")
    user.press("enter")
    yield until(user, lambda: user.screen.panels[-1].trouble)
    user.fill("password", "sesame")
    user.press("enter")
    yield reach(user, "WaitingRoom")
    user.click("back")
    reach(user, "Lobby")
    rival.leave()
    rival.until(lambda: not rival.room)
    user.click("back")


def hosting(user, fence, rival, watcher):
    user.click("together")
    yield user.click("host_game")
    fence.listening = False
    yield user.click("confirm")
    fence.listening = True
    reach(user, "RoomForm")
    yield user.click("back")
    user.click("new")
    user.click("fog")
    for _ in range(5):
        user.click("clock", -1)
    yield
    user.click("start")
    yield reach(user, "WaitingRoom")
    for name in ("invitation", "rename", "rules", "change"):
        yield user.click(name)
        user.click("back")
    code = user.screen.panels[1]._room.code
    rival.enter(code).send(Ready())
    watcher.enter(code, watch=True).send(Say(LONG))
    user.fill("draft", LONG)
    user.press("enter", "escape")
    yield until(user, lambda: len(user.screen.panels[1]._client.chat) == 2)
    user.click("ready")
    yield reach(user, "OnlineBattle")
    rival.send(Say("Good luck!"))
    yield until(user, lambda: user.sees("Good luck!"))
    yield user.click("chat")
    user.click("back")
    rival.until(lambda: rival.view)
    rival.close()
    yield until(user, lambda: user.screen.source.room.people[1].grace is not None)
    rival.rejoin(rival.ticket)
    yield user.click("back")
    user.click("resign")
    user.click("yes")
    until(user, lambda: user.view.outcome and not rival.entering, rival)
    user.until(lambda: user.top == "OnlineResults")
    rival.send(Ready())
    yield until(user, lambda: user.screen.source.room.people[1].ready)
    yield user.click("leave")
