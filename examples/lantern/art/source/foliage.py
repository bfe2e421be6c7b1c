"""Trees, bushes and the forest's roof, built from hand-drawn trunks and tufts of leaves."""

from random import Random

import numpy as np

from pixels import blank, darken, distance, framed, grid, grids, grounded, mirror, outline, recolour, stamp, stand

GREEN, DEEP, AMBER, BLOSSOM = "FgGhH", "fFgGh", "rRoOy", "2vVps"
FLOWERS = {"daisies": "w5y", "poppies": "oRy", "pinks": "pVY", "bluebells": "cUC"}

LEAVES = grids("""
    .xxx.  ..xx.  .xx..
    xxxxx  xxxxx  xxxx.
    xxxxx  xxxx.  xxxxx
    xoxox  .xox.  oxox.
    .....  ..o..  .o...
""")
TRUNK = grid("""
    bb..bbbb..bb
    .bb.bbbb.bb.
    ..bbbbbbbb..
    ...bBbbbb...
    ...BBBbbb...
    ...nBBBbb...
    ...nnBBbb...
    ...NnBnBb...
    ...NnBnBb...
    ...nnnBBb...
    ..nNnnBBBb..
    .nNnBnnBBBb.
    nnB.BnB.bBBb
""")
BOUGH = grid("""
    .........hG.........
    ........hGGg........
    .......hGGggF.......
    ......hGGGggFF......
    .....hGGgGggFgF.....
    ....hhGGgGgggFFF....
    ..hhGGGgGGgFggFFFF..
    hhGGgGGgGggFgggFFFFf
    .Gg.gGgFGggFFggFfFf.
    ....gF.fFgFffFF.f...
""")


