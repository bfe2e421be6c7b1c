"""A small synthesiser. An instrument turns a frequency and a length in seconds into samples."""

import numpy as np

RATE = 22050
SEMITONES = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11}


def pitch(name):
    """The MIDI number of a note such as `F#4` or `Bb3`."""
    return SEMITONES[name[0]] + name.count("#") - name.count("b") + 12 * (int(name[-1]) + 1)


def hertz(number):
    return 440 * 2 ** ((number - 69) / 12)


def times(seconds):
    return np.arange(int(seconds * RATE)) / RATE


def faded(samples, attack, release):
    """Begins and ends at zero, so that nothing clicks."""
    t = np.arange(len(samples)) / RATE
    return samples * np.sin(np.pi / 2 * np.minimum(1, t / attack) * np.minimum(1, t[::-1] / release)) ** 2


def tone(frequency, t, partials, vibrato=0.0):
    """Partials are a ratio, a level and a rate of decay. Those too high for the sample rate are left out."""
    warped = t + vibrato * np.minimum(1, t * 2) * np.sin(2 * np.pi * 5 * t) / (2 * np.pi * 5)
    return sum(
        level * np.exp(-decay * t) * np.sin(2 * np.pi * frequency * ratio * warped)
        for ratio, level, decay in partials
        if frequency * ratio < RATE * 0.45
    )


def flute(frequency, seconds):
    partials = [(1, 1, 0.3), (2, 0.28, 0.5), (3, 0.12, 1), (4, 0.03, 2)]
    return faded(tone(frequency, times(seconds + 0.06), partials, 0.005), 0.04, 0.12)


def reed(frequency, seconds):
    partials = [(1, 0.9, 0.8), (2, 0.3, 1), (3, 0.35, 1.5), (4, 0.1, 2), (5, 0.14, 3), (7, 0.05, 5)]
    return faded(tone(frequency, times(seconds + 0.02), partials, 0.004), 0.012, 0.06)


def harp(frequency, seconds):
    partials = [(n, n**-1.7, 2.5 + 2 * n) for n in range(1, 7)]
    return faded(tone(frequency, times(seconds + 0.5), partials), 0.004, 0.3)


def bell(frequency, seconds):
    partials = [(1, 1, 2.4), (2, 0.25, 4), (4, 0.16, 9), (6, 0.04, 18)]
    return faded(tone(frequency, times(seconds + 0.6), partials), 0.003, 0.4)


def strings(frequency, seconds):
    t, partials = times(seconds + 0.35), [(n, n**-1.6, 0) for n in range(1, 6)]
    return faded(tone(frequency, t, partials) + 0.4 * tone(frequency * 1.003, t, partials), 0.35, 0.5)


def bass(frequency, seconds):
    partials = [(1, 1, 1), (2, 0.55, 2), (3, 0.25, 4), (4, 0.1, 7)]
    return faded(tone(frequency, times(seconds), partials), 0.008, 0.06)


def glide(frequencies, seconds, decay=0.0, levels=(1,)):
    """A tone that slides through some frequencies. The levels are those of its harmonics."""
    t = times(seconds)
    phase = 2 * np.pi * np.cumsum(np.interp(t, np.linspace(0, seconds, len(frequencies)), frequencies)) / RATE
    wave = sum(level * np.sin(phase * (index + 1)) for index, level in enumerate(levels))
    return faded(wave * np.exp(-decay * t), 0.004, seconds / 4)


def hiss(low, high, seconds, decay, attack=0.002):
    """Noise between two frequencies."""
    t = times(seconds)
    frequencies = np.fft.rfftfreq(len(t), 1 / RATE)
    band = (1 - 1 / (1 + (frequencies / low) ** 4)) / (1 + (frequencies / high) ** 4)
    wave = np.fft.irfft(np.fft.rfft(np.random.RandomState(low).randn(len(t))) * band, len(t))
    return faded(normalised(wave, 1) * np.exp(-decay * t), attack, seconds / 4)


def mix(*parts):
    """Each part is a start in seconds and samples."""
    result = np.zeros(max(round(start * RATE) + len(samples) for start, samples in parts))
    for start, samples in parts:
        result[round(start * RATE) :][: len(samples)] += samples
    return result


def looped(samples, seconds, echo):
    """Wraps what rings past the end round to the start, and adds a room whose echo wraps too."""
    length = round(seconds * RATE)
    loop = np.pad(samples, (0, -len(samples) % length)).reshape(-1, length).sum(0)
    room = hiss(250, 2500, 2.2, 3.2, 0.04)
    room *= echo / np.sqrt(np.sum(room**2)) / 2
    return loop + np.fft.irfft(np.fft.rfft(loop) * np.fft.rfft(room, length), length)


def normalised(samples, peak):
    return samples * peak / np.abs(samples).max()
