import pytest

from components.screen import Drawn, Layer
from systems.frontend.graphics.quads import Cel, Quad
from tests.content.making import picture
from tests.driver import WindowDriver


@pytest.fixture
def user():
    with WindowDriver((640, 360)) as user:
        # A small one is quickly filled.
        user.shell._atlas.side = 1024
        user.shell._atlas.use(user.game.resources.gallery)
        user.start()
        yield user


def drawn_colours(user, shades):
    """Draws a large picture in each shade of green, side by side. Returns the shades that show."""
    quads = [
        Quad(Cel(picture(400, 400, colour=(0, shade, 0))), 20 * place, 0, 20, 20)
        for place, shade in enumerate(shades)
    ]
    user.screen.devices.surface.put(-1, Drawn(Layer.INTERFACE, 10**12), quads)
    image = user.screenshot()
    return [image.getpixel((20 * place + 10, 10))[1] for place in range(len(shades))]


def below(user):
    return user.screenshot().crop((0, 20, 640, 360)).tobytes()


def test_a_full_atlas_drops_what_is_no_longer_drawn_and_does_not_grow(user):
    before, atlas = below(user), user.shell._atlas
    side, generation = atlas.side, atlas.generation
    for shade in range(100, 112):
        assert drawn_colours(user, [shade]) == [shade]
    assert atlas.generation > generation and atlas.side == side
    assert below(user) == before


def test_the_atlas_grows_when_one_frame_needs_more(user):
    before, side = below(user), user.shell._atlas.side
    assert drawn_colours(user, range(100, 112)) == list(range(100, 112))
    assert user.shell._atlas.side > side
    assert below(user) == before
