"""A pack's conditions, amounts, changes and triggers, as a rulebook would put them."""

import re

from weatherwright.errors import WeatherwrightError
from weatherwright.rules.parts.tables import CLOCK_TIME
from weatherwright.rules.source.numbers.marks import unmarked, with_minus_apart
from weatherwright.rules.source.sentences.english import English
from weatherwright.rules.source.sentences.prose import prose_in
from weatherwright.rules.source.sentences.vocabulary import Vocabulary
from weatherwright.rules.source.spec import Layer, Spec
from weatherwright.units import DAY, System, show_duration
from weatherwright.words import spoken

_OUTCOMES = {
    "roll": "it takes a roll",
    "succeeds": "it succeeds",
    "fails": "it fails",
    "impossible": "it is impossible",
}
_TRIGGER_NOTES = {"party": "one roll for the party", "while_down": "even for those who are down"}
_NATURALS = {
    "shift": "the die's lowest or highest face shifts the result by a degree",
    "decide": "the die's lowest or highest face decides it",
}
_LONGEST_FORMULA = 250
DICE_OF_TIME = re.compile(
    r"(.*d\d.*|\(.*\)|\d+/\d+|[a-zA-Z][\w.]*) ((?:second|minute|hour|day|week|watch|round)(?:e?s)?)"
)


