"""The parts of a full-screen picture: skies, hills, far trees and light."""

from random import Random

import numpy as np

from pixels import blank, coordinates, distance, dither, grid, lighten, noise, recolour, shift, stamp, stand

WIDTH, HEIGHT = 320, 180
XS, YS = coordinates(blank(WIDTH, HEIGHT))
DITHER = dither(XS)

# What each colour becomes near a flame, and at night.
WARMED = dict(zip("k12345fFgGhuUvVbBn", "1vnNttFgGhHvVVpBnN"))
NIGHTED = dict(zip("12345wFgGhHbBnNtsrRoUcCvVp", "k12345fFggGkbBnnN1rRuUc1vV"))

COTTAGES = [
    grid("""
        ...........33...
        ....aaaaaaa22a..
        ...aaaaaaaaaazz.
        ..aazaazaazazzzz
        .azzzzzzzzzzzzzz
        ..1111111111111.
        ..3333333333222.
        ..3yO3311332O22.
        ..3OO3311332o22.
        ..3333311333222.
    """),
    grid("""
        .....a..3...
        ....aaz.2...
        ...aa1zz2...
        ..aa131zz...
        .aa13y31zz..
        aa133O331zz.
        .133333322..
        .3yO33y322..
        .3OO33O322..
        .333333322..
        .333113322..
        .333113322..
    """),
]


def bands(keys, levels, softness=0.45):
    """Colours for levels from 0 up, flat except for a dithered seam between two."""
    return np.array(list(keys))[np.clip(levels + (DITHER - 0.5) * softness, 0, len(keys) - 1).astype(int)]


def sky(keys, rows):
    """Each key begins at its row."""
    return bands(keys, np.interp(YS + 5 * noise(WIDTH, HEIGHT, 80, 12, 1), rows, np.arange(len(rows)) + 0.3))


def stars(picture, count, lowest):
    random = Random(3)
    for index in range(count):
        star = grid(".4. 4w4 .4." if index % 9 == 0 else random.choice("345"))
        stamp(picture, star, random.randrange(WIDTH), int(random.random() ** 1.5 * lowest))


def cloud(picture, x, y, length, body, underside):
    random, shape = Random(x), np.zeros(XS.shape, bool)
    for dx in range(-length, length, 7):
        puff = 2 + 6 * (1 - abs(dx) / length) * random.uniform(0.4, 1)
        shape |= (distance(picture, x + dx, y, puff * 2.4, puff) < 1) & (YS < y + 1 + dx // 14 % 2)
    picture[shape] = body
    picture[shape & ~shift(shape, 2, -2)] = underside


def hill(picture, xs, ys, key, rim=None, rough=5):
    """Fills below a line through some points, and returns the line's row in each column."""
    line = np.interp(XS[0], xs, ys) + rough * (noise(WIDTH, 1, 10, 1, int(sum(ys)))[0] - 0.5)
    shape = YS > line
    picture[shape] = key
    picture[shape & ~shift(shape, 0, 1)] = rim or key
    return line.astype(int)


def fir(height, key):
    picture = blank(height | 1, height)
    for y in range(height):
        half = int(y * 0.24 + y % 4 * min(0.7, y / 14))
        picture[y, height // 2 - half : height // 2 + half + 1] = key
    return picture


def firs(picture, line, columns, height, key):
    random = Random(height)
    for x in columns:
        stand(picture, fir(random.randint(height * 3 // 5, height), key), x + random.randrange(3), line[x] + 4)


def blades(picture, line, keys, height=6):
    random = Random(5)
    for x in range(0, WIDTH, 2):
        lean, key = random.uniform(-0.4, 0.4), random.choice(keys)
        for up in range(random.randrange(height)):
            stamp(picture, grid(key), int(x + lean * up), line[x] + 1 - up)


def mist(picture, y, depth, seed):
    thickness = noise(WIDTH, HEIGHT, 64, 4, seed) - np.abs(YS - y) / depth
    lighten(picture, thickness + (DITHER - 0.5) * 0.15 > 0.25)


def warm(picture, x, y, radii, squash=1.0):
    """Each ring of light warms what it covers by one step."""
    for radius in radii:
        lit = distance(picture, x, y, radius, radius * squash) + (DITHER - 0.5) * 0.25 < 1
        picture[lit] = recolour(picture, WARMED)[lit]


def fireflies(picture, count, top, bottom, seed=1):
    random = Random(seed)
    for index in range(count):
        spark = grid(".O. OYO .O." if index % 4 == 0 else random.choice("yO"))
        stamp(picture, spark, random.randrange(WIDTH), random.randrange(top, bottom))


def hamlet(picture, places):
    for index, (x, y) in enumerate(places):
        stand(picture, recolour(COTTAGES[index % 2], "az", ["Rr", "Uu", "nB"][index % 3]), x, y)
