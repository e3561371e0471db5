"""More than two players, absences, and messages that cross."""

import pytest

from components import Buy, EndTurn
from systems.queries.sides import players_left
from tests.post.players import DAY, pass_round, table
from tests.post.test_messages import refused
from trench_ecs.content.problems import BadInput
from trench_ecs.post.listing import state_of
from trench_ecs.post.order import due_at, writer_of
from trench_ecs.post.writing import rematch_of


def agree(*players):
    return len({(player.post.letters, player.match.hash()) for player in players}) == 1


@pytest.fixture
def pair(clock):
    """Anna has sent her second turn, and Ben has it."""
    pass_round(players := table())
    players[1].take(players[0].play())
    return players


@pytest.fixture
def three(clock):
    """All have played once, and Anna's turn has come again."""
    pass_round(players := table(map="three_ways"))
    return players


def test_one_message_to_the_next_player_is_enough_and_one_to_all_does_no_harm(three):
    anna, ben, cleo = three
    line = anna.play()
    ben.take(line)
    cleo.take(line)
    assert agree(*three) and [state_of(one.post) for one in three] == ["theirs", "yours", "theirs"]
    cleo.take(ben.play())
    anna.take(cleo.play())
    assert agree(anna, cleo) and len(cleo.message().letters) == 2 and not cleo.message().setup


def test_commanders_are_chosen_on_the_way_to_the_first_player():
    leaders = ["commander_embry", "commander_gaudry", "commander_hollin"]
    first, second, host = table("breakthrough", "three_parishes", host=2, commanders=leaders)
    invitation = host.send()
    first.take(invitation)
    assert state_of(first.post) == "theirs"
    second.take(invitation)
    first.take(second.send())
    host.take(first.play())
    assert agree(first, host) and [seat.commander for seat in host.post.standing.seats] == leaders


def test_a_computer_is_played_by_the_next_person_and_travels_with_their_turn():
    anna, _, cleo = table(map="three_ways", computers=[1])
    cleo.take(anna.play())
    plan = [Buy(0), EndTurn()]
    anna.take(cleo.play(EndTurn(), choose=lambda match: plan))
    assert agree(anna, cleo) and anna.match.history.commands == [EndTurn(), Buy(0), EndTurn(), EndTurn()]


def test_the_wait_counts_from_sending_and_for_each_who_comes_first(three, clock):
    anna, _, cleo = three
    cleo.take(anna.play())
    assert (due_at(anna.post), due_at(cleo.post)) == (clock[0] + 2 * DAY, clock[0] + DAY)
    clock[0] += DAY - 1
    with pytest.raises(BadInput, match="before the agreed time"):
        cleo.rule("skip")


@pytest.mark.parametrize("ruling", ["skip", "computer", "claim"])
def test_a_ruling_overrules_the_late_turn_that_crosses_it(pair, clock, ruling):
    anna, ben = pair
    clock[0] += DAY
    late, line = ben.play(Buy(0), EndTurn()), anna.rule(ruling)
    if ruling != "claim":
        line = anna.play()
    assert refused(anna, late).kind == "late"
    ben.take(line)
    assert agree(anna, ben) and Buy(0) not in ben.match.history.commands
    assert state_of(ben.post) == ("yours" if ruling == "skip" else "over")
    assert bool(ben.match.snapshot.outcome) == (ruling == "claim")
    if ruling == "skip":
        anna.take(ben.play(Buy(0), EndTurn()))
        assert agree(anna, ben) and state_of(anna.post) == "yours"


def test_nobody_overrules_a_turn_that_they_have_played_on_from(pair, clock):
    anna, ben = pair
    earlier = anna.post
    anna.take(ben.play())
    ben.take(anna.play())
    anna.post, clock[0] = earlier, clock[0] + DAY
    assert refused(ben, anna.rule("claim")).kind == "other_version"


def test_of_two_rulings_that_cross_the_earlier_stands_for_all(three, clock):
    anna, ben, cleo = three
    cleo.take(anna.play())
    clock[0] += 2 * DAY
    skip = cleo.rule("skip")
    clock[0] += 1
    claim = anna.rule("claim")
    assert refused(cleo, claim).kind == "crossed"
    ben.take(claim)
    for player in (anna, ben):
        player.take(skip)
    assert agree(*three) and players_left(ben.match.snapshot) == [0, 1, 2]


def test_a_resignation_that_ends_the_match_overrules_the_turn_that_crosses_it(pair):
    anna, ben = pair
    turn, resignation = ben.play(), anna.resign()
    assert refused(anna, turn).kind == "crossed"
    ben.take(resignation)
    assert agree(anna, ben) and ben.match.snapshot.outcome.winner == 1


def test_a_resignation_among_three_costs_nobody_a_turn(three):
    anna, ben, cleo = three
    anna.play(Buy(0), EndTurn())
    anna.take(ben.resign())
    assert (state_of(anna.post), writer_of(anna.post), state_of(ben.post)) == ("unsent", 2, "over")
    cleo.take(anna.send())
    line = cleo.play()
    for player in (anna, ben):
        player.take(line)
    assert agree(*three) and players_left(anna.match.snapshot) == [0, 2]
    assert Buy(0) in ben.match.history.commands


def test_the_last_message_also_serves_a_player_who_went_out_long_ago(three):
    anna, ben, cleo = three
    anna.take(ben.resign())
    for _ in range(3):
        pass_round([anna, cleo])
    assert len(cleo.message().letters) == 1
    ben.take(cleo.resign())
    assert agree(ben, cleo) and ben.match.snapshot.outcome.winner == 0


def test_both_who_ask_for_a_rematch_get_the_same_new_match(pair):
    anna, ben = pair
    ben.take(anna.resign())
    old, anna.post, ben.post = anna.post, rematch_of(anna.post), rematch_of(ben.post)
    assert anna.post.id == ben.post.id != old.id and anna.post.setup.seed != old.setup.seed
    ben.take(anna.play())
    assert agree(anna, ben) and [seat.name for seat in ben.post.standing.seats] == ["Anna", "Ben"]
