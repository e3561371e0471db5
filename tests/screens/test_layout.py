"""On every screen and panel, in every language: all words are whole, apart, and inside what holds them."""

import re
from functools import partial
from itertools import chain, combinations

import esper
import pytest

from components import Language, Phrase, Position, Ruleset, Size
from components.inputs import Focus
from components.screen import Caption, Floating, Viewport, Widget
from components.scrolling import Clipped, Scrolling
from systems.frontend.graphics.typeface import LINE_HEIGHT
from systems.frontend.interface.floating import overlap
from systems.frontend.interface.layout import SHARE, Box
from systems.frontend.interface.mounting import PASSIVE
from systems.frontend.interface.nodes import node
from systems.queries.words import phrase, verbatim
from systems.world import single
from tests.content.making import MARKSMAN, write
from tests.driver import Driver, QuickThinker, middle, unit
from tests.tours import panels_of
from trench_ecs.content.rules import roster
from trench_ecs.mods.library import mods_folder
from trench_ecs.mods.loading import load_catalog
from trench_ecs.save_folder import folder
from trench_ecs.screens.battle.battle import Battle
from trench_ecs.screens.campaign.mission import MissionStory, tutorials
from trench_ecs.screens.dialogs import Message
from trench_ecs.screens.menus.manual import Manual
from trench_ecs.screens.overlays import notices, tooltip

LANGUAGES = [language.id for language in load_catalog().all(Language)]
MOOR = {"id": "moor", "extends": "open", "units": [unit("marksman", 0, (5, 4))]}
ARMIES = [
    unit("gunner", 0, (17, 5), level=3),
    unit("close_combat", 0, (5, 4)),
    unit("grenadier", 1, (16, 5), hp=5),
]


def tour(user):
    """Goes everywhere by actions alone, and yields wherever there is something new to see."""
    yield from menus(user)
    for ruleset in user.game.resources.catalog.all(Ruleset):
        yield from first_turn(user, ruleset)
    yield from whole_battle(user)
    yield from frontline_battle(user)
    yield from last_turn(user)


def menus(user):
    game, catalog = user.game, user.game.resources.catalog
    yield game.open.title()
    for entry, chooser in (
        ("load", None),
        ("profile", None),
        ("together", None),
        ("new_battle", "ruleset"),
        ("new_battle", "map"),
    ):
        yield user.click(entry)
        yield from each_choice(user, chooser, 1)
        user.click("back")
    user.click("profile")
    user.click("records")
    yield from each_line(user, "tab")
    user.press("escape", "escape")
    yield user.click("own_missions")
    yield user.click("export_work", "moor")
    user.press("escape", "escape")
    user.click("new_battle")
    yield from each_choice(user, "seat", (1, 1))
    yield user.click("commander", 0)
    yield from (user.click("candidate", id) for id in reversed(values(user, "candidate")))
    user.click("back")
    yield user.click("terms")
    for kind in values(user, "kind"):
        user.click("kind", kind)
        yield user.click("ban")
    user.click("back")
    yield user.frame()
    user.click("back")
    yield user.click("mods")
    yield from each_line(user, "choose")
    yield user.click("sandbox")
    yield from each_choice(user, "page", 1)
    game.open.title()
    user.click("manual")
    for _ in catalog.all(Ruleset):
        for _ in each_line(user, "section"):
            yield from each_line(user, "entry")
        user.click("ruleset", 1)
    user.click("back")
    user.click("settings")
    for chooser in ("speed", "palette"):
        yield from each_choice(user, chooser, 1)
    yield user.click("keys")
    yield user.click("rebind", "previous")
    yield user.press("f6")
    user.click("default_keys")
    yield from each_choice(user, "page", 1)
    for mission in tutorials(catalog):
        game.open.title()
        yield user.click("tutorial")
        yield user.click("mission", mission.id)
        yield from each_step(user)
    game.open.title()
    crash = phrase("crash.saved", save="/home/someone/saves/rescue-1.trench", log="/home/someone/game.log")
    game.screen.push(Message(game.screen, phrase("crash.title"), crash))
    yield user.frame()


