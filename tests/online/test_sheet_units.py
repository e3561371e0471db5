"""A unit that is cut from a sprite sheet, in a room on a real server."""

from contextlib import closing

import esper

from components import Animation, EndTurn, Map, Ruleset
from tests.content import exporting
from tests.content.making import unit, write
from tests.driver import Driver
from tests.net.serving import Player
from tests.online.fence import fenced
from tests.online.test_screens import answered, join
from tests.online.tour import until
from trench_ecs.net.content import exported


def test_a_player_who_has_the_mod_sees_the_sheet(home, tmp_path):
    write(home, {"settings.json": {"speed": "instant", "nickname": "Ann"}})
    entries = [unit(Animation={"sheet": "knight.json"}), {"id": "classic", "roster": ["marksman"]}]
    mod = write(tmp_path / "mod", exporting.exported() | {"units.json": entries})
    with fenced() as fence, closing(Player(fence.server.url, "Bob")) as bob, Driver(mods=[mod]) as user:
        catalog = user.game.resources.catalog
        rules = exported(catalog, catalog.get(Ruleset, "classic"), catalog.get(Map, "classic_field"))
        join(user, bob, content=rules)
        bob.order(EndTurn())
        until(user, lambda: user.screen.source.commanding)
        user.click("offer_1")
        answered(user)
        with user.screen.world:
            (run,) = [animation.run for _, animation in esper.get_component(Animation) if animation.sheet]
        user.game.quit()
    assert exporting.figures_in(catalog, run) == exporting.CLIPS["run"]
