"""One character under unchanging facts: how clocks fill, what falls due, and what a firing does to the state.

Every driver makes the same moves: `enter`; then, by turns, fire all that `next_due` gives and `elapse` up to `wait`.
"""

from collections.abc import Collection, Container, Iterable, Sequence

from msgspec.structs import replace

from weatherwright.rules.compile.pack import Pack
from weatherwright.rules.parts.checks import Change
from weatherwright.rules.parts.env import Env
from weatherwright.rules.parts.facts import Facts
from weatherwright.rules.parts.hazards import REST_COMPLETE, Hazard
from weatherwright.rules.run.clocks import EMPTY, HazardClock, RunningHazard
from weatherwright.rules.run.sorted_hazards import sorted_hazards
from weatherwright.rules.run.standing import NEVER, Standing, Standings
from weatherwright.rules.run.state import FELL, NEW_DAY, State
from weatherwright.rules.run.track_sums import changed_tracks
from weatherwright.units import DAY
from weatherwright.weather import Hour

MAX_TRACK = 1_000_000_000


class Situation:
    """One character, doing one thing, in one weather. Its methods take a `State` and give the next."""

    def __init__(self, pack: Pack, given: Facts, hour: Hour | None = None, levels: Facts | None = None) -> None:
        self.pack = pack
        self.given = given
        self.hour = hour
        self.levels = levels
        env = pack.env(given, hour, levels)
        self.standings = Standings(pack, env)
        self.doing: str = env["doing"]
        self.shelter: str = env["shelter"]
        self._activity = pack.activity(self.doing)
        self._rest_s = self._activity.rest_s
        self._hazards = sorted_hazards(pack)

    def standing(self, state: State) -> Standing:
        """The limits that apply to a character in this state, and whether they are down or dead."""
        return self.standings[state.tracks, state.marks]

    def env(self, state: State, hazard: Hazard) -> Env:
        """The facts on which a hazard's terms run, for a character in this state."""
        standing = self.standings[state.tracks, state.marks]
        if "times" not in hazard.reads:
            return standing.env
        times = state.clocks[hazard.index].times
        if (env := standing.by_times.get(times)) is None:
            env = standing.by_times[times] = standing.env.but({"times": times})
        return env

    def spared(self, state: State, hazard: Hazard) -> bool:
        """Whether a character is beyond a hazard's reach: dead, or down and it does not go on for those who are."""
        standing = self.standings[state.tracks, state.marks]
        return standing.dead or (standing.out and not hazard.while_down)

    def applies(self, state: State, hazard: Hazard) -> bool:
        """Whether a hazard's `when` holds, and the character is not spared."""
        standing = self.standings[state.tracks, state.marks]
        if standing.out and self.spared(state, hazard):
            return False
        return bool(hazard.when.run(self.env(state, hazard) if "times" in hazard.when.reads else standing.env))

    def running(self, state: State) -> list[RunningHazard]:
        """The timed hazards whose clocks are filling."""
        known = self.standings[state.tracks, state.marks].running
        key: tuple[int, ...] = ()
        for index in self._hazards.counting:
            key += (state.clocks[index].times,)
        for index in self._hazards.daily:
            key += (bool(state.clocks[index].spent),)
        if (running := known.get(key)) is None:
            timed = self._hazards.timed if self._activity.stopped or self._rest_s else self._hazards.timed_on_the_move
            running = known[key] = [self._run(state, hazard) for hazard in timed if self._runs(state, hazard)]
        return running

    def _runs(self, state: State, hazard: Hazard) -> bool:
        if hazard.once == "onset":
            return not state.clocks[hazard.index].times and self.applies(state, hazard)
        if hazard.once == "day":
            return not state.clocks[hazard.index].spent and self.applies(state, hazard)
        if hazard.once:
            within = self._activity.stopped if hazard.once == "stop" else self._rest_s
            if not within or _fired_mark(hazard) in state.marks:
                return False
        return self.applies(state, hazard)

    def _run(self, state: State, hazard: Hazard) -> RunningHazard:
        env = self.env(state, hazard)
        period = max(round(hazard.every.run(env)), 1) if hazard.every else None
        return RunningHazard(hazard, period, max(round(hazard.after.run(env)), 0) if hazard.after else 0)

    def enter(self, state: State) -> State:
        """Takes up this situation. A change of activity ends a rest, and maybe a stop."""
        if state.doing == self.doing:
            return state
        same_stop = self._activity.stopped and self.pack.activity(state.doing).stopped
        marks = state.marks
        if marks:
            marks = frozenset([mark for mark in marks if mark == FELL or (same_stop and mark.startswith("this_stop"))])
        clocks = list(state.clocks)
        for index in self._hazards.once_a_rest + ([] if same_stop else self._hazards.once_a_stop):
            if clocks[index] != EMPTY:
                clocks[index] = HazardClock(times=clocks[index].times)
        return State(state.tracks, tuple(clocks), marks, self.doing, 0, state.due)

    def wait(self, state: State, apart_from: Container[int] = ()) -> int:
        """Seconds until something falls due, apart from the timed hazards of some indexes."""
        wait = self._rest_s - state.rested if state.rested < self._rest_s else NEVER
        for running in self.running(state):
            index = running.hazard.index
            if index not in apart_from and (until_due := running.wait(state.clocks[index])) < wait:
                wait = until_due
        for index in self._hazards.daily:
            wait = min(wait, state.clocks[index].spent or NEVER)
        return wait

    def elapse(self, state: State, seconds: int) -> State:
        """Lets time pass. What falls due is listed in the state, not yet fired."""
        running = self.running(state)
        resting = state.rested < self._rest_s
        if not (running or resting or self._hazards.restarting or self._hazards.daily or self._hazards.spaced):
            return state
        clocks = list(state.clocks)
        due = []
        for one in running:
            index = one.hazard.index
            clocks[index], firings = one.fill(clocks[index], seconds)
            due += [index] * firings
        if seconds:
            for index in self._hazards.restarting:
                if clocks[index] != EMPTY and self._has_ended(state, self._hazards.all[index]):
                    clocks[index] = HazardClock(spent=clocks[index].spent)
            for index in self._hazards.daily + self._hazards.spaced:
                if spent := clocks[index].spent:
                    clocks[index] = replace(clocks[index], spent=max(spent - seconds, 0))
        rested = state.rested + seconds if resting else state.rested
        marks = state.marks
        if resting and rested == self._rest_s:
            due = sorted(due + self._due_at_rest_end(clocks))
            if REST_COMPLETE in self._hazards.gains and "complete" not in self.pack.tracks:
                marks |= {REST_COMPLETE}
        return State(state.tracks, tuple(clocks), marks, state.doing, rested, tuple(due))

    def _has_ended(self, state: State, hazard: Hazard) -> bool:
        """Whether a hazard that restarts has stopped applying, for more than a break in the day's march."""
        on_a_break = hazard.once_a_march and self._activity.stopped and state.clocks[hazard.index].spent
        return not on_a_break and not self.applies(state, hazard)

    def hold_back(self, state: State, seconds: int) -> State:
        """Lets time pass, but leaves whatever falls due at its end one second short. `release` takes that second."""
        later = self.elapse(state, seconds)
        short = self.elapse(state, seconds - 1)
        clocks = tuple(short.clocks[index] if index in later.due else new for index, new in enumerate(later.clocks))
        rested = short.rested if later.rested == self._rest_s else later.rested
        return replace(later, clocks=clocks, rested=rested, due=())

    def release(self, state: State, held: Collection[str]) -> State:
        """Makes due the hazards that `hold_back` left short, if they still apply, and completes a rest so left."""
        later = self.elapse(state, 1)
        # Any other clock that is a second from firing is not due yet.
        others = {hazard.index for hazard in self._hazards.timed if hazard.name not in held}
        later = replace(later, due=tuple(index for index in later.due if index not in others))
        clocks = tuple(later.clocks[index] if index in later.due else old for index, old in enumerate(state.clocks))
        rested = later.rested if later.rested == self._rest_s else state.rested
        return replace(later, clocks=clocks, rested=rested)

    def end_day(self, state: State) -> State:
        """Ends the day of travel for one who gets up, though their sleep was too short to count as a long rest."""
        already_ended = self._activity.ends_day and state.rested == self._rest_s
        return state if already_ended else replace(state, due=(*state.due, NEW_DAY))

    def _due_at_rest_end(self, clocks: list[HazardClock]) -> list[int]:
        """What completing this rest sets off. Rests that end the day all count as one another."""
        ends_day = self._activity.ends_day
        completed = {self.doing}
        if ends_day:
            completed |= {name for name, activity in self.pack.activities.items() if activity.ends_day}
        due = [hazard.index for hazard in self._hazards.all if hazard.completes in completed]
        due = [index for index in due if not clocks[index].spent]
        return [*due, NEW_DAY] if ends_day else due

    def begin_round(self, state: State) -> State:
        """Starts a round of battle: clears what lasts a round, and makes the each-round hazards due."""
        state = self.expire(state, "round")
        return self.set_off(state, self._hazards.each_round)

    def set_off(self, state: State, hazards: Iterable[Hazard]) -> State:
        """Makes due those of these hazards that apply."""
        return replace(state, due=state.due + tuple(hazard.index for hazard in hazards if self.applies(state, hazard)))

    def expire(self, state: State, *lasts: str) -> State:
        """Clears the tracks that last a "round" or a "battle"."""
        values = zip(self.pack.tracks.values(), state.tracks, strict=True)
        return replace(state, tracks=tuple([0 if track.lasts in lasts else value for track, value in values]))

    def next_due(self, state: State) -> tuple[State, Hazard | None]:
        """The hazard to fire next, passing over any that has come to nothing. `fire` takes it off the list."""
        while state.due:
            if state.due[0] == NEW_DAY:
                state = self._new_day(state)
            else:
                hazard = self._hazards.all[state.due[0]]
                # A rest's benefit depends on all that happened up to its last instant.
                fires = self.applies(state, hazard) if hazard.completes else not self.spared(state, hazard)
                if fires:
                    return state, hazard
            state = replace(state, due=state.due[1:])
        for hazard in self._hazards.onsets:
            if self._runs(state, hazard):
                return replace(state, due=(hazard.index,)), hazard
        return state, None

    def _new_day(self, state: State) -> State:
        """After a long rest, the clocks of hazards that no longer apply are emptied, and daily ones can fire again."""
        clocks = tuple(self._next_morning(state, hazard) for hazard in self._hazards.all)
        marks = state.marks
        # Or one bad hour at the gate would spoil every night of a month in town.
        if self.pack.shelter(self.shelter).encloses:
            marks = frozenset(mark for mark in marks if not mark.startswith("this_stop."))
        return replace(state, clocks=clocks, marks=marks)

    def _next_morning(self, state: State, hazard: Hazard) -> HazardClock:
        clock = state.clocks[hazard.index]
        if clock == EMPTY or hazard.wait_between_s:
            return clock
        if not self.applies(state, hazard):
            return EMPTY
        return HazardClock(times=clock.times) if clock.spent else clock

    def fire(self, state: State, hazard: Hazard, changes: Sequence[Change]) -> State:
        """The state once the hazard that was due has made these changes."""
        clocks = state.clocks
        marks = state.marks
        if hazard.once in ("stop", "rest"):
            marks |= {_fired_mark(hazard)}
        clock = clocks[hazard.index]
        if "times" in hazard.reads:
            clock = replace(clock, times=clock.times + 1)
        if hazard.once == "day" or hazard.once_a_march:
            clock = HazardClock(times=clock.times, spent=DAY)
        elif hazard.wait_between_s:
            clock = HazardClock(times=clock.times, spent=hazard.wait_between_s + self._rest_s)
        if clock is not clocks[hazard.index]:
            clocks = (*clocks[: hazard.index], clock, *clocks[hazard.index + 1 :])
        return self.change(replace(state, clocks=clocks, marks=marks, due=state.due[1:]), changes)

    def change(self, state: State, changes: Sequence[Change]) -> State:
        """The state after some changes. Those to one track are summed before its limits apply."""
        if not changes:
            return state
        limits = self.standing(state).limits
        wanted = changed_tracks(self.pack.tracks, state.tracks, changes, limits)
        tracks = list(state.tracks)
        for name, value in wanted.items():
            index = self.pack.tracks[name].index
            if value > tracks[index]:
                state = self.mark_gain(state, name)
            tracks[index] = min(value, limits[index].most, MAX_TRACK) if value > 0 else 0
        changed = tuple(tracks)
        return self.with_tracks(state, changed) if changed != state.tracks else state

    def set_tracks(self, state: State, values: Facts) -> State:
        """The GM's word on some tracks, which is no gain in a stop or a rest."""
        changes = [Change(name, "set", value) for name, value in values.items()]
        return replace(self.change(state, changes), marks=state.marks) if changes else state

    def mark_gain(self, state: State, track: str) -> State:
        """Notes that a track has risen in this stop or rest, if any hazard asks."""
        if not (self._hazards.gains and (self._activity.stopped or self._rest_s)):
            return state
        spans = {"this_stop": self._activity.stopped, "this_rest": self._rest_s}
        gains = self._hazards.gains.intersection([f"{span}.{track}" for span, within in spans.items() if within])
        return state if gains <= state.marks else replace(state, marks=state.marks | gains)

    def with_tracks(self, state: State, tracks: tuple[int, ...]) -> State:
        """The state with these values for its tracks."""
        state = replace(state, tracks=tracks)
        if state.clocks.count(EMPTY) == len(state.clocks) or not self.standing(state).out:
            return state
        # One who falls starts afresh on rising.
        pairs = zip(self._hazards.all, state.clocks, strict=True)
        return replace(state, clocks=tuple(clock if hazard.while_down else EMPTY for hazard, clock in pairs))


def _fired_mark(hazard: Hazard) -> str:
    return f"this_{hazard.once}:{hazard.name}"
