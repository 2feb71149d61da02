"""Compiles the expressions of one place in a pack, where certain names are in reach."""

import re
from collections.abc import Callable, Iterable, Mapping
from operator import itemgetter
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from weatherwright.errors import WeatherwrightError, unknown
from weatherwright.expressions import NUMBER, Context, Kind, Levels, Term, common_kind, compile_expression, constant
from weatherwright.expressions.measures import SECONDS, measure_of_name
from weatherwright.expressions.quantities import alike, as_wanted
from weatherwright.rules.compile.declarations import Declarations
from weatherwright.rules.parts.env import GIVEN, SEEN
from weatherwright.rules.parts.facts import show_value
from weatherwright.rules.parts.world_facts import SHORT_WORLD_NAMES
from weatherwright.rules.source.house import mechanics
from weatherwright.rules.source.spec import Spec, required
from weatherwright.units import SECOND_UNIT, symbol, unit_of

RAW_SKY = "#sky"  # among a term's reads if it reads the sky's numbers other than through a weather fact
FELT = "felt:"  # before a name, for what it comes to with the sky as an enclosing shelter leaves it

_SPEAKS_OF_SHELTER = re.compile(r"\bshelter(ed)?\b")
_UNIT = re.compile(r"(second|minute|hour|day|week|watch|round)(e?s)?")
# A number or a fraction, a name, dice, or anything in brackets.
_AMOUNT_BEFORE_UNIT = re.compile(r"[\d.]+(/\d+)?|[a-zA-Z][\w.]*|[\w +*-]*d\d[\w +*-]*|\(.*\)")
_AMOUNT_WITHOUT_UNIT = re.compile(r"[\d. +*-]*(d\d[\dd +*-]*)?|True|False")


def reader(key: str, kind: Kind = NUMBER) -> Term:
    """A term that looks up one name."""
    return Term(itemgetter(key), kind, frozenset([key]))


