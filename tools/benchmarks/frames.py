"""Whole frames of a battle. What is compared takes turns, so that a busy moment slows both alike."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack
from statistics import fmean, median, quantiles
from time import sleep
from typing import TYPE_CHECKING
from unittest import mock

from tools.benchmarks import Figure
from tools.benchmarks._theatre import Show, theatre
from trench_ecs.window.launch import FRAME

if TYPE_CHECKING:
    from trench_ecs.window.window import GameWindow

STINT = 20
"""Frames of one kind in a row."""


def measure(quick: bool) -> Iterator[Figure]:
    with theatre() as window:
        yield from _against_baselines(window, 1 if quick else 60)
        times = _against_the_computer(window, 20 if quick else 4000)
    about = "the 99th-percentile frame against the median, through turns of a human and of `hard`"
    yield Figure("worst_frame_vs_median", quantiles(times, n=100)[-1] / median(times), about, "≤ 2")
    yield Figure("worst_frame_ms", 1000 * quantiles(times, n=100)[-1], "that frame")


def _against_baselines(window: "GameWindow", stints: int) -> Iterator[Figure]:
    from tools.benchmarks._baselines import bare_batch, pygame_blits

    big, standard = Show(window, 10), Show(window, 1)
    calls = max(_draw_calls(show.frame) for show in (big, standard))
    frames = [standard.frame, big.frame, bare_batch(window), pygame_blits(window)]
    times: list[list[float]] = [[] for _ in frames]
    for _ in range(stints):
        for frame, taken in zip(frames, times, strict=True):
            frame()
            taken += [frame() for _ in range(STINT)]
    game, large, bare, blitted = map(fmean, times)
    yield Figure("frame_ms", 1000 * game, "a mean frame at 1280 × 720, with all systems and glFinish")
    yield Figure("bare_batch_ms", 1000 * bare, "the same sprites, standing still in a bare pyglet Batch")
    yield Figure("pygame_ms", 1000 * blitted, "the same sprites, blitted by pygame-ce")
    yield Figure("frame_vs_bare_batch", game / bare, "the frame against the bare Batch", "≤ 1")
    yield Figure("big_map_vs_standard", large / game, "a frame on 70 × 38 with ten times the units", "≤ 1.5")
    yield Figure("draw_calls", calls, "OpenGL draw calls in a frame, on either map", "≤ 12")


def _against_the_computer(window: "GameWindow", frames: int) -> list[float]:
    show = Show(window, 1, ("human", "hard"))
    show.frame()
    times: list[float] = []
    while len(times) < frames and not show.battle.over:
        times.append(show.frame())
        sleep(max(0, FRAME - times[-1]))
    return times


def _draw_calls(frame: Callable[[], object]) -> int:
    """Counted where pyglet's batches call OpenGL."""
    from pyglet.graphics import vertexdomain

    names = [name for name in vars(vertexdomain) if name.startswith(("glDraw", "glMultiDraw"))]
    with ExitStack() as stack:
        spies = [
            stack.enter_context(mock.patch.object(vertexdomain, name, wraps=getattr(vertexdomain, name)))
            for name in names
        ]
        frame()
    return sum(spy.call_count for spy in spies)
