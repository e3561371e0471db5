"""Builds the committed assets from their text sources: `python -m tools.build_assets`."""

import argparse
from pathlib import Path

from tools.art import sprites
from tools.art.contact_sheet import contact_sheet
from tools.art.source import SourceError
from tools.sound import sounds

ASSETS = Path(__file__).resolve().parent.parent / "assets"
ART_SOURCE = ASSETS / "source" / "art"
SPRITES = ASSETS / "sprites"
SOUND_SOURCE = ASSETS / "source" / "sound"
SOUNDS = ASSETS / "sounds"


def main() -> None:
    parser = argparse.ArgumentParser(description="Build the assets from their text sources.")
    parser.add_argument("--contact-sheet", type=Path, metavar="OUT.png", help="also draw the sprites")
    arguments = parser.parse_args()
    try:
        built = sprites.build(ART_SOURCE)
        print(f"{len(built)} sprites, {len(sprites.write(built, SPRITES))} changed")
        if arguments.contact_sheet:
            contact_sheet(built).save(arguments.contact_sheet, format="PNG")
        heard = sounds.build(SOUND_SOURCE)
        print(f"{len(heard)} sounds, {len(sounds.write(heard, SOUNDS))} changed")
    except (SourceError, OSError) as error:
        raise SystemExit(str(error)) from error


if __name__ == "__main__":
    main()
