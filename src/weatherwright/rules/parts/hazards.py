"""Hazards. Each is described once, and that serves play, players' own dice and odds."""

from collections.abc import Callable
from functools import cached_property, partial
from typing import NamedTuple

from msgspec import Struct

from weatherwright.expressions import THROW, Dice, Term, Throw, every_way
from weatherwright.expressions.dice import MAX_WAYS
from weatherwright.rules.parts.checks import Change
from weatherwright.rules.parts.env import Env
from weatherwright.rules.parts.facts import Entry
from weatherwright.rules.parts.rolls import Called, HazardRoll, NamedDice, Rolls, Shown, followed_by, throw_named

# The night's rest that every game with a `damage` track has, and the fact that says how much damage it leaves.
SLEEP_HEALS = "sleep-heals"
KEPT_DAMAGE = "kept_damage"
# What a hazard reads to tell that the present rest has lasted its full time.
REST_COMPLETE = "this_rest.complete"


class Option(NamedTuple):
    """One of the costs among which the players choose, and when it is on offer."""

    says: str
    cost: str  # its changes, in words
    when: Term
    changes: tuple[Change, ...]


class HazardRow(NamedTuple):
    """One result of a hazard, and when it fits the roll."""

    fits: Term
    changes: tuple[Change, ...]  # with those that always happen. Each amount is a Term
    says: Term
    options: tuple[Option, ...]
    dice: NamedDice  # those that are thrown only once this row is reached

    def offered(self, env: Env) -> list[Option]:
        """The costs that can be chosen here. The first is taken if nobody is asked."""
        return [option for option in self.options if option.when.run(env)]


class Effect(NamedTuple):
    """What one firing came to. `total` and `target` are those of its roll, if it has one."""

    changes: tuple[Change, ...]
    says: str = ""
    total: float | None = None
    target: float | None = None
    chose: bool = False  # a cost was chosen


class Save(Struct, frozen=True):
    """One character's roll against the hazard of this index."""

    hazard: int
    dice: Dice
    modifier: float
    target: float


