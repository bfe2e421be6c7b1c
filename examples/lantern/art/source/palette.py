"""The colours. Every picture is a grid of these one-letter keys, and `.` is clear."""

COLOURS = {
    # Ink, stone and paper.
    "k": "1b1326", "1": "2d2140", "2": "453558", "3": "645174", "4": "8b7690", "5": "b9a4ae", "w": "f6ead8",
    # Leaves.
    "f": "172d38", "F": "214744", "g": "356549", "G": "52834b", "h": "80a353", "H": "c0c96c",
    # Wood and earth, then skin.
    "b": "42262f", "B": "6b3c38", "n": "965c42", "N": "bd8656", "t": "dfb27a", "S": "dd9674", "s": "f7cfa4",
    # Fire.
    "r": "782a45", "R": "b5434a", "o": "e0703f", "O": "f6a544", "y": "ffd966", "Y": "fff6c0",
    # Water.
    "u": "243566", "U": "2f5d8f", "c": "4594ad", "C": "8ad8d0",
    # Dusk.
    "v": "673a82", "V": "a35a9e", "p": "e592a8",
}

# Keys that show one of the colours with an opacity from 0 to 255.
TRANSLUCENT = {
    "_": ("k", 72),  # shadow
    "~": ("c", 140),  # water
    "=": ("u", 150),  # water in the shade of a bank
    "+": ("C", 200),  # ripple
    ",": ("5", 20),  # thin fog
    ";": ("5", 40),
    ":": ("5", 62),  # thick fog
}

# Shadows lean to violet and lights to yellow. Each ramp runs from dark to light.
RAMPS = ["k12345w", "kfFgGhHY", "kbBnNtsY", "nSs", "brRoOyY", "1uUcCw", "1vVps"]


def _steps(pairs):
    """The first ramp that holds a key decides its neighbour."""
    steps = {}
    for key, neighbour in pairs:
        steps.setdefault(key, neighbour)
    return steps


DARKER = _steps(pair for ramp in RAMPS for pair in zip(ramp[1:], ramp)) | {"s": "S", "Y": "y"}
LIGHTER = _steps(pair for ramp in RAMPS for pair in zip(ramp, ramp[1:]))


def rgba(key):
    """A key's red, green, blue and alpha."""
    if key == ".":
        return (0, 0, 0, 0)
    colour, alpha = TRANSLUCENT.get(key, (key, 255))
    return (*bytes.fromhex(COLOURS[colour]), alpha)