def first_turn(user, ruleset):
    yield user.start(ruleset=ruleset.id, gold=[999, 999], players=["human", "normal"])
    yield from each_tooltip(user)
    yield user.press("x", "x", "x", "1", "b")
    user.settle()
    yield user.press("space")
    user.settle()
    yield from each_tooltip(user)


def whole_battle(user):
    user.game.change_settings(nickname="Wilhelmina")
    yield user.start(
        phase="move", round=12, units=ARMIES, trenches=[(17, 5)], remains=[(17, 5), (17, 3)], hq=[300, 9]
    )
    for tile in ((17, 3), (17, 5), (0, 5), (1, 1), (16, 5)):
        yield user.hover_tile(tile)
    yield user.press("q")
    yield user.press("q", "o")
    user.press("escape")
    yield user.press("f2")
    yield user.hover_tile((17, 5))
    yield user.press("f2", "h")
    yield user.press("e")
    yield user.press("escape", "escape")
    for entry in ("restart", "resign", "save"):
        yield user.click(entry)
        user.click("save" if entry == "save" else "back")
    write(folder(), {"cut.trench": "{"})
    yield user.click("load")
    yield user.click("delete")
    user.press("escape", "escape", "escape", "space", "b")
    yield user.settle()
    user.click_tile((17, 5))
    yield user.hover_tile((16, 5))
    yield user.hover_tile((20, 5))
    user.click_tile((20, 5))
    yield user.settle()
    yield user.click("replay")
    yield from each_tooltip(user)
    yield user.slide("timeline", 1)


def last_turn(user):
    shot = {"do": "attack", "unit": [17, 5], "target": [16, 5]}
    yield user.start(phase="attack", round=12, units=ARMIES, commands=[shot, {"do": "end_turn"}])
    yield user.until(lambda: user.screen.source.record.complete)
    yield user.press("p")


