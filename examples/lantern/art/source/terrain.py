"""Ground textures, and the edges between them.

A terrain is 16 tiles, one for each choice of corners that it covers: 1 is the top left, 2 the top right,
4 the bottom left and 8 the bottom right. It is clear elsewhere, so it can lie on any other.
"""

from random import Random

import numpy as np

from pixels import blank, darken, grid, grids, lighten, noise, recolour, repeat, stamp

TUFTS = grids("""
    h...h  ..h..  .h...  .....  g...g
    h.h.g  h.h..  .g.h.  .g.g.  .g.g.
    .ggg.  g.g.h  ...g.  ..g..  .....
""")
PEBBLES = grids("""
    .tt.  tt.  nn.  n..  .55.
    .nn.  ...  ...  ..n  5443
    ....  ...  ...  ...  .nn.
""")
COBBLES = grid("""
    3555443355544433
    5444444354444443
    4444444344444443
    3444443334444433
    3333333333333333
    5443355443355553
    4444354444354444
    4444344444344444
    4443344444334444
    3333334443333333
    3355433333355433
    3544443555344443
    3444435444434443
    3444434444433433
    3344333444333333
    3333333333333333
""")
ROCK_FACE = grid("""
    3321343332213433
    3321333332211333
    3221333322221233
    2213333222111122
    2113322211344311
    1132221113433332
    1343111213333322
    3433332113333222
    3333332213332221
    3333322212222211
    2333222211122113
    1222222134411134
    1122211343332133
    4311113333322133
    3332123333222123
    3322113332221112
""")


def scatter(ground, marks, count, seed):
    """A tile of one colour with a few marks that do not touch."""
    random, tile = Random(seed), blank(16, 16, ground)
    for x, y in random.sample([(0, 0), (8, 1), (1, 8), (8, 8)], count):
        stamp(tile, random.choice(marks), x + random.randrange(4), y + random.randrange(5))
    return tile


def grass(variant):
    return scatter("G", TUFTS, [0, 1, 1, 2, 2, 3][variant % 6], variant)


def moss(variant):
    return recolour(grass(variant), "gGh", "FgG")


def dirt(variant):
    return scatter("N", PEBBLES[: 5 if variant == 5 else 4], 1 + variant % 3, variant + 20)


def cave_floor(variant):
    cracks = grids("""
        22...  .44.  ...2.  44.  .....
        ..22.  4332  222..  22.  .222.
        ...2.  .22.  .44..  ...  .....
    """)
    return scatter("3", cracks, [0, 1, 1, 2, 2, 3][variant % 6], variant + 40)


def river_bed(variant):
    stones = grids("""
        .55.  44.  .Nt  ....
        5443  uu.  .uu  .FF.
        .uu.  ...  ...  F..F
    """)
    return scatter("U", stones, 1 + variant % 3, variant + 60)


class Edge:
    """The shape of a terrain in one tile. `reach` moves its border outwards, and `rough` frays it."""

    def __init__(self, corners, reach=0.0, rough=0.25, seed=1):
        along = np.clip((np.arange(-8, 24) + 0.5) / 16, 0, 1)
        x, y = np.meshgrid(along, along)
        weights = [(1 - x) * (1 - y), x * (1 - y), (1 - x) * y, x * y]
        cover = sum(weight * (corners >> bit & 1) for bit, weight in enumerate(weights))
        fray = np.roll(np.tile(noise(16, 16, 4, 4, seed), (2, 2)), (8, 8), (0, 1)) - 0.5
        self._mask = cover + fray * rough > 0.5 - reach
        self.inside = self.at(0, 0)

    def at(self, dx, dy):
        """Whether the terrain covers the pixel dx, dy away from each pixel."""
        return self._mask[8 + dy : 24 + dy, 8 + dx : 24 + dx]

    def rim(self, dx, dy):
        return self.inside & ~self.at(dx, dy)

    def border(self):
        return self.rim(1, 0) | self.rim(-1, 0) | self.rim(0, 1) | self.rim(0, -1)

    def fill(self, texture):
        return np.where(self.inside, texture, ".")


def path(corners, variant=0):
    edge = Edge(corners, 0, 0.3, 3)
    tile = edge.fill(dirt(variant))
    tile[edge.rim(0, -2) | edge.border()] = "n"
    tile[~edge.inside & edge.at(0, 1)] = "_"
    return tile


def trail(corners, variant=0):
    return darken(path(corners, variant))


def gravel(corners, variant=0):
    edge = Edge(corners, 0, 0.7, 9)
    return edge.fill(recolour(dirt(variant), "Ntn54", "23143"))


def cobbles(corners, variant=0):
    edge = Edge(corners, 0.1, 0.3, 5)
    texture = recolour(COBBLES, "345", "455")
    x, y = [(4, 12), (9, 6), (1, 1)][variant % 3]
    stamp(texture, grid("ss s." if variant % 2 else "www"), x, y)
    if variant > 3:
        stamp(texture, grid(".G.. gGg. .gGg"), variant * 5 % 12, 7)
    tile = edge.fill(texture)
    tile[edge.border()] = "3"
    tile[~edge.inside & edge.at(0, -1)] = "_"
    return tile


