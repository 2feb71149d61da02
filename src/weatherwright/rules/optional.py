"""Listing a game's optional rules, and switching them. A switch is a house rule of one line, and is kept as one."""

from msgspec import Struct

from weatherwright.errors import WeatherwrightError, choose
from weatherwright.rules.rules import Rules
from weatherwright.rules.source.sentences.prose import prose_in
from weatherwright.rules.source.stacking import SWITCH_PREFIX, OwnFile, own_files
from weatherwright.units import System, default_label


class OptionalRule(Struct, frozen=True):
    """A rule that a pack offers, and whether it is on. `ours` is true if the pack's author made it up."""

    name: str
    label: str
    says: str
    ours: bool
    on: bool


def optional_rules(rules: Rules, units: System = "metric") -> list[OptionalRule]:
    """The optional rules that these rules offer."""
    return [
        OptionalRule(
            name=name,
            label=prose_in(spec.get("label", default_label(name)), units),
            says=prose_in(spec["says"], units),
            ours=spec.get("ours") is True,
            on=spec.get("on", False),
        )
        for name, spec in rules.pack.written["optional"].items()
    ]


def find_optional_rule(rules: Rules, name: str) -> OptionalRule:
    """The optional rule that a name means, as people type it."""
    offered = {one.name: one for one in optional_rules(rules)}
    if not offered:
        raise WeatherwrightError(f"{rules.name} has no optional rules.", "name")
    return offered[choose("optional rule", name, offered, "name")]


def with_optional_rule(rules: Rules, name: str, on: bool = True) -> Rules:
    """The same rules, with one of their optional rules switched on or off."""
    rule = find_optional_rule(rules, name)
    if rule.on == on:
        return rules
    data = rules.to_data()
    switch = OwnFile(SWITCH_PREFIX + rule.name, {"optional": {rule.name: {"on": on}}})
    files = [file for file in own_files(rules.id, data["layers"], data.get("names")) if file.name != switch.name]

    def made_of(files: list[OwnFile]) -> Rules:
        layers = [file.layer for file in files]
        return Rules.from_data(data | {"layers": layers, "names": [file.name for file in files]})

    try:
        unswitched = made_of(files)
        return unswitched if find_optional_rule(unswitched, rule.name).on == on else made_of([*files, switch])
    except WeatherwrightError as clash:
        how = "does not fit with" if on else "is needed by"
        cause = f"“{rule.label}” {how} the other rules in force, which must be mended first."
        raise WeatherwrightError(f"{cause} {clash}", "name", on_screen=cause) from None
