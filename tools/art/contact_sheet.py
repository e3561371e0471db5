"""Lays every sprite out on one labelled page, for judging them by eye."""

from PIL import Image, ImageDraw

WIDTH = 2100
ZOOM = 2
GAP = 10
LABEL_HEIGHT = 13
BACKGROUND = (91, 75, 59)


def contact_sheet(sprites: dict[str, Image.Image]) -> Image.Image:
    pieces = [piece for name, image in sprites.items() for piece in _pieces(name, image)]
    places = []
    x = y = bottom = GAP
    for piece in pieces:
        if x + piece.width > WIDTH:
            x, y = GAP, bottom
        places.append((x, y))
        x, bottom = x + piece.width + GAP, max(bottom, y + piece.height + GAP)
    page = Image.new("RGB", (WIDTH, bottom), BACKGROUND)
    for piece, place in zip(pieces, places, strict=True):
        page.paste(piece, place)
    return page


def _pieces(name: str, image: Image.Image) -> list[Image.Image]:
    """The enlarged strip under its name, cut between frames where it is wider than the page."""
    large = image.resize((image.width * ZOOM, image.height * ZOOM), Image.Resampling.NEAREST)
    label = name.removesuffix(".png")
    label_width = int(ImageDraw.Draw(large).textlength(label))
    step = (WIDTH - GAP) // large.height * large.height
    pieces = []
    for left in range(0, large.width, step):
        part = large.crop((left, 0, min(left + step, large.width), large.height))
        piece = Image.new("RGB", (max(part.width, label_width), part.height + LABEL_HEIGHT), BACKGROUND)
        ImageDraw.Draw(piece).text((0, 0), label)
        piece.paste(part, (0, LABEL_HEIGHT), part)
        pieces.append(piece)
    return pieces
