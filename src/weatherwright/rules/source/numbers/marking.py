"""A pack's parts in words, with each figure marked so that a page can offer it for changing where it stands."""

import ast
from collections.abc import Callable, Sequence
from copy import deepcopy

from weatherwright.rules.source.numbers.figures import Figure, Path
from weatherwright.rules.source.numbers.finding import measured_as, value_at
from weatherwright.rules.source.numbers.literals import numerals_in
from weatherwright.rules.source.numbers.marks import marked
from weatherwright.rules.source.sentences.english import English
from weatherwright.rules.source.sentences.wording import PlainWords
from weatherwright.rules.source.spec import Layer, Spec, copy_of
from weatherwright.units import System

# What to call each key of an entry, before its value. Any other goes by its own name.
_TERMS = {
    "value": "",
    "from_sky": "when",
    "share": "speed ×",
    "speed_kph": "speed",
    "drift_kph": "drifts at",
    "oars": "under oars, speed ×",
    "start": "starts at",
    "max": "at most",
    "min": "at least",
    "at_most": "succeeds on at most",
    "per": "counted over",
    "rest": "takes",
    "dc": "DC",
    "amount": "harm",
    "delay": "takes",
    "fades": "fades in",
    "push": "pushed if",
    "pull": "squares pulled:",
}
_SETTINGS = {
    "round": "A round",
    "watch": "A watch",
    "march": "A day's march",
    "short_rest": "A short rest",
    "long_rest": "A long rest",
    "square_m": "A square of the grid",
    "diagonal": "Squares in a diagonal step",
    "every": "Time between rolls of the weather",
    "tiring": "Hours of the march that an hour counts as",
    "bad_weather": "Weather to sit out",
}


class _Located:
    """A value of a pack that knows its figures. In all else it is the value itself."""

    figures: list[Figure]


class _LocatedText(str, _Located):
    """Text, with its figures."""


class _LocatedWhole(int, _Located):
    """A whole number, with its figure."""


class _LocatedReal(float, _Located):
    """Any other number, with its figure."""


def _located(pack: Layer, figures: Sequence[Figure]) -> Layer:
    """A copy of the pack, in which each value that holds some of these figures knows them."""
    copy = copy_of(pack)
    for section, name in {figure.entry for figure in figures}:
        copy[section][name] = deepcopy(pack[section][name])
    for figure in figures:
        value = value_at(copy, figure.path)
        if not isinstance(value, _Located):
            value = {int: _LocatedWhole, float: _LocatedReal}.get(type(value), _LocatedText)(value)
            value.figures = []
            value_at(copy, figure.path[:-1])[figure.path[-1]] = value
        value.figures.append(figure)
    return copy


class MarkedWords(PlainWords):
    """Marks some `figures` wherever it is given a value of its own `pack`.

    `show` says how a figure is to read, given the words that it would have had.
    """

    def __init__(
        self, pack: Layer, figures: Sequence[Figure], units: System, show: Callable[[Figure, str], str]
    ) -> None:
        super().__init__(_located(pack, figures), units)
        self._show = show
        self._in_hand: list[Figure] = []

    def expression(self, written: object, of: str = "", *, as_part: bool = False) -> str:
        """A condition or an amount, which may be the value `of` a name."""
        if not isinstance(written, _Located):
            return super().expression(written, of, as_part=as_part)
        first = written.figures[0]
        if first.text == "watch" or first.kind == "chance":
            return marked(first.key, first.text)
        self._in_hand = written.figures
        words = super().expression(written, of or measured_as(first.path), as_part=as_part)
        self._in_hand = []
        return words

    def rolls(self, written: object) -> str:
        """The rolls on which a row happens."""
        return marked(written.figures[0].key, str(written)) if isinstance(written, _Located) else str(written)

    def _in_english(self, text: str, unit: str | None, as_part: bool) -> str:
        if not self._in_hand:
            return super()._in_english(text, unit, as_part)
        tree = self.names.parse(text)
        nodes = {numeral.start: numeral.node for numeral in numerals_in(text, tree)}
        figures = {nodes[figure.span[0]]: figure for figure in self._in_hand}

        def mark(node: ast.expr, unit: str | None, words: str) -> str:
            figure = figures.get(node)
            return marked(figure.key, self._show(figure, words)) if figure else words

        return English(self.names, self.units, mark).words(tree, unit, as_part=as_part)

    def title(self, path: Path) -> str:
        """What the entry or the setting is called to which a value belongs."""
        section, name = str(path[0]), str(path[1])
        if section == "prediction":
            return "Predicting the weather"
        if len(path) == 2:
            return _SETTINGS.get(name) or self.word(name).capitalize()
        label = self.name(name, section)
        return label[:1].upper() + label[1:]

    def part(self, path: Path) -> str:
        """One value in words, with enough around it to tell which: "on a failure, exhaustion + 1"."""
        return ", ".join([*self._places(path), self._value(path)])

    def _value(self, path: Path) -> str:
        value = value_at(self.pack, path)
        key = path[-1]
        if key == "says":
            return self._sentence(value)
        if (len(path) == 2 and path[0] != "prediction") or path[2:3] == ("table",):
            return self.expression(value)
        if path[-2] in ("add", "set", "multiply"):
            is_rule: Spec = {"checks": []} if path[0] == "rules" else {}
            return self.changes({str(path[-2]): {key: value}, **is_rule})[0]
        if key == "roll" and isinstance(path[-2], int):
            return f"on a roll of {self.rolls(value)}"
        name = next(step for step in reversed(path) if isinstance(step, str))
        return f"{_TERMS.get(name, self.heading(name))} {self.expression(value)}".strip()

    def _sentence(self, says: str) -> str:
        """A reminder's sentence, with the figures that stand in it marked."""
        text = str(says)
        for figure in reversed(says.figures if isinstance(says, _Located) else []):
            text = text[: figure.span[0]] + marked(figure.key, figure.text) + text[figure.span[1] :]
        return self.prose(text).removesuffix(".")

    def _places(self, path: Path) -> list[str]:
        """The level, the row or the cell of a table that a value is in."""
        if path[2:3] == ("table",):
            return self._cell(str(path[1]), path[3:])
        end = next((place + 1 for place, step in enumerate(path) if isinstance(step, int)), 0)
        column = [self.word(str(path[3]))] if end and path[2] == "columns" else []
        row: Spec = value_at(self.pack, path[:end])
        if not end or not isinstance(row, dict) or path[end:] == ("roll",):
            return column
        if "name" in row:
            return [self.word(row["name"])]
        if "result" in row:
            return [f"on a {self.word(row['result'])}"]
        return [*column, f"on {row['roll']}"] if "roll" in row else column

    def _cell(self, name: str, steps: Path) -> list[str]:
        words = []
        for fact, step in zip(self.names.looked_up_by(name), steps, strict=False):
            values = (value for place, value in enumerate(self.names.values_of(fact)) if place == step)
            words.append(f"{self.name(fact)} {self.word(step if isinstance(step, str) else next(values, ''))}")
        return words
