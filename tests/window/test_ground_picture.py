from unittest import mock

import pytest
from PIL import ImageChops


def drawn_directly(user):
    """As on a window that nothing can be copied to."""
    canvases = [layer.devices.surface for layer in user.game.screen.layers()]
    pictures = [canvas._ground_picture for canvas in canvases if canvas._ground_picture]
    assert pictures and all(picture.works for picture in pictures)
    for picture in pictures:
        picture.works = False
    image = user.screenshot()
    for picture in pictures:
        picture.works = True
    return image


@pytest.mark.parametrize("split", [False, True])
def test_the_copied_ground_is_the_drawn_ground_after_zooming_too(user, split):
    user.start_split() if split else user.start()
    for _ in range(2):
        user.screenshot()
        difference = ImageChops.difference(user.screenshot(), drawn_directly(user))
        # Rounding differs in a few pixels.
        assert max(most for _, most in difference.getextrema()) <= 2
        user.press("pageup")


def test_ground_that_stays_is_not_drawn_again_and_is_freed_with_its_screen(user):
    from pyglet.graphics import vertexdomain

    user.start()
    canvas = user.game.screen.devices.surface
    user.screenshot()
    with mock.patch.object(vertexdomain, "glDrawArrays", wraps=vertexdomain.glDrawArrays) as spy:
        user.screenshot()
    assert spy.call_count == user.game.meter.draw_calls == 2
    user.game.open.title()
    user.screenshot()
    assert canvas._ground_picture is None
