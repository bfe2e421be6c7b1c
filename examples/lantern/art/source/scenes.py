"""Pictures that fill the screen: the title, the endings, the battles and the meadow."""

from random import Random

import numpy as np

import battlers
import buildings
import characters
import creatures
import foliage
import interface
import props
import terrain
from landscape import (
    DITHER, HEIGHT, NIGHTED, WIDTH, XS, YS, bands, blades, cloud, fireflies, firs, hamlet, hill, mist, sky, stars, warm,
)
from pixels import (
    darken, distance, flip, grid, lighten, noise, outline, polygon, recolour, repeat, sheet, shift, stamp, stand,
)

FAR_LANTERN = grid("""
    ......O......
    .....UUu.....
    ...UUUUuuu...
    UUUUUUuuuuuuu
    ..NNNNnnnnn..
    ..nk3kkkkkB..
    ..n3kkkkkkB..
    ..nkkkkkkkB..
    ..nkkkRkkkB..
    ..nkkrorkkB..
    ..NNNnnnnBB..
    ....43322....
    .....332.....
    .....432.....
    .....432.....
    .....332.....
    .....432.....
    ....43322....
    ..443333222..
""")


def boughs(picture, clumps, ramp):
    random = Random(1)
    for x, y, radius in clumps:
        foliage.clump(picture, x, y, radius, ramp, random)


def title():
    """The menu has the lake, from x 110 to 210 and y 122 to 172."""
    picture = sky("1uvVpOy", [0, 22, 48, 70, 86, 98, 110])
    stars(picture, 70, 60)
    picture[distance(picture, 150, 103, 15, 15) < 1] = "Y"
    for x, y, length, keys in [(40, 70, 42, "vp"), (268, 60, 48, "vV"), (200, 86, 30, "VO"), (104, 90, 24, "Vy")]:
        cloud(picture, x, y, length, *keys)
    hill(picture, [0, 30, 62, 84, 130, 160, 200, 235, 320], [92, 80, 96, 90, 104, 103, 94, 78, 96], "V", "p")
    line = hill(picture, [0, 60, 150, 220, 320], [98, 104, 113, 108, 100], "v")
    firs(picture, line, [*range(0, 128, 4), *range(180, 320, 4)], 13, "v")
    mist(picture, 111, 9, 2)

    lake = bands("Vvu1", np.interp(YS, [114, 119, 128, 150], [0.4, 1.2, 2.2, 3.4]))
    ripples = noise(WIDTH, HEIGHT, 10, 1, 3)
    lighten(lake, (ripples > 0.88) & (YS < 124 + np.abs(XS - 160) * 0.5))
    glitter = ripples - np.abs(XS - 150) / 50 - (YS - 114) / 12
    lake[glitter > -0.1], lake[glitter > 0.25] = "p", "y"
    picture[114:] = lake[114:]

    shore = picture.copy()
    line = hill(picture, [200, 212, 236, 262, 282, 320], [134, 124, 108, 92, 91, 102], "1", "2", 3)
    firs(picture, line, [216, 222, 229, 298, 305, 312, 318], 20, "1")
    stand(picture, FAR_LANTERN, 272, 94)
    hamlet(picture, [(254, 106), (290, 107), (272, 113), (240, 119), (305, 120), (258, 124), (286, 127), (226, 130)])
    picture[133:] = shore[133:]
    picture[132, 205:] = np.where(ripples[132, 205:] > 0.4, "3", "2")
    water = np.where(ripples + (YS - 133) / 40 < 0.95, "k", shore)
    for y in range(133, 170):
        above = np.roll(picture[265 - y], y % 3 - 1)
        picture[y, line < 266 - y] = np.where(np.isin(above, list("yO")), "o", water[y])[line < 266 - y]

    line = hill(picture, [0, 50, 84, 98, 112, 230, 320], [146, 144, 149, 160, 186, 188, 168], "f", "F", 3)
    blades(picture, line, "fF", 7)
    picture[YS + DITHER * 8 > line + 22] = "k"
    picture[polygon(picture, [0, 0, 14, 0, 11, 30, 26, 16, 29, 18, 11, 42, 9, 90, 13, 132, 24, 150, 0, 156])] = "k"
    boughs(picture, [(62, -2, 14), (44, 8, 17), (2, 34, 14), (22, 22, 15), (12, 4, 20)], "kkfF")
    for radius in (38, 22):
        lighten(picture, (YS > line - 1) & (distance(picture, 68, 149, radius, radius * 0.36) + DITHER * 0.3 < 1.1))
    darken(picture, distance(picture, 57, 150, 13, 2.5) < 1)
    stand(picture, flip(battlers.wren()), 62, 151)
    for x, y in [(30, 162), (84, 166), (50, 172)]:
        stand(picture, foliage.small_plants()["daisies"], x, y)
    for x, y in [(94, 112), (104, 101), (88, 96)]:
        stamp(picture, grid("Y...Y YYOYY .yOy."), x, y)
    stand(picture, interface.logo(), 160, 52)
    return stand(picture, interface.flourish(110), 160, 58)