def cave_paving(corners, variant=0):
    return recolour(cobbles(corners, variant), "345swGg", "2345533")


def soil(corners, variant=0):
    edge = Edge(corners, 0.3, 0.2, 3)
    tile = edge.fill(repeat(grid("nnnnNnnn nBnnnnnB BBBBBBBB BBBbBBBB BBBBBBBB bBBBBBbB BBBBBBBB BnnBnnnB"), 16, 16))
    tile[edge.border()] = "B"
    return tile


def patch(texture):
    """A terrain of plain texture, whose border is ragged like grass."""

    def tile(corners, variant=0):
        edge = Edge(corners, 0, 0.6, 8)
        blades = np.arange(16) % 3 == 0
        return np.where(np.where(blades, edge.at(0, 2), edge.inside), texture(variant), ".")

    return tile


def shore(corners, variant=0):
    """The bed under `water`, and its bank."""
    edge = Edge(corners, 0.24, 0.14)
    tile = edge.fill(river_bed(variant))
    tile[edge.rim(7, 0) | edge.rim(0, 7)] = "h"
    tile[edge.rim(4, 0) | edge.rim(0, 4)] = "t"
    tile[edge.rim(0, -4)] = "B"
    tile[edge.rim(0, -2)] = "n"
    tile[edge.border()] = "b"
    tile[~edge.inside & (edge.at(0, -1) | edge.at(0, 1))] = "h"
    return tile


def cave_shore(corners, variant=0):
    return recolour(shore(corners, variant), "hnBbtNFU", "321k44cu")


def water(corners, frame, variant=0):
    edge = Edge(corners, 0.24, 0.14)
    wet = edge.inside & ~edge.border() & edge.at(0, -4)
    tile = blank(16, 16, "~")
    ripples = grids("""
        .....  .....  .+C+.  +...+
        ..+..  .+++.  +...+  .....
    """)
    for index, (x, y) in enumerate([[(1, 3), (9, 11)], [(8, 5)], [(3, 9)]][variant % 3]):
        stamp(tile, ripples[(frame + index * 2 + variant) % 4], x, y)
    tile[edge.rim(0, -8) | edge.rim(-4, 0)] = "="
    lap = [2, 2, 3, 3][frame]
    foam = edge.rim(lap, 0) | edge.rim(-2, 0) | edge.rim(0, lap) | edge.rim(0, -5)
    tile[foam & (np.roll(noise(16, 16, 4, 4, 2), frame * 4, 1) > 0.3)] = "+"
    return np.where(wet, tile, ".")


def rock_face(corners, variant=0):
    """A wall. Paint it under a `rock_top` or a `cliff_top`, and one row further down."""
    edge = Edge(corners, 0.25, 0.14, 4)
    tile = edge.fill(ROCK_FACE)
    darken(tile, edge.rim(0, 5) | edge.rim(3, 0))
    tile[edge.border()] = "k"
    tile[~edge.inside & (edge.at(0, -3) | edge.at(-2, -1))] = "_"
    return tile


def rock_top(corners, variant=0):
    edge = Edge(corners, 0.25, 0.14, 4)
    lumps = grids("""
        .11.  11.  ....
        1111  ...  .1..
    """)
    tile = edge.fill(scatter("k", lumps, variant % 3, variant))
    for depth, key in [(8, "1"), (5, "2"), (3, "3")]:
        tile[edge.rim(depth, 0) | edge.rim(-depth, 0) | edge.rim(0, depth) | edge.rim(0, -depth)] = key
    lighten(tile, (edge.rim(0, 3) | edge.rim(0, -3) | edge.rim(-3, 0)) & (noise(16, 16, 4, 4, 6) > 0.4))
    tile[edge.border()] = "k"
    return tile


def cliff_face(corners, variant=0):
    return recolour(rock_face(corners, variant), "1234", "2345")


def cliff_top(corners, variant=0):
    edge = Edge(corners, 0.25, 0.14, 4)
    tile = edge.fill(moss(variant))
    tile[edge.rim(0, 4) | edge.rim(-3, 0) | edge.rim(3, 0) | edge.rim(0, -2)] = "G"
    tile[edge.rim(0, 2) & (np.arange(16) % 4 < 3)] = "h"
    tile[edge.border()] = "f"
    return tile


def undergrowth(corners, variant=0):
    """The dark between trunks. Paint it under a canopy, and one row further down."""
    edge = Edge(corners, 0.15, 0.3, 7)
    trunks = repeat(grid("fffkBnBbkfffkbkf"), 16, 16)
    tile = edge.fill(darken(trunks.copy(), edge.at(0, 8)))
    tile[edge.rim(0, 2) & (tile == "f") | edge.rim(2, 0) | edge.rim(-2, 0)] = "F"
    tile[~edge.inside & (edge.at(0, -4) | edge.at(-2, -2))] = "_"
    return tile


def fog(width=128, height=128):
    """Wisps that repeat in both directions."""
    density = 0.65 * noise(width, height, 64, 16, 11) + 0.35 * noise(width, height, 16, 8, 12)
    return np.array(list(".,;:"))[np.digitize(density, [0.5, 0.6, 0.72])]
