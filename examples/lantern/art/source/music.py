"""The six tunes, as scores.

Bars end at `|`. Each word in a bar lasts a quaver: a note, `-` to hold it or `.` for a rest. A melody names its notes.
An accompaniment is one bar of digits, which count up through each bar's chord from its root, which is 0.
The title's tune returns in the major as the ending, and its first notes open the cave's.
"""

from dataclasses import dataclass

import numpy as np

from synth import bass, bell, flute, glide, harp, hertz, hiss, looped, mix, normalised, pitch, reed, strings


@dataclass
class Tune:
    quavers_per_minute: int
    chords: str
    melody: str
    leads: list  # Instrument, level and semitones to transpose by.
    backing: list  # Instrument, level, the lowest note for a root, and the pattern.
    drums: str = ""  # One bar of kick, snare and hat.
    echo: float = 0.4


TUNES = {
    "title": Tune(
        168,
        "Am F C G Am F Dm E F G C Am Dm E Am Am",
        """A4 - E5 - - D5 | C5 - - - A4 - | G4 - C5 - E5 - | D5 - - - - . |
           A4 - E5 - - G5 | A5 - - - F5 E5 | D5 - F5 - E5 D5 | B4 - - - - . |
           C5 - F5 - A5 - | G5 - - - D5 - | E5 - G5 - - F5 | E5 - - - C5 - |
           D5 - F5 - E5 D5 | B4 - - - G#4 - | A4 - - - - - | - - . . E4 -""",
        [(bell, 0.8, 0), (flute, 0.3, 0)],
        [(harp, 0.4, "F3", "0 2 3 4 3 2"), (bass, 0.45, "E2", "0 - - - - -"), (strings, 0.08, "F3", "12 - - - - -")],
        echo=0.55,
    ),
    "village": Tune(
        200,
        "G C G D Em C D G C D Bm Em Am C D D",
        """B4 - D5 G5 - D5 | E5 - G5 E5 - C5 | D5 - B4 G4 A4 B4 | A4 - - - - . |
           B4 - E5 G5 - F#5 | E5 - G5 E5 D5 C5 | A4 - D5 F#4 - A4 | G4 - - - - . |
           E5 - E5 E5 F#5 G5 | A5 - F#5 D5 - - | F#5 - D5 B4 - D5 | E5 - - - - . |
           C5 - E5 A5 - G5 | E5 - C5 G4 - E5 | D5 - - F#5 - E5 | D5 - C5 A4 - .""",
        [(flute, 0.6, 0)],
        [(harp, 0.36, "G3", "0 2 13 0 2 13"), (bass, 0.5, "E2", "0 - - 2 - -"), (strings, 0.04, "G3", "12 - - - - -")],
        "h . h s . h",
        0.3,
    ),
    "forest": Tune(
        176,
        "Dm G Dm G Bb F C Am Bb C Dm Am",
        """D5 - - E5 F5 - A5 - | G5 - - - D5 - B4 - | A4 - - D5 F5 - E5 D5 | B4 - - - - - . . |
           D5 - - F5 Bb5 - A5 G5 | A5 - - - F5 - C5 - | E5 - - G5 E5 - D5 C5 | E5 - - - - - . . |
           F5 - - E5 D5 - Bb4 - | G4 - C5 - E5 - G5 - | F5 - E5 - D5 - A4 - | C5 - - - A4 - . .""",
        [(flute, 0.55, 0)],
        [(harp, 0.4, "D3", "0 2 3 4 . 3 2 3"), (bass, 0.45, "D2", "0 - - - - - 2 -"),
         (strings, 0.07, "F3", "12 - - - - - - -"), (bell, 0.08, "F5", ". . . . . . 2 0")],
        echo=0.6,
    ),
    "cave": Tune(
        128,
        "Em C Am B Em F Am B",
        """E5 - B5 - - - A5 - | G5 - - - E5 - . . | C5 - E5 - A5 - G5 - | F#5 - - - D#5 - . . |
           E5 - B5 - - - G5 - | A5 - - - F5 - . . | E5 - C5 - A4 - C5 - | B4 - - - D#5 - . .""",
        [(bell, 0.6, 0)],
        [(harp, 0.3, "E3", "0 . 2 3 . 2 1 ."), (bass, 0.5, "E2", "0 - - 0 - - - -"), (strings, 0.1, "C3", "024 - - - - - - -")],
        echo=0.9,
    ),
    "battle": Tune(
        296,
        "Dm Dm Bb C Dm Dm Gm A Bb C F Dm Gm Bb A A",
        """D5 - - A4 D5 E5 F5 - | E5 D5 A5 - - - . . | Bb5 - - A5 F5 - D5 - | E5 - G5 - E5 D5 C5 - |
           D5 - - A4 D5 E5 F5 - | A5 G5 F5 - A5 - D6 - | Bb5 - - A5 G5 - D5 - | E5 - - - C#5 - A4 - |
           F5 - - - - - D5 F5 | G5 - - - - - E5 G5 | A5 - - G5 F5 - C6 - | A5 - - - - - . . |
           G5 - Bb5 - G5 - D5 - | F5 - Bb5 - F5 - D5 - | E5 - A5 - E5 - C#5 - | A4 . A4 B4 C#5 - E5 -""",
        [(reed, 0.55, 0), (flute, 0.2, -12)],
        [(harp, 0.3, "F3", "012 . . 012 . . 012 ."), (bass, 0.65, "D2", "0 0 3 0 0 3 2 3"),
         (strings, 0.06, "F3", "13 - - - - - - -")],
        "K h S h K K S h",
        0.2,
    ),
    "ending": Tune(
        184,
        "C F C G C F Dm G F G Em Am Dm G C C",
        """C5 - G5 - - F5 | A5 - - - F5 - | E5 - G5 - C5 - | D5 - - - - . |
           C5 - G5 - - B5 | C6 - - - A5 G5 | F5 - A5 - G5 F5 | D5 - - - - . |
           C5 - F5 - A5 - | B5 - - - G5 - | G5 - B5 - - G5 | A5 - - - E5 - |
           F5 - A5 - G5 F5 | D5 - - - B4 - | C5 - - - - - | - - . . G4 -""",
        [(flute, 0.5, 0), (bell, 0.35, 0), (reed, 0.12, -12)],
        [(harp, 0.4, "E3", "0 2 3 4 5 4"), (bass, 0.5, "E2", "0 - - - 2 -"), (strings, 0.08, "F3", "012 - - - - -")],
        echo=0.5,
    ),
}


