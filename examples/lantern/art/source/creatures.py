"""Animals and monsters at the size of the map, for both examples. Each is a list of frames that loop."""

from pixels import blank, framed, grid, grids, mirror, outline, recolour, stamp

CAT = grids("""
    o....o......  o....o......  o....o......  o....o......
    OpOOpo......  OpOOpo......  OpOOpo......  OpOOpo......
    OOoOOo...ww.  OOoOOo....w.  OOoOOo.....w  OOoOOo....w.
    OkOOko....O.  OkOOko....O.  OOOOOo....wO  OkOOko....O.
    wwppww....o.  wwppww....oO  wwppww....o.  wwppww....oO
    .wwwwoO...O.  .wwwwoO....O  .wwwwoO...O.  .wwwwoO....O
    .UyUUOoO..o.  .UyUUOoO..o.  .UyUUOoO..o.  .UyUUOoO..o.
    .OwwOOOoO.O.  .OwwOOOoO.O.  .OwwOOOoO.O.  .OwwOOOoO.O.
    .OwwOoOOoo..  .OwwOoOOoo..  .OwwOoOOoo..  .OwwOoOOoo..
    .wOowowwo...  .wOowowwo...  .wOowowwo...  .wOowowwo...
""")
SLIME = grids("""
    ..............  ..............  .......RwR....
    .......RwR....  ..............  ......RRRRw...
    ......RRRRw...  .......RwR....  .....gGgw.....
    ....gGGgwg....  ......RRRRw...  ....GhGgggg...
    ..GhhGgggggF..  ...gGGGgwgg...  ...HGHgHhghG..
    .HHGHHgHhghGG.  .GhhGgggggggF.  ..HYYHHHHhhG..
    .HYYHHHHHhhhG.  HHYYGHgHHhghGG  ..HYkHHHkhhG..
    HHYHkHHHkHhhGG  HYYHHHHHHHhhhG  ..HHkHHHkhhG..
    HHHHkHHHkhhhGG  HHHkkHHHkkhhGG  ..HHHHkHhhhG..
    hHHHHHkHhhhGGG  hHHHHHkHhhhGGG  ..hHHHhhhhGG..
    .hhhhhhhhGGGG.  .hhhhhhhhGGGG.  ...hhhhhGGG...
""")
BAT = grids("""
    ..V........  ...........  ...........
    .VVV...4...  .......4...  .......4...
    VvvVV..43..  .......43..  .......43..
    VvVvVV.4333  ..VVVV.4333  .......4333
    vvVvvVV3y33  .VvvVVV3y33  .....VV3y33
    v.vvvvv3333  VvvVvvv3333  ...VVVv3333
    ....v.v23w2  vv.vvvv23w2  ..VvVvv23w2
    ........222  v...v...222  ..VvVvv.222
    .........2.  .........2.  ..v.v....2.
    ...........  ...........  ..v........
""")
QUEEN_WING = grid("""
    .ppppp..........
    pVVVVppp........
    pVvvVVVVpp......
    pVvyyvVVVVpp....
    pVyYkyvVVVVVp...
    .pvyyvVVvvVVVp..
    .pVvvVVVVVvvVVV.
    ..pVVVVVVVVVvvvv
    ...ppVVVVVVVVvvv
    .....ppppvvvvvvv
    .......VVVVVvvvv
    .....pVVVVVvvVvv
    ....pVVCCVvVVVv.
    ....pVCwcVVVVv..
    ....pVVccVVVp...
    .....pVVVVpp....
    .....pVppp......
    ....pVp.........
    ....pp..........
""")
QUEEN_BODY = mirror(grid("""
    yy.... Oyy... .Oy..y ..O.yy ...OOR ..wwww .w1Cww .w11ww ..5www .wYw55 wYYwYw YwtYwY .ttYtY ..1ttt
    ..1v55 ...5ww ...v33 ...5ww ...v33 ....55 ....v3 .....5
"""))
MOTH = grids("""
    aa..t.  ....t.  ....t.
    aaba.t  .aa..t  ...a.t
    abbaaw  aabaaw  ..abaw
    .aaacw  .aaacw  ..aacw
    ..accw  ..accw  ...ccw
    .aac.t  ...c.t  ...c.t
""")
HAWK_MOTH = grids("""
    oO......y.  ........y.  ........y.
    oOOO.....y  .........y  .........y
    RoyOOO..tt  .oOOOO..tt  .......Ott
    .RkyoOOOkt  oRkyoOOOkt  ....OOOOkt
    ..RRooootN  .RRRooootN  ..oOkyootN
    ....rrRRNN  ....rrRRNN  .oRRRoRRNN
    ...oORRrbb  ....oORrbb  .RR..oRrbb
    ...RRr..tt  .....Rr.tt  .....Rr.tt
    ........bb  ........bb  ........bb
    .........t  .........t  .........t
""")
SPARK = grids("""
    ...O...  .......
    ...y...  .O.y.O.
    ..yYy..  ..yYy..
    OyYYYyO  .yYYYy.
    ..yYy..  ..yYy..
    ...y...  .O.y.O.
    ...O...  .......
""")
EMBER = grid("...y... ..yYO.. .yYYyO. yYYyyOo yYyyOOo OyyOOoR .OOooR. ..oRR..")
THERE_AND_BACK = (0, 1, 2, 1)


def queen(fold, bob):
    """Folding takes columns out of the wings, as if they turned away."""
    wing = QUEEN_WING[:, [x for x in range(16) if x not in (7, 10, 12, 1)[:fold]]]
    picture = stamp(blank(38, 28), wing, fold, 4 + bob)
    return outline(stamp(mirror(picture[:, :19]), outline(QUEEN_BODY), 12, bob))


def moth(keys):
    return [outline(mirror(recolour(MOTH[pose], "abc", keys)), "1") for pose in THERE_AND_BACK]


def sprites():
    return {
        "cat": [framed(outline(frame), 16, 12) for frame in CAT],
        "slime": [framed(outline(SLIME[pose], "f"), 16, 16) for pose in (0, 1, 0, 2)],
        "bat": [framed(outline(mirror(BAT[pose])), 24, 20, 5 + pose) for pose in THERE_AND_BACK],
        "moth_queen": [queen(2 * pose, 3 - pose) for pose in THERE_AND_BACK],
        "moth": moth("yYO"),
    }


def firefly_sprites():
    return {
        "moth": moth("5w4"),
        "hawk_moth": [outline(mirror(HAWK_MOTH[pose])) for pose in THERE_AND_BACK],
        "moth_queen": sprites()["moth_queen"],
        "spark": SPARK,
        "ember": [framed(outline(EMBER, "r"), 10, 12, lift) for lift in THERE_AND_BACK],
    }
