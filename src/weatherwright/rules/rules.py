"""A game's weather rules, as the library offers them."""

import json
from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from functools import cache, cached_property, lru_cache
from typing import TYPE_CHECKING, Any

from weatherwright.errors import WeatherwrightError, choose
from weatherwright.expressions import KeyedDice
from weatherwright.rules.compile.pack import Pack
from weatherwright.rules.parts.checks import Ruling
from weatherwright.rules.parts.facts import Facts
from weatherwright.rules.run.levels import LevelReader
from weatherwright.rules.run.notices import Notice, Notices
from weatherwright.rules.run.situation import Situation
from weatherwright.rules.run.state import fresh_state
from weatherwright.rules.source.layers import builtin_packs, merged
from weatherwright.rules.source.mistakes import Mistakes
from weatherwright.rules.source.spec import Layer, NumberChange, Spec
from weatherwright.rules.source.stacking import house_files, own_files, stacked
from weatherwright.rules.spans import Stay, odds_over, parse_span
from weatherwright.rules.tables.procedure import Procedure
from weatherwright.rules.tables.rolling import Rolled, roll_table
from weatherwright.units import System
from weatherwright.weather import Hour

if TYPE_CHECKING:
    from weatherwright.rules.odds import Odds


class Rules:
    """A built-in pack (`base`), a GM's own files (`layers`, lowest first), or the one under the other.

    `names` are those of the files, and `changes` the numbers that the GM has changed in them. `invented` are a
    campaign's own phenomena, which are no part of `to_data`. Threads may share one `Rules`, and need no lock.
    """

    def __init__(
        self,
        id: str,
        base: str | None,
        layers: Sequence[Layer] = (),
        mistakes: Mistakes | None = None,
        names: Sequence[str] | None = None,
        invented: Mapping[str, Spec] | None = None,
        changes: Sequence[Sequence[str]] = (),
    ) -> None:
        self.changes = [NumberChange(*change) for change in changes]
        self.id = id
        self._base = base
        self._files = own_files(id, layers, names)
        mistakes = mistakes or Mistakes(id)
        if invented:
            layers = [*layers, {"phenomena": invented}]
        try:
            self.pack = Pack(merged(base, layers, mistakes, self.changes), mistakes)
        except RecursionError:
            raise WeatherwrightError(f"{id} nests its definitions too deeply. Flatten them.") from None
        self.levels = LevelReader(self.pack)

    @classmethod
    def checked(
        cls,
        id: str,
        base: str | None,
        layers: Sequence[Layer],
        mistakes: Mistakes | None = None,
        names: Sequence[str] | None = None,
        changes: Sequence[Sequence[str]] = (),
    ) -> "Rules":
        """Rules from layers that a stranger wrote. Those that come with their files' `mistakes` are proofread too.

        A campaign's stored rules are not, so that it always opens, and plays on as it did.
        """
        from weatherwright.rules.proofreading.files import proofread
        from weatherwright.rules.validation import weed

        layers = deepcopy(layers)
        found = mistakes or Mistakes(id)
        for layer in layers:
            weed(layer, found)
        rules = cls(id, base, layers, found, names, changes=changes)
        if mistakes and proofread(rules.pack, layers, mistakes):
            return cls(id, base, layers, mistakes, names, changes=changes)
        return rules

    @property
    def name(self) -> str:
        """The game's name."""
        return self.pack.name

    @property
    def house_rules(self) -> tuple[str, ...]:
        """What each house rule in force is called, the earliest first."""
        return tuple(file.label for file in house_files(self._base, self._files))

    def builds_on(self, stored: Mapping[str, Any]) -> bool:
        """Whether these rules are a GM's own, for the same game as `stored` ones."""
        if not self._files or self._base != stored["base"]:
            return False
        had = own_files(stored["id"], stored["layers"], stored.get("names"))
        return bool(self._base or (had and self._files[0].is_edition_of(had[0])))

    def added_to(self, stored: Mapping[str, Any]) -> "Rules":
        """These rules over the house rules of `stored` ones, if they are a GM's own for the same game."""
        if not self.builds_on(stored):
            return self
        had = own_files(stored["id"], stored["layers"], stored.get("names"))
        game = [] if self._base else self._files[:1]
        files = [*game, *stacked(house_files(self._base, had), house_files(self._base, self._files))]
        if files == self._files:
            return self
        return Rules(self.id, self._base, [file.layer for file in files], names=[file.name for file in files])

    def without(self, house_rule: str) -> "Rules":
        """These rules less one house rule, which is named as in `house_rules` or by its file."""
        label = choose("house rule", house_rule.removesuffix(".toml"), self.house_rules, "house_rule")
        gone = next(file for file in house_files(self._base, self._files) if file.label == label)
        files = [file for file in self._files if file is not gone]
        if self._base and not files:
            return builtin_rules(self._base).with_changes(self.changes)
        id = files[-1].name or self.id
        try:
            layers = [file.layer for file in files]
            return Rules(id, self._base, layers, names=[file.name for file in files], changes=self.changes)
        except WeatherwrightError as clash:
            needed = f"Another house rule builds on “{label}”. Remove that one first."
            raise WeatherwrightError(f"{needed} Without it, {clash}", "house_rule", on_screen=needed) from None

    def lacks_of(self, stored: Mapping[str, Any]) -> tuple[str, ...]:
        """What each house rule is called that `stored` rules have, and these do not."""
        had = house_files(stored["base"], own_files(stored["id"], stored["layers"], stored.get("names")))
        kept = house_files(self._base, self._files) if self._base == stored["base"] else []
        return tuple(old.label for old in had if not any(old.is_edition_of(file) for file in kept))

    def with_invented(self, phenomena: Mapping[str, Spec], mistakes: Mistakes | None = None) -> "Rules":
        """These rules with a campaign's own phenomena, in place of any that they had."""
        layers = [file.layer for file in self._files]
        return Rules(
            self.id, self._base, layers, mistakes, [file.name for file in self._files], phenomena, self.changes
        )

    def with_changes(self, changes: Sequence[NumberChange]) -> "Rules":
        """These rules with some changed numbers, in place of any that they had."""
        return self if list(changes) == self.changes else Rules.from_data(self.to_data() | {"changes": changes})

    def to_data(self) -> dict[str, Any]:
        """All that is needed to make these rules again, as plain data."""
        layers = [file.layer for file in self._files]
        data: dict[str, Any] = {"id": self.id, "base": self._base, "layers": layers}
        if self._files != own_files(self.id, layers):
            data["names"] = [file.name for file in self._files]
        if self.changes:
            data["changes"] = [list(change) for change in self.changes]
        return data

    @staticmethod
    def from_data(data: Mapping[str, Any]) -> "Rules":
        """The rules that `to_data` described."""
        if data["base"] and not data["layers"] and not data.get("changes"):
            return builtin_rules(data["base"])
        return _rules_of(json.dumps(data))

    def check(self, name: str, /, **facts: object) -> Ruling:
        """What the weather does to one check, and why."""
        return self.pack.find_check(name).rule([self.pack.env(self.pack.parse_facts(facts))])

    def odds(self, span: str, /, **facts: object) -> "Odds":
        """The exact distribution of each track after a duration, some rounds or an event."""
        parsed = parse_span(self.pack, str(span))
        given = self.pack.parse_facts(facts)
        situation = Situation(self.pack, given)
        start = fresh_state(self.pack)
        if not self.pack.tracks.keys().isdisjoint(given):
            start = situation.set_tracks(start, {name: given[name] for name in self.pack.tracks if name in given})
        return odds_over(parsed, start, [Stay(situation, parsed.seconds)])

    def roll(self, table: str, /, seed: int, at: int = 0, **facts: object) -> Rolled:
        """Rolls a table. Weather among the facts is the previous result."""
        return self.roll_table(table, seed, at, facts)

    def roll_table(self, table: str, seed: int, at: int, facts: Mapping[str, object]) -> Rolled:
        """As `roll`, with the facts apart, so that a pack may call one `seed`."""
        return self.roll_given(table, seed, at, self.pack.parse_facts(facts))

    def roll_given(self, table: str, seed: int, at: int, given: Facts) -> Rolled:
        """As `roll_table`, for facts that need no checking."""
        name = choose("table", table, self.pack.tables, "table")
        dice = KeyedDice(seed, "table", name, at)
        rolled = roll_table(self.pack, name, dice, given, given)
        rolled.rolls = dice.rolls
        return rolled

    def read_weather(self, hour: Hour | None, given: Facts | None = None) -> Facts:
        """The game's levels for an hour of the sky. Those that are `given` stand."""
        return self.levels.read(hour, given)

    @cached_property
    def _notices(self) -> Notices:
        return Notices(self.pack, self.levels)

    def in_force(self, levels: Facts, given: Facts | None = None, units: System = "metric") -> list[Notice]:
        """The hazards and rules that this weather could set off, hazards first."""
        return self._notices.in_force(levels | (given or {}), units)

    def procedure(self, seed: int, first_day: int, facts_at: Callable[[int], Facts]) -> Procedure | None:
        """The game's own rolled weather, if it has any. `facts_at` gives the facts of time and place at a second."""
        rolled = self.pack.rolled_weather
        if rolled.table is None or rolled.period_s is None:
            return None
        return Procedure(self.pack, rolled.table, rolled.period_s, seed, first_day, facts_at)

    def start_month(self, seed: int) -> int | None:
        """The month in which the game's own table starts a campaign, if it has such a table."""
        table = self.pack.rolled_weather.start_month
        month = self.roll(table, seed).facts.get("month") if table else None
        return month if isinstance(month, int) else None


@lru_cache(maxsize=8)
def _rules_of(written: str) -> Rules:
    """A change to the rules is compiled to check it, and the next page needs the very same rules."""
    return Rules(**json.loads(written))


@cache
def builtin_rules(name: str) -> Rules:
    """A built-in pack by its id, compiled once."""
    name = choose("rules", name, builtin_packs(), "rules")
    return Rules(name, name)


@cache
def common_rules() -> Rules:
    """The rules of no game."""
    return Rules("none", None)
