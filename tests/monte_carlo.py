"""Whether a simulation agrees with theory, to within four Monte Carlo standard errors."""

import numpy as np
import pytest
from scipy import stats

STANDARD_ERRORS = 4


def near(expected, standard_error):
    return pytest.approx(expected, abs=STANDARD_ERRORS * standard_error)


def share(probability, draws):
    """What a share of so many draws may equal."""
    return near(probability, np.sqrt(probability * (1 - probability) / draws))


def spread(sd, draws):
    """What the standard deviation of so many normal draws may equal."""
    return near(sd, sd / np.sqrt(2 * draws))


def assert_share(events, probability):
    assert np.mean(events) == share(probability, len(events))


def assert_mean(draws, mean):
    draws = np.asarray(draws, dtype=float)
    assert draws.mean() == near(mean, stats.sem(draws))


def assert_moments(draws, mean, *, variance):
    assert_mean(draws, mean)
    assert_mean((np.asarray(draws) - mean) ** 2, variance)