def notes(words):
    """Each sounding word, with its start and its length in quavers."""
    starts = [index for index, word in enumerate(words) if word != "-"] + [len(words)]
    return [(words[start], start, end - start) for start, end in zip(starts, starts[1:]) if words[start] != "."]


def chord_note(chord, lowest, step):
    root = pitch(lowest) + (pitch(chord.removesuffix("m") + "0") - pitch(lowest)) % 12
    return root + 12 * (step // 3) + (0, 3 if chord.endswith("m") else 4, 7)[step % 3]


def perform(tune):
    quaver, chords = 60 / tune.quavers_per_minute, tune.chords.split()
    bars = [bar.split() for bar in tune.melody.split("|")]
    metre = len(bars[0])
    if len(bars) != len(chords) or any(len(bar) != metre for bar in bars):
        raise ValueError(f"the tune on {tune.chords} needs one bar of {metre} quavers for each chord")
    kit = {
        "K": 0.8 * glide([150, 65, 50, 45], 0.16, 16), "S": 0.6 * hiss(400, 4500, 0.14, 24),
        "s": 0.12 * hiss(2000, 6000, 0.12, 25), "h": 0.09 * hiss(4000, 8000, 0.05, 55),
    }
    parts = []

    def play(instrument, level, number, start, length):
        accent = 1 if start % (metre // 2) == 0 else 0.82
        parts.append((start * quaver, level * accent * instrument(hertz(number), length * quaver)))

    for instrument, level, semitones in tune.leads:
        for name, start, length in notes(sum(bars, [])):
            play(instrument, level, pitch(name) + semitones, start, length)
    for bar, chord in enumerate(chords):
        for instrument, level, lowest, pattern in tune.backing:
            for steps, start, length in notes(pattern.split()):
                for step in steps:
                    play(instrument, level, chord_note(chord, lowest, int(step)), bar * metre + start, length)
        parts += [((bar * metre + start) * quaver, kit[drum]) for drum, start, _ in notes(tune.drums.split())]
    loop = looped(mix(*parts), len(bars) * metre * quaver, tune.echo)
    return normalised(quiet_start(loop), 0.55)


def quiet_start(loop):
    """Begins just before the first beat, where the wave is near zero and level, so that encoding leaves no click."""
    roughness = np.convolve(np.abs(loop[-800:]), np.ones(5), "same")[4:-4]
    return np.roll(loop, 796 - int(np.argmin(roughness)))
