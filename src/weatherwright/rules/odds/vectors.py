"""Arithmetic on a vector of probabilities, whose index is a track's value."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from weatherwright.errors import WeatherwrightError

MAX_VECTOR = 2_000_000
NEGLIGIBLE = 1e-18  # a thousand times finer than a float can add to 1
_DIRECT_WORK = 4_000_000  # above this many products, convolve by Fourier transform
_SHORT = 64  # up to this length, plain Python is quicker than a call of NumPy
_UNLIKELY = 1e-4  # a short run of anything likelier has a chance that a float can hold

Vector = NDArray[np.float64]
# A float stands for a vector of one, whose whole chance is at 0. That is the usual case, and NumPy is slow at it.
Spread = Vector | float


def as_vector(spread: Spread) -> Vector:
    """A spread as an array, even if it is of one."""
    return np.array([spread]) if isinstance(spread, float) else spread


def from_lowest(chances: dict[int, float]) -> tuple[int, Spread]:
    """The lowest of some values, and their chances from that one up."""
    if len(chances) == 1:
        (only,) = chances.items()
        return only
    lowest = min(chances)
    vector = np.zeros(within_limit(max(chances) - lowest) + 1)
    for value, chance in chances.items():
        vector[value - lowest] = chance
    return lowest, vector


def by_value(spread: Spread, whole: float) -> dict[int, float]:
    """Each value that is not negligible, lowest first, with its share of a whole."""
    if isinstance(spread, float):
        return {0: spread / whole}
    if len(spread) <= _SHORT:
        return {value: share / whole for value, share in enumerate(spread.tolist()) if share > NEGLIGIBLE}
    values = (spread > NEGLIGIBLE).nonzero()[0]
    return dict(zip(values.tolist(), (spread[values] / whole).tolist(), strict=True))


def total(spread: Spread) -> float:
    """The chance of all the values together."""
    if isinstance(spread, float):
        return spread
    return sum(spread.tolist()) if len(spread) <= _SHORT else float(np.add.reduce(spread))


def summed(a: Spread, b: Spread) -> Spread:
    """Two spreads added value by value, whatever their lengths."""
    if isinstance(a, float) and isinstance(b, float):
        return a + b
    a = as_vector(a)
    b = as_vector(b)
    if len(a) == len(b):
        return a + b
    longer, shorter = (a, b) if len(a) > len(b) else (b, a)
    both = longer.copy()
    both[: len(shorter)] += shorter
    return both


def within_limit(size: int) -> int:
    """A vector's size, if it is small enough to work with."""
    if size > MAX_VECTOR:
        raise WeatherwrightError(
            f"A track could pass {MAX_VECTOR:,} here. Give max_hp, or ask about a shorter span.",
            on_screen="The harm could grow too great to count. Fill in hit points, or ask about a shorter span.",
        )
    return size


def capped(vector: Vector, ceiling: int) -> Vector:
    """The vector with the chances of all values above `ceiling` gathered at it."""
    if len(vector) <= ceiling + 1:
        return vector
    lower = vector[: ceiling + 1].copy()
    lower[ceiling] = total(vector[ceiling:])
    return lower


def shifted(vector: Vector, by: int, ceiling: int) -> Vector:
    """The vector with every value moved up or down, stopping at 0 and at `ceiling`."""
    if by < 0:
        vector = np.concatenate(([vector[: 1 - by].sum()], vector[1 - by :]))
    elif by:
        vector = np.concatenate((np.zeros(within_limit(min(by, ceiling))), vector))
    return capped(vector, ceiling)


def convolve(a: Spread, b: Spread) -> Vector:
    """The sum of one draw from each spread."""
    if isinstance(a, float) or isinstance(b, float):
        return as_vector(a * b)
    size = within_limit(len(a) + len(b) - 1)
    if len(a) * len(b) <= _DIRECT_WORK:
        return np.correlate(a, b[::-1], "full")  # as `np.convolve`, in half the time for short vectors
    a_from, a = body(a)
    b_from, b = body(b)
    size = len(a) + len(b) - 1
    padded = 1 << size.bit_length()
    product = np.fft.irfft(np.fft.rfft(a, padded) * np.fft.rfft(b, padded), padded)[:size]
    product[product < 1e-15 * product.max()] = 0
    return np.concatenate((np.zeros(a_from + b_from), np.trim_zeros(product, "b")))


def body(vector: Vector) -> tuple[int, Vector]:
    """Where a vector's weight starts, and that part of it. Long vectors are mostly leading zeros and a faint tail."""
    weighty = (vector > NEGLIGIBLE * vector.max()).nonzero()[0]
    return int(weighty[0]), vector[weighty[0] : weighty[-1] + 1]


def _failures(passes: float, fails: float, saves: int) -> Vector:
    """The chance of each number of failures in a short run of saves, which is binomial."""
    ratios = _ratios_of_ways(saves) * (fails / passes)
    ratios[0] = passes**saves
    return np.multiply.accumulate(ratios)


@cache
def _ratios_of_ways(saves: int) -> Vector:
    """For each number of failures, how many times more ways there are to have it than to have one fewer."""
    return np.array([1, *((saves - failed) / (failed + 1) for failed in range(saves))])


def power(kernel: Vector, times: int, ceiling: int) -> Vector:
    """The sum of `times` draws from `kernel`, which is at least once."""
    if len(kernel) == 2 and times <= _SHORT:
        passes, fails = kernel.tolist()
        if passes > _UNLIKELY:
            return capped(_failures(passes, fails, times), ceiling)
    result = kernel
    for bit in f"{times:b}"[1:]:
        result = convolve(result, result)
        if bit == "1":
            result = convolve(result, kernel)
        if len(result) > ceiling:
            result = capped(result, ceiling)
    return result
