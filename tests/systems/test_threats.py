"""Threats, against the attacks that the enemy can really make."""

import pytest

from components import Attack, Damaged, EndTurn, Expand, Move, UseSkill
from components.inputs import Selection
from components.orders import Lines, Tags
from components.screen import Marks, Redraw, Situation
from systems import ThreatSystem
from systems.frontend.threats.amounts import threats_at, threats_to
from systems.frontend.threats.ground import reach_of
from systems.frontend.threats.places import placed
from systems.movement.queries import destinations
from systems.movement.threats import threatened_tiles
from systems.queries.options import unit_commands
from systems.queries.turns import during, is_open
from systems.rules.preview import preview
from tests.driver import unit
from tests.frontline import catalog
from trench_ecs import Match
from trench_ecs.testing import ScreenSandbox

LEGEND = {
    ".": {"terrain": {"grass": 1}},
    "^": {"terrain": {"hill": 1}},
    "w": {"terrain": {"woods": 1}},
    "f": {"terrain": {"grass": 1}, "flag": 1},
    "b": {"terrain": {"camp": 1}, "zone": 0},
    "r": {"terrain": {"camp": 1}, "zone": 1},
}
ROW = "bb" + "." * 26 + "rr"


def field(**tiles):
    """Grass of 30 by 9, with these tiles: `field(hill=[(5, 4)])`."""
    rows = [list(ROW) for _ in range(9)]
    for name, places in tiles.items():
        for x, y in places:
            rows[y][x] = {"hill": "^", "woods": "w", "flag": "f"}[name]
    rows = ["".join(row) for row in rows]
    legend = {key: value for key, value in LEGEND.items() if any(key in row for row in rows)}
    return {"rows": rows, "legend": legend, "sides": [{"hq": [0, 4]}, {"hq": [28, 4]}]}


def match(*units, ruleset="breakthrough", **scenario):
    scenario = {"map": field(), **scenario} if ruleset == "breakthrough" else scenario
    return Match.from_catalog(catalog(), {"ruleset": ruleset, "units": units, **scenario})


def listed(view, tile):
    return [(threat.prefab, threat.amount) for threat in threats_to(view, view.occupants[tile])]


def hardest_real_attacks(game):
    """By attacker and victim: the most that a legal move and attack take, once the turn has really ended."""
    game.apply(EndTurn())
    start, most = game.view(1), {}
    start = start if is_open(start) else during(start, "move")
    for enemy in start.army(1):
        moves = (one for one in unit_commands(start, enemy) if isinstance(one, Move))
        for view in (start, *(preview(start, move).after for move in moves)):
            view = view if is_open(view) else during(view, "attack")
            for attack in unit_commands(view, view.entities[enemy.uid]):
                if isinstance(attack, Attack):
                    hit = next(one for one in preview(view, attack).events if isinstance(one, Damaged))
                    most[enemy.uid, hit.uid] = max(most.get((enemy.uid, hit.uid), 0), hit.amount)
    return most


@pytest.mark.parametrize(
    ("ours", "theirs", "scenario"),
    [
        # Cover, armour, a bonus against Assault units, an Officer's aura, and the range of a hill.
        (
            [("cavalry", (10, 3)), ("tank", (10, 5)), ("rifleman", (9, 7))],
            [("machine_gunner", (18, 4)), ("officer", (15, 6))],
            {"map": field(hill=[(15, 3)], woods=[(9, 7), (12, 4)])},
        ),
        # An HQ is hit only from nearby.
        ([("tank", (9, 8))], [("sniper", (9, 4)), ("miner", (5, 5))], {}),
        (
            [("rifleman", (8, 5))],
            [("mortar", (12, 5))],
            {"ruleset": "frontline", "map": "open", "trenches": [(8, 5)]},
        ),
    ],
)
def test_each_amount_is_that_of_the_hardest_attack_that_can_really_be_made(ours, theirs, scenario):
    armies = [unit(id, 0, at, stars=3) for id, at in ours] + [unit(id, 1, at) for id, at in theirs]
    game = match(*armies, **scenario)
    view = game.view(0)
    told = {
        (threat.source.uid, victim.uid): threat.amount
        for victim in (*view.army(0), view.hqs[0])
        for threat in threats_to(view, victim)
    }
    assert told and told == hardest_real_attacks(game)


def taken(game, tile, *commands):
    """What the unit on this tile loses when the turn ends and the enemy gives these orders."""
    uid, events = game.view(0).occupants[tile].uid, [*game.apply(EndTurn())]
    events += [event for command in commands for event in game.apply(command)]
    return sum(one.amount for one in events if isinstance(one, Damaged) and one.uid == uid)


def warned(game, tile):
    return sum(amount for _, amount in listed(game.view(0), tile))


