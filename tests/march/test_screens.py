"""A run as a player goes through it: by pointer, keys and pad, on a disk that may be full."""

from dataclasses import replace
from random import Random

import pytest

from components import Health, MarchRules
from tests.content.making import write
from tests.driver import Driver, QuickThinker
from tests.march.making import at, with_place
from tests.march.stroll import go_on, install_stroll, offered, retreat, set_out, stored, to_the_start, win
from tests.march.tour import show, tour
from tests.monkey import Monkey
from tests.screens.test_layout import screen_faults
from tests.storage.trouble import FULL, full_disk
from tests.tours import panels_of
from trench_ecs.march.choices import BuyOffer, HealSoldier, Take
from trench_ecs.march.playing import begin
from trench_ecs.march.seeds import today
from trench_ecs.march.state import Offer, Place, Reward
from trench_ecs.march.stored import battle_file, stored_marches
from trench_ecs.march.trade import gold_with
from trench_ecs.save_folder import list_saves, rescue
from trench_ecs.screens.march.roads import standings
from trench_ecs.unwritten import RETRY_SECONDS


@pytest.fixture(scope="module")
def sitting(tmp_path_factory):
    """One game for all tests, as loading a mod takes longer than most of them."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TRENCH_ECS_HOME", str(home := tmp_path_factory.mktemp("home")))
        write(home, {"settings.json": {"speed": "instant", "auto_phase_end": False}})
        install_stroll()
        user = Driver()
    with user:
        user.game.thinker = QuickThinker("turtle")
        yield user


@pytest.fixture
def user(sitting):
    sitting.game.open.title()
    sitting.game.notices.clear()
    sitting.point((0, 0))
    yield sitting
    sitting.game.open.title()
    sitting.game.unwritten.give_up()


@pytest.fixture
def fighting(user):
    set_out(user)
    go_on(user)
    user.click("To battle")
    return user


def quit_and_go_on(user):
    """The title keeps nothing of the run, so all that comes back is from the disk."""
    before, page = user.screen.run, user.screen.page
    user.press("escape")
    user.click("leave")
    user.click("continue")
    assert (user.screen.run, user.screen.page) == (before, page)


def test_a_whole_run_can_be_quit_at_every_step_and_opens_the_next_rank(user):
    set_out(user)
    assert user.sees("Seed sunday") and user.sees("Choose your way")
    quit_and_go_on(user)
    user.hover("stop", (0, 0))
    assert user.sees("Last a round") and user.sees("Danger") and user.sees("A choice of kit")
    go_on(user)
    quit_and_go_on(user)
    user.click("To battle")
    win(user)
    assert user.sees("Picket: won") and stored().run.step == "reward"
    user.press("space")
    quit_and_go_on(user)
    user.click("choose", choice := offered(user, Take)[0])
    user.click("soldier", 1)
    assert stored().run.company[0].kit == (choice.offer.id,)

    go_on(user)
    quit_and_go_on(user)
    assert user.sees("75 %") and user.sees("Not enough gold")
    user.click("answer", 0)
    assert user.screen.page == "event"
    user.click("answer", 1)
    user.click("soldier", 2)
    quit_and_go_on(user)
    assert user.sees(f"{stored().run.company[1].name} pushes.") and stored().run.company[1].wounds == 40
    user.press("space")

    go_on(user)
    gold = stored().run.gold
    user.click("choose", HealSoldier(2))
    user.click("choose", offered(user, BuyOffer)[0])
    quit_and_go_on(user)
    assert user.sees("Sold") and stored().run.gold < gold
    assert [(one.prefab, one.wounds) for one in stored().run.company[1:]] == [("medic", 0), ("sapper", 0)]
    user.press("space")

    go_on(user)
    user.press("space")
    win(user)
    user.press("space", "space", "space")
    assert user.sees("The march is won") and user.sees("A new rank is open: Brisk")
    assert user.sees(str(stored().best_runs[0].score))
    user.click("March again")
    assert user.sees("Rank 2: Brisk") and user.sees("Depots ask 50 % more")
    user.click("last_march")
    assert user.sees("The march is won")


def test_a_locked_rank_says_how_it_opens_and_a_new_run_asks_first(user):
    to_the_start(user)
    user.click("rank", 2)
    assert user.sees("Win a march as Gentle") and user.sees("Rank 1: Gentle")
    user.press("space", "escape")
    first = stored().run
    user.click("new_march")
    user.click("daily")
    user.press("space", "escape")
    assert stored().run == first
    user.press("space", "enter")
    assert stored().run.day == today().isoformat() and user.sees("March of")


def test_a_perk_that_is_put_off_comes_back_before_any_other_choice(user):
    to_the_start(user)
    user.click("candidate", "commander_hollin")
    user.press("space")
    assert user.top == "PerkChoice"
    user.press("escape")
    assert user.sees("has earned a perk")
    go_on(user)
    assert user.top == "PerkChoice" and not stored().run.path
    user.click("perk")
    assert user.top == "MarchScreen" and len(stored().run.company[1].perks) == 1


def test_the_company_panel_changes_the_run_and_the_briefing(user):
    set_out(user)
    go_on(user)
    user.click("Who fights")
    user.click("fights", 2)
    user.fill("rename", "Tommy")
    user.click("To battle")
    assert [unit.prefab for unit in user.view.army(0)] == ["rifleman"]
    assert (stored().run.company[0].name, stored().run.resting) == ("Tommy", (2,))


def test_a_card_has_the_hp_that_the_soldier_has_in_battle(user):
    set_out(user)
    run = stored().run
    hero = replace(run.company[0], level=5)
    show(user, at("battle", "briefing", run, company=(hero,)))
    while user.top == "PerkChoice":
        user.click("perk")
    user.click("company", hero.number)
    shown = user.texts()
    user.click("To battle")
    hp = user.view.army(0)[0][Health].max
    assert f"{hp}/{hp}" in shown


def test_only_the_places_that_a_road_leads_to_can_be_gone_to(user):
    set_out(user)
    for _ in range(2):
        user.click("stop", (1, 0))
    assert user.sees("You cannot reach that yet") and not stored().run.path
    for _ in range(2):
        user.click("stop", (0, 1))
    assert [standings(stored().run)[spot] for spot in ((0, 0), (0, 1), (1, 0), (2, 0))] == [
        *("missed", "gone", "open", "ahead")
    ]
    user.click("peek")
    user.click("stop", (1, 0))
    assert user.sees("Finish here first")


@pytest.mark.parametrize(
    ("hammer", "end", "step"),
    [
        (lambda user: user.push("a", "y"), win, "reward"),
        (lambda user: user.press("space", "enter"), win, "reward"),
        (lambda user: user.push("y", "a"), retreat, "way"),
    ],
)
def test_hammering_chooses_nothing(fighting, hammer, end, step):
    end(fighting)
    for _ in range(4):
        hammer(fighting)
    assert (fighting.top, stored().run.step, len(stored().run.path)) == ("MarchScreen", step, 1)


def test_a_pad_alone_finds_the_way_into_a_battle(user):
    to_the_start(user)
    user.push("y", "dpad_right", "a", "a")
    assert user.screen.page == "briefing"
    user.push("y")
    assert user.top == "MissionBattle"


def test_a_battle_has_one_timeline(fighting):
    early = rescue(fighting.match, fighting.screen.source.details)
    unit = fighting.view.army(0)[0].tile
    fighting.click_tile(unit)
    fighting.click_tile((4, unit[1]))
    fighting.settle()
    latest = fighting.match.hash()
    fighting.press("escape")
    assert not {"Restart", "Save", "Load", "Resign"} & set(fighting.texts())
    fighting.click("leave")
    fighting.click("long_march")
    fighting.click("Resume the battle")
    assert fighting.match.hash() == latest and len(fighting.match.history.commands) == 1
    fighting.game.open.save(early)
    assert fighting.match.hash() == latest and [one.path for one in list_saves()] == [early]
    win(fighting)
    after = stored()
    fighting.click("replay")
    fighting.press("escape")
    assert fighting.screen.page == "reward"
    fighting.game.open.save(early)
    fighting.frame()
    assert fighting.sees("only practice")
    fighting.press("e", "enter")
    fighting.until(lambda: fighting.top == "Results")
    assert stored() == after


def test_a_retreat_says_its_cost_and_the_last_ends_the_run(fighting):
    fighting.press("escape")
    fighting.click("Retreat")
    assert fighting.sees("costs one of your 2 lives")
    fighting.press("escape", "escape")
    retreat(fighting)
    assert stored().run.lives == 1 and fighting.sees("Picket: lost")
    show(fighting, at("final", "briefing", stored().run))
    assert fighting.sees("a defeat or a retreat ends the march")
    fighting.press("space")
    retreat(fighting)
    fighting.press("space")
    assert fighting.sees("The march is over") and stored().run.ending == "lost"


def test_deleting_the_battle_is_a_retreat(fighting):
    fighting.game.open.march()
    battle_file().unlink()
    fighting.click("Resume the battle")
    assert fighting.sees("counts as a retreat") and (fighting.screen.page, stored().run.lives) == ("way", 1)


def test_on_a_full_disk_the_run_goes_on_but_no_battle_begins(fighting):
    with full_disk():
        win(fighting)
        fighting.press("space")
        fighting.click("Take gold instead")
        assert fighting.sees("could not be saved") and stored().run.step == "battle"
        waiting = fighting.screen.run
        fighting.press("escape")
        fighting.click("leave")
        assert fighting.sees(FULL)
        fighting.press("escape", "escape")
    fighting.wait(RETRY_SECONDS)
    assert stored().run == waiting and waiting.step == "way"
    show(fighting, at("final", "briefing", waiting))
    with full_disk():
        fighting.click("To battle")
        assert fighting.sees(FULL) and stored().run.step == fighting.screen.page == "briefing"
    fighting.click("To battle")
    assert stored().run.step == "battle"


def test_a_step_of_another_copy_is_taken_over_and_not_undone(user):
    set_out(user)
    stored_marches().change(lambda marches: replace(marches, run=at("depot", "depot", marches.run)))
    go_on(user)
    assert user.sees("outside this window") and user.screen.page == stored().run.step == "depot"


def test_a_newer_file_is_left_alone(user):
    set_out(user)
    stored_marches().path.write_bytes(newer := b'{"version": 99}')
    user.game.open.march()
    user.press("space")
    assert user.top == "MarchStart" and user.sees("update the game")
    assert stored_marches().path.read_bytes() == newer


def test_a_run_and_its_battle_outlive_their_mod(fighting):
    fighting.game.open.title()
    with Driver() as plain:
        plain.game.change_settings(speed="instant")
        plain.game.thinker = QuickThinker("turtle")
        plain.click("continue")
        win(plain)
        plain.press("space")
        plain.click("Take gold instead")
        go_on(plain)
        assert plain.sees("has moved on")
        plain.press("space")
        assert (plain.screen.page, stored().run.wins) == ("way", 1)


def test_random_input_on_every_page_raises_nothing(user):
    set_out(user)
    run, chance = stored().run, Random(0)
    for kind, step in (("battle", "way"), ("battle", "reward"), ("event", "event"), ("depot", "depot")):
        show(user, at(kind, step, run, stash=("kit_rum",)))
        monkey, screen = Monkey(chance, user), user.screen
        for _ in range(40):
            if user.screen is screen and user.top in ("MarchScreen", "SoldierPicker"):
                monkey.act()
        assert stored().run.seed == run.seed


@pytest.mark.parametrize("language", ["en", "de"])
def test_everything_fits(home, language):
    write(home, {"settings.json": {"language": language}})
    found, visited = set(), set()
    with Driver() as user:
        for _ in tour(user):
            visited.add(user.top)
            found |= {f"{user.top}: {fault}" for fault in screen_faults(user)}
    assert not found, "\n".join(sorted(found))
    assert visited == panels_of("march")


def test_cards_tell_what_a_purchase_would_do_for_this_company(user):
    march = user.game.resources.catalog.get(MarchRules, "long_march")
    run = begin(march, user.game.resources.catalog, "commander_ashby", 1, "cards")
    sapper, tank = Offer("recruit", "sapper"), Offer("recruit", "tank")
    stock = sapper, Offer("kit", "kit_goggles")
    show(user, with_place(at("depot", "depot", run), Place("depot", stock=stock)))
    assert user.sees("Support synergy:") and user.sees("Nothing of yours makes") and not user.sees("Only 6")
    user.click("choose", BuyOffer(sapper))
    user.click("company")
    assert user.sees("Synergies") and user.sees("Support") and user.sees("3/3")
    reward = at("battle", "reward", stored().run)
    show(user, with_place(reward, replace(reward.place, rewards=(Reward("recruit", (tank, sapper)),))))
    gold = gold_with(stored().run, sapper, user.game.resources.catalog)
    assert user.sees("Only 6 fight") and user.sees(f"Comes with {gold} gold")
    user.click("choose", Take(sapper))
    assert stored().run.gold == reward.gold + gold > reward.gold
    show(user, at("hard", "briefing", run))
    assert user.sees("Reinforcements at the arrows") and user.sees("against your")


def test_a_commanders_card_promises_no_better_odds():
    with Driver() as user:
        user.click("long_march")
        assert user.sees("10 % cheaper") and not user.sees("as often")
