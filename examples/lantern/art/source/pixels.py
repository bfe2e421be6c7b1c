"""Pictures as numpy arrays of palette keys, and the tools that put them together.

Light always comes from the upper left.
"""

import numpy as np
from PIL import Image, ImageDraw

from palette import DARKER, LIGHTER, rgba

BAYER = np.array([[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]]) / 16


def blank(width, height, key="."):
    return np.full((height, width), key)


def grid(text):
    """Reads rows of keys that are separated by white space. Short rows are clear to the right."""
    rows = text.split()
    width = max(map(len, rows))
    return np.array([list(row.ljust(width, ".")) for row in rows])


def grids(text):
    """Reads several grids that stand side by side."""
    lines = [line.split() for line in text.strip().splitlines()]
    return [grid(" ".join(column)) for column in zip(*lines, strict=True)]


def flip(picture):
    return picture[:, ::-1].copy()


def mirror(left):
    """A symmetric picture from its left half."""
    return np.hstack([left, flip(left)])


def stamp(onto, picture, x, y):
    """Draws a picture with its top left corner at x, y, and returns what it was drawn onto."""
    rows, columns = np.nonzero(picture != ".")
    inside = (rows + y >= 0) & (rows + y < onto.shape[0]) & (columns + x >= 0) & (columns + x < onto.shape[1])
    rows, columns = rows[inside], columns[inside]
    onto[rows + y, columns + x] = picture[rows, columns]
    return onto


def stand(onto, picture, x, y):
    """Draws a picture with the middle of its bottom edge at x, y."""
    return stamp(onto, picture, x - picture.shape[1] // 2, y - picture.shape[0])


def framed(picture, width, height, lift=0):
    """Stands a picture at the bottom of a frame."""
    return stand(blank(width, height), picture, width // 2, height - lift)


def recolour(picture, old, new=None):
    """Swaps keys, given as two strings of equal length or as one dictionary."""
    result = picture.copy()
    for before, after in old.items() if new is None else zip(old, new, strict=True):
        result[picture == before] = after
    return result


def darken(picture, where=True):
    picture[...] = np.where(where, recolour(picture, DARKER), picture)
    return picture


def lighten(picture, where=True):
    picture[...] = np.where(where, recolour(picture, LIGHTER), picture)
    return picture


def shift(mask, dx, dy):
    height, width = mask.shape
    pad = max(abs(dx), abs(dy))
    return np.pad(mask, pad)[pad - dy : pad - dy + height, pad - dx : pad - dx + width]


def outline(picture, key="k"):
    """Grows a picture by one pixel on each side, for a line around it."""
    result = np.pad(picture, 1, constant_values=".")
    solid = result != "."
    result[~solid & (shift(solid, 1, 0) | shift(solid, -1, 0) | shift(solid, 0, 1) | shift(solid, 0, -1))] = key
    return result


def side_lit(picture, depth=2):
    """Shades the right edge, which a mirrored picture needs."""
    solid = picture != "."
    right = coordinates(picture)[0] > picture.shape[1] / 2
    return darken(picture.copy(), solid & right & ~shift(solid, -depth, 0))


def coordinates(picture):
    """The x and the y of each pixel's centre."""
    return np.meshgrid(np.arange(picture.shape[1]) + 0.5, np.arange(picture.shape[0]) + 0.5)


def distance(picture, x, y, radius_x, radius_y):
    """Below 1 inside an ellipse."""
    xs, ys = coordinates(picture)
    return np.hypot((xs - x) / radius_x, (ys - y) / radius_y)


def polygon(picture, points):
    """True inside a shape, given as x, y, x, y and so on."""
    mask = Image.new("1", picture.shape[::-1])
    ImageDraw.Draw(mask).polygon(points, fill=1)
    return np.array(mask)


def line(picture, start, end):
    mask = Image.new("1", picture.shape[::-1])
    ImageDraw.Draw(mask).line([start, end], fill=1)
    return np.array(mask)


def erode(mask, depth=1):
    for _ in range(depth):
        mask = mask & shift(mask, 1, 0) & shift(mask, -1, 0) & shift(mask, 0, 1) & shift(mask, 0, -1)
    return mask


def grounded(picture, radius_x, radius_y=3):
    """Adds a shadow around a picture's foot, and two rows below it."""
    height, width = picture.shape
    result = blank(max(width, 2 * radius_x + 2), height + 2)
    result[distance(result, result.shape[1] / 2 + 1, height + 2 - radius_y, radius_x, radius_y) < 1] = "_"
    return stand(result, picture, result.shape[1] // 2, height)


def repeat(pattern, width, height):
    return np.tile(pattern, (height // pattern.shape[0] + 1, width // pattern.shape[1] + 1))[:height, :width]


def dither(picture):
    """A threshold from 0 to 1 for each pixel."""
    return repeat(BAYER, picture.shape[1], picture.shape[0])


def noise(width, height, cell_x, cell_y, seed):
    """Smooth noise from 0 to 1, which tiles if the cells divide the size."""
    lattice = np.random.RandomState(seed).rand(-(-height // cell_y), -(-width // cell_x))
    for axis, (size, cell) in enumerate([(height, cell_y), (width, cell_x)]):
        index, part = np.divmod(np.arange(size), cell)
        part = np.expand_dims((part / cell) ** 2 * (3 - 2 * part / cell), 1 - axis)
        lattice = lattice.take(index, axis) * (1 - part) + lattice.take(index + 1, axis, mode="wrap") * part
    return lattice


def sheet(frames, columns=None):
    """Lays frames of one size out in rows."""
    columns = columns or len(frames)
    frames = list(frames) + [np.full_like(frames[0], ".")] * (-len(frames) % columns)
    return np.vstack([np.hstack(frames[start : start + columns]) for start in range(0, len(frames), columns)])


def cut(picture, size=16):
    """The tiles of a picture, along its rows."""
    height, width = picture.shape
    return [picture[y : y + size, x : x + size] for y in range(0, height, size) for x in range(0, width, size)]


def image(picture):
    keys, indices = np.unique(picture, return_inverse=True)
    colours = np.array([rgba(str(key)) for key in keys], dtype=np.uint8)
    return Image.fromarray(colours[indices.reshape(picture.shape)])
