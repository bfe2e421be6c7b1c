"""Sound effects. The number beside each is its peak, which sets how loud it is among the others."""

import numpy as np

from synth import bell, faded, glide, harp, hertz, hiss, mix, normalised, pitch, reed, times


def run(instrument, notes, step, last=0.0):
    """Plays notes one after another, holding the last for longer. A `-` is a rest, and a `+` joins a chord."""
    steps = notes.split()
    return mix(*[
        (index * step, instrument(hertz(pitch(note)), step + last * (index == len(steps) - 1)))
        for index, chord in enumerate(steps)
        for note in chord.split("+")
        if note != "-"
    ])


def beep(frequency, seconds):
    return glide([frequency], seconds + 0.02, 14, (1, 0.15, 0.2))


def knock(frequency):
    return mix((0, glide([frequency * 1.6, frequency, frequency], 0.1, 35)), (0, 0.7 * hiss(600, 3000, 0.05, 70)))


def meow():
    """The mouth opens and closes while the pitch rises and falls."""
    contour = [560, 760, 840, 820, 760, 660, 540]
    closed, open_ = glide(contour, 0.55, 0, (1, 0.2, 0.05)), glide(contour, 0.55, 0, (0.5, 1, 0.7, 0.35, 0.15))
    mouth = np.interp(times(0.55), [0, 0.06, 0.2, 0.33, 0.55], [0, 0.1, 1, 0.7, 0])
    return faded(closed * (1 - mouth) * 0.6 + open_ * mouth, 0.05, 0.12)


def gate():
    links = [(0.09 * index, 0.4 * knock(260 + index % 3 * 40)) for index in range(8)]
    return mix((0, hiss(50, 320, 0.85, 0.5, 0.1)), *links, (0.76, 1.3 * glide([110, 55, 45], 0.3, 10, (1, 0.4))))


def levelled(sounds):
    return {name: normalised(samples, peak) for name, (samples, peak) in sounds.items()}


def lantern():
    fanfare = run(reed, "G4 C5 E5 G5 - E5 F5 - A5 E5+G5+C6", 0.11, 0.55)
    return levelled({
        "blip": (beep(587, 0.02), 0.16),
        "menu_move": (beep(784, 0.04), 0.25),
        "confirm": (run(beep, "G5 D6", 0.055, 0.06), 0.35),
        "cancel": (run(beep, "D5 G4", 0.06, 0.05), 0.33),
        "chest": (mix((0, knock(170)), (0.04, 0.25 * glide([150, 210, 300], 0.16, 0, (1, 0.8, 0.6, 0.5))),
                      (0.2, 0.5 * run(harp, "G4 B4 D5 G5+B5", 0.07))), 0.55),
        "pickup": (run(harp, "E5 A5 E6", 0.05), 0.45),
        "coin": (run(beep, "A5 C#6 A6", 0.04, 0.18), 0.35),
        "lever": (mix((0, 0.5 * knock(420)), (0.05, 0.4 * knock(360)), (0.15, knock(150))), 0.6),
        "gate": (gate(), 0.65),
        "hit": (mix((0, hiss(300, 3500, 0.14, 26)), (0, glide([280, 90, 60], 0.15, 16, (1, 0.3)))), 0.65),
        "hurt": (mix((0, 0.7 * hiss(150, 1500, 0.16, 18)), (0, glide([420, 250, 290, 130], 0.26, 8, (1, 0, 0.3)))), 0.6),
        "heal": (run(bell, "C5 E5 G5 B5 D6", 0.07), 0.45),
        "flare": (mix((0, hiss(200, 2200, 0.7, 4, 0.16)), (0, 0.2 * glide([130, 330, 880], 0.35, 2, (1, 0.4))),
                      (0.18, 0.08 * run(bell, "A5 E6", 0.06))), 0.6),
        "victory": (mix((0, fanfare), (0, 0.7 * run(harp, "C3+E4 G3+E4 F3+A4 C3+G3+E4", 0.33, 0.3))), 0.6),
        "level_up": (run(harp, "D4 F#4 A4 D5 E4 A4 C#5 E5 F#5+A5+D6", 0.07, 0.4), 0.55),
        "save": (run(bell, "A5 E5 A4+C#6", 0.15), 0.45),
        "quest": (run(bell, "D5 G5 A5 G4+D5+B5", 0.13, 0.3), 0.5),
        "meow": (meow(), 0.4),
    })


def fireflies():
    return levelled({
        "shoot": (glide([1200, 700, 480], 0.08, 25, (1, 0.2)), 0.2),
        "pop": (mix((0, glide([300, 720], 0.06, 30)), (0, 0.6 * hiss(800, 4000, 0.1, 35))), 0.3),
        "pickup": (run(beep, "E5 A5 E6", 0.045, 0.1), 0.4),
        "hurt": (lantern()["hurt"], 0.6),
    })
