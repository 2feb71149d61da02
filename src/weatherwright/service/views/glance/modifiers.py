"""The rules in force, gathered under the checks that they bear on, each with its number first."""

from collections.abc import Sequence
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from weatherwright.service.views.present import RuleInForce
from weatherwright.words import lowered


class Modifier(NamedTuple):
    """What some rules each come to, their names, and their sentences."""

    effect: str
    why: str
    says: str


class CheckInForce(NamedTuple):
    """A check, and what the weather does to it."""

    name: str
    label: str
    effects: list[Modifier]


def checks_in_force(rules: Sequence[RuleInForce]) -> list[CheckInForce]:
    """Rules that come to the same thing are told together. Mere reminders come last, and the outweighed not at all."""
    checks = []
    counting = [rule for rule in rules if not rule.outweighed]
    for (name, label), of_check in groupby(counting, attrgetter("check", "label")):
        alike: dict[str, list[RuleInForce]] = {}
        for rule in sorted(of_check, key=lambda rule: not rule.effect):
            alike.setdefault(rule.effect, []).append(rule)
        effects = [
            Modifier(effect, _why(effect, some), " ".join(one.says for one in some)) for effect, some in alike.items()
        ]
        if name:
            checks.append(CheckInForce(name, label, effects))
    return checks


def _why(effect: str, rules: list[RuleInForce]) -> str:
    """The rules' names, but for those that only say their effect again."""
    titles = [lowered(_cause(rule.title, effect)) for rule in rules]
    return ", ".join(title for title in titles if not (effect and title.lower().startswith(effect.lower())))


def _cause(title: str, effect: str) -> str:
    """Of a name that ends with its effect, as "Ashfall: disadvantage on perception" does, the part before that."""
    cause, _, ending = title.rpartition(": ")
    return cause if cause and effect and effect.lower() in ending.lower() else title
