"""Rain, snow, sleet, hail and thunder, as happenings."""

from collections.abc import Iterator, Sequence

from weatherwright import thresholds
from weatherwright.almanac import signs
from weatherwright.almanac.periods import hours_in
from weatherwright.calendar.sun import SunTimes
from weatherwright.text.description import game_words
from weatherwright.text.description.happenings.happening import Happening
from weatherwright.text.description.timing import peak_words
from weatherwright.timeline import Stretch, Timeline
from weatherwright.units import HOUR

_THUNDER_WEIGHT = 5
# Thunder and a fall that are both over in this time are one storm.
_ONE_STORM_S = 4 * HOUR
# These are told apart from whatever else falls, and matter this much more than rain of the same grade.
_HARSH_KINDS = {"hail": 2, "freezing rain": 2}
# For each kind, the deck of phrases for each grade.
_DECKS = {
    "rain": signs.GRADES,
    "snow": ("faint", "light", "plain", "thick", "heavy", "heavy"),
    "sleet": ("light", "light", "plain", "heavy", "heavy", "heavy"),
    "hail": ("light", "light", "plain", "plain", "heavy", "heavy"),
    "freezing rain": ("light", "light", "plain", "plain", "plain", "plain"),
}
# On a strong wind these have phrases of their own, since they no longer patter or drift down.
_DRIVEN_KINDS = ("rain", "snow")
_STRENGTHS = ("fine ", "light ", "", "thick ", "heavy ", "very heavy ")
_RAINS = ("drizzle", "light rain", "rain", "soaking rain", "heavy rain", "torrential rain")
_FROM_THUNDERCLOUD = {"drizzle": "a spatter of rain"}


def fall_name(kind: str, grade: int) -> str:
    """What falls in a word or two, such as "heavy snow"."""
    return _RAINS[grade] if kind == "rain" else _STRENGTHS[grade] + kind


def fall_of(timeline: Timeline, kind: str, wet: Sequence[Stretch], sun: SunTimes) -> Happening:
    """All that falls of one kind. Its slot `what` names it at its hardest, and `mostly` as it is on the whole."""
    peak = max(wet, key=lambda stretch: stretch.hour.precipitation_mm)
    hardest = signs.grade(kind, peak.hour.precipitation_mm)
    weight = hardest + 1 + _HARSH_KINDS.get(kind, 0)
    if rolled := game_words.rolled_fall(timeline, peak):
        return Happening(wet, peak, weight, "fall.named", {"what": rolled, "mostly": rolled})
    grade = hardest
    if hours_in(wet) > 3 and kind not in _HARSH_KINDS:
        # A long fall goes by its mean rate. But a day with one hard hour is not a day of light rain.
        grade = max(signs.grade(kind, signs.water_mm(wet) / hours_in(wet)), min(hardest, signs.PLAIN))
        if grade >= signs.HEAVY and not _is_mostly_hard(kind, wet):
            grade = signs.THICK
    slots = {"what": fall_name(kind, hardest), "mostly": fall_name(kind, grade)}
    if grade < signs.HEAVY <= hardest:
        slots |= {"kind": kind, "peak": peak_words(sun, wet, peak)}
        return Happening(wet, peak, weight, "snow.swelling" if kind == "snow" else "fall.swelling", slots)
    is_driven = kind in _DRIVEN_KINDS and grade < signs.HEAVY and _is_mostly_windy(wet)
    return Happening(wet, peak, weight, f"{kind}.{'driven' if is_driven else _DECKS[kind][grade]}", slots)


def _is_mostly_hard(kind: str, wet: Sequence[Stretch]) -> bool:
    hard = [stretch for stretch in wet if signs.grade(kind, stretch.hour.precipitation_mm) >= signs.THICK]
    return 3 * hours_in(hard) > 2 * hours_in(wet)


def _is_mostly_windy(wet: Sequence[Stretch]) -> bool:
    windy = [stretch for stretch in wet if stretch.hour.wind_kph >= thresholds.STRONG_WIND_KPH]
    return 2 * len(signs.known(windy, "wind_kph")) > len(wet)


