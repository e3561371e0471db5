from itertools import count

from components import Animation, Prefab
from systems.frontend.graphics.quads import Cel
from systems.frontend.resources import for_team
from trench_ecs.screens.menus import preloading


def test_each_strip_is_decoded_once_and_few_in_a_frame(screen, monkeypatch):
    decoded = []
    monkeypatch.setattr(screen.resources.gallery, "image", decoded.append)
    monkeypatch.setattr(preloading, "perf_counter", count(step=preloading.SLICE_SECONDS * 0.4).__next__)
    preloader = preloading.Preloader(screen.resources)
    preloader.tick(1 / 60)
    assert len(decoded) == 3
    for _ in range(1000):
        preloader.tick(1 / 60)
    run = screen.resources.catalog.get(Prefab, "rifleman")[Animation].run
    assert Cel(for_team(run, 1), 0, 1) in decoded and len(set(decoded)) == len(decoded)
