"""Take the README's screenshots and GIF from the real game: `python -m tools.build_pictures`."""

import os
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from PIL import Image

from components import Attack, Catalog, Command, UseSkill
from components.inputs import PointerMoved
from systems.frontend.camera import rect_of
from tools.battles import show_battle
from trench_ecs.ai.thinker import think
from trench_ecs.match import Match
from trench_ecs.screens.battle.local_source import LocalSource
from trench_ecs.window.launch import hidden_window

if TYPE_CHECKING:
    from trench_ecs.window.window import GameWindow

FOLDER = Path(__file__).resolve().parent.parent / "docs" / "pictures"
SEED, ROUND = 4, 8
GIF_SIZE, GIF_FPS, GIF_SECONDS = (854, 480), 12, 9


def next_command(match: Match, catalog: Catalog) -> Command:
    return think("normal", match.view(match.snapshot.turn.player), catalog, SEED)[0]


def mid_battle(catalog: Catalog) -> Match:
    """Two computer players, stopped before Blue's first shot of a round in clear weather."""
    match = Match.from_catalog(catalog, {"ruleset": "breakthrough", "seed": SEED})
    while True:
        turn, command = match.snapshot.turn, next_command(match, catalog)
        is_shot = turn.round >= ROUND and turn.player == 0 and isinstance(command, Attack)
        if is_shot and not match.state()["counters"]["sky"]:
            return match
        match.apply(command)


def stills(window: "GameWindow", match: Match) -> Iterator[tuple[str, Image.Image]]:
    game = window.game
    game.open.title()
    yield "title", window.screenshot()
    battle = show_battle(game, Match(match.snapshot))
    attack = next_command(match, game.resources.catalog)
    assert isinstance(attack, Attack)
    battle.selection.unit = match.snapshot.occupants[attack.unit].uid
    left, top, side, _ = rect_of(battle.camera, attack.target)
    battle.handle(PointerMoved(left + side / 2, top + side / 2))
    game.frame(0)
    yield "battle", window.screenshot()


def film(window: "GameWindow", match: Match) -> Iterator[Image.Image]:
    game = window.game
    battle = show_battle(game, Match(match.snapshot))
    game.change_settings(auto_phase_end=False, shake=False)
    for _ in range(GIF_FPS * GIF_SECONDS):
        if battle.settled and not battle.over:
            command = next_command(battle.part(LocalSource).match, game.resources.catalog)
            battle.animation.rate = 1 if isinstance(command, Attack | UseSkill) else 2
            with battle.world:
                battle.source.play(command)
        game.frame(1 / GIF_FPS)
        yield window.screenshot()


def save_gif(frames: list[Image.Image], path: Path) -> None:
    """With one palette and no dithering, a frame stores only what moved."""
    samples = frames[:: len(frames) // 8]
    sheet = Image.new("RGB", (frames[0].width, frames[0].height * len(samples)))
    for index, frame in enumerate(samples):
        sheet.paste(frame, (0, index * frame.height))
    palette = sheet.quantize(255, Image.Quantize.MAXCOVERAGE)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(path, save_all=True, append_images=rest, duration=1000 // GIF_FPS, loop=0)


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    with TemporaryDirectory() as home:
        os.environ["TRENCH_ECS_HOME"] = home
        window = hidden_window()
        match = mid_battle(window.game.resources.catalog)
        for name, picture in stills(window, match):
            picture.save(FOLDER / f"{name}.png", optimize=True)
        window.window.close()
        save_gif(list(film(hidden_window(GIF_SIZE), match)), FOLDER / "battle.gif")


if __name__ == "__main__":
    main()
