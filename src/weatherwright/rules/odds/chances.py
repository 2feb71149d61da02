"""Follows every branch of every roll, merging branches that reach the same state.

What no rule can tell apart is kept out of the state, in a weight beside it. A `Tally` sees to that.
"""

import heapq
from collections.abc import Callable, Iterable
from functools import reduce

from msgspec.structs import replace

from weatherwright.rules.odds.branches import Branch, Branches, Tally, Weight, merge
from weatherwright.rules.odds.budget import Budget, check_pace, processor_time
from weatherwright.rules.odds.firings import Firings, FiringWay
from weatherwright.rules.odds.layout import layout_of
from weatherwright.rules.odds.markov import Transition, run_chain
from weatherwright.rules.odds.one_track import OneTrack
from weatherwright.rules.odds.overflowing import Overflowing
from weatherwright.rules.odds.result import Odds
from weatherwright.rules.odds.vectors import NEGLIGIBLE, as_vector, by_value, power, shifted, summed
from weatherwright.rules.parts.hazards import Hazard
from weatherwright.rules.parts.tracks import Track
from weatherwright.rules.run.situation import Situation
from weatherwright.rules.run.standing import NEVER
from weatherwright.rules.run.state import FELL, State

_MANY_STATES = 50

_Jump = tuple[int, Iterable[Branch]]  # some seconds, and the branches once they have passed


