"""What the rules make of each cell of a grid, asked only once for all the cells that they cannot tell apart."""

from collections.abc import Callable, Sequence
from math import prod

import numpy as np

from weatherwright.rules.odds.grids import Cell, ChanceGrid, Wholes, other_axes, window
from weatherwright.rules.odds.vectors import within_limit

_MARGIN = 32  # a table grows by at least this much beyond what is needed


def _roomy(length: int) -> int:
    return length * 3 // 2 + _MARGIN


class Lookup:
    """A table of `ask(cell)`, which gives `width` whole numbers.

    It has a row for each value of the `axes` on which those depend. `ask` may add to them, as it finds out.
    """

    def __init__(self, ask: Callable[[Cell], Sequence[int]], width: int, axes: set[int]) -> None:
        self._ask = ask
        self._width = width
        self.axes = axes
        self._tabled: list[int] | None = None  # the axes that the table has
        self._origin: list[int] = []
        self._known = np.zeros(0, bool)
        self._answers: Wholes = np.zeros(0, np.int64)

    def over(self, grid: ChanceGrid) -> tuple[ChanceGrid, Wholes]:
        """The grid with nothing owed on the axes that matter, and `width` arrays that broadcast to its shape.

        They may hold 0 for a cell that has no chance.
        """
        while True:
            axes = sorted(self.axes)
            grid = grid.paid(axes)
            corner = [start if axis in axes else 0 for axis, start in enumerate(grid.corner)]
            shape = [length if axis in axes else 1 for axis, length in enumerate(grid.chances.shape)]
            if axes != self._tabled:
                self._tabled = axes
                self._start(corner, [_roomy(length) if axis in axes else 1 for axis, length in enumerate(shape)])
            box = self._covering(corner, shape)
            answers = self._answers[(slice(None), *box)]
            if self._known[box].all() or self._fill(grid, axes, box):
                return grid, answers

    def _start(self, corner: list[int], shape: list[int]) -> None:
        """Makes an empty table for a box."""
        within_limit(prod(shape) // 4)
        self._origin = corner
        self._known = np.zeros(shape, bool)
        self._answers = np.zeros((self._width, *shape), np.int64)

    def _covering(self, corner: list[int], shape: list[int]) -> tuple[slice, ...]:
        """Where a box lies in the table, which grows to hold it, only on the sides where it does not."""
        box = window(corner, shape, self._origin)
        sides = list(zip(box, self._known.shape, strict=True))
        if all(side.start >= 0 and side.stop <= length for side, length in sides):
            return box
        origin = self._origin
        known = self._known
        answers = self._answers
        starts = []
        lengths = []
        for (side, length), first in zip(sides, origin, strict=True):
            start = max(first + side.start - _MARGIN, 0) if side.start < 0 else first
            starts.append(start)
            lengths.append(first - start + (_roomy(side.stop) if side.stop > length else length))
        self._start(starts, lengths)
        old = window(origin, known.shape, self._origin)
        self._known[old] = known
        self._answers[(slice(None), *old)] = answers
        return window(corner, shape, self._origin)

    def _fill(self, grid: ChanceGrid, axes: list[int], box: tuple[slice, ...]) -> bool:
        """Asks about the cells that have a chance and no answer. False if another axis turned out to matter."""
        known = self._known[box]
        wanted = grid.chances.any(axis=other_axes(grid, axes), keepdims=True) > known
        places = wanted.nonzero()
        answers = []
        for cell in (np.array(places).T + grid.corner).tolist():
            answers.append(self._ask(tuple(cell)))
            if len(self.axes) > len(axes):
                return False
        if answers:
            known[places] = True
            for table, column in zip(self._answers, np.array(answers).T, strict=True):
                table[box][places] = column
        return True
