"""The files of phrases keep the rules on which the promise of no repeats rests."""

import re
from collections import Counter

import pytest

from weatherwright.text.description.voice import LEAD_CYCLE, PART_CYCLE, SENTENCE_CYCLE, deck, sections

# The slots that are always filled with a part.
OF_PARTS = re.compile(r"{(how|under|sky|feel|around|underfoot|ahead|is_dull)}")
CHANGES_THE_GAME = re.compile(
    r"\b(people|someone|travellers?|tracks|footprints|wolf|wolves|bears|monsters?|fallen tree|ruins?|bridge)\b"
)


def all_of(file_name):
    return [phrase for heading in sections(file_name) for phrase in deck(file_name, heading)]


def test_every_day_of_a_cycle_has_a_phrase_of_its_own():
    assert not [heading for heading in sections("leads") if len(deck("leads", heading)) < LEAD_CYCLE]
    assert not [heading for heading in sections("parts") if len(deck("parts", heading)) < PART_CYCLE]
    assert not [heading for heading in sections("details") if len(deck("details", heading)) > SENTENCE_CYCLE]


def test_every_lead_has_a_part():
    assert not [lead for lead in all_of("leads") if not OF_PARTS.search(lead)]


@pytest.mark.parametrize("file_name", ["leads", "parts", "details"])
def test_no_phrase_is_written_twice(file_name):
    assert not [phrase for phrase, count in Counter(all_of(file_name)).items() if count > 1]


@pytest.mark.parametrize("file_name", ["leads", "parts", "details"])
def test_phrases_are_plain_ascii_with_no_figures_and_leave_the_game_alone(file_name):
    for phrase in all_of(file_name):
        assert re.fullmatch(r"[a-z{][a-z {}.,:;'_-]*[a-z}]", phrase), phrase
        assert not CHANGES_THE_GAME.search(phrase), phrase


def leads_of(*topics):
    return [lead for heading in sections("leads") if heading.startswith(topics) for lead in deck("leads", heading)]


def test_the_sky_is_not_tacked_on_after_a_second_clause():
    assert not [lead for lead in all_of("leads") if re.search(r"[,:;].*{under}", lead)]


def test_a_distance_of_sight_ends_its_sentence():
    assert not [lead for lead in leads_of("murk.") if re.search(r"{sight}(?!$| {ahead}$)", lead)]


def test_no_slot_can_double_the_word_before_it():
    placing = [heading for heading in sections("parts") if heading.startswith(("when.", "where.", "on.", "under."))]
    first_words = {part.split()[0] for heading in placing for part in deck("parts", heading)}
    for lead in all_of("leads"):
        assert first_words.isdisjoint(re.findall(r"(\w+) {(?:how|under)}", lead)), lead


def test_weather_that_comes_to_the_tropics_names_no_warm_clothes():
    anywhere = leads_of("rain.", "hail.", "fall.", "thunder.", "wind.", "murk.fog", "murk.thin", "murk.thick", "sea.")
    assert not [lead for lead in anywhere if re.search(r"\b(cloaks?|hoods?|wool|gloves?|scarf|keen)\b", lead)]


def test_nothing_says_what_a_character_can_do_or_what_becomes_of_their_gear():
    ruling = re.compile(r"\b(blind(?! white)|faint\b(?=,|$)|with rust|mould|to grip|strength|load|can only|doubled)\b")
    for file_name in ("leads", "details"):
        assert not [phrase for phrase in all_of(file_name) if ruling.search(phrase) and "load of snow" not in phrase]


def test_a_detail_does_not_repeat_the_words_that_place_it():
    at_night = [heading for heading in sections("details") if re.search(r"\bdark\b|moon|crescent", heading)]
    assert not [line for heading in at_night for line in deck("details", heading) if re.search(r"\bdark\b", line)]


def test_a_sky_that_is_joined_with_and_has_no_and_of_its_own():
    skies = [part for heading in sections("parts") if heading.startswith("sky.") for part in deck("parts", heading)]
    assert not [part for part in skies if " and " in part]


def test_no_adjective_stands_before_the_time_which_may_have_its_own():
    assert not [lead for lead in all_of("leads") if re.search(r"\ba [a-z, ]+ {time}", lead)]


def test_nothing_of_a_moment_happens_to_you_around_you():
    of_a_moment = leads_of("rain.", "snow.", "sleet.", "hail.", "fall.", "thunder.", "murk.", "wind.")
    assert not [lead for lead in of_a_moment if "you {how}" in lead and "{peak}" not in lead]