class Chances:
    """The spread of one character's possible states, as they go through situations. Use it in one thread only."""

    def __init__(self, situation: Situation, state: State) -> None:
        pack = self._pack = situation.pack
        layout = layout_of(pack)
        self._situation = situation
        self._before = state.tracks
        self._step = Budget().step
        self._one_track = OneTrack(layout.vector_track)
        self._tally: Tally[Weight] = self._one_track
        if layout.grid_tracks:
            self._tally = Overflowing(layout.grid_tracks, self._step)
        self._batched_track = layout.vector_track if layout.may_batch else None
        self._firings = Firings(pack, layout, self._step)
        self._transitions: dict[State, Transition] = {}
        self._transitions_in = {situation: self._transitions}
        self._branches = dict(self._tally.first(situation, state))

    def enter(self, situation: Situation) -> None:
        """Takes up a situation."""
        entered = [(situation.enter(state), weight) for state, weight in self._branches.items()]
        self._branches = merge(self._tally, {}, entered)
        if situation is not self._situation:
            self._branches = self._tally.regrouped(self._situation, situation, self._branches)
            self._situation = situation
            self._transitions = self._transitions_in.setdefault(situation, {})

    def set_off(self, hazards: list[Hazard]) -> None:
        """Fires the hazards of an event."""
        self._move(lambda state: self._situation.set_off(state, hazards))

    def expire(self, *lasts: str) -> None:
        """Clears the tracks that last a "round" or a "battle"."""
        for track in self._pack.tracks.values():
            if track.lasts in lasts:
                expired: Branches = {}
                for state, weight in self._branches.items():
                    merge(self._tally, expired, self._tally.expired(self._situation, state, weight, lasts))
                self._branches = expired
                return

    def end_day(self) -> None:
        """Ends the day of travel."""
        self._move(self._situation.end_day)

    def round(self) -> None:
        """Plays one round of battle."""
        self.expire("round")
        self._move(self._situation.begin_round)
        self.elapse(self._pack.round_s)

    def _move(self, move: Callable[[State], State]) -> None:
        self._branches = self._settled((move(state), weight) for state, weight in self._branches.items())

    def elapse(self, seconds: int) -> None:
        """Lets time pass. Each state jumps to its own next event, in order of time, so that equal states meet."""
        waiting = {0: self._settled(self._branches.items())}
        times = [0]
        began = 0.0
        steps = 0
        next_try = 1 if self._tally.tracks else 0
        while (now := heapq.heappop(times)) < seconds:
            branches = waiting.pop(now)
            if len(branches) > _MANY_STATES:  # then it will only get slower
                began = began or processor_time()
                check_pace(began, now / seconds)
            left = seconds - now
            leap = None
            # A step that moved no weight may begin a chain. Each try that fails doubles the wait for the next.
            if steps >= next_try and not self._tally.moved:
                next_try = 2 * steps + 1
                leap = run_chain(branches, self._transition, left)
            steps += 1
            self._tally.moved = False
            jumps = [leap] if leap else [self._jump(state, weight, left) for state, weight in branches.items()]
            for passed, pieces in jumps:
                if now + passed not in waiting:
                    heapq.heappush(times, now + passed)
                merge(self._tally, waiting.setdefault(now + passed, {}), pieces)
        self._branches = waiting[now]

    def _jump(self, state: State, weight: Weight, left: int) -> _Jump:
        """The seconds to this state's next event, or to the end, and what it has become by then."""
        transition = self._transitions.get(state)
        if transition and transition.seconds <= left:
            self._step()
            if transition.stays(state):
                return left - left % transition.seconds, [(state, weight)]
            return transition.seconds, [(later, weight * chance) for later, chance in transition.to]
        if self._tally.chance(weight) <= NEGLIGIBLE:
            return left, ()
        wait = self._situation.wait(state)
        if wait < left and (batch := self._batch(state, weight, wait, left)):
            return batch
        return min(wait, left), self._waited(state, weight, wait, left).items()

    def _transition(self, state: State, weight: Weight, left: int) -> Transition | None:
        """A state's transition, if it has one within the seconds that are left."""
        known = self._transitions.get(state)
        if known or self._tally.chance(weight) <= NEGLIGIBLE:
            return known
        wait = self._situation.wait(state)
        if left < wait < NEVER:
            return None
        self._waited(state, weight, wait, left)
        return self._transitions.get(state)

    def _waited(self, state: State, weight: Weight, wait: int, left: int) -> Branches:
        """A branch after its `wait`, or after what is `left` if that is less. It notes the state's transition."""
        tally = self._tally
        moved_before = tally.moved
        tally.moved = False
        settled = self._settled([(self._situation.elapse(state, min(wait, left)), weight)])
        if 0 < wait <= left and not tally.moved:
            whole = tally.chance(weight)
            shares = [(later, tally.chance(part) / whole) for later, part in settled.items()]
            self._transitions[state] = Transition(wait, shares)
        elif wait == NEVER and not tally.moved and settled.keys() == {state}:
            self._transitions[state] = Transition(1, [(state, 1.0)])
        tally.moved |= moved_before
        return settled

    def _batch(self, state: State, weight: Weight, wait: int, left: int) -> _Jump | None:
        """Where the next hazard only piles up, takes all its firings up to the second before anything else happens."""
        if self._batched_track is None:
            return None
        situation = self._situation
        limits = situation.standing(state).limits[self._batched_track.index]
        if min(limits.down_at, limits.dead_at) < limits.most:  # one who falls partway is spared the rest
            return None
        steady = self._steady(state, wait)
        if steady is None:
            return None
        hazard, way = steady
        seconds = min(situation.wait(state, apart_from=(hazard.index,)) - 1, left)
        if seconds <= wait:
            return None
        later = situation.elapse(state, seconds)
        amounts = power(shifted(as_vector(way.weights), way.lowest, limits.most), len(later.due), limits.most)
        pieces = self._one_track.spread(situation, replace(later, due=()), weight, FiringWay((), amounts))
        return seconds, self._settled(pieces).items()

    def _steady(self, state: State, wait: int) -> tuple[Hazard, FiringWay] | None:
        """The hazard due in `wait` seconds and the way in which it fires, if it only ever adds to the vector."""
        for running in self._situation.running(state):
            hazard = running.hazard
            if not running.period or "times" in hazard.reads or running.wait(state.clocks[hazard.index]) != wait:
                continue
            way, *others = self._firings.ways(self._situation, state, hazard)
            if not (others or way.changes or way.sets or way.lowest < 0 or way.ceiling < NEVER):
                return hazard, way
        return None

    def _settled(self, branches: Iterable[Branch]) -> Branches:
        """The branches once all that is due in them has fired."""
        situation = self._situation
        tally = self._tally
        settled = []
        while True:
            fired = []
            for state, weight in branches:
                self._step()
                state, hazard = situation.next_due(state)
                if hazard:
                    fired += tally.fired(situation, state, weight, hazard, self._firings.ways(situation, state, hazard))
                    continue
                if situation.standings[state.tracks, state.marks].out and FELL not in state.marks:
                    state = replace(state, marks=state.marks | {FELL})
                settled.append((state, weight))
            if not fired:
                return merge(tally, {}, settled)
            # While more is due, equal states must meet now, or they would multiply.
            branches = merge(tally, {}, fired).items() if len(fired) > 2 else fired

    def odds(self) -> Odds:
        """The odds as they stand now."""
        odds = Odds()
        chances = []
        whole = 0.0
        for state, weight in self._branches.items():
            chance = self._tally.chance(weight)
            chances.append((state.tracks, chance))
            whole += chance
            standing = self._situation.standing(state)
            if standing.out or FELL in state.marks:
                odds.ever_down += chance
            if standing.dead:
                odds.dead += chance
            elif standing.out:
                odds.down += chance
        before = odds.before = {}
        for name, track in self._pack.tracks.items():
            odds[name] = self._tallied(track, whole) if track in self._tally.tracks else _shares(track, chances, whole)
            before[name] = self._before[track.index]
        odds.threatened = self._firings.threatened
        return odds

    def _tallied(self, track: Track, whole: float) -> dict[int, float]:
        """The chance of each value of one of the tally's tracks, lowest first."""
        marginals = [self._tally.marginal(track, weight) for weight in self._branches.values()]
        return by_value(reduce(summed, marginals), whole)


def _shares(track: Track, chances: list[tuple[tuple[int, ...], float]], whole: float) -> dict[int, float]:
    """The chance of each value of a track that states hold, lowest first."""
    shares: dict[int, float] = {}
    for tracks, chance in chances:
        value = tracks[track.index]
        shares[value] = shares.get(value, 0) + chance
    if len(shares) == 1:
        return {value: 1.0}
    return {value: share / whole for value, share in sorted(shares.items()) if share > NEGLIGIBLE}
