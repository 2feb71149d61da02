"""Spells out a pack's phenomena as ordinary entries: a fact for each, and a rule or a hazard for each effect."""

import re

from weatherwright.errors import WeatherwrightError, unknown
from weatherwright.rules.source.mistakes import Mistakes
from weatherwright.rules.source.spec import Layer, Spec, required
from weatherwright.units import default_label
from weatherwright.words import lowered

DAMAGE = "damage"  # the track that harm goes to unless another is named
_OUTCOMES = {"succeeds": "always succeeds", "fails": "always fails", "impossible": "is impossible"}
_MODIFIER = {"label": "Modifier", "signed": True, "ours": True, "house": False}
_NAMING_SECTIONS = ("facts", "scales", "derived", "tracks", "counts")
_AMOUNT_AND_LETTER = re.compile(r"(\d+|\d*d\d+(?: ?[+-] ?\d+)?) ?([mhd])")
_UNIT_OF_LETTER = {"m": "minute", "h": "hour", "d": "day"}


def declare_phenomena(pack: Layer, mistakes: Mistakes) -> None:
    """Adds each phenomenon's fact, rules and hazard to a pack, in place."""
    for key, spec in list(pack["phenomena"].items()):
        place = f"phenomena.{key}"
        if any(key in pack[section] for section in _NAMING_SECTIONS):
            mistakes.add(place, f"The name {key} is already a fact of these rules. Choose another.")
            del pack["phenomena"][key]
            continue
        label = spec.get("label", default_label(key))
        pack["facts"][key] = {"about": "weather", "type": "yes-no", "label": label, "house": spec["house"]}
        for check, effect in spec.get("checks", {}).items():
            with mistakes.at(f"{place}.checks"):
                rule = _rule(pack, label, check, effect)
                pack["rules"][f"{key}-on-{check}"] = rule | {"when": key, "checks": [check], "house": spec["house"]}
        if "harm" in spec:
            with mistakes.at(f"{place}.harm"):
                hazard = _hazard(pack, label, spec["harm"])
                pack["hazards"][f"{key}-harm"] = hazard | {"when": f"{key} and not sheltered", "house": spec["house"]}


def length_spelt_out(written: object) -> str:
    """A length of time with its unit in full: `2d4h` is "2d4 hours", and never 2 days and 4 hours."""
    text = " ".join(str(written).lower().split())
    short = _AMOUNT_AND_LETTER.fullmatch(text)
    if not short:
        return text
    unit = _UNIT_OF_LETTER[short[2]]
    return f"1 {unit}" if short[1] == "1" else f"{short[1]} {unit}s"


def _rule(pack: Layer, label: str, check: str, effect: object) -> Spec:
    """A rule that gives a check a modifier, one more of its values such as disadvantage, or an outcome."""
    if check not in pack["checks"]:
        raise unknown("check", check, pack["checks"])
    action = lowered(_label(pack, "checks", check))
    values = pack["checks"][check].get("values", [])
    if isinstance(effect, int | float) and not isinstance(effect, bool):
        says = f"{label} gives {effect:+g} to {action}."
        return {"label": label, "says": says, "add": {_modifier(pack, check): effect}}
    if effect in _OUTCOMES:
        outcome = f"{action} {_OUTCOMES[str(effect)]}"
        return {"label": f"{label}: {outcome}", "says": f"In {label}, {outcome}.", "set": {"outcome": effect}}
    if effect not in values:
        raise unknown("effect", effect, [*values, *_OUTCOMES])
    words = f"{default_label(str(effect)).lower()} on {action}"
    is_yes_no = isinstance(pack["values"].get(effect, {}).get("start"), bool)
    change = {"set": {effect: True}} if is_yes_no else {"add": {effect: 1}}
    return {"label": f"{label}: {words}", "says": f"{label} gives {words}.", **change}


def _modifier(pack: Layer, check: str) -> str:
    """The check's value that takes a plain plus or minus. It is given one, unless the game's own simply adds up."""
    values = pack["checks"][check].get("values", [])
    games_own = pack["values"].get("modifier", _MODIFIER)
    is_usable = games_own == _MODIFIER or ("modifier" in values and "keep" not in games_own)
    name = "modifier" if is_usable else "other_modifier"
    pack["values"].setdefault(name, _MODIFIER if is_usable else _MODIFIER | {"label": "Other modifier"})
    if name not in values:
        pack["checks"][check] = pack["checks"][check] | {"values": [*values, name]}
    return name


def _hazard(pack: Layer, label: str, harm: Spec) -> Spec:
    """A hazard that adds to a track at intervals, unless a save is made."""
    track = harm.get("track", DAMAGE)
    if track == DAMAGE:
        pack["tracks"].setdefault(DAMAGE, {"max": "max_hp", "down_at": "max_hp", "house": False})
    if track not in pack["tracks"]:
        raise unknown("track", track, dict.fromkeys([DAMAGE, *pack["tracks"]]))
    amount = required(harm, "amount")
    every = harm.get("every", "1h")
    what = lowered(_label(pack, "tracks", track))
    is_yes_no = pack["tracks"][track].get("type") == "yes-no"
    cost = {"set": {track: True}} if is_yes_no else {"add": {track: amount}}
    length = length_spelt_out(every)
    period = f"each {length[2:]}" if length.startswith("1 ") else f"every {length}"
    brings = f"leaves those in the open {what}" if is_yes_no else f"brings {amount} {what} in the open"
    hazard = {"label": label, "every": every}
    if "dc" not in harm:
        if "save" in harm:
            raise WeatherwrightError("A save needs a DC to reach. Give one.")
        return hazard | cost | {"says": f"{label} {brings}, {period}."}
    roll = _usual_roll(pack, harm["save"]) if "save" in harm else "d20"
    save = _label(pack, "facts", harm["save"]) if "save" in harm else "d20"
    throw = save if save.lower().endswith("save") else f"{save} roll"
    says = f"{label} {brings}, {period}, unless a DC {harm['dc']} {throw} succeeds."
    return hazard | {"says": says, "roll": roll, "target": harm["dc"], "on": [{"result": "failure", **cost}]}


def _usual_roll(pack: Layer, save: str) -> str:
    """How the game's own hazards roll on a character's fact, at its plainest; or else a d20 plus the fact."""
    if save not in pack["facts"]:
        raise unknown("save", save, pack["facts"])
    saves = [one for one in pack["hazards"].values() if "target" in one and not one.keys() & {"dice", "pools"}]
    rolls = [str(hazard.get("roll", "")) for hazard in saves]
    # A roll that reads a scale's column is peculiar to its hazard.
    return min((roll for roll in rolls if save in roll and "." not in roll), key=len, default=f"d20 + {save}")


def _label(pack: Layer, section: str, key: str) -> str:
    return str(pack[section][key].get("label", default_label(key)))
