"""Results as staff write them."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from harness.characters import BOOK, quickly
from harness.phrases import results
from maple_shade.rules.refusal import Refusal
from maple_shade.rules.result_phrases import read_result, result_phrase
from maple_shade.syntax.effects import read_results, read_ruling

KNOWN = BOOK.vocabulary
WORDS = (
    "1 2 0 101 +1 -2 die dice per success lethal bashing aggravated , fire unsoakable heal gain "
    'lose Willpower stun turn turns end Shaken for the scene days stacks tell "x" " ; to soak 3l is'
)


@quickly
@given(st.lists(results, min_size=5, max_size=5), st.sampled_from([str, str.upper, str.title]))
def test_what_is_printed_reads_back_the_same_in_any_case(some, case):
    assert [read_result(case(result_phrase(one)), KNOWN) for one in some] == some


@quickly
@given(
    results, st.lists(st.sampled_from(WORDS.split()) | st.text(max_size=3), max_size=6), st.data()
)
def test_any_words_are_read_or_refused(result, words, data):
    good = result_phrase(result).split()
    cut = data.draw(st.integers(0, len(good)))
    for phrase in map(" ".join, (words, good[:cut] + words[:1] + good[cut:], good[:cut] + words)):
        for read in (read_results, read_ruling):
            try:
                found = read(BOOK, phrase)
            except Refusal:
                continue
            printable = [one for one in found if getattr(one, "span", True)]
            assert [read_result(result_phrase(one), KNOWN) for one in printable] == printable


@pytest.mark.parametrize(
    ("typed", "standard"),
    [
        ("3L", "3 lethal"),
        ("4 die of aggravated damage, Silver fire", "4 dice aggravated, fire, silver"),
        ("1 dice bashing per success", "1 die per success bashing"),
        ("heal 1 level per success aggravated", "heal 1 per success aggravated"),
        ("LOSE 2 per success blood", "lose 2 Blood per success"),
        ("stun for 2 turn", "stun 2 turns"),
        ("end shaken", "end Shaken"),
        ("-1 dice stacks for an hour", "-1 die for 1 hour, stacks"),
        ("+1 per success initiative for the scene", "+1 initiative per success for the scene"),
        ("-2 dice to defense for 1 turn per success", "-2 dice to defense for 1 turn per success"),
        ("tell 'It is cold.'", 'tell "It is cold."'),
    ],
)
def test_a_result_prints_in_one_form(typed, standard):
    assert result_phrase(read_result(typed, KNOWN)) == standard


@pytest.mark.parametrize(
    ("phrase", "said"),
    [
        ("3 leathal", '"leathal" is not a type of damage. Did you mean "lethal"?'),
        ("3 lethal, fier", 'Did you mean "fire"?'),
        ("3", "It ends before a type of damage"),
        ("0 lethal", "from 1 to 100"),
        ("-3 lethal", "Damage takes no sign"),
        ("3 lethal for 2 turns", "no duration"),
        ("haal 2", 'Did you mean "heal"?'),
        ("gain 1 Strength", '"strength" is not a pool'),
        ("lose -1 Blood", "takes a sign"),
        ("stun 1 hour", 'Write "stun 1 turn"'),
        ("Shakne", 'Did you mean "Shaken"?'),
        ("Shaken for 2 turns", "takes no duration"),
        ("-1 die", 'Say how long it lasts, as in "-1 die for 3 turns"'),
        ("invisibility", "Say how long it lasts"),
        ("-1 die for 2 trns", 'Did you mean "turn"?'),
        ("-1 die for 11 years", "at most 10 years"),
        ("-1 die per dot for 1 turn", "only for the effects of a trait"),
        ("rote per success for 1 turn", '"per success" does not go with rote'),
        ("tell them", "in quotes"),
    ],
)
def test_a_result_that_is_not_understood_names_its_fault(phrase, said):
    with pytest.raises(Refusal, match=re.escape(said)):
        read_result(phrase, KNOWN)