class PlainWords:
    """Puts the parts of one pack, as it is written, into English and the GM's units."""

    def __init__(self, pack: Layer, units: System = "metric") -> None:
        self.pack = pack
        self.units = units
        self.names = Vocabulary(pack)
        self._english = English(self.names, units)

    def name(self, name: str, section: str = "") -> str:
        """What an entry is called in mid-sentence."""
        return self.prose(self.names.label(name, section))

    def word(self, word: str) -> str:
        """A level, a choice or an event."""
        return spoken(word)

    def heading(self, column: str) -> str:
        """What a column of a scale is called."""
        return self.names.heading(column)

    def case(self, value: str, when: str) -> str:
        """One case of a derived fact, from the words of its parts."""
        return f"if {when}: {value}"

    def formula(self, lines: list[str], says: str) -> list[str]:
        """The lines of a derived fact. One too involved to read gives way to the sentence that sums it up."""
        return [] if says and max(len(unmarked(line)) for line in lines) > _LONGEST_FORMULA else lines

    def prose(self, text: str) -> str:
        """One of the pack's own sentences."""
        return prose_in(text, self.units)

    def expression(self, written: object, of: str = "", *, as_part: bool = False) -> str:
        """A condition or an amount, which may be the value `of` a name. As a part of a sum, it may need brackets."""
        text = str(written)
        if isinstance(written, str) and self.names.is_plain_word(text):
            return spoken(text)
        if time := DICE_OF_TIME.fullmatch(text):
            return f"{self.expression(time[1], as_part=True)} {time[2]}"
        try:
            return self._in_english(text, self.names.unit_of_name(of), as_part)
        except WeatherwrightError:  # a column's free text, or a mistake that compiling the pack reports
            return self.prose(text)

    def _in_english(self, text: str, unit: str | None, as_part: bool) -> str:
        return self._english.words(self.names.parse(text), unit, as_part=as_part)

    def rolls(self, written: object) -> str:
        """The rolls on which a row happens."""
        return str(written)

    def row_condition(self, row: Spec) -> str:
        """What a row happens on, or nothing if it always does."""
        tests = [self.rolls(row["roll"])] if "roll" in row else []
        tests += [spoken(row["result"])] if "result" in row else []
        tests += [self.expression(row["when"])] if "when" in row else []
        return " and ".join(tests)

    def changes(self, spec: Spec) -> list[str]:
        """What an entry or a row sets, adds and multiplies."""
        section = "values" if "checks" in spec else ""
        words = [
            self._change(name, section, how, written)
            for how in ("set", "add", "multiply")
            for name, written in spec.get(how, {}).items()
        ]
        if "pull" in spec:
            words.append(f"pulled {self.expression(spec['pull'], as_part=True)} squares")
        if "delay" in spec:
            words.append(f"the party loses {self.expression(spec['delay'], as_part=True)} of travel")
        if "choose" in spec:
            words.append(f"the players choose: {'; or '.join(map(self._option, spec['choose']))}")
        return words

    def timing(self, row: Spec) -> list[str]:
        """When the result of a table's row starts, and how long it lasts."""
        words = []
        if "starts" in row:
            starts = str(row["starts"]).strip()
            words.append(f"from {starts}" if CLOCK_TIME.fullmatch(starts) else f"after {self.expression(starts)}")
        if "lasts" in row:
            words.append(f"for {self.expression(row['lasts'])}")
        if row.get("rolls_go_on"):
            words.append("while the rolls go on")
        return words

    def _option(self, spec: Spec) -> str:
        only_if = [f"only if {self.expression(spec['when'])}"] if "when" in spec else []
        details = ", ".join([*self.changes(spec), *only_if])
        says = self.prose(spec.get("says", ""))
        return f"{says} ({details})" if details else says

    def template(self, text: str) -> str:
        """A sentence whose expressions in braces are put into words."""
        return self.prose(re.sub(r"\{([^{}]*)\}", lambda found: self.expression(found[1], as_part=True), text))

    def roll(self, spec: Spec) -> str:
        """What a hazard rolls: against what, with which named dice, and what makes it critical."""
        parts = []
        if "roll" in spec:
            roll = self.expression(spec["roll"])
            if "target" in spec:
                roll += f" against {self.expression(spec['target'])}"
            if "at_most" in spec:
                roll += f", needing {self.expression(spec['at_most'], as_part=True)} or under"
            parts.append(roll)
        parts += self.named_dice(spec)
        if "push" in spec:
            parts.append(f"pushed if {self.expression(spec['push'])}")
        if "critical_by" in spec:
            parts.append(f"critical by {self.expression(spec['critical_by'])} or more")
        if "naturals" in spec:
            parts.append(_NATURALS[spec["naturals"]])
        return "; ".join(parts)

    def named_dice(self, spec: Spec) -> list[str]:
        """What each of a hazard's named dice and pools is."""
        words = [f"{self.word(name)} is {self.expression(dice)}" for name, dice in spec.get("dice", {}).items()]
        for name, written in spec.get("pools", {}).items():
            pool = written if isinstance(written, dict) else {"dice": written}
            handful = self.expression(f"dice({pool.get('dice', 0)}, {pool.get('sides', 6)})")
            succeeds = f", succeeding on {pool['succeeds_on']} or more" if "succeeds_on" in pool else ""
            words.append(f"{self.word(name)} is {handful}{succeeds}")
        return words

    def _change(self, name: str, section: str, how: str, written: object) -> str:
        label = self.name(name, section)
        if how == "set" and isinstance(written, bool):
            return label if written else f"not {label}"
        if how == "set":
            return self._setting(name, label, written)
        if how == "multiply":
            return f"{label} × {self.expression(written, as_part=True)}"
        amount = self.expression(written, name, as_part=True)
        if unmarked(amount).startswith(("-", "−")) and not re.search(" [+−-] ", unmarked(amount)):
            return f"{label} {with_minus_apart(amount)}"
        whole = self.expression(written, name)
        return f"{label} + {amount}" if whole == amount else f"add to {label}: {whole}"

    def _setting(self, name: str, label: str, written: object) -> str:
        if name == "outcome" and written in _OUTCOMES:
            return _OUTCOMES[str(written)]
        return f"{label} becomes {self.expression(written, name)}"

    def lookup(self, name: str, by: list[str], table: object) -> list[str]:
        """A derived fact's table, with a line for each entry of the first fact that it is looked up by."""
        if not by or not isinstance(table, list | dict):
            return [self.expression(table, name)]
        key = self.expression(by[0])
        rows = table.items() if isinstance(table, dict) else zip(self.names.values_of(by[0]), table, strict=False)
        form = "{} {}: {}" if len(by) == 1 else "{} {} ({})"
        return [form.format(key, spoken(value), ", ".join(self.lookup(name, by[1:], row))) for value, row in rows]

    def trigger(self, spec: Spec) -> str:
        """When a hazard fires."""
        parts = []
        if "every" in spec:
            length = self.expression(spec["every"], as_part=True)
            parts.append(f"past {length}" if spec.get("past") else self._every(length))
        if "once" in spec:
            parts.append("as soon as it applies" if spec["once"] == "onset" else f"once a {spec['once']}")
        if "after" in spec:
            parts = [f"{part}, after {self.expression(spec['after'], as_part=True)}" for part in parts]
        if "each" in spec:
            parts.append("each round")
        if "completes" in spec:
            parts.append(f"at the end of a {spoken(spec['completes'])}")
        if "event" in spec:
            parts.append(self._event(spec["event"]))
        notes = [words for key, words in _TRIGGER_NOTES.items() if spec.get(key)]
        return ", ".join([", or ".join(parts), *notes])

    def _every(self, length: str) -> str:
        is_plain = re.match(r"\d|watch|round|hour|day", unmarked(length))
        return f"every {length}" if is_plain else f"at intervals of {length}"

    def _event(self, event: str) -> str:
        return "whenever it is set off"


def period(seconds: int) -> str:
    """A length of time as it reads after "every"."""
    return "day" if seconds == DAY else show_duration(seconds)
