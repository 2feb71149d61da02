"""Whether a phrase would repeat a word that the table has just heard."""

import re
from functools import cache

# Words that pass unnoticed, however often they come.
_QUIET_WORDS = """
    the and but for not you your its has have are was were than that this with from into over under out off every each
    one all any too very there here them they their when where still small little like some more much then what
"""
_QUIET = frozenset(_QUIET_WORDS.split())
_SLOT_OR_WORD = re.compile(r"{\w+}|([a-z]{3,})")


def echoes(phrase: str, heard: str) -> bool:
    """Whether a word of a phrase, or a longer form of it, is in what has been `heard`, which is in lower case."""
    spaced = f" {heard}"
    return any(map(spaced.__contains__, _stems(phrase)))


@cache
def _stems(phrase: str) -> tuple[str, ...]:
    """How a phrase's noticeable words begin, each after its space. A plural loses its "s"."""
    words = [word for word in _SLOT_OR_WORD.findall(phrase) if word and word not in _QUIET]
    return tuple(f" {word.removesuffix('s') if len(word) > 4 else word}" for word in words)
