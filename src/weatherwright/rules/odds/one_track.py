"""The usual tally: one track that no rule reads (damage, as a rule), whose value is a vector's index.

In a branch's state that track stands at 0, or at the mark where it puts the character down.
"""

from itertools import pairwise

import numpy as np

from weatherwright.rules.odds.firings import FiringWay
from weatherwright.rules.odds.vectors import Spread, Vector, as_vector, convolve, shifted, summed, total
from weatherwright.rules.parts.hazards import Hazard
from weatherwright.rules.parts.tracks import Track
from weatherwright.rules.run.situation import Situation
from weatherwright.rules.run.standing import NEVER
from weatherwright.rules.run.state import State

_Branch = tuple[State, Spread]


class OneTrack:
    """A `Tally` of one track. With none, each weight is just its branch's chance."""

    chance = staticmethod(total)
    joined = staticmethod(summed)

    def __init__(self, track: Track | None) -> None:
        self.tracks = [track] if track else []
        self.moved = False

    def first(self, situation: Situation, state: State) -> list[_Branch]:
        """The branches of one who is certainly in a state."""
        start = state.tracks[self.tracks[0].index] if self.tracks else 0
        return self._placed(situation, state, np.ones(1), start, NEVER) if start else [(state, 1.0)]

    def regrouped(self, before: Situation, situation: Situation, branches: dict[State, Spread]) -> dict[State, Spread]:
        """The same branches, since the track's limits are the same in every situation."""
        return branches

    def fired(
        self, situation: Situation, state: State, weight: Spread, hazard: Hazard, ways: list[FiringWay]
    ) -> list[_Branch]:
        """A branch once the hazard that is due in it has fired, in all its ways."""
        state = situation.fire(state, hazard, ())
        pieces = []
        for way in ways:
            later = situation.change(state, way.changes) if way.changes else state
            pieces += self.spread(situation, later, weight, way)
        return pieces

    def expired(self, situation: Situation, state: State, weight: Spread, lasts: tuple[str, ...]) -> list[_Branch]:
        """A branch without the tracks that last only so long."""
        return [(situation.expire(state, *lasts), weight)]

    def marginal(self, track: Track, weight: Spread) -> Spread:
        """The chance of each value of the track in a branch, which is its weight."""
        return weight

    def spread(self, situation: Situation, state: State, weight: Spread, way: FiringWay) -> list[_Branch]:
        """Applies one way of firing to the vector."""
        weights = way.weights
        lowest = way.lowest
        ceiling = way.ceiling
        if isinstance(weights, float) and not (lowest or way.sets) and ceiling == NEVER:
            return [(state, weight * weights)]
        self.moved = True
        if isinstance(weight, float) and isinstance(weights, float) and lowest <= 0:  # there is nothing to take away
            return [(state, weight * weights)]
        if way.sets:
            weight = total(weight)
        gained = situation.mark_gain(state, self.tracks[0].name)
        if gained is state:
            return self._placed(situation, state, convolve(weight, weights), lowest, ceiling)
        # This stop or rest remembers a gain, so the amounts above zero lead to another state.
        cut = max(1 - lowest, 0)
        amounts = as_vector(weights)
        pieces = []
        for later, part, start in ((state, amounts[:cut], lowest), (gained, amounts[cut:], lowest + cut)):
            if part.any():
                pieces += self._placed(situation, later, convolve(weight, part), start, ceiling)
        return pieces

    def _placed(self, situation: Situation, state: State, vector: Vector, by: int, ceiling: int) -> list[_Branch]:
        """Moves a vector up or down within the track's limits, and parts it where the character goes down or dies."""
        index = self.tracks[0].index
        limits = situation.standing(state).limits[index]
        vector = shifted(vector, by, min(limits.most, ceiling))
        if len(vector) <= min(limits.down_at, limits.dead_at) and not state.tracks[index]:
            return [(state, vector)]
        pieces: list[_Branch] = []
        for low, high in pairwise(sorted({0, limits.down_at, limits.dead_at, NEVER})):
            piece = vector[:high]
            if low and low < len(piece):
                piece = np.concatenate((np.zeros(low), piece[low:]))
            if low < len(piece) and piece.any():
                tracks = (*state.tracks[:index], low, *state.tracks[index + 1 :])
                pieces.append((state if tracks == state.tracks else situation.with_tracks(state, tracks), piece))
        return pieces