def test_an_enemy_can_fire_from_the_tile_that_its_friend_leaves():
    game = match(unit("tank", 0, (10, 4)), unit("rifleman", 1, (16, 4)), unit("howitzer", 1, (13, 4)))
    amount = dict(listed(game.view(0), (10, 4)))["rifleman"]
    orders = Move((13, 4), (13, 3)), Move((16, 4), (13, 4)), Attack((13, 4), (10, 4))
    assert taken(game, (10, 4), *orders) == amount > 0


@pytest.mark.parametrize(
    ("helper", "start", "stop"), [("scout", (18, 5), (12, 5)), ("officer", (18, 5), (14, 5))]
)
def test_an_aura_counts_if_its_holder_could_bring_it(helper, start, stop):
    armies = unit("tank", 0, (10, 4)), unit("rifleman", 1, (13, 4))
    game, alone = match(*armies, unit(helper, 1, start)), warned(match(*armies), (10, 4))
    amount = dict(listed(game.view(0), (10, 4)))["rifleman"]
    assert taken(game, (10, 4), Move(start, stop), Attack((13, 4), (10, 4))) == amount > alone


@pytest.mark.parametrize(
    ("enemy", "morale", "order", "skill"),
    [
        ("rifleman", 100, UseSkill((13, 4), (10, 4)), "rapid_fire"),
        # It has the morale only once its turn has begun.
        ("rifleman", 50, UseSkill((13, 4), (10, 4)), "rapid_fire"),
        ("rifleman", 40, Attack((13, 4), (10, 4)), ""),
        ("mortar", 0, Attack((13, 4), (10, 4)), ""),
    ],
)
def test_a_ready_skill_counts_in_place_of_the_attack(enemy, morale, order, skill):
    game = match(unit("tank", 0, (10, 4)), unit(enemy, 1, (13, 4), morale=morale))
    (threat,) = threats_to(game.view(0), game.view(0).occupants[10, 4])
    assert (threat.amount, threat.skill) == (taken(game, (10, 4), order), skill)


def test_a_unit_in_the_reserve_counts_though_a_slot_must_be_bought_for_it():
    field_army = [unit("medic", 1, (3, y)) for y in (0, 1, 2, 7, 8)]
    game = match(unit("tank", 0, (24, 0)), unit("rifleman", 1, (28, 0)), *field_army)
    amount = warned(game, (24, 0))
    assert taken(game, (24, 0), Expand(), Move((28, 0), (27, 0)), Attack((27, 0), (24, 0))) == amount > 0


def test_a_burst_at_a_neighbour_counts_for_a_unit_that_is_out_of_range():
    armies = [unit("tank", 0, (x, 4)) for x in (7, 8)] + [
        unit("mortar", 1, (14, 4)),
        unit("medic", 1, (8, 8)),
    ]
    game = match(*armies)
    amount = dict(listed(game.view(0), (7, 4)))["mortar"]
    assert taken(game, (7, 4), Attack((14, 4), (8, 4))) == amount > 0


def test_a_bonus_against_the_wounded_counts_if_the_others_could_wound():
    armies = unit("tank", 0, (10, 4), hp=190), unit("rifleman", 1, (13, 4)), unit("sniper", 1, (10, 8))
    game = match(*armies)
    amount = warned(game, (10, 4))
    assert taken(game, (10, 4), Attack((13, 4), (10, 4)), Attack((10, 8), (10, 4))) == amount


def test_a_trench_gives_no_cover_once_the_others_could_have_shelled_it_to_bits():
    def rifle(*others):
        armies = unit("medic", 0, (10, 4), stars=3), unit("rifleman", 1, (14, 4)), *others
        return dict(listed(match(*armies, trenches=[(10, 4)]).view(0), (10, 4)))["rifleman"]

    bare = warned(match(unit("medic", 0, (10, 4), stars=3), unit("rifleman", 1, (14, 4))), (10, 4))
    guns = unit("mortar", 1, (15, 3)), unit("mortar", 1, (15, 5))
    assert rifle() == rifle(guns[0]) < rifle(*guns) == bare


def test_an_hqs_guards_count_and_deal_just_that():
    game = match(unit("rifleman", 0, (26, 4)), unit("rifleman", 0, (25, 4)))
    assert (listed(game.view(0), (26, 4)), listed(game.view(0), (25, 4))) == ([("hq_guards", 27)], [])
    assert [one.amount for one in game.apply(EndTurn()) if isinstance(one, Damaged)] == [27]


def test_fire_counts_and_deals_just_that():
    game = match(
        unit("rifleman", 0, (8, 5), stars=3),
        unit("flamethrower", 1, (9, 5), morale=100),
        ruleset="frontline",
        map="open",
        player=1,
        phase="attack",
    )
    game.apply({"do": "skill", "unit": [9, 5], "target": [8, 5]})
    game.apply(EndTurn())
    view = game.view(0)
    told = {one.prefab: one.amount for one in threats_to(view, view.occupants[8, 5]) if one.source is None}
    events = [*game.apply(EndTurn()), *game.apply(EndTurn())]
    dealt = {one.cause: one.amount for one in events if isinstance(one, Damaged)}
    assert told == {"fire": dealt["cloud"], "burn": dealt["condition"]}


