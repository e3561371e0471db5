"""What a generated map promises, worked out from the match that is played on it."""

from heapq import heappop, heappush
from math import inf

from components import Camp
from systems.queries.grid import grid, neighbours
from trench_ecs.engine.opening import opening
from trench_ecs.engine.scenario import Scenario
from trench_ecs.mods.loading import load_catalog

SLOWEST_MOVE = 2


def costs_from(view, player):
    """The cheapest walk from the player's zone to each field tile, by the rules' own terrain and trenches."""
    field = {tile: kind.move_cost for tile, kind in grid(view).ground.items() if tile not in view.zones}
    field |= dict.fromkeys(view.trenches, 1)
    queue, costs = sorted((0, tile) for tile in view.players[player][Camp].spawn), {}
    while queue:
        cost, tile = heappop(queue)
        for near in neighbours(tile):
            if near in field and near not in costs:
                costs[near] = cost + field[near]
                heappush(queue, (costs[near], near))
    return {tile: costs.get(tile, inf) for tile in field}


def seen_by(view, player, turn):
    """The whole board, turned, with each thing marked as the player's or not."""
    things = {(x, y): [id] for y, row in enumerate(view.board.terrain) for x, id in enumerate(row)}
    marks = [(tile, "trench") for tile in view.trenches]
    marks += [(tile, "flag") for flag in view.flags for tile in flag.tiles]
    marks += [(tile, (it.prefab, it.owner == player)) for tile, it in view.occupants.items()]
    marks += [(tile, "zone") for tile in view.players[player][Camp].zone]
    for tile, mark in marks:
        things[tile].append(mark)
    return {turn(*tile): there for tile, there in things.items()}


def assert_keeps_its_promises(layout, brief):
    view = opening(Scenario("frontline", map=layout), load_catalog())
    width, height, players = view.board.width, view.board.height, range(brief.players)
    assert (len(view.players), (width, height)) == (brief.players, brief.size or (width, height))
    assert brief.flags in (None, len(view.flags))
    assert len(view.trenches) == brief.trenches * brief.players
    assert all(sorted(it.prefab for it in view.army(one)) == sorted(brief.units) for one in players)
    assert 0 <= width * height * brief.holes // 100 - "".join(layout.rows).count(" ") < 4
    costs = [costs_from(view, player) for player in players]
    assert all(max(own.values()) < inf for own in costs)
    if brief.players == 3:
        to_flags = [sorted(min(own[tile] for tile in flag.tiles) for flag in view.flags) for own in costs]
        for rank in zip(*([*own, sum(own)] for own in to_flags), strict=True):
            assert max(rank) - min(rank) <= SLOWEST_MOVE
        return
    right, bottom = width - 1, height - 1
    turns = [lambda x, y: (right - x, y), lambda x, y: (right - x, bottom - y), lambda x, y: (x, bottom - y)]
    for player, turn in enumerate(turns if brief.players == 4 else turns[1:2], 1):
        assert seen_by(view, player, turn) == seen_by(view, 0, lambda x, y: (x, y))
