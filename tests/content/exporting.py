"""Sprite sheets laid out as Aseprite exports them, and reading back what the game made of them."""

from io import BytesIO

from PIL import Image, ImageOps

from components import Animation, Prefab, Sprite
from systems.frontend.graphics.gallery import WIDEST
from systems.frontend.graphics.pictures import decode_picture
from trench_ecs.mods.loading import load_catalog

TAGS = [("Idle", 0, 1), ("Walk", 2, 5), ("ATTACK", 6, 8), ("death", 9, 10)]
CLIPS = {"idle": [0, 1], "run": [2, 3, 4, 5], "attack": [6, 7, 8], "fall": [9, 10]}


def figure(number, size=(32, 32)):
    """A frame whose red is its number, and whose place and size on the canvas are its own."""
    canvas = Image.new("RGBA", size)
    canvas.paste(
        (number, 200, 0, 255), (2 + number % 5, 3 + number % 3, 12 + number % 7, size[1] - number % 4)
    )
    return canvas


def png(picture):
    data = BytesIO()
    picture.save(data, "PNG")
    return data.getvalue()


def exported(
    drawn=range(11),
    tags=TAGS,
    *,
    size=(32, 32),
    names=None,
    durations=None,
    array=False,
    columns=None,
    packed=False,
    trim=False,
    merge=False,
    border=0,
    spacing=0,
    inner=0,
    image="knight.png",
):
    """The files knight.json and knight.png. `drawn` has the figure in each frame."""
    cells = {}
    for index, number in enumerate(drawn):
        canvas = figure(number, size)
        box = canvas.getbbox() if trim else (0, 0, *size)
        cells[index] = ImageOps.expand(canvas.crop(box), inner), box
    twins = {index: list(drawn).index(number) if merge else index for index, number in enumerate(drawn)}
    order = sorted(set(twins.values()), key=lambda index: -cells[index][0].width if packed else index)
    places, x, y = {}, border, border
    for count, index in enumerate(order):
        if columns and count and count % columns == 0:
            x, y = border, y + size[1] + 2 * inner + spacing
        places[index] = x, y
        x += cells[index][0].width + spacing
    extent = [max(at[axis] + cells[i][0].size[axis] for i, at in places.items()) + border for axis in (0, 1)]
    picture = Image.new("RGBA", extent)
    frames = {}
    for index, (cell, (left, top, right, bottom)) in cells.items():
        x, y = places[twins[index]]
        picture.paste(cell, (x, y))
        frames[names[index] if names else f"knight {index}.aseprite"] = {
            "frame": {"x": x, "y": y, "w": cell.width, "h": cell.height},
            "rotated": False,
            "trimmed": trim,
            "spriteSourceSize": {"x": left, "y": top, "w": right - left, "h": bottom - top},
            "sourceSize": {"w": size[0], "h": size[1]},
            "duration": durations[index] if durations else 100,
        }
    meta = {
        "app": "https://www.aseprite.org/",
        "version": "1.3.7-x64",
        "image": image,
        "format": "RGBA8888",
        "size": {"w": picture.width, "h": picture.height},
        "scale": "1",
        "frameTags": [
            {"name": name, "from": first, "to": last, "direction": (*way, "forward")[0], "color": "#000000ff"}
            for name, first, last, *way in tags
        ],
        "layers": [{"name": name, "opacity": 255, "blendMode": "normal"} for name in ("Body", "Sword")],
        "slices": [],
    }
    listed = [{"filename": name} | frame for name, frame in frames.items()] if array else frames
    return {"knight.json": {"frames": listed, "meta": meta}, "knight.png": png(picture)}


def grid(rows, size=(32, 32), margin=0, spacing=0):
    """A picture with these figures in each row."""
    steps = [side + spacing for side in size]
    counts = max(map(len, rows)), len(rows)
    picture = Image.new(
        "RGBA", [2 * margin + n * step - spacing for n, step in zip(counts, steps, strict=True)]
    )
    for y, row in enumerate(rows):
        for x, number in enumerate(row):
            picture.paste(figure(number, size), (margin + x * steps[0], margin + y * steps[1]))
    return png(picture)


def figures_in(catalog, key, size=(32, 32)):
    """The number of each frame of a strip, or None for an empty one. Every pixel must be in its place."""
    strip, side, numbers = decode_picture(catalog.files[key], WIDEST), max(size), []
    assert (strip.height, strip.width % side) == (side, 0)
    for left in range(0, strip.width, side):
        cel, wanted = strip.crop((left, 0, left + side, side)), Image.new("RGBA", (side, side))
        numbers.append(cel.getpixel(cel.getbbox()[:2])[0] if cel.getbbox() else None)
        if numbers[-1] is not None:
            wanted.paste(figure(numbers[-1], size), ((side - size[0]) // 2, side - size[1]))
        assert cel.tobytes() == wanted.tobytes()
    return numbers


class Looks:
    """What a prefab shows, with these mods."""

    def __init__(self, *mods, id="marksman", size=(32, 32), team=0):
        catalog = load_catalog(mods)
        prefab = catalog.get(Prefab, id)
        self.sprite, animation = prefab[Sprite], prefab.get(Animation) or Animation()

        def read(keys):
            return keys and figures_in(catalog, keys if isinstance(keys, str) else keys[team], size)

        names = ("idle", "ready", "spent", "run", "attack", "hit", "fall", "damaged", "ruined")
        self.clips = {name: read(getattr(animation, name)) for name in names if getattr(animation, name)}
        self.still, self.portrait = read(self.sprite.image)[0], read(self.sprite.portrait)
        self.fps = animation.fps
