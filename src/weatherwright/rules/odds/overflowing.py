"""The tally for tracks that overflow into each other, and so have many thousands of values between them.

A branch's weight is a grid over those tracks. Cells that no rule can tell apart share a branch, whose state has one of
them. What a change does is worked out by the same rules as in play, once for each value of the tracks that it rests on.
"""

from collections.abc import Callable, Iterator

import numpy as np
from msgspec.structs import replace

from weatherwright.rules.compile.harm.tracks import overflows_of
from weatherwright.rules.odds.branches import merge
from weatherwright.rules.odds.firings import FiringWay
from weatherwright.rules.odds.grids import Cell, ChanceGrid, Wholes, gathered
from weatherwright.rules.odds.groups import Groups, with_cell
from weatherwright.rules.odds.layout import have_same_limits
from weatherwright.rules.odds.lookups import Lookup
from weatherwright.rules.odds.vectors import Vector, from_lowest, shifted, total
from weatherwright.rules.parts.checks import Change
from weatherwright.rules.parts.hazards import Hazard
from weatherwright.rules.parts.tracks import Track
from weatherwright.rules.run.situation import Situation
from weatherwright.rules.run.standing import NEVER
from weatherwright.rules.run.state import State

_Branch = tuple[State, ChanceGrid]
_Changes = tuple[Change, ...]
_Rest = tuple[tuple[int, ...], frozenset[str]]  # the tracks with the grid's at 0, and the marks that were gained
_FEW_CELLS = 500


class _Moves:
    """Where each of some ways of changing takes the cells, for one whose other tracks are as in `state`."""

    def __init__(self, situation: Situation, axes: list[Track], state: State, ways: tuple[_Changes, ...]) -> None:
        self._situation = situation
        self._axes = axes
        self._bare = State(state.tracks, ())
        self._ways = ways
        changed = {change.name for changes in ways for change in changes}
        self.reaches = frozenset(changed).union(*(overflows_of(name, situation.pack.tracks) for name in changed))
        self._rests: list[_Rest] = []
        self._lookup = Lookup(self._ask, len(ways) * (1 + len(axes)), self._deciding_axes())

    def _deciding_axes(self) -> set[int]:
        """The axes whose values bear on what the changes do. A gain on a track with no ceiling is alike anywhere."""
        tracks = self._situation.pack.tracks
        limits = self._situation.standing(self._bare).limits
        deciding: set[str] = set()
        for changed, how, amount in {change for changes in self._ways for change in changes}:
            if how != "add" or amount < 0:
                deciding.add(changed)
            for name in (changed, *overflows_of(changed, tracks)):
                ceiling = tracks[name].limits.max
                moving = ceiling.reads & tracks.keys() if ceiling else frozenset()
                if moving or limits[tracks[name].index].most < NEVER:
                    deciding |= {name, *moving}
        return {axis for axis, track in enumerate(self._axes) if track.name in deciding}

    def _ask(self, cell: Cell) -> list[int]:
        """For each way: a number for the rest of the state, and how far the cell moves on each axis."""
        state = State(with_cell(self._bare.tracks, self._axes, cell), ())
        answer = []
        for changes in self._ways:
            later = self._situation.change(state, changes)
            rest = with_cell(later.tracks, self._axes, (0,) * len(cell)), later.marks
            if rest not in self._rests:
                self._rests.append(rest)
            answer.append(self._rests.index(rest))
            answer += [later.tracks[track.index] - state.tracks[track.index] for track in self._axes]
        return answer

    def of(self, grid: ChanceGrid, chances: list[float]) -> dict[_Rest, ChanceGrid]:
        """What becomes of a grid if each way is taken with its chance."""
        grid, answers = self._lookup.over(grid)
        first = answers[(slice(None), *[slice(1)] * len(self._axes))]
        as_first = (answers == first).all(axis=0)
        if as_first.all():
            pieces = list(self._alike(grid, first, chances))
        elif grid.chances.size <= _FEW_CELLS:
            pieces = list(self._one_by_one(grid, answers, chances))
        else:  # Most cells are far from a ceiling, and move together.
            bulk = grid.part(as_first)
            edge = grid.part(~as_first)
            pieces = list(self._alike(bulk, first, chances)) if bulk else []
            pieces += self._one_by_one(*self._lookup.over(edge), chances) if edge else []
        moved: dict[_Rest, ChanceGrid] = {}
        for number, piece in pieces:
            rest = self._rests[number]
            moved[rest] = moved[rest].joined(piece) if rest in moved else piece
        return moved

    def _alike(self, grid: ChanceGrid, answer: Wholes, chances: list[float]) -> Iterator[tuple[int, ChanceGrid]]:
        """Moves cells that all have one answer. Ways that differ only on one axis are taken together."""
        moves = answer.reshape(len(chances), -1).tolist()
        axis = max(range(len(self._axes)), key=lambda axis: len({move[1 + axis] for move in moves}))
        together: dict[tuple[int, ...], dict[int, float]] = {}
        for (number, *by), chance in zip(moves, chances, strict=True):
            amount = by.pop(axis)
            amounts = together.setdefault((number, *by), {})
            amounts[amount] = amounts.get(amount, 0) + chance
        for (number, *by), amounts in together.items():
            lowest, further = from_lowest(amounts)
            by.insert(axis, lowest)
            yield number, grid.moved(by, axis, further)

    def _one_by_one(self, grid: ChanceGrid, answers: Wholes, chances: list[float]) -> Iterator[tuple[int, ChanceGrid]]:
        """Moves each cell by its own answer."""
        places = grid.chances.nonzero()
        in_answers = [place if length > 1 else 0 for place, length in zip(places, answers.shape[1:], strict=True)]
        moves = answers[(slice(None), *in_answers)].reshape(len(chances), 1 + len(places), -1).swapaxes(0, 1)
        cells = moves[1:] + (np.array(places).T + grid.corner).T[:, None]
        shares = np.multiply.outer(chances, grid.chances[places])
        numbers = np.broadcast_to(moves[0], shares.shape)
        for number in np.bincount(moves[0].ravel()).nonzero()[0].tolist():
            among = numbers == number
            yield number, gathered(cells[:, among], shares[among], grid.owed)