class Hazard(Entry, frozen=True, kw_only=True, dict=True):
    """Something that happens to a character over time or at an event: when, what is rolled, and what comes of it."""

    index: int  # its place in the pack, and in a `State`
    when: Term
    every: Term | None
    after: Term | None  # how long it must apply before its clock starts
    roll: HazardRoll | None
    deciding_dice: NamedDice  # those beside the roll on which the rows' conditions rest
    dice_depend_on: tuple[str, ...]  # the tracks, gains and `times` that change how the deciding dice fall
    target: Term | None
    under: bool  # the roll must stay at or under its target
    prompt: Term | None  # what the players are asked, in the pack's words
    damage_type: Term
    outcomes: tuple[HazardRow, ...]  # the first that fits happens
    otherwise: HazardRow  # what happens if none does
    pass_or_fail: bool  # its rows go only by whether the roll makes its target, and by a natural lowest or highest
    reaches: frozenset[str]  # the tracks that it might change, with those into which they overflow
    reads: frozenset[str]
    reads_if_applies: frozenset[str]  # all but what its `when` alone reads
    once: str | None  # "stop", "rest", "day" or "onset"
    completes: str | None  # the rest at whose end it fires
    wait_between_s: int  # how long after it has fired the next such rest must begin
    once_a_march: bool  # its onset lasts through the stops of a day's march
    throws_d20: bool
    event: str | None
    each_round: bool
    past: bool  # it fires only when time goes on past a full clock
    restarts: bool  # its clock starts again once it stops applying
    party: bool  # one roll serves the whole party
    recovery: bool  # it helps, so it works on those who are down
    while_down: bool  # it goes on for those who are down, as a recovery does
    vessel: bool = False  # it befalls the party's vessel, and no character

    @cached_property
    def changes(self) -> list[Change]:
        """All that it might change."""
        rows = (self.otherwise, *self.outcomes)
        changes = [change for row in rows for change in row.changes]
        changes += [change for row in rows for option in row.options for change in option.changes]
        return list({id(change): change for change in changes}.values())

    @cached_property
    def changes_only_tracks(self) -> bool:
        """Whether it changes no count, and neither pulls nor delays."""
        return all(change.name in self.reaches for change in self.changes)

    @cached_property
    def offers_choice(self) -> bool:
        """Whether the players may have a cost to choose."""
        return any(row.options for row in (self.otherwise, *self.outcomes))

    def aimed(self, env: Env) -> Env:
        """A copy of `env` with the target in it, into which the dice can be written."""
        return env.but({"target": self.target.run(env) if self.target else None})

    def resolve(self, env: Env, throw: Throw, called: Called | None = None, chosen: int = 0) -> Effect:
        """Fires once. `called` is a roll made at the table, and `chosen` the place of a cost among those offered."""
        env = self.aimed(env)
        row = self._row_reached(env, throw, called)
        changes = self._made(row, env, chosen, throw)
        says = row.says.run(env)
        if option := _option(row, env, chosen):
            says = f"{says}: {option.says}" if says else option.says
        return Effect(changes, says, env["roll"] if self.roll else None, env["target"], option is not None)

    def options(self, env: Env, throw: Throw, called: Called | None = None) -> list[Option]:
        """The costs among which the players must choose, if the dice fall so."""
        env = self.aimed(env)
        row = self._row_reached(env, throw, called)
        throw_named(row.dice, env, throw)
        return row.offered(env)

    def _row_reached(self, env: Env, throw: Throw, called: Called | None) -> HazardRow:
        if self.roll or self.deciding_dice:
            env.update(self._throw(env, throw, called))
        return self._outcome(env)

    def _throw(self, env: Env, throw: Throw, called: Called | None = None) -> Shown:
        """Throws all the dice that decide which row happens."""
        shown: Shown = ()
        if self.roll:
            shown = self.roll.as_called(env, called) if called else self.roll.throw(env, throw)
        if not self.deciding_dice:
            return shown
        env.update(shown)
        throw_named(self.deciding_dice, env, throw)
        return (*shown, *((name, env[name]) for name, _ in self.deciding_dice))

    def _outcome(self, env: Env) -> HazardRow:
        for outcome in self.outcomes:
            if outcome.fits.run(env):
                return outcome
        return self.otherwise

    def _made(self, row: HazardRow, env: Env, chosen: int, throw: Throw) -> tuple[Change, ...]:
        throw_named(row.dice, env, throw)
        return _changes_of(row, env, chosen)

    def rolls(self, env: Env, step: Callable[[], None] = lambda: None) -> Rolls:
        """Each way in which the deciding dice can fall. `step` is called for each, and may give up."""
        env = self.aimed(env)
        if self.deciding_dice:
            return followed_by({(): 1.0}, env, self._throw, step)
        return self.roll.ways(env, step) if self.roll else {(): 1.0}

    def chances(
        self, env: Env, rolls: Rolls | None = None, step: Callable[[], None] = lambda: None
    ) -> dict[tuple[Change, ...], float]:
        """Each thing that one firing can do, with its probability. `rolls` saves working those out again."""
        aimed = self.aimed(env)
        if self.roll and self.is_save:
            rolls = self.roll.passes_and_fails(aimed, self.under)
        found: dict[tuple[Change, ...], float] = {}
        ways_left = MAX_WAYS
        for row, shown, share in self._rows_of(aimed, rolls or self.rolls(env, step)):
            if self._amounts_read_roll:
                aimed.update(shown)
            if not (row.dice or THROW in self._read_by_amounts):
                changes = _changes_of(row, aimed, 0)
                found[changes] = found.get(changes, 0) + share
                continue
            for chance, changes in every_way(partial(self._made, row, aimed, 0), most=ways_left):
                found[changes] = found.get(changes, 0) + share * chance
                ways_left -= 1
                step()
        return found

    @cached_property
    def is_save(self) -> bool:
        """Whether all rests on whether a plain roll makes its target."""
        if not (self.pass_or_fail and self.target and self.roll and self.roll.is_plain):
            return False
        return not (self.deciding_dice or self._amounts_read_roll)

    def save_in(self, env: Env) -> Save | None:
        """The roll and its target, if nothing else bears on what a firing does."""
        if not (self._is_fixed_save and self.roll and self.target):
            return None
        dice, modifier = self.roll.dice_and_modifier(env)
        return Save(self.index, dice, modifier, self.target.run(env))

    @cached_property
    def _is_fixed_save(self) -> bool:
        """Whether it is a save whose results are the same for everyone."""
        return self.is_save and self._read_by_amounts <= {THROW}

    def _rows_of(self, env: Env, rolls: Rolls) -> list[tuple[HazardRow, Shown, float]]:
        """The rows that some rolls reach, with their chances. Unless an amount reads the dice, each is listed once."""
        rows: dict[object, tuple[HazardRow, Shown, float]] = {}
        for shown, chance in rolls.items():
            for name, value in shown:  # for so few names, this is quicker than `update`
                env[name] = value
            row = self._outcome(env)
            key: object = shown if self._amounts_read_roll else id(row)
            rows[key] = row, shown, rows[key][2] + chance if key in rows else chance
        return list(rows.values())

    @cached_property
    def _amounts_read_roll(self) -> bool:
        """Whether the dice that decide the row also bear on what it changes."""
        shown = ["roll", "natural", *self.roll.kept] if self.roll else []
        return not self._read_by_amounts.isdisjoint([*shown, *dict(self.deciding_dice)])

    @cached_property
    def _read_by_amounts(self) -> frozenset[str]:
        rows = (self.otherwise, *self.outcomes)
        terms = [change.amount for change in self.changes]
        terms += [term for row in rows for _, term in row.dice]
        terms += [option.when for row in rows for option in row.options]
        return frozenset[str]().union(*(term.reads for term in terms))


def _changes_of(row: HazardRow, env: Env, chosen: int) -> tuple[Change, ...]:
    """What a row changes, once its named dice are in `env`."""
    option = _option(row, env, chosen)
    changes = row.changes + option.changes if option else row.changes
    return tuple([Change(name, how, amount.run(env)) for name, how, amount in changes]) if changes else ()


def _option(row: HazardRow, env: Env, chosen: int) -> Option | None:
    if not row.options:
        return None
    offered = row.offered(env)
    return offered[chosen] if chosen < len(offered) else next(iter(offered), None)
