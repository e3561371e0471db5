from unittest import mock


def test_a_key_shows_the_frame_the_draw_calls_the_entities_and_each_system(user):
    from pyglet.graphics import vertexdomain

    user.start()
    assert not user.sees("Draw calls")
    user.press("f3")
    with mock.patch.object(vertexdomain, "glDrawArrays", wraps=vertexdomain.glDrawArrays) as spy:
        user.screenshot()
    user.frame(1)
    user.frame()
    reading = user.game.meter.reading
    assert 0 < reading.draw_calls == spy.call_count <= 12
    assert reading.entities > 22 * 12
    for name in (
        "Input",
        "Phase",
        "Movement",
        "Combat",
        "Economy",
        "Overwatch",
        "Animation",
        "Physics",
        "Render",
    ):
        assert user.sees(f"{name}System")
    assert user.sees("Frame") and user.sees(str(reading.entities))
    user.press("f3")
    assert not user.sees("Draw calls")
