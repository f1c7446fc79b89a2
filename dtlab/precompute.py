"""What takes too long to wait for, done once while the first visitor reads the first page."""

import threading

# The first picture comes first.
SECONDS_BEFORE = 4.0


def precompute_soon() -> None:
    timer = threading.Timer(SECONDS_BEFORE, precompute)
    timer.daemon = True
    timer.start()


def precompute() -> None:
    from dtlab.lessons.ensembles import results
    from dtlab.lessons.ensembles.controls import NOISE
    from dtlab.lessons.xor.controls import COLUMNS, SAMPLES
    from dtlab.lessons.xor.spread import spreads_of

    results.correlations()
    for n_samples in SAMPLES.options:
        for n_noise in COLUMNS.options:
            spreads_of(n_noise, n_samples)
    for noise in NOISE.options:
        results.fits_by_depth(noise)
