"""Writes the pictures, sounds and music of the Lantern and Fireflies examples.

    python3 build.py            everything
    python3 build.py pictures   or `sounds`, or `music`
"""

import sys
from pathlib import Path

import numpy as np
import soundfile

import battlers
import buildings
import characters
import creatures
import effects
import foliage
import interface
import music
import portraits
import props
import scenes
import terrain
import tilesets
from palette import COLOURS
from pixels import image, sheet
from synth import RATE

LANTERN = Path(__file__).resolve().parents[2]
# It is left out if this project has been copied away from it.
FIREFLIES = LANTERN.parent / "fireflies"


def prepared(path):
    path.parent.mkdir(parents=True, exist_ok=True)
    return path


def save_pictures(folder, pictures):
    for name, picture in pictures.items():
        image(picture).save(prepared(folder / f"{name}.png"), optimize=True)


def sheets(sprites):
    return {name: sheet(frames) for name, frames in sprites.items()}


def write_pictures():
    art, outdoors = LANTERN / "art", tilesets.outdoors()
    swatches = np.array([list(COLOURS)]).repeat(8, 0).repeat(8, 1)
    save_pictures(art, {"palette": swatches, "icons": sheet(interface.icons()), "panel": interface.panel()})
    save_pictures(art / "tiles", {"outdoors": outdoors.picture(), "cave": tilesets.cave().picture(), "fog": terrain.fog()})
    save_pictures(art / "people", {name: characters.walk_sheet(name) for name in characters.CAST})
    save_pictures(art / "creatures", sheets(creatures.sprites()))
    save_pictures(art / "props", sheets(props.sprites() | foliage.sprites()) | {"stall": buildings.stall()})
    save_pictures(art / "portraits", {name: portraits.portrait(name) for name in portraits.SITTERS})
    save_pictures(art / "battle", battlers.pictures())
    save_pictures(art / "scenes", scenes.pictures())
    prepared(LANTERN / "maps/outdoors.tsx").write_bytes(outdoors.tsx().encode())
    if FIREFLIES.is_dir():
        save_pictures(FIREFLIES / "art", sheets(creatures.firefly_sprites()))
        save_pictures(FIREFLIES / "art", {"meadow": scenes.meadow(), "player": characters.walk_sheet("wren")})


def write_sounds():
    for project, sounds in [(LANTERN, effects.lantern()), (FIREFLIES, effects.fireflies())]:
        for name, samples in sounds.items() if project.is_dir() else ():
            soundfile.write(prepared(project / f"sounds/{name}.wav"), samples, RATE, "PCM_16")


def write_music():
    for name, tune in music.TUNES.items():
        path = prepared(LANTERN / f"sounds/music/{name}.ogg")
        soundfile.write(path, music.perform(tune), RATE, "VORBIS", compression_level=0.7)
        path.write_bytes(with_fixed_serial(path.read_bytes()))


def with_fixed_serial(ogg):
    """The encoder gives each stream a random number, which would change the file on every run."""
    result, start = bytearray(), 0
    while start < len(ogg):
        body = start + 27 + ogg[start + 26]
        end = body + sum(ogg[start + 27 : body])
        page = bytearray(ogg[start:end])
        page[14:18], page[22:26] = b"wick", bytes(4)
        page[22:26] = ogg_checksum(page).to_bytes(4, "little")
        result, start = result + page, end
    return result


def ogg_checksum(page):
    checksum = 0
    for byte in page:
        checksum ^= byte << 24
        for _ in range(8):
            checksum = checksum << 1 ^ (0x104C11DB7 if checksum >> 31 else 0)
    return checksum


if __name__ == "__main__":
    steps = {"pictures": write_pictures, "sounds": write_sounds, "music": write_music}
    chosen = sys.argv[1:] or list(steps)
    if not set(chosen) <= set(steps):
        sys.exit(__doc__)
    for step in chosen:
        steps[step]()