def falls_in(timeline: Timeline, stretches: Sequence[Stretch], sun: SunTimes) -> Iterator[Happening]:
    """What falls during some stretches of one day, and any thunder."""
    by_kind = signs.by_kind(signs.wet_ones(stretches), signs.what_falls)
    for kind in _HARSH_KINDS:
        if kind in by_kind:
            yield fall_of(timeline, kind, by_kind.pop(kind), sun)
    thundery = signs.thundery_ones(stretches)
    fall = _soft_fall(timeline, by_kind, sun) if by_kind else None
    if fall and len(by_kind) == 1 and _is_one_storm(fall.stretches, thundery):
        both = sorted({one.start: one for one in (*fall.stretches, *thundery)}.values(), key=lambda one: one.start)
        what = _FROM_THUNDERCLOUD.get(fall.slots["what"], fall.slots["what"])
        yield Happening(both, fall.peak, max(fall.weight, _THUNDER_WEIGHT), "thunder.storm", {"what": what})
        return
    if fall and len(by_kind) == 1 and (stormy := _with_thunder(fall, thundery, sun)):
        yield stormy
        return
    if fall:
        yield fall
    if thundery:
        yield Happening(thundery, thundery[0], _THUNDER_WEIGHT, "thunder.alone")


def _is_one_storm(wet: Sequence[Stretch], thundery: Sequence[Stretch]) -> bool:
    """Whether both are over within a few hours, or it thunders for much of a fall and at no other time."""
    if not thundery:
        return False
    if max(wet[-1].end, thundery[-1].end) - min(wet[0].start, thundery[0].start) <= _ONE_STORM_S:
        return True
    return wet[-1].end - wet[0].start <= 3 * HOUR * hours_in(thundery) + HOUR and _is_during(thundery, wet)


def _is_during(inner: Sequence[Stretch], outer: Sequence[Stretch]) -> bool:
    """Give or take an hour."""
    return inner[0].start >= outer[0].start - HOUR and inner[-1].end <= outer[-1].end + HOUR


def _with_thunder(fall: Happening, thundery: Sequence[Stretch], sun: SunTimes) -> Happening | None:
    """A long fall and the one bout of thunder in it, if a single sentence can tell both truly."""
    if not thundery or thundery[-1].end - thundery[0].start > _ONE_STORM_S or not _is_during(thundery, fall.stretches):
        return None
    heading = "thunder.within"
    if fall.heading.endswith(".swelling"):
        if fall.slots["kind"] != "rain" or not _is_during([fall.peak], thundery):
            return None
        heading = "thunder.downpour"
    slots = {"what": fall.slots["mostly"], "peak": peak_words(sun, fall.stretches, thundery[0])}
    return fall._replace(weight=max(fall.weight, _THUNDER_WEIGHT), heading=heading, slots=slots)


def _soft_fall(timeline: Timeline, by_kind: dict[str, list[Stretch]], sun: SunTimes) -> Happening:
    """Rain, sleet and snow as one happening, under the kind that matters most."""
    falls = {kind: fall_of(timeline, kind, wet, sun) for kind, wet in by_kind.items()}
    main = max(falls, key=lambda kind: (falls[kind].weight, signs.water_mm(by_kind[kind])))
    others = [kind for kind in falls if kind != main]
    if not others:
        return falls[main]
    wet = sorted((stretch for run in by_kind.values() for stretch in run), key=lambda stretch: stretch.start)
    mixed = falls[main]._replace(stretches=wet)
    first, *_, last = by_kind
    gap_s = by_kind[last][0].start - by_kind[first][-1].end
    if 0 <= gap_s <= 4 * HOUR and main in (first, last) and hours_in(wet) > 0.65 * (wet[-1].end - wet[0].start) / HOUR:
        slots = {"what": falls[first].slots["what"], "then": falls[last].slots["what"]}
        return mixed._replace(heading="fall.turning", slots=slots)
    if signs.water_mm(wet) - signs.water_mm(by_kind[main]) < thresholds.TRACE_MM <= signs.water_mm(by_kind[main]):
        return falls[main]
    return mixed._replace(heading="fall.mixed", slots={"what": mixed.slots["what"], "then": " or ".join(others)})
