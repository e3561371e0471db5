"""Random abilities, played at random: nothing breaks, the forecast is true, nothing leaks, and it replays."""

import os
from collections import defaultdict
from dataclasses import replace
from random import Random

import orjson
import pytest

from components import (
    MATCH_UID,
    Carried,
    Counters,
    Dice,
    Exposed,
    Fog,
    Health,
    Hide,
    Position,
    Purse,
    Revealed,
    Undo,
    Used,
)
from systems.queries.board import distance_to
from systems.queries.fog import is_clear, is_foggy, seen_tiles
from systems.queries.lasting import lasting
from systems.rules.preview import preview
from tests.abilities import inventing
from trench_ecs import Match
from trench_ecs.engine.verifying import verify

SEEDS = range(int(os.environ.get("ABILITY_SEEDS", "24")))
COMMANDS = 45


def started(seed, folder):
    chance, file = Random(seed), folder / f"{seed}.json"
    file.write_bytes(orjson.dumps(inventing.mod(chance)))
    return Match.from_scenario(inventing.scenario(chance), mods=[file]), chance


def pick(match, chance):
    """First a kind of command, so that the many moves do not crowd out the rest."""
    by_kind = defaultdict(list)
    for command in match.legal_commands():
        by_kind[command.do].append(command)
    weights = {"attack": 12, "skill": 8, "extra_skill": 8, "power": 6, "move": 8, "next_phase": 3, "buy": 2}
    kind = chance.choices(list(by_kind), [weights.get(kind, 1) for kind in by_kind])[0]
    return chance.choice(by_kind[kind])


def without_uids(events):
    """What is new gets another uid in a forecast."""
    return [replace(event, uid=0) if hasattr(event, "uid") else event for event in events]


def is_all_known(truth, view):
    def parts(one):
        return {uid: entity.parts for uid, entity in one.entities.items() if uid != MATCH_UID}

    return parts(truth) == parts(view) and truth.board == view.board


def assert_sound(truth):
    tiles = [tile for thing in truth.holding(Health) for tile in thing.tiles]
    assert len(tiles) == len(set(tiles))
    for unit in truth.holding(Health):
        assert 0 <= unit[Health].current <= unit[Health].max
        assert (Position in unit) != (Carried in unit)
    assert all(unit[Carried].by in truth.entities for unit in truth.holding(Carried))
    assert all(seat[Purse].gold >= 0 for seat in truth.players)


def is_secret(truth, thing, viewer):
    """Written apart from the game's own account of fog."""
    if thing.prefab == "ruins":
        (x, y), chart = thing.tile, truth.entities[MATCH_UID][Fog].chart
        is_new = chart.terrain[y][x] != "ruins"
        return is_new and thing.owner != viewer and thing.tile not in seen_tiles(truth, viewer)
    if thing.owner in (None, viewer) or thing in (*truth.hqs.values(), *truth.flags):
        return False
    if seen_tiles(truth, viewer).isdisjoint(thing.tiles):
        return True
    hides = [] if Exposed in thing else lasting(truth, thing, Hide)
    gap = min((distance_to(tile, thing) for unit in truth.army(viewer) for tile in unit.tiles), default=999)
    lit = any(flare.owner == viewer for flare in truth.holding(Revealed))
    return bool(hides) and not lit and gap > min(hide.found_within for hide in hides)


def assert_nothing_leaks(match):
    truth, moments = match.snapshot, match._last[1]
    for viewer in (0, 1):
        view = match.view(viewer)
        assert not [
            thing
            for thing in truth.entities.values()
            if is_secret(truth, thing, viewer) and thing.uid in view.entities
        ]
        assert is_clear(truth) or not any(
            kind in view.players[1 - viewer] for kind in (Purse, Counters, Used)
        )
        known = set()
        for moment in (match.before, *moments):
            known |= {uid for uid, thing in moment.entities.items() if not is_secret(moment, thing, viewer)}
        told = [event for event in match.events_for(viewer) if getattr(event, "uid", None)]
        # One that walks through sight is seen on the way, and only there.
        walks = [event for event in told if event.event == "moved" and event.player != viewer]
        seen = set().union(*(seen_tiles(moment, viewer) for moment in moments))
        assert seen >= {tile for walk in walks for tile in walk.path}
        assert known | {walk.uid for walk in walks} >= {event.uid for event in told}, told


def play(seed, folder):
    match, chance = started(seed, folder)
    happened, forecasts = set(), 0
    for _ in range(COMMANDS):
        if match.snapshot.outcome:
            break
        before, command = match.snapshot, pick(match, chance)
        hash_before, view = match.hash(), match.view(before.turn.player)
        forecast = preview(view, command)
        match.before, events = before, match.apply(command)
        truth = match.snapshot
        assert_sound(truth)
        rolled = before.entities[MATCH_UID][Dice].draws != truth.entities[MATCH_UID][Dice].draws
        if (
            is_all_known(before, view)
            and not rolled
            and not (is_foggy(before) and before.turn.player != truth.turn.player)
        ):
            assert without_uids(forecast.events) == without_uids(events), command
            forecasts += 1
        if is_foggy(truth):
            assert_nothing_leaks(match)
        if match.why_not(Undo()) is None and chance.random() < 0.15:
            after = match.hash()
            match.apply(Undo())
            assert match.hash() == hash_before
            match.apply(command)
            assert match.hash() == after
        happened |= {event.event for event in events}
    match.save(folder / "played.trench")
    loaded = Match.load(folder / "played.trench")
    verify(loaded)
    assert (loaded.hash(), loaded.state()) == (match.hash(), match.state())
    return happened, forecasts


@pytest.mark.parametrize("part", range(2))
def test_random_abilities_play_as_forecast_leak_nothing_and_replay(part, tmp_path):
    happened, forecasts = set(), 0
    for seed in SEEDS[part::2]:
        try:
            events, count = play(seed, tmp_path)
        except Exception as error:
            error.add_note(f"seed {seed}")
            raise
        happened, forecasts = happened | events, forecasts + count
    assert forecasts > 100
    assert len(happened) > 25 and happened >= {"ability_used", "affected", "skill_used", "destroyed"}