class Overflowing:
    """A `Tally` of several tracks at once. `step` is called as it works, and may give up."""

    chance = staticmethod(ChanceGrid.chance)
    joined = staticmethod(ChanceGrid.joined)

    def __init__(self, tracks: list[Track], step: Callable[[], None]) -> None:
        self.tracks = tracks
        self.moved = False
        self._step = step
        self._origin = (0,) * len(tracks)
        self._moves: dict[tuple[object, ...], _Moves] = {}
        self._groups: dict[tuple[object, ...], Groups] = {}

    def first(self, situation: Situation, state: State) -> list[_Branch]:
        """The branches of one who is certainly in a state."""
        cell = tuple(state.tracks[track.index] for track in self.tracks)
        return [(state, ChanceGrid(cell, np.ones((1,) * len(cell))))]

    def regrouped(
        self, before: Situation, situation: Situation, branches: dict[State, ChanceGrid]
    ) -> dict[State, ChanceGrid]:
        """The branches of the situation `before`, as the rules of the next tell them apart."""
        same_limits = have_same_limits(before, situation)
        regrouped: dict[State, ChanceGrid] = {}
        for state, grid in branches.items():
            stays_dead = same_limits and before.standing(state).dead
            parts = [(state, grid)] if stays_dead else self._grouped(situation, state, state.tracks, grid)
            merge(self, regrouped, parts)
        return regrouped

    def fired(
        self, situation: Situation, state: State, weight: ChanceGrid, hazard: Hazard, ways: list[FiringWay]
    ) -> list[_Branch]:
        """A branch once the hazard that is due in it has fired, in all its ways."""
        chances = {way.changes: total(way.weights) for way in ways}
        return self._changed(situation, situation.fire(state, hazard, ()), weight, chances)

    def expired(self, situation: Situation, state: State, weight: ChanceGrid, lasts: tuple[str, ...]) -> list[_Branch]:
        """A branch without the tracks that last only so long."""
        tracks = situation.pack.tracks
        cleared = tuple(Change(name, "set", 0) for name, track in tracks.items() if track.lasts in lasts)
        return self._changed(situation, state, weight, {cleared: 1.0})

    def marginal(self, track: Track, weight: ChanceGrid) -> Vector:
        """The chance of each value of one of its tracks in a branch."""
        axis = self.tracks.index(track)
        return shifted(weight.marginal(axis), weight.corner[axis], NEVER)

    def _changed(
        self, situation: Situation, state: State, grid: ChanceGrid, chances: dict[_Changes, float]
    ) -> list[_Branch]:
        """What a branch becomes if each of some changes is made with its chance."""
        if not any(chances):
            return [(state, grid)]
        self.moved = True
        rest = situation, with_cell(state.tracks, self.tracks, self._origin)
        if (moves := self._moves.get((*rest, *chances))) is None:
            moves = self._moves[(*rest, *chances)] = _Moves(situation, self.tracks, state, tuple(chances))
        # A grid that owes something has been grouped, and stays in its group if only what no rule heeds has changed.
        stays = grid.owed and rest in self._groups and self._groups[rest].ignores(moves.reaches)
        pieces = []
        for (tracks, gained), moved in moves.of(grid, list(chances.values())).items():
            later = replace(state, marks=state.marks | gained) if gained else state
            pieces += [(later, moved)] if stays else self._grouped(situation, later, tracks, moved)
        return pieces

    def _grouped(self, situation: Situation, state: State, tracks: tuple[int, ...], grid: ChanceGrid) -> list[_Branch]:
        """A branch for each group in a grid. The values of the other `tracks` take the place of the state's."""
        if grid.chances.size == 1 and not grid.owed:  # one cell can stand for itself
            return [(situation.with_tracks(state, with_cell(tracks, self.tracks, grid.corner)), grid)]
        tracks = with_cell(tracks, self.tracks, self._origin)
        if (situation, tracks) not in self._groups:
            self._groups[situation, tracks] = Groups(situation, self.tracks, tracks, self._step)
        parts = self._groups[situation, tracks].of(grid)
        return [(situation.with_tracks(state, first), part) for first, part in parts]
