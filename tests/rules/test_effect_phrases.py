"""Effects as staff write them."""

import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import maple_shade
from harness.characters import BOOK, house, quickly
from harness.phrases import AIMS, effects
from maple_shade.rules.effect_phrases import phrase_of, read_effect
from maple_shade.rules.refusal import Refusal

ROOT = Path(maple_shade.__file__).parent
KNOWN = BOOK.vocabulary


@quickly
@given(st.lists(effects(), min_size=5, max_size=5), st.sampled_from([str, str.upper, str.title]))
def test_what_is_printed_reads_back_the_same_in_any_case(some, case):
    assert [read_effect(case(phrase_of(effect)), KNOWN) for effect in some] == some


WORDS = "+1 -2 0 99 + die dice difficulty per dot to or in at if a fight form lupus night blur"
WORDS += " against vampire claimed is rote 9-again , success incoming the sewer"


@quickly
@given(st.lists(st.sampled_from([*WORDS.split(), *AIMS[:20]]) | st.text(max_size=3), max_size=8))
def test_any_words_are_read_or_refused(words):
    for phrase in (" ".join(words), " ".join(["+1 die to ambush", *words])):
        try:
            effect = read_effect(phrase, KNOWN)
        except Refusal:
            continue
        assert read_effect(phrase_of(effect), KNOWN) == effect


@pytest.mark.parametrize(
    ("typed", "standard"),
    [
        ("+1 DICE per dots to SOAK", "+1 die per dot to soak"),
        ("\N{MINUS SIGN} 2 die to all rolls", "-2 dice"),
        ("+1 dice to attacks or social rolls or attack", "+1 die to attack or social"),
        ("+2 extra action", "+2 extra actions"),
        ("+1 primal urge to all rolls", "+1 Primal-Urge to all rolls"),
        ("+1 die to moral support", "+1 die to Moral Support"),
        ("+1 die to ambush in a fight in night", "+1 die to ambush at night in a fight"),
        ("+1 die to ambush in forest in a fight", "+1 die to ambush in forest in a fight"),
        ("+1 die to ambush in forest in Lupus form", "+1 die to ambush in lupus form in forest"),
        ("Blur", "blur 1"),
        ("+2 success to incoming shots", "+2 successes to incoming shot"),
        ("-1 successes against Werewolves or a ghost", "-1 success against werewolf or ghost"),
        ("9 Again to occult IF CLAIMED", "9-again to Occult if claimed"),
        ("ignore wound in the forests at night", "ignore wounds in forest at night"),
        ("appearance is 0 in crinos form", "Appearance is 0 in crinos form"),
        ("+1 die in sewer against wraith", "+1 die in sewer against wraith"),
    ],
)
def test_the_loader_leaves_a_phrase_in_standard_form(typed, standard):
    assert house(f'traits.Medium.effects = ["{typed}"]').traits["Medium"].effects == (standard,)


def test_a_trait_of_the_games_own_does_not_take_over_a_word():
    book = house('traits.Dice = { kind = "skill" }\ntraits.Medium.effects = ["+2 dice to Dice"]')
    assert book.traits["Medium"].effects == ("+2 dice to Dice",)


@pytest.mark.parametrize(
    ("phrase", "said"),
    [
        ("+1 die to sok", '"sok" is not a kind of roll. Did you mean "soak"?'),
        ("+2 Strenght", '"strenght" is not something that an effect can change. Did you mean "Str'),
        ("+1 die per dott", '"per dott" is not understood there. Did you mean "per dot"?'),
        ("+1 die to", "It ends before a kind of roll. Choose from all rolls, physical"),
        ("+1 die in lupos form", '"lupos" is not a form. Did you mean "lupus"?'),
        ("+1 die in lupus", 'Did you mean "lupus form"?'),
        ("+1 die to ambush in lupus", 'Did you mean "lupus form"?'),
        ("+1 die to ambush in fight", 'Did you mean "a fight"?'),
        ("+1 die in lupus form in hispo form", "only one form"),
        ("blur -1", "takes no sign"),
        ("+1 die to Brawl in a fight per dot", '"per dot" comes before'),
        ("+1 die to brawl, melee", 'with "or"'),
        ("+1 die to brawl and melee", 'with "or"'),
        ("2 dice", '"2" needs a + or a -'),
        ("+0 dice", "from 1 to 20"),
        ("+1.5 dice", 'not "1.5"'),
        ("", "It ends before an effect"),
        ("invisible", 'Did you mean "invisibility"?'),
        ("+1 die to Lucky", '"lucky" is not a kind of roll'),
        ("+1 die " * 40, "at most 200 characters"),
        ("+1 die in frest", 'Did you mean "forest"? If not, add it to the setting terrains'),
        ("+1 die in fog at night", "one terrain and one visibility"),
        ("+1 die in a figt", 'Did you mean "a fight"?'),
        ("+1 die if allowed", 'only with "to danger sense"'),
        ("+1 initiative to attack", "for what changes a roll, and not for +1 initiative"),
        ("-1 health level", "not take them away"),
        ("-1 difficulty to Exorcism", "Chronicles dice, which have no difficulty"),
        ("-1 difficulty to danger sense", "Only a storyteller"),
        ("+1 sucess", 'Did you mean "success"?'),
        ("+1 success to ambush", "No ambush is automatic"),
        ("+1 die to incoming dodge", '"incoming dodge" is not a kind of roll'),
        ("+1 die against vampier", '"vampier" is not a creature. Did you mean "vampire"?'),
        ("+1 die against", "It ends before a creature"),
        ("+1 die to incoming attack if claimed", "Only a roller can claim"),
        ("+1 health level at night", "cannot depend on where"),
        ("ignore wonds", 'Did you mean "ignore wounds"?'),
        ("7-again", '"7 again" is not an effect'),
        ("rote per dot", '"per dot" does not go with rote'),
        ("Apearance is 0", 'Did you mean "Appearance"?'),
        ("Appearance is -1", "takes no sign"),
    ],
)
def test_a_phrase_that_would_not_work_is_refused_with_its_line(phrase, said):
    with pytest.raises(Refusal, match=re.escape(said)) as refusal:
        house(f'\n[traits.Medium]\neffects = ["+1 die", "{phrase}"]')
    (reason,) = refusal.value.reasons
    assert reason.startswith("traits.Medium.effects: in ")
    assert reason.endswith("(line 3)")


def test_only_a_trait_has_dots():
    with pytest.raises(Refusal, match="only for the effects of a trait"):
        house('gear.knife.effects = ["+1 die per dot"]')


def test_no_python_names_a_power_that_the_tables_define():
    layers = ("commands", "rules", "server", "syntax", "typeclasses", "web", "wording", "world")
    files = [ROOT / "api.py", *(file for name in layers for file in (ROOT / name).rglob("*.py"))]
    named = re.compile("potence|fortitude|celerity|obfuscate|auspex", re.IGNORECASE)
    naming = {file.parent.name for file in files if named.search(file.read_text())}
    assert naming == {"migrations"}