def frontline_battle(user):
    catalog = user.game.resources.catalog
    recruits = roster(catalog, catalog.get(Ruleset, "frontline"))
    doctrines = [doctrine.id for doctrine in catalog.prefabs("doctrine")]
    start = partial(user.start, ruleset="frontline", map="open", gold=[9999, 9999])
    for first in range(0, len(recruits), 5):
        army = [
            unit(id, 0, (5, y), stars=3, level=3, morale=100) for y, id in enumerate(recruits[first:][:5])
        ]
        army += [unit(recruits[first], 0, (1, y)) for y in range(3)] + [unit("tank", 1, (6, 2))]
        yield start(
            units=army,
            offers=recruits[first:][:5],
            flags=[0, 0, 0],
            doctrines=[doctrines[first // 2 :][:3], []],
        )
        yield from each_tooltip(user)
        user.click_tile((1, 0))
        yield user.hover_tile((1, 1))
        user.press("space", "space")
        user.settle()
        for y in range(5):
            user.click_tile((5, y))
            yield user.hover_tile((5, y))
            yield user.hover("skill")
            yield user.hover_tile((6, 2))
    for first in range(0, len(doctrines), 3):
        yield start(round=3, doctrine_offers=doctrines[first:][:3])
    user.start(ruleset="frontline", map="two_fronts", fog=True, gold=[9999] * 4)
    yield from each_tooltip(user)
    user.press("e")
    yield user.settle()
    user.start(
        ruleset="frontline", map="four_corners", players=["human", *["easy"] * 3], commands=[{"do": "resign"}]
    )
    yield user.settle()
    yield user.start(
        ruleset="frontline",
        map="four_corners",
        players=["human", "normal", "hard", "turtle"],
        commands=[{"do": "resign"}] * 3,
    )
    yield user.settle()


def values(user, name):
    return [found.control.action.value for found in user.controls() if found.control.action.name == name]


def each_choice(user, name, step):
    """Steps through a chooser, if it is there, until it has come round."""
    seen = []
    while step in values(user, name) and user.texts() not in seen:
        seen.append(user.texts())
        yield user.click(name, step)


def each_line(user, name):
    """Chooses every line of a list, on every page."""
    seen = []
    while fresh := [value for value in values(user, name) if value not in seen]:
        for value in fresh:
            seen.append(value)
            yield user.click(name, value)
        if values(user, "page"):
            user.click("page", 1)


def each_step(user):
    """Follows a mission for as long as it says what to do."""
    while command := user.screen.part(MissionStory).progress.expected:
        user.until(lambda: user.screen.source.commanding and not user.match.why_not(command))
        with user.screen.world:
            user.screen.send(command)
        yield user.settle()


def each_tooltip(user):
    for found in user.controls():
        if found.control.tooltip or found.control.refusal:
            yield user.point(middle(found.rect))


def screen_faults(user):
    screen = user.screen
    with screen.world:
        # This comes first, as a panel keeps the size of its pages from when it was last built.
        if needs_enlarging(screen):
            yield from (f"at 150 %: {fault}" for fault in enlarged_faults(screen))
        for tree in (
            screen.panels[-1].build(),
            *screen.overlays(),
            notices(user.game, len(user.game.screen.panels) > 1),
            tooltip(),
        ):
            yield from faults(tree, screen.resources, single(Viewport))
        yield from float_faults()


def float_faults():
    """What floats, as it is shown, covers neither its subject nor another of its kind."""
    shown = [
        (floating, (at.x, at.y, size.width, size.height))
        for _, (floating, at, size, widget) in esper.get_components(Floating, Position, Size, Widget)
        if widget.layer in (PASSIVE, single(Focus).layer)
    ]
    yield from (f"covers its subject: {rect}" for floating, rect in shown if overlap(rect, floating.beside))
    for (_, one), (_, other) in combinations(shown, 2):
        if overlap(one, other):
            yield f"floats over another: {one} / {other}"


def needs_enlarging(screen):
    """The battle has its own tests for each size, and the English manual is toured at 150 % below."""
    top, settings = screen.panels[-1], screen.resources.settings
    is_covered = isinstance(top, Battle) or (isinstance(top, Manual) and settings.language == "en")
    return settings.interface_scale == 100 and not is_covered


def enlarged_faults(screen):
    """The top panel is built once more at the largest size, which costs less than a second tour."""
    viewport = single(Viewport)
    usual, viewport.scale = viewport.scale, viewport.scale * 1.5
    try:
        return list(faults(screen.panels[-1].build(), screen.resources, viewport, may_scroll=True))
    finally:
        viewport.scale = usual


def faults(tree, resources, viewport, may_scroll=False):
    root = Box(tree, resources, viewport.scale, resources.theme.inks.text)
    root.arrange(viewport.width, viewport.height)
    window, inks = (0, 0, viewport.width, viewport.height), []
    may_scroll |= resources.settings.interface_scale > 100
    for parent, box in descendants(root):
        if Scrolling in box.parts and box.parts[Scrolling].name == "dialog" and not may_scroll:
            yield f"has to scroll: {words_in(box)[:3]}"
        if not inside(edges(box), window if Floating in box.parts else content_of(parent)):
            yield f"outside its parent: {words_in(box)}"
        if caption := box.parts.get(Caption):
            inks.append((box.words, ink_of(box, caption, resources), box.parts.get(Clipped)))
            if caption.cut or not inside(inks[-1][1], edges(box)):
                yield f"cut off: {box.words}"
            if re.search(r"\{\w+\}", box.words):
                yield f"a value is missing: {box.words}"
    for (first, one, clip), (second, other, other_clip) in combinations(inks, 2):
        if clip != other_clip:
            one, other = in_sight(one, clip), in_sight(other, other_clip)
        if all(max(one[axis], other[axis]) + 1 < min(one[axis + 2], other[axis + 2]) for axis in (0, 1)):
            yield f"overlapping: {first} / {second}"
    texts = resources.catalog.get(Language, resources.settings.language).texts
    for message in phrases(tree):
        if message.default is None and message.key not in texts:
            yield f"untranslated: {message.key}"


def descendants(box):
    for child in box.children:
        yield box, child
        yield from descendants(child)


def phrases(item):
    if isinstance(item, Phrase):
        yield item
    for part in item.values if isinstance(item, Phrase) else item if isinstance(item, tuple) else ():
        yield from phrases(part)


def words_in(box):
    return [one.words for one in (box, *(child for _, child in descendants(box))) if one.words]


def edges(box):
    return box.x, box.y, box.x + box.width, box.y + box.height


def content_of(box):
    """Its edges, and below them whatever can be scrolled to."""
    left, top, right, bottom = edges(box)
    return left, top, right, bottom + (box.parts[Scrolling].most if Scrolling in box.parts else 0)


def in_sight(ink, clip):
    return (ink[0], max(ink[1], clip.top), ink[2], min(ink[3], clip.bottom)) if clip else ink


def ink_of(box, caption, resources):
    width = max(
        resources.gallery.typeface.width(line, caption.size, box.style.bold) for line in caption.lines
    )
    height = len(caption.lines) * caption.size * LINE_HEIGHT
    left, top = box.x + (box.width - width) * SHARE[box.style.align], box.y + (box.height - height) / 2
    return left, top, left + width, top + height


def inside(inner, outer):
    """A pixel may be lost to rounding."""
    return all(inner[axis] >= outer[axis] - 1 and inner[axis + 2] <= outer[axis + 2] + 1 for axis in (0, 1))


def faults_on(stops, user):
    """The faults, and the names of the panels."""
    found, visited = set(), set()
    user.game.thinker = QuickThinker("rush")
    for _ in stops:
        visited.add(user.top)
        found |= {f"{user.top}: {fault}" for fault in screen_faults(user)}
    return "\n".join(sorted(found)), visited


@pytest.mark.parametrize("language", LANGUAGES)
def test_everything_fits_on_every_screen(home, language):
    misspelt = MARKSMAN | {"id": "typo", "components": {"Helth": {}, "Weapon": {"damage": -1}}}
    write(mods_folder(), {"marksman.json": [MARKSMAN, MOOR], "typo.json": misspelt})
    write(home, {"settings.json": {"language": language, "speed": "instant"}})
    with Driver() as user:
        found, visited = faults_on(tour(user), user)
    assert not found, found
    assert visited == panels_of(None), "a new screen or panel needs a stop on the tour"


def test_the_menus_and_a_battle_work_at_the_largest_size_in_the_largest_window(home):
    write(mods_folder(), {"marksman.json": [MARKSMAN, MOOR]})
    write(home, {"settings.json": {"interface_scale": 150, "speed": "instant"}})
    with Driver((3840, 2160)) as user:
        found, _ = faults_on(chain(menus(user), whole_battle(user)), user)
    assert not found, found


@pytest.mark.parametrize(
    ("words", "layout", "fault"),
    [
        ([verbatim("Over the top")], {"width": 30}, "cut off"),
        ([verbatim("Over the top")], {"height": 8}, "outside its parent"),
        ([verbatim("Over"), verbatim("the top")], {"flow": "stack"}, "overlapping"),
        ([phrase("no.such_key")], {}, "untranslated"),
        ([phrase("page", page=1)], {}, "a value is missing"),
    ],
)
def test_each_kind_of_fault_is_found(screen, words, layout, fault):
    tree = node("centred", node("row", [node("text_body", one) for one in words], **layout))
    assert [one.partition(":")[0] for one in faults(tree, screen.resources, Viewport(1280, 720))] == [fault]
