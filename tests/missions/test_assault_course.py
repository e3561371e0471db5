"""Breakthrough's tutorial, played to the win, with each of its claims put to the rules."""

from components import MATCH_UID, ActionPoints, Health, Morale, Purse, Ruleset, Terrain, Weapon
from systems.combat.queries import blow, can_aim, targets
from systems.counters.meanings import charges
from systems.counters.queries import value_in
from systems.economy.queries import income_parts
from systems.effects.voice import counter_value
from systems.frontend.dangers import guarded_tiles
from systems.merging.queries import available_merges
from systems.movement.queries import after_move, destinations, is_sprint, shortcuts
from systems.queries.board import distance_to
from systems.queries.growth import stars_of
from systems.queries.making import make
from systems.queries.modifiers import stats, traits_of
from tests.driver import Driver
from tests.missions.test_tutorial import arrow_tip, begin
from trench_ecs.screens.campaign.mission import MissionStory

FLAG, HILL, FIELD = (9, 6), (7, 4), (8, 3)


def own(view, prefab):
    return next(unit for unit in view.army(0) if unit.prefab == prefab)


def harm(view, unit, tile):
    return blow(view, unit, stats(view, unit).damage, tile)


def weather(view, counter):
    return counter_value(counter, value_in(view, view.entities[MATCH_UID], counter), view.rules).key


def command(view, player):
    return charges(view, player)[0].held


def follow_arrows(user):
    """Returns the position at which each step was first shown."""
    story, seen = user.screen.part(MissionStory), {}
    while "storm" not in seen:
        user.until(lambda: user.screen.settled and user.screen.source.commanding)
        user.frame()
        seen.setdefault(story.progress.trigger.say.removeprefix("course."), user.view)
        if story.progress.expected:
            assert user.match.why_not(story.progress.expected) is None
            user.click_at(arrow_tip(user))
    return seen


def storm(user):
    """The Miner walks up to the HQ, and hits it whenever he can."""
    for _ in range(12):
        miner, hq = own(user.view, "miner"), user.view.hqs[1]
        steps = destinations(user.view, miner)
        if steps and not targets(user.view, miner):
            user.click_tile(miner.tile)
            user.click_tile(min(steps, key=lambda to: (distance_to(to, hq), is_sprint(user.view, miner, to))))
        if (miner := own(user.view, "miner")) in user.screen.situation.ready and targets(user.view, miner):
            user.click_tile(miner.tile)
            user.click_tile(hq.tile)
        if user.view.outcome:
            return
        user.click("end_turn")
        if user.top != "MissionBattle":
            user.click("Yes")
        user.until(lambda: user.screen.settled and user.screen.source.commanding)
        yield user.view


def test_it_is_won_by_clicks_and_says_nothing_untrue():
    with Driver() as user:
        user.game.change_settings(speed="instant")
        begin(user, "assault_course")
        at = follow_arrows(user)
        later = list(storm(user))
        user.until(lambda: user.top == "MissionReport")
        assert user.sees("Assault course: complete!")
        assert user.screen.part(MissionStory).progress.complete
        user.click("next_phase")
        assert user.sees("In a full battle")
        shipped = user.game.resources.catalog.get(Ruleset, "breakthrough")
    check_units_and_ground(at)
    check_flag_and_weather(at, later[0])
    check_merge_entry_and_power(at)
    check_the_hq(at["storm"], later)
    assert shipped.doctrines and shipped.trench and Morale in own(at["storm"], "miner")


def check_units_and_ground(at):
    view = at["counter"]
    assert view.turn.phase == "open" and view.ruleset.victory == ("destroy_hq",)
    assert sum(unit.tile in view.zones for unit in view.army(0)) == 1
    gunner, horse = own(view, "machine_gunner"), view.occupants[9, 5]
    assert "assault" in traits_of(horse)
    other = view.having(make(view.rules, "scout", horse.uid, horse.tile, 1))
    assert harm(view, gunner, horse.tile) > harm(other, gunner, horse.tile)
    assert horse.uid not in at["ground"].entities

    woods = view.rules.terrain["woods"]
    assert isinstance(woods, Terrain) and woods.cover and woods.blocks_sight
    below, above = (stats(view, own(view, "machine_gunner")) for view in (at["ground"], at["flag"]))
    assert own(at["flag"], "machine_gunner").tile == HILL
    assert above.sight > below.sight and above.range > below.range

    view = at["shop"]
    rifleman, foe = view.occupants[FLAG], view.occupants[16, 5]
    assert harm(view, foe, FLAG) < harm(after_move(view, rifleman, FIELD), foe, FIELD)
    assert own(at["weather"], "miner")[Weapon].against_hq > 100


def check_flag_and_weather(at, next_round):
    before, after = at["weather"], at["merge"]
    assert [flag.owner for flag in (*before.flags, *after.flags)] == [None, 0]
    assert income_parts(after, 0).flags > 0 and after.players[0][Purse].gold > before.players[0][Purse].gold
    assert (weather(before, "sky"), weather(before, "sky_ahead")) == ("sky.clear", "sky.rain")
    assert (weather(after, "sky"), weather(next_round, "sky")) == ("sky.rain", "sky.clear")
    for unit in (unit for unit in after.units if unit.tile not in after.zones):
        assert stats(after, unit).movement < stats(before, before.entities[unit.uid]).movement


def check_merge_entry_and_power(at):
    single, merged = at["merge"].occupants[FLAG], at["entry"].occupants[FLAG]
    assert stars_of(merged) == 2 and len(at["entry"].army(0)) == len(at["merge"].army(0)) - 1
    assert merged[Health].max > single[Health].max and merged[Weapon].damage > single[Weapon].damage

    pressed = after_move(at["merge"], at["merge"].occupants[16, 5], (10, 6))
    assert available_merges(at["merge"]) and not available_merges(pressed)

    view, entered = at["entry"], own(at["power"], "miner")
    miner = own(view, "miner")
    assert entered.tile in shortcuts(view, miner) and entered[ActionPoints].left == 0
    assert not shortcuts(after_move(view, view.occupants[16, 5], (11, 5)), miner)

    assert command(at["merge"], 0) > command(at["weather"], 0), "a flag charges it"
    assert command(at["ground"], 1) > command(at["counter"], 1), "a loss charges it"
    assert charges(at["power"], 0)[0].is_full and not charges(at["storm"], 0)[0].is_full
    assert not at["storm"].army(1)


def check_the_hq(view, later):
    sniper, hq, reach = own(view, "sniper"), view.hqs[1], view.ruleset.combat.hq_reach
    near, far = ((hq.tile[0] - tiles, hq.tile[1]) for tiles in (reach, reach + 1))
    assert stats(view, sniper).range > reach
    assert can_aim(view, sniper, near, hq.tile) and not can_aim(view, sniper, far, hq.tile)
    for then in later:
        miner = own(then, "miner")
        assert (miner[Health].current < miner[Health].max) == (miner.tile in guarded_tiles(then, hq))
    assert miner.tile in guarded_tiles(later[-1], hq)


def test_it_comes_first_and_holds_a_newcomer_to_its_steps():
    with Driver() as user:
        user.click("tutorial")
        first = next(
            found.control.action for found in user.controls() if found.control.action.name == "mission"
        )
        user.click("mission", first.value)
        assert user.sees("Welcome to Breakthrough")
        user.click_tile(FIELD)
        assert user.sees("click where the arrow points")
        assert user.match.history.commands == []