def clump(onto, x, y, radius, ramp, random):
    """A ball of leaves."""
    onto[distance(onto, x, y + 1, radius - 1, radius * 0.9) < 1] = ramp[0]
    tufts = []
    for dy in range(-radius, radius + 1, 2):
        for dx in range(-radius + dy % 4 // 2, radius + 1, 3):
            if np.hypot(dx, dy * 1.1) < radius - random.uniform(0, 1.5):
                glare = np.hypot(dx + radius * 0.3, dy + radius * 0.6) / radius + random.uniform(-0.2, 0.2)
                tufts.append((int(np.digitize(-glare, [-1.3, -0.85, -0.42])), dx, dy))
    for light, dx, dy in sorted(tufts):
        keys = ramp[light] + ramp[max(light - 1, 0)]
        stamp(onto, recolour(random.choice(LEAVES), "xo", keys), x + dx - 2, y + dy - 2)
    if len(ramp) > 4:
        for dx, dy in [(-3, -2), (0, -3), (-1, 0)]:
            stamp(onto, recolour(grid("xx"), "x", ramp[4]), x + dx - radius // 4, y + dy - radius // 3)


def crown(width, height, clumps, ramp, seed):
    """Clumps are x, y and radius, from back to front. Those low down or to the right are in shade."""
    random, leaves = Random(seed), blank(width, height)
    for x, y, radius in clumps:
        clump(leaves, x, y, radius, ramp if x / width + y / height < 1.12 else ramp[0] + ramp[:3], random)
    return leaves


def oak(ramp=GREEN, seed=1):
    clumps = [(31, 31, 9), (14, 31, 9), (36, 22, 9), (23, 33, 8), (10, 22, 9), (30, 12, 9), (18, 11, 10), (22, 22, 10)]
    tree = framed(TRUNK, 46, 52)
    return grounded(outline(stamp(tree, crown(46, 44, clumps, ramp, seed), 0, 0)), 15, 5)


def birch(ramp=AMBER):
    trunk = grid("3..33 .333. .443. .544. .w54. .115. .w54. .w54. .w51. .w54. .154. .w54. w5543")
    clumps = [(20, 24, 8), (10, 23, 8), (19, 14, 8), (14, 9, 8), (12, 17, 7)]
    return grounded(outline(stamp(framed(trunk, 30, 42), crown(30, 34, clumps, ramp, 4), 0, 0)), 10, 4)


def pine():
    tree = framed(TRUNK[6:], 30, 50)
    for y, spread in [(43, 5), (36, 3), (29, 2), (22, 0)]:
        for dx in (spread, -spread, 0):
            stand(tree, darken(BOUGH.copy(), dx > 0), 15 + dx, y - (dx == 0) * (spread // 2))
    stand(tree, BOUGH[:7], 15, 15)
    stand(tree, BOUGH[:5], 15, 9)
    return grounded(outline(tree), 12, 4)


def dead_tree():
    return grounded(outline(grid("""
        ......4...........
        ......4......3....
        .4....43....33....
        .43...43....3...3.
        ..43..43...33..32.
        ..443.43..332332..
        ...44343..3222....
        .....4433332......
        4.....44332.......
        43....4332........
        .433..4332........
        ..44334322........
        ....444322........
        ......4332........
        ......41k2........
        ......4kk2........
        ......43k2........
        ......4332........
        ......4332........
        .....G4332........
        ....4Gg3322.......
        ..44G.gg.3222.....
    """)), 8)


def bush(ramp=GREEN, berries=None):
    leaves = crown(22, 16, [(15, 9, 6), (6, 9, 6), (10, 7, 7)], ramp, 2)
    for x, y in [(4, 8), (9, 4), (12, 10), (16, 6)] if berries else []:
        stamp(leaves, grid(berries), x, y)
    return grounded(outline(leaves, "f"), 11)


def canopy(corners, variant=0):
    """A terrain of treetops, with one clump on each covered corner and smaller ones between them."""
    leaves = blank(48, 48)
    on = [corners >> bit & 1 for bit in range(4)]
    stamp(leaves, blank(16, 16, "f" if corners == 15 else "."), 16, 16)
    for x, y, first, second in [(24, 16, 0, 1), (16, 24, 0, 2), (32, 24, 1, 3), (24, 32, 2, 3)]:
        if on[first] and on[second]:
            clump(leaves, x, y, 6, "kfff", Random(1))
    for bit in range(4):
        if bit == 2 and sum(on) >= 3:
            clump(leaves, 24, 24, 6, ["kffF", "ffFF", "kfff"][variant % 3], Random(variant))
        if on[bit]:
            clump(leaves, 16 + bit % 2 * 16, 16 + bit // 2 * 16, 9, "ffFF", Random(2))
    return outline(leaves, "k")[17:33, 17:33]


def flowers(petal, heart, seed):
    """The petal is two keys, light and dark."""
    shapes = ["..xx.. .xxxz. .xoxz. ..zz.. h.g.h. .ggg..", "xx.... xz.xx. .g.xz. .gh.g. hg.gg. .ggF..", ".xx. xoxz .zz. .g.h .gg."]
    random, tile = Random(seed), blank(16, 16)
    for shape, (x, y) in zip(shapes, random.sample([(0, 1), (8, 0), (1, 8), (8, 8)], 3)):
        stamp(tile, recolour(grid(shape), "xzo", petal + heart), x + random.randrange(3), y + random.randrange(3))
    return tile


def treetop(ramp, seed):
    """Two tiles by two, to lay along the edge of a canopy."""
    clumps = [(21, 20, 8), (9, 20, 8), (19, 10, 8), (11, 10, 8), (14, 16, 8)]
    return outline(crown(30, 30, clumps, ramp, seed))


def small_plants():
    """Tiles to strew on the ground."""
    tall_grass, fern, reeds, toadstools = grids("""
        ....H.......  .....h......  ..B.....B...  ............
        .h..h...h...  .h..hG...h..  ..B..B..B...  ..RwR.......
        .h..h..hG...  ..hG.G.hG...  ..h..B..h...  .RRRRw......
        .Gh.Gh.hG.h.  h..GhGGg..G.  ..h..h..G..h  .rwRrr..oR..
        ..G.GG.G..G.  .hG.GGg.GGg.  h.G..G.hG.h.  ...w...RRwr.
        h.GgGgGG.Gg.  ..GGgGgGgF..  .hG.hG.G..G.  ...5....5...
        .GgGggGgGg..  ...FgFgFF...  ..GgG.gG.Gg.  ..F5F..F5F..
        ..gFgFgFg...  ....FFF.....  ...gg.gggg..  ............
    """)
    lily, lily_flower, cabbage, pumpkin = grids("""
        ..........  ..........  ...ffffff...  ......hG....
        ..........  ..........  .ffGhhhhGff.  ..bbbbgbbb..
        ..........  ....p.....  fGGhHHHHhGGf  .bOyOoGOOob.
        ..HHhh....  ..pwpwp...  fhGhHYHHhGhf  bOyyoOOoOoRb
        .Hhhhhh...  .hVpypVh..  fhGhHHHhhGGf  bOyOoOOoOoRb
        .Hhh......  HhhVVVhhG.  fGhGhhhhGGgf  bOOOoOOoOoRb
        .GhhhhG...  .Ghhh.hG..  fgGhGGGGGggf  boOOoOOooRRb
        ..GGGG.Hh.  ..GG......  .ffgGGgggff.  .boRRooRRRb.
        .......GG.  ..........  ...ffffff...  ..bbbbbbbb..
    """)
    plants = {
        "tall_grass": tall_grass, "fern": fern, "reeds": reeds, "toadstools": toadstools, "lily": lily,
        "lily_flower": lily_flower, "cabbage": cabbage, "pumpkin": pumpkin,
        "leaves": grid("oO........ .n.....on. .......... .......... ...nO..... .......... .........o .on......n"),
    }
    tiles = {name: framed(plant, 16, 16, 4) for name, plant in plants.items()}
    for seed, (name, keys) in enumerate(FLOWERS.items()):
        tiles[name] = flowers(keys[:2], keys[2], seed)
    return tiles


def sprites():
    stump = mirror(grid("...NNN .NNttt NttNNN NtNttt nNNttt nBnNNN nBnnBn nBnnBn nnBnBn B.BB.B"))
    return {
        "oak": [oak()], "old_oak": [oak(DEEP, 2)], "maple": [oak(AMBER, 3)], "birch": [birch()],
        "cherry": [birch(BLOSSOM)], "pine": [pine()], "dead_tree": [dead_tree()], "bush": [bush()],
        "rose_bush": [bush(GREEN, "pw Vp")], "bramble": [bush(DEEP, "o. RR")], "stump": [grounded(outline(stump), 8)],
    }
