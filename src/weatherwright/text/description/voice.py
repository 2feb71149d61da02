"""Dealing phrases, so that a day always has the same words and no sentence comes more than 3 times in 60 days.

A sentence is a lead with at least one part in it. Each lead may be dealt on only one day in five, and each part on only
one day in four, so the same two meet no more than one day in twenty. That holds whatever the weather does, and needs no
memory of other days.
"""

import re
from functools import cache
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from weatherwright.units import System
from weatherwright.words import sentence

MOST_SENTENCES = 4
LEAD_CYCLE = 5
PART_CYCLE = 4
SENTENCE_CYCLE = LEAD_CYCLE * PART_CYCLE

# Each of these shares no factor with the cycles, so that another hour or another wording changes every phrase.
# With 3 or 7 turns an hour, midnight would repeat the hour before it.
_TURNS_AN_HOUR = 9
_TURNS_A_WORDING = 7
# The word "a". A pattern that starts with a letter is searched for much faster than one that starts with a boundary.
_BEFORE_VOWEL = re.compile(r"a (?=[aeiou])(?<!\wa )")


@cache
def sections(file_name: str) -> dict[str, str]:
    """The text under each [heading] of a file of phrases. It is not TOML, which takes fifty times as long to read."""
    text = (Path(__file__).parent / "phrases" / f"{file_name}.txt").read_text(encoding="utf-8")
    return dict(section.split("]\n", 1) for section in text.split("\n[")[1:])


@cache
def deck(file_name: str, heading: str) -> list[str]:
    """The phrases under a heading. The list is shared, so never change it."""
    return [line for line in sections(file_name)[heading].splitlines() if line and not line.startswith("#")]


@cache
def _hands(file_name: str, heading: str, cycle: int) -> tuple[int, list[list[str]]]:
    """A deck dealt out among the days of a cycle, after a number that keeps it out of step with other decks."""
    phrases = deck(file_name, heading)
    return crc32(heading.encode()), [phrases[first::cycle] for first in range(cycle)]


class Voice(NamedTuple):
    """The phrases of one day or one moment. `turn` goes up by one from each day to the next."""

    turn: int
    units: System

    @classmethod
    def on(cls, seed: int, day: int, units: System, wording: int = 0, hour: int | None = None) -> "Voice":
        """The voice of a day, or of an hour in it. `wording` counts the times that the GM has asked for another."""
        hours = 0 if hour is None else hour + 1
        return cls(crc32(str(seed).encode()) + day + hours * _TURNS_AN_HOUR + wording * _TURNS_A_WORDING, units)

    def say(self, heading: str, **slots: object) -> str:
        """A sentence from the leads under a heading such as "rain.heavy", with its slots filled."""
        lead = self._dealt("leads", heading, LEAD_CYCLE)
        return self.filled(lead, **slots)

    def filled(self, phrase: str, **slots: object) -> str:
        """One of our phrases as a sentence. A slot that is not given takes a part filed under "word"."""
        said = phrase.format_map(_Slots(self, slots))
        return sentence(_BEFORE_VOWEL.sub("an ", said)) + "."

    def part(self, heading: str, **slots: object) -> str:
        """What fills a slot, from the parts under a heading such as "sky.clear"."""
        phrase = self._dealt("parts", heading, PART_CYCLE)
        return phrase.format_map(slots) if slots else phrase

    def _dealt(self, file_name: str, heading: str, cycle: int) -> str:
        shift, hands = _hands(file_name, heading, cycle)
        rounds, place = divmod(self.turn, cycle)
        hand = hands[place]
        return hand[(rounds + (shift >> place)) % len(hand)]


class _Slots(dict[str, object]):
    """The given slots of a phrase, and any other on demand."""

    def __init__(self, voice: Voice, given: dict[str, object]) -> None:
        super().__init__(given)
        self._voice = voice

    def __missing__(self, slot: str) -> str:
        return self._voice.part(f"word.{slot}")
