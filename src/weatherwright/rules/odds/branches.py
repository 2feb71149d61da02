"""Branches: the states that a character may be in, each with a weight that sums to its chance."""

from collections.abc import Iterable
from typing import Any, Protocol, TypeVar

from weatherwright.rules.odds.firings import FiringWay
from weatherwright.rules.odds.vectors import Spread
from weatherwright.rules.parts.hazards import Hazard
from weatherwright.rules.parts.tracks import Track
from weatherwright.rules.run.situation import Situation
from weatherwright.rules.run.state import State

W = TypeVar("W")
Weight = Any  # a tally's own. All that others may do with one is to multiply it by a chance
Branch = tuple[State, Weight]
Branches = dict[State, Weight]


class Tally(Protocol[W]):
    """What a branch's weight stands for: values of some `tracks` that no rule can tell from those of its state.

    `moved` becomes true whenever it changes more of a weight than its size.
    """

    tracks: list[Track]
    moved: bool

    def first(self, situation: Situation, state: State) -> list[tuple[State, W]]:
        """The branches of one who is certainly in a state."""

    def regrouped(self, before: Situation, situation: Situation, branches: dict[State, W]) -> dict[State, W]:
        """The branches of the situation `before`, as the rules of the next tell them apart."""

    def fired(
        self, situation: Situation, state: State, weight: W, hazard: Hazard, ways: list[FiringWay]
    ) -> list[tuple[State, W]]:
        """A branch once the hazard that is due in it has fired, in all its ways."""

    def expired(self, situation: Situation, state: State, weight: W, lasts: tuple[str, ...]) -> list[tuple[State, W]]:
        """A branch without the tracks that last only so long."""

    def marginal(self, track: Track, weight: W) -> Spread:
        """The chance of each value of one of its `tracks` in a branch."""

    def chance(self, weight: W) -> float:
        """The chance of a branch."""

    def joined(self, one: W, other: W) -> W:
        """The weight of two branches together."""


def merge(tally: Tally[W], branches: dict[State, W], pieces: Iterable[tuple[State, W]]) -> dict[State, W]:
    """Adds some pieces to some branches, joining those that have the same state, and gives the branches."""
    for state, weight in pieces:
        known = len(branches)
        other = branches.setdefault(state, weight)  # a state is slow to hash, and this does it once
        if len(branches) == known:
            branches[state] = tally.joined(other, weight)
    return branches
