"""The canvas leaves out what is far from the window. That must never show."""

from systems.frontend.camera import pan, zoom


def test_leaving_out_distant_quads_changes_no_pixel(user, monkeypatch):
    from systems.frontend.graphics import canvas

    user.start(ruleset="frontline")
    camera, pictures = user.screen.camera, []
    for margin in (canvas.MARGIN, 100):
        monkeypatch.setattr(canvas, "MARGIN", margin)
        camera.zoom, camera.centre = 4, (0, 0)
        for step in range(6):
            pan(camera, -170 * step, -90 * step) if step < 5 else zoom(camera, 0.1, 0, 0)
            user.frame(0)
            pictures.append(user.screenshot().tobytes())
    assert len(set(pictures)) == 6
    assert pictures[:6] == pictures[6:]
