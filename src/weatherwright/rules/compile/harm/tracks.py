"""Compiles a pack's [tracks] and [counts]."""

from collections.abc import Mapping
from fractions import Fraction

from weatherwright.errors import WeatherwrightError, unknown
from weatherwright.expressions import constant
from weatherwright.rules.compile.entries import entry_fields
from weatherwright.rules.compile.scope import Scope
from weatherwright.rules.parts.tracks import Count, Track, TrackLimits
from weatherwright.rules.source.mistakes import Mistakes
from weatherwright.rules.source.spec import Layer
from weatherwright.units import parse_duration


def build_tracks(pack: Layer, scope: Scope, mistakes: Mistakes) -> dict[str, Track]:
    """The pack's tracks, in the order in which a state holds them."""
    tracks: dict[str, Track] = {}
    for name, fact in scope.declared.tracks.items():
        spec = pack["tracks"][name]
        yes_no = fact.kind == "yes-no"
        place = f"tracks.{name}"
        limits = TrackLimits._make(mistakes.optional(spec, key, scope.amount, place) for key in TrackLimits._fields)
        tracks[name] = Track(
            **entry_fields(name, spec),
            index=len(tracks),
            yes_no=yes_no,
            limits=limits._replace(max=constant(1)) if yes_no else limits,
            down_as=spec.get("down_as", "down"),
            overflow=spec.get("overflow"),
            secret=spec.get("secret", False),
            lasts=spec.get("lasts"),
            vessel=spec.get("vessel", False),
        )
    for name in tracks:
        with mistakes.at(f"tracks.{name}.overflow"):
            _check_overflow(name, tracks)
    return tracks


def _check_overflow(name: str, tracks: dict[str, Track]) -> None:
    track = tracks[name]
    if track.overflow is None:
        return
    if track.overflow not in tracks:
        raise unknown("track", track.overflow, tracks)
    if track.limits.max is None:
        raise WeatherwrightError("A track overflows only once it is full. Give it a `max`.")
    if name in overflows_of(name, tracks):
        raise WeatherwrightError("These tracks overflow in a circle. Let the last of them have no `overflow`.")
    if track.vessel != tracks[track.overflow].vessel:
        raise WeatherwrightError("A vessel's track and a character's cannot overflow into each other.")


def overflows_of(name: str, tracks: Mapping[str, Track]) -> list[str]:
    """In order, the tracks into which one overflows."""
    reached: list[str] = []
    following = tracks[name].overflow
    while following and following in tracks and following not in reached:
        reached.append(following)
        following = tracks[following].overflow
    return reached


def build_counts(pack: Layer, scope: Scope, mistakes: Mistakes) -> dict[str, Count]:
    """What the pack counts for the whole party."""
    counts = {}
    own_lengths = {name: scope.declared.lengths[name] for name in ("watch", "round")}
    for name, spec in pack["counts"].items():
        felt = scope.as_felt(spec)
        with mistakes.at(f"counts.{name}"):
            counts[name] = Count(
                **entry_fields(name, spec),
                when=felt.condition(spec),
                rate=felt.amount(spec.get("rate", 0), of=name),
                per=parse_duration(spec.get("per", "1h"), own_lengths),
                daily_limit=parse_duration(spec["daily_limit"], own_lengths) if "daily_limit" in spec else None,
                slowest=spec.get("party") == "slowest",
                start=Fraction(str(spec.get("start", 0))),
                km=Fraction(str(spec["km"])) if spec.get("km") else None,
                runs_out=spec.get("runs_out", ""),
            )
    return counts