def test_an_enemys_reach_takes_in_the_range_that_a_hill_would_give_it():
    hills = [(x, y) for x in range(12, 17) for y in range(9)]
    armies = unit("rifleman", 0, (12, 4)), unit("rifleman", 1, (17, 4))
    view = match(*armies, map=field(hill=hills)).view(0)
    enemy = view.occupants[17, 4]
    assert (12, 4) in reach_of(view, enemy, None).keys() - threatened_tiles(view, enemy) and listed(
        view, (12, 4)
    )


def test_an_enemy_that_the_fog_hides_is_no_threat():
    armies = unit("rifleman", 0, (10, 4)), unit("rifleman", 1, (16, 4))
    assert listed(match(*armies).view(0), (10, 4)) and not listed(match(*armies, fog=True).view(0), (10, 4))


def test_the_amount_for_a_tile_is_the_one_that_the_unit_has_there():
    armies = unit("rifleman", 0, (23, 4)), unit("machine_gunner", 1, (21, 8))
    view = match(*armies, map=field(woods=[(24, 5)]), trenches=[(22, 4)]).view(0)
    walker = view.occupants[23, 4]
    told = {tile: [one[:2] for one in threats_at(view, walker, tile)] for tile in destinations(view, walker)}
    for tile in (24, 5), (22, 4), (26, 4), (23, 2):
        assert told[tile] == [one[:2] for one in threats_to(*placed(view, walker, tile))]
    assert "hq_guards" in [name for _, name in told[26, 4]]


ARMIES = [
    unit("gunner", 0, (5, 4)),
    unit("gunner", 0, (5, 8), hp=40),
    unit("gunner", 0, (2, 0)),
    unit("gunner", 1, (12, 6)),
    unit("gunner", 1, (19, 4)),
]


def shown(**selection):
    screen = ScreenSandbox(phase="move", units=ARMIES)
    if tile := selection.get("unit"):
        selection["unit"] = screen.single(Situation).view.occupants[tile].uid
    for name, value in selection.items():
        setattr(screen.single(Selection), name, value)
    screen.run(ThreatSystem)
    return screen


def tags(screen, *styles):
    found = (tag for one in screen.all(Tags) for tag in one.tags if tag.style in styles)
    return {(int(tag.at[0]), int(tag.at[1])): (tag.number, tag.style) for tag in found}


def lines(screen):
    return {line.points for one in screen.all(Lines) for line in one.lines}


def test_each_unit_in_reach_has_a_badge_that_says_whether_it_could_die():
    screen = shown()
    assert tags(screen, "danger", "deadly") == {(5, 4): (50, "danger"), (5, 8): (50, "deadly")}
    assert not screen.marks("threat") and not lines(screen)
    screen.single(Redraw).entities.clear()
    screen.run(ThreatSystem)
    assert not screen.single(Redraw).entities


def test_no_badge_is_shown_while_the_picture_is_of_another_turn():
    screen = shown()
    situation = screen.single(Situation)
    for picture, count in (preview(situation.view, EndTurn()).after, 0), (situation.view, 2):
        situation.shown = picture
        screen.run(ThreatSystem)
        assert len(tags(screen, "danger", "deadly")) == count


def test_lines_join_whoever_is_pointed_at_to_the_other_side():
    assert lines(shown(cursor=(5, 4))) == {((12.5, 6.5), (5.5, 4.5))}
    assert lines(shown(cursor=(12, 6))) == {((12.5, 6.5), (5.5, 4.5)), ((12.5, 6.5), (5.5, 8.5))}


def test_the_badge_goes_with_a_planned_move():
    badges = tags(shown(unit=(5, 4), cursor=(9, 4)), "danger", "deadly")
    assert badges == {(9, 4): (100, "deadly"), (5, 8): (50, "deadly")}


def test_the_overlay_is_the_reach_of_all_enemies_together():
    near, far = (shown(cursor=tile).marks("threat") for tile in ((12, 6), (19, 4)))
    assert (5, 4) in near - far
    assert shown(threats=True).marks("threat") == near | far


def test_the_overlay_is_graded_by_the_selected_units_hp_and_has_numbers_where_it_can_go():
    screen = shown(unit=(5, 4), threats=True)
    grades = {
        tile: marks.frame for marks in screen.all(Marks) if marks.name == "threat" for tile in marks.tiles
    }
    assert (grades[6, 4], grades[9, 4]) == (2, 3) and (2, 1) not in grades
    numbers = tags(screen, "ground", "deadly_ground")
    assert (numbers[6, 4], numbers[9, 4]) == ((50, "ground"), (100, "deadly_ground")) and (
        16,
        4,
    ) not in numbers