class Scope(Struct, frozen=True):
    """The names that an expression may use, and the ways of compiling one."""

    declared: Declarations
    term: Callable[[str], Term]  # gives the term for a fact, a track or a derived fact
    local: Mapping[str, Kind] = {}  # names that exist only here, such as `roll`
    outside: bool = False  # weather is read before shelter changes it
    felt: bool = False  # the sky's own numbers are read as an enclosing shelter leaves them
    dice: bool = False  # dice may be thrown
    synonyms: Mapping[str, str] = {}  # other spellings of local names

    def with_local(self, kinds: Mapping[str, Kind]) -> "Scope":
        """This scope with more local names."""
        return replace(self, local={**self.local, **kinds})

    def with_synonym(self, synonym: str, name: str) -> "Scope":
        """This scope with another spelling of a local name."""
        return replace(self, synonyms={**self.synonyms, synonym: name})

    def as_felt(self, spec: Spec) -> "Scope":
        """The scope of a hazard, a rule or a count. Indoors its sky is fair, unless it speaks of shelter itself."""
        return replace(self, felt=not _SPEAKS_OF_SHELTER.search(mechanics(spec)))

    def with_dice(self) -> "Scope":
        """This scope with dice allowed."""
        return replace(self, dice=True)

    def out_of_doors(self) -> "Scope":
        """This scope with weather read before shelter changes it."""
        return replace(self, outside=True, felt=False)

    def name(self, name: str) -> Term:
        """The term for a bare name."""
        if name in self.local:
            return reader(name, self.local[name])
        if name not in self.declared.known:
            if name in self.declared.world_facts:
                return self.term(name)
            if name in self.declared.short_names:
                return self._short(name)
            dotted = [*self.synonyms, *self.local, *self.declared.world_facts]
            if members := [key for key in dotted if key.startswith(f"{name}.")]:
                raise WeatherwrightError(f"Say which part of {name} is meant, such as {members[0]}.")
            if any(name in kind.ranks for kind in self.declared.kinds.values() if kind != NUMBER):
                raise WeatherwrightError(f"Unknown name '{name}'. Put a level in single quotes: '{name}'.")
            raise unknown("name", name, [*self.declared.known, *self.local, *self.declared.world_facts])
        if self.outside and name in self.declared.weather:
            return self.term(f"outside.{name}")
        term = self.term(name)
        return self.term(f"{FELT}{name}") if self.felt and RAW_SKY in term.reads else term

    def _short(self, name: str) -> Term:
        """A quantity by its short name, which may be used only with other quantities."""
        return _by_short_name(self.name(self.declared.short_names[name]))

    def member(self, space: str, name: str) -> Term | None:
        """The term for `space.name`, or None if `space` is not a namespace."""
        if space == "time" and name in self.declared.lengths:
            return constant(self.declared.lengths[name])._replace(measure=SECONDS)
        if space in ("sky", "outside") and name not in self._members(space):
            field = self.declared.short_names.get(name, name)
            if field in self.declared.sky_facts:
                scope = self.out_of_doors() if space == "outside" else self
                return scope.name(name) if name == field else scope._short(name)
        key = f"{space}.{name}"
        if key in self.synonyms:
            return self.name(self.synonyms[key])
        if SHORT_WORLD_NAMES.get(key) in self.declared.world_facts:
            return _by_short_name(self.term(SHORT_WORLD_NAMES[key]))
        if key in self.declared.traits:
            return self._trait(space, self.declared.traits[key])
        members = self._members(space)
        if not members:
            return None
        if name not in members:
            raise unknown("name", key, [f"{space}.{member}" for member in members])
        if key in self.local:
            return self.name(key)._replace(measure=measure_of_name(name) if self.local[key] == NUMBER else None)
        return self.name(self.declared.sky_names[name]) if space == "sky" else self.term(key)

    def _trait(self, fact: str, holds_for: set[str]) -> Term:
        chosen = self.term(fact)
        return Term.of([chosen], lambda env: env[fact] in holds_for)

    def _members(self, space: str) -> list[str]:
        if space == "sky":
            return list(self.declared.sky_names)
        if space == "outside":
            return list(self.declared.weather)
        names = self.local if any(name.startswith(f"{space}.") for name in self.local) else self.declared.world_facts
        return [name.partition(".")[2] for name in names if name.startswith(f"{space}.")]

    def given(self, name: str) -> Term:
        """The term for `given(name)`: whether a fact was stated."""
        if name in self.declared.sky_facts:
            return Term(lambda env: name in env[SEEN], reads=frozenset([name]))
        if name not in self.declared.facts:
            raise unknown("fact", name, self.declared.facts)
        return Term(lambda env: name in env[GIVEN], reads=frozenset([name]))

    def amount(self, written: Any, kind: Kind | None = NUMBER, of: str = "") -> Term:
        """A number, a yes or no, the bare name of a level of `kind`, or an expression. None allows any kind.

        If it is the value `of` a name that ends in a unit, a quantity is converted to that unit.
        """
        term = self._expression(written, kind)
        if kind is None and not unit_of(of):
            return term
        return as_wanted(term, unit_of(of), str(written)[:60])

    def step(self, written: Any, of: str) -> Term:
        """An amount that is added to a name, so that a temperature in it is a difference."""
        term = self._expression(written, NUMBER)
        if term.measure:
            term = term._replace(measure=term.measure._replace(sense="difference"))
        return as_wanted(term, unit_of(of), str(written)[:60])

    def _expression(self, written: Any, kind: Kind | None) -> Term:
        if not isinstance(written, str) or self._is_bare_level(written, kind):
            term = constant(written)
        else:
            term = compile_expression(written, self, dice=self.dice, scales=self.declared.shared_names)
        if kind == NUMBER:
            term.number()
        elif kind is not None and common_kind([kind, term.kind]) != kind:
            raise WeatherwrightError(f"This must be one of: {', '.join(kind.names)}.")
        return term

    def _is_bare_level(self, written: str, kind: Kind | None) -> bool:
        """Where a level is wanted, a word that names nothing else counts as one, so that a slip is reported as such."""
        if not isinstance(kind, Levels):
            return False
        is_name = written in self.declared.known or written in self.local
        return written in kind.ranks or (bool(re.fullmatch(r"[\w ,-]+", written)) and not is_name)

    def length(self, written: object) -> Term:
        """A length of time in seconds. Dice, a fraction or a name may come before its unit: `2d4 hours`."""
        text = str(written).strip()
        amount, _, unit = text.rpartition(" ")
        # A fact may be named like a unit, as `hour` is in every pack. Straight after an amount, the word is the unit.
        follows_amount = amount[-1:].isdigit() or amount.endswith(")")
        if _UNIT.fullmatch(unit.lower()) and (follows_amount or unit == "hour" or unit not in self.declared.known):
            if not amount or _AMOUNT_BEFORE_UNIT.fullmatch(amount):
                text = f"({amount or 1}) * 1 {unit.lower()}"
        elif _AMOUNT_WITHOUT_UNIT.fullmatch(text):
            raise WeatherwrightError('Give a length of time with its unit, such as "1h", "2 watches" or "2d4 hours".')
        return as_wanted(self._expression(text, NUMBER), SECOND_UNIT, text[:60])

    def condition(self, spec: Spec) -> Term:
        """An entry's `when`. With none, it always holds."""
        return self.amount(spec.get("when", True))

    def cases(self, cases: Iterable[Spec], otherwise: Term | None, kind: Kind | None, of: str = "") -> Term:
        """The value of the first case that fits; else `otherwise`, or None."""
        pairs = [(self.condition(case), self.amount(required(case, "value"), kind, of)) for case in cases]
        values, measure = alike([value for _, value in pairs] + ([otherwise] if otherwise else []), "its cases")
        runs = [(when.run, value.run) for (when, _), value in zip(pairs, values, strict=False)]
        last = (values[-1] if otherwise else constant(None)).run

        def first(env: Context) -> Any:
            for when, value in runs:
                if when(env):
                    return value(env)
            return last(env)

        parts = [when for when, _ in pairs] + values
        return Term.of(parts, first, kind or common_kind(value.kind for value in values), measure)

    def template(self, text: str) -> Term:
        """Text with expressions in braces."""
        if "{" not in text:
            return constant(text.strip())
        pieces = re.split(r"\{([^{}]*)\}", text)
        terms = [
            _in_words(self.amount(piece, None)) if index % 2 else constant(piece) for index, piece in enumerate(pieces)
        ]
        return Term.of(terms, lambda env: "".join(show_value(term.run(env)) for term in terms).strip())


def _by_short_name(term: Term) -> Term:
    return term._replace(measure=term.measure._replace(origin="short")) if term.measure else term


def _in_words(term: Term) -> Term:
    """A quantity with its unit after it, in a form that can later be put in the GM's units."""
    if not (term.measure and term.measure.is_strict):
        return term
    unit = symbol(term.measure.unit)
    return Term.of([term], lambda env: f"{show_value(round(term.run(env), 1))} {unit}")
