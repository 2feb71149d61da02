"""Lists the expressions of a pack as it is written, each with its place."""

import ast
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from weatherwright.errors import WeatherwrightError
from weatherwright.rules.source.layers import SECTIONS
from weatherwright.rules.source.numbers.figures import Path
from weatherwright.rules.source.sentences.vocabulary import Vocabulary
from weatherwright.rules.source.sentences.wording import DICE_OF_TIME
from weatherwright.rules.source.spec import Layer

LENGTHS = ("every", "after", "lasts", "starts", "delay", "fades")
_EXPRESSIONS = {
    *LENGTHS,
    *("when", "from_sky", "usual", "hours_of", "value", "start", "rate", "share", "amount"),
    *("roll", "target", "at_most", "push", "pull", "max", "down_at", "dead_at"),
}
_TABLES_OF_AMOUNTS = ("set", "add", "multiply", "afterwards", "start", "dice", "looks_like", "otherwise_looks_like")


class Formula(NamedTuple):
    """One expression. If it is an amount before a `unit` of time, as in "2d4 hours", the `tree` is the amount's."""

    path: Path
    text: str
    tree: ast.expr
    unit: str = ""

    @property
    def place(self) -> str:
        """Where it is, such as "hazards.cold.on[2].when"."""
        return "".join(f"[{step + 1}]" if isinstance(step, int) else f".{step}" for step in self.path)[1:]

    @property
    def key(self) -> str | int:
        """The key that it is given to, or that of the table of amounts that it is in, such as `add`."""
        return self.path[-2] if _is_among_amounts(self.path) else self.path[-1]


def formulas(layer: Layer, names: Vocabulary) -> Iterator[Formula]:
    """Each expression of a file's entries."""
    for section in SECTIONS:
        for path, text in _texts(layer.get(section, {}), (section,)):
            if not _is_expression(path) or names.is_plain_word(text):
                continue
            time = DICE_OF_TIME.fullmatch(text) if path[-1] in LENGTHS else None
            with suppress(WeatherwrightError):  # a time of day, such as "14:00"
                yield Formula(path, text, names.parse(time[1] if time else text), time[2] if time else "")


def _texts(part: object, path: Path) -> Iterator[tuple[Path, str]]:
    if isinstance(part, dict | list):
        for key, inner in part.items() if isinstance(part, dict) else enumerate(part):
            yield from _texts(inner, (*path, key))
    elif isinstance(part, str):
        yield path, part.strip()


def _is_among_amounts(path: Path) -> bool:
    return len(path) > 3 and path[-2] in _TABLES_OF_AMOUNTS


def _is_expression(path: Path) -> bool:
    if _is_among_amounts(path):
        return True
    if path[0] == "scales":  # a level's other keys are columns, which may hold any words
        return path[-1] in ("when", "from_sky")
    is_rolls_of_a_row = path[-1] == "roll" and isinstance(path[-2], int)
    return path[-1] in _EXPRESSIONS and not is_rolls_of_a_row
