"""Compiles a pack's [phenomena]."""

import re
from collections.abc import Mapping
from operator import attrgetter

from weatherwright.errors import WeatherwrightError, blaming, unknown
from weatherwright.expressions import NUMBER, THROW, Kind, Levels, Term
from weatherwright.rules.compile.scope import Scope
from weatherwright.rules.parts.facts import Fact, Facts
from weatherwright.rules.parts.phenomena import MOON_NAMES, SUN_NAMES, Phenomenon
from weatherwright.rules.source.mistakes import Mistakes
from weatherwright.rules.source.phenomena import length_spelt_out
from weatherwright.rules.source.spec import Layer, Spec, required
from weatherwright.units import DAY, default_label, parse_quantity

MOST_PHENOMENA = 50
LONGEST_DAYS = 100
USUAL_LENGTH = "2d4 hours"

_NUMBER = r"(\d{1,9}(?:\.\d{1,24})?|\.\d{1,24})"
_ONE_IN = re.compile(rf"{_NUMBER} ?(?:/|-?in-?|days? in) ?{_NUMBER}")
_PERCENT = re.compile(rf"{_NUMBER} ?%")


def build_phenomena(pack: Layer, scope: Scope, mistakes: Mistakes) -> dict[str, Phenomenon]:
    """The pack's phenomena, in the order in which they are laid over the sky."""
    if len(pack["phenomena"]) > MOST_PHENOMENA:
        mistakes.add("phenomena", f"There may be at most {MOST_PHENOMENA} phenomena. Remove some.")
    phenomena = {}
    for key, spec in pack["phenomena"].items():
        with mistakes.at(f"phenomena.{key}"):
            phenomena[key] = build_phenomenon(key, spec, scope)
    return phenomena


def build_phenomenon(key: str, spec: Spec, scope: Scope) -> Phenomenon:
    """One phenomenon. Its seasons and its named weather are left for a timeline to check."""
    name = spec.get("label", default_label(key))
    lasts = _length(spec.get("lasts", USUAL_LENGTH), scope)
    if "when" in spec:
        _check_condition(spec["when"], scope)
    declared = scope.declared
    weather = {name: declared.facts[name] for name in declared.weather} | declared.sky_facts
    numbers = {name: fact for name, fact in declared.sky_facts.items() if fact.is_number}
    return Phenomenon(
        key=key,
        name=name,
        says=spec.get("says", ""),
        chance=parse_chance(required(spec, "chance")),
        lasts=lasts,
        longest_s=_longest_s(lasts),
        when=spec.get("when", ""),
        everywhere=spec.get("everywhere", False),
        weather=spec.get("weather", ""),
        adds={name: parse_change(_known(name, numbers), amount) for name, amount in spec.get("add", {}).items()},
        sets=_sky_facts(spec.get("set", {}), weather),
    )


def parse_chance(typed: object) -> float:
    """A share of days, from `1/6`, `1 in 6`, `15%` or `0.15`."""
    text = " ".join(str(typed).lower().split())
    chance = None
    if one_in := _ONE_IN.fullmatch(text):
        chance = float(one_in[1]) / float(one_in[2]) if float(one_in[2]) else None
    elif percent := _PERCENT.fullmatch(text):
        chance = float(percent[1]) / 100
    elif re.fullmatch(_NUMBER, text):
        chance = float(text)
    if chance is None or chance > 1:
        raise WeatherwrightError(
            f"'{text[:40]}' is not a chance. Give a share of the days, such as 1/6, 1 in 6 or 15%, up to 100%.",
            "chance",
        )
    return chance


def parse_change(fact: Fact, typed: object) -> float:
    """How much a number of the sky rises or falls. A temperature is a difference: `-18F` is 10 °C colder."""
    amount = parse_quantity(fact.name, typed, fact.label)
    unit = re.search(r"[a-zA-Z°][a-zA-Z°/ ]*$", str(typed).strip())
    return round(amount - parse_quantity(fact.name, f"0{unit[0]}"), 6) if unit else amount


def _check_condition(text: str, scope: Scope) -> None:
    """Compiles a condition for any calendar, so any word that it quotes may be a season."""
    offered = {name: kind for name, kind in (MOON_NAMES | SUN_NAMES).items() if name not in scope.declared.known}
    kinds: dict[str, Kind] = {
        name: Levels(kind) if isinstance(kind, tuple) else NUMBER for name, kind in offered.items()
    }
    kinds["season"] = Levels(tuple(dict.fromkeys(["", *re.findall(r"""['"]([^'"]*)['"]""", text)])))
    with blaming("when"):
        scope.out_of_doors().with_local(kinds).amount(text)


def _length(written: object, scope: Scope) -> Term:
    text = length_spelt_out(written)
    wrong = WeatherwrightError(f"'{text[:40]}' is not a length of time. Try 6 hours, 2d4 hours or 1d3 days.", "lasts")
    try:
        term = scope.with_dice().length(text)
    except WeatherwrightError:
        raise wrong from None
    if term.reads - {THROW}:
        raise wrong
    return term


def _longest_s(lasts: Term) -> int:
    with blaming("lasts"):
        longest_s = max(lasts.run({THROW: attrgetter(end)}) for end in ("lowest", "highest"))
    if not 0 < longest_s <= LONGEST_DAYS * DAY:
        raise WeatherwrightError(f"A phenomenon lasts some time, and at most {LONGEST_DAYS} days at once.", "lasts")
    return int(longest_s)


def _sky_facts(written: Spec, weather: Mapping[str, Fact]) -> Facts:
    return {name: _known(name, weather).parse(value) for name, value in written.items()}


def _known(name: str, facts: Mapping[str, Fact]) -> Fact:
    if name not in facts:
        raise unknown("field of the sky", name, facts, name)
    return facts[name]