def square(picture, lantern):
    """The village around its lantern, with everyone gathered."""
    line = hill(picture, [0, 70, 160, 250, 320], [84, 98, 106, 96, 80], "2", "3")
    firs(picture, line, range(0, WIDTH, 6), 18, "2")
    line = hill(picture, [0, 160, 320], [108, 116, 106], "1")
    hamlet(picture, [(104, 118), (124, 120), (198, 120), (218, 117)])
    line = hill(picture, [0, 160, 320], [128, 121, 128], "F", rough=2)
    blades(picture, line, "F")
    paving = distance(picture, 160, 146, 96, 21) + 0.1 * noise(WIDTH, HEIGHT, 4, 2, 1) < 1
    picture[paving] = darken(repeat(terrain.COBBLES, WIDTH, HEIGHT))[paving]
    warm(picture, 160, 140, [130], 0.25)
    for thing, x, y in [
        (foliage.pine(), 88, 128), (foliage.oak(foliage.AMBER), 240, 130),
        (buildings.house(5, "rRoO", "Uc", 1), 40, 138), (buildings.house(4, "uUcC", "rR", 2), 286, 138),
    ]:
        stand(picture, recolour(thing, NIGHTED | {"_": "f", "o": "R"}), x, y)
    stand(picture, recolour(lantern, "_", "2"), 160, 138)
    side, back = characters.SIDE, characters.BACK
    for name, view, x, y in [
        ("brann", side, 96, 146), ("maren", side, 122, 143), ("fen", side, 226, 146), ("sorrel", side, 200, 143),
        ("tobin", back, 128, 161), ("pip", back, 186, 160), ("wren", back, 158, 158),
    ]:
        figure = characters.pose(name, view, 0)
        darken(picture, distance(picture, x, y - 1, 7, 2.5) < 1)
        stand(picture, flip(figure) if x < 160 and view == side else figure, x, y)
    stand(picture, flip(creatures.sprites()["cat"][0]), 202, 161)
    blades(picture, hill(picture, [0, 70, 250, 320], [162, 176, 176, 160], "k"), "k", 9)
    return picture


def ending_blaze():
    spokes = np.sin(np.arctan2(YS - 102, XS - 160) * 14) > 0.2
    levels = np.interp(distance(XS, 160, 102, 1.25, 1) * np.where(spokes, 0.86, 1), [14, 26, 42, 62, 86, 118, 160], range(7))
    picture = bands("YyOoRrv", levels + 0.4)
    square(picture, props.great_lantern(props.FLAMES[0]))
    fireflies(picture, 50, 10, 130)
    return picture


def ending_moths():
    picture = sky("k1uU", [0, 20, 60, 104])
    stars(picture, 110, 90)
    lighten(picture, distance(picture, 236, 40, 38, 38) + DITHER * 0.2 < 1.1)
    moon = distance(picture, 236, 40, 27, 27) < 1
    picture[moon] = np.where(noise(WIDTH, HEIGHT, 7, 6, 5) > 0.72, "s", "w")[moon]
    stand(picture, creatures.queen(0, 2), 232, 56)
    lighten(picture, distance(picture, 160, 102, 44, 38) + DITHER * 0.3 < 1.1)
    square(picture, props.great_lantern(props.FLAMES[2]))
    random, moths = Random(4), creatures.moth("yYO")
    for step in range(260):
        along = step / 260
        x = int(160 - np.sin(along * 8.2) * (26 + 135 * along) * (1 - along**6) + random.gauss(0, 4))
        y = int(92 - 78 * along + np.cos(along * 8.2) * 9 + random.gauss(0, 4))
        if distance(picture, 236, 40, 30, 30)[y, min(max(x, 0), WIDTH - 1)] < 1:
            continue
        small = grid(random.choice(["YY.YY YyOyY .y.y.", "y.y .O.", "y", "O", "C", "y"]))
        stand(picture, recolour(moths[0], "1", ".") if step % 21 == 10 else small, x, y)
    fireflies(picture, 24, 100, 165)
    return picture


