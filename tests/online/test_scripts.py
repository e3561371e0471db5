"""Names and chat in other scripts, through a server."""

from tests.driver import Driver
from tests.frontend.test_scripts import FAMILY, need_fonts
from tests.net.serving import Player
from tests.online.fence import fenced
from tests.online.tour import reach, until
from trench_ecs.net.requests import Create, Say

NAME, RIVAL, WORDS = "山田たろう", "علي", f"नमस्ते สวัสดี {FAMILY}"


def test_names_and_chat_go_through_the_forms_and_the_server_and_are_drawn():
    need_fonts(NAME + RIVAL + WORDS)
    with fenced() as fence, Driver() as user:
        rival = Player(fence.server.url, f"\u202e{RIVAL}")
        try:
            code = rival.host(Create("frontline", "open"))
            user.click("together")
            user.click("join_game")
            user.fill("nickname", NAME)
            user.fill("address", fence.server.url)
            user.click("confirm")
            reach(user, "Lobby")
            user.fill("code", code)
            until(user, lambda: user.screen.panels[1]._client.rooms)
            user.click("enter")
            reach(user, "WaitingRoom")
            user.fill("draft", WORDS)
            user.press("enter")
            rival.send(Say("שלום"))
            until(user, lambda: len(user.screen.panels[1]._client.chat) == 2)
        finally:
            rival.close()
        assert {NAME, RIVAL, WORDS, "שלום"} <= set(user.texts())
        arts = [quad.art for quads in user.screen.devices.surface.quads.values() for quad in quads]
        typeface = user.game.resources.gallery.typeface
        assert not any(typeface.lacks(art.character) for art in arts if getattr(art, "character", ""))
        assert len({art.number for art in arts if getattr(art, "font", None)}) >= 15