def trunks(picture, columns, width, foot, keys):
    """Keys are the lit side and the rest."""
    for x in columns:
        centre = x + 2 * np.sin(YS / 30 + x)
        half = width / 2 + width * 0.7 * np.exp((YS - foot) / 5)
        shape = (np.abs(XS - centre) < half) & (YS < foot + np.sin(XS) * (width > 8))
        side = 1 if x % 2 else -1
        shape |= polygon(picture, [x, 52 + x % 13, x + side * 26, 10, x + side * (26 - width // 2), 10, x, 52 + x % 13 - width * 2])
        picture[shape] = keys[1]
        bark = noise(WIDTH, HEIGHT, 1, 12, x) * width * 0.6
        picture[shape & (XS < centre - half * 0.9 + bark)] = keys[0]


def battle_forest():
    """Fighters stand on the clearing, with their feet at about y 116."""
    picture = sky("vVps", [4, 24, 40, 56])
    line = hill(picture, [0, 320], [80, 80], "V")
    firs(picture, line, range(3, WIDTH, 7), 40, "p")
    firs(picture, line, range(0, WIDTH, 11), 26, "V")
    trunks(picture, [22, 61, 96, 133, 190, 221, 262, 301], 4, 86, "vv")
    boughs(picture, [(x, 12 + x * 7 % 13, 15) for x in range(0, 330, 21)], "vvvv")
    trunks(picture, [44, 83, 240, 277], 9, 92, "21")
    boughs(picture, [(x, 92 - x * 5 % 7, 9) for x in range(0, 330, 13)], "fFFg")
    ground = bands("FgGgFf", np.interp(YS, [90, 96, 104, 126, 142, 166], np.arange(6) + 0.3))
    picture[92:] = ground[92:]
    clearing = distance(picture, 160, 115, 112, 14) + 0.3 * noise(WIDTH, HEIGHT, 8, 2, 2)
    picture[clearing < 1.1], picture[clearing < 0.9] = "n", "N"
    random, plants = Random(2), foliage.small_plants()
    for _ in range(260):
        x, y = random.randrange(WIDTH), random.randrange(96, HEIGHT)
        if clearing[y, x] > 1.15:
            tuft = random.choice(terrain.TUFTS)
            stand(picture, tuft if y < 130 else darken(darken(tuft.copy())), x, y)
        elif random.random() < 0.5:
            stand(picture, random.choice(terrain.PEBBLES[:4]), x, y)
    trunks(picture, [11, 310], 22, 116, "Bb")
    boughs(picture, [(x, 26 - int(32 * np.sin(x / 102)) + x * 3 % 7, 16) for x in range(0, 330, 16)], "kfFg")
    boughs(picture, [(x, -2, 17) for x in (0, 26, 52, 268, 294, 320)], "kffF")
    for name, x, y in [("fern", 34, 122), ("toadstools", 284, 126), ("bluebells", 48, 108), ("fern", 268, 106), ("daisies", 20, 136)]:
        stand(picture, plants[name], x, y)
    stand(picture, outline(props.GLOWCAP, "u"), 24, 119)
    fireflies(picture, 14, 40, 100)
    return picture


def spikes(picture, columns, base, length, keys):
    """Stalactites, or stalagmites if the length is negative."""
    random = Random(base + length)
    for x in columns:
        tip, half = base + length * random.uniform(0.35, 1), random.randint(5, 10)
        middle = (base + tip) / 2
        shape = polygon(picture, [x - half, base, x - half / 2.5, middle, x, tip, x + half / 2.5, middle, x + half, base])
        picture[shape] = keys[1]
        picture[shape & (XS < x - 1 + 2 * noise(WIDTH, HEIGHT, 2, 4, 1))] = keys[0]


def battle_cave():
    depth = distance(XS, 160, 84, 150, 74) + 0.16 * noise(WIDTH, HEIGHT, 9, 16, 2)
    picture = bands("cUu1k", np.interp(depth, [0.12, 0.34, 0.62, 0.9, 1.2], np.arange(5) + 0.4), 0.3)
    spikes(picture, [104, 121, 139, 186, 204, 222], 88, -36, "uu")
    spikes(picture, range(70, 260, 15), 10, 50, "u1")
    picture[:12] = "1"
    spikes(picture, [30, 48, 70, 88, 238, 256, 280, 296], 94, -58, "21")
    picture[86:96] = np.where(noise(WIDTH, HEIGHT, 12, 1, 3) - np.abs(XS - 160) / 170 > 0.35, "c", "u")[86:96]
    line = hill(picture, [0, 70, 160, 250, 320], [84, 92, 96, 92, 84], "2", "4")
    floor = bands("321k", np.interp(distance(XS, 160, 112, 130, 20), [0.5, 1, 1.9, 3.2], np.arange(4) + 0.6))
    picture[YS > line + 2] = floor[YS > line + 2]
    random = Random(6)
    for _ in range(70):
        x, y = random.randrange(WIDTH), random.randrange(100, HEIGHT)
        slab = distance(picture, x, y, random.randint(2, 7), 1.4) < 1
        darken(picture, shift(slab, 1, 1) & ~slab)
        lighten(picture, slab & (y < 130 and x % 3 == 0))
    spikes(picture, range(0, 330, 19), -1, 32, "1k")
    spikes(picture, [3, 18, 304, 318], -1, 96, "1k")
    for keys, x, y in [("CcUu", 40, 102), ("CcUu", 26, 112), ("pVv1", 284, 102), ("pVv1", 299, 114), ("CcUu", 232, 96), ("pVv1", 80, 96)]:
        lighten(picture, distance(picture, x, y - 2, 17, 7) + DITHER * 0.5 < 1.1)
        stand(picture, outline(recolour(props.CRYSTAL, "CcUu", keys)), x, y)
    for thing, x, y in [(props.STALAGMITE, 10, 126), (props.COCOON, 312, 126), (props.GLOWCAP, 54, 104)]:
        stand(picture, outline(thing), x, y)
    return picture


def meadow():
    """The Fireflies arena, seen from above. It is dark and quiet, so that sparks and moths stand out."""
    glade = distance(XS, 160, 92, 170, 100) + 0.3 * noise(WIDTH, HEIGHT, 24, 12, 4)
    picture = bands("Ff", (glade > 1.0 + 0.05 * noise(WIDTH, HEIGHT, 2, 3, 1)) * 1.0, 0)
    random, plants = Random(8), foliage.small_plants()
    marks = sheet([terrain.grass(random.randrange(24)) for _ in range(240)], 20)[:HEIGHT]
    lighten(picture, marks == "h")
    darken(picture, marks == "g")
    for name in ["bluebells", "tall_grass", "fern", "pinks", "tall_grass"] * 7:
        plant = recolour(plants[name], "FgGhHwYpC", "fFggG4VvU")
        stand(picture, plant, random.randrange(WIDTH), random.randrange(20, HEIGHT))
    stone = recolour(props.sprites()["mossy_rock"][0], NIGHTED | {"_": "f"})
    for x, y in [(52, 40), (270, 146), (284, 152), (244, 30), (40, 150)]:
        stand(picture, stone, x, y)
    boughs(picture, [(x, x * 7 % 6 - 4, 12) for x in range(0, 330, 15)], "kfFg")
    boughs(picture, [(x + y * 3 % 5, y, 11) for y in range(10, 190, 15) for x in (-5, 321)], "kfFg")
    boughs(picture, [(x, 188 - x * 7 % 6, 12) for x in range(0, 330, 15)], "kfFg")
    return picture


def pictures():
    return {scene.__name__: scene() for scene in (title, ending_blaze, ending_moths, battle_forest, battle_cave)}
