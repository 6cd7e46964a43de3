import pytest

from harness.table import flat


def test_a_sheet_shows_what_was_set(table):
    ann = table.ann
    ann.type("+stat dex = 3 , firea=2,wp=5, virtue=Loyal, resources=2")
    table.st.type("+stat Ann/auspex=1")
    ann.type("+specialty firearms=Pistols")
    ann.type("+spend willpower")
    shown = flat(ann.type("+sheet"))
    for part in (
        f"ID: {ann.sheet.pk}",
        "Strength 1, Dexterity 3",
        "Firearms 2 (Pistols)",
        "Resolve 3, Composure 2, Integrity 7",
        "Virtue Loyal",
        "Resources 2",
        "Auspex 1",
        "Willpower 4/5",
    ):
        assert part in shown
    ann.type("+stat willpower=6")
    ann.type("+specialty/remove firearms")
    assert (ann.character.points("Willpower"), ann.character.specialties) == (6, {})


def test_approval_hands_the_sheet_to_the_storytellers(table):
    ann, st = table.ann, table.st
    st.type("+approve Ann")
    for line in ("+stat dex=5", "+specialty dex=Quick"):
        assert "Only a storyteller" in ann.type(line)
    st.type("+stat Ann / dex = 2")
    assert ann.heard() == "[Sheet] Ann now has Dexterity 2."
    st.type("+approve/revoke Ann")
    assert "Dexterity 5" in ann.type("+stat dex=5")


def test_names_may_have_spaces_and_accents(table):
    zoe = table.player("Zoë O'Hara")
    table.st.type("+stat zoe o\u2019h/dex=4")
    assert zoe.character.rating("Dexterity") == 4


def test_proving_a_trait(table):
    ann, bob, cal = table.ann, table.bob, table.cal
    ann.type("+stat dex=3")
    ann.type("+prove dex=Bob")
    assert (bob.heard(), cal.heard()) == ("[Proof] Ann has Dexterity 3. (private)", "")
    ann.type("+prove dex")
    assert cal.heard() == "[Proof] Ann has Dexterity 3."


def test_a_proof_from_a_sheet_that_its_player_can_edit_says_so(table, settings):
    settings.MAPLE_REHEARSAL = False
    assert "not approved" in table.ann.type("+prove dex")
    table.st.type("+approve Ann")
    assert table.ann.type("+prove dex") == "[Proof] Ann has Dexterity 1."


def test_a_form_changes_attributes(table):
    ann, bob = table.ann, table.bob
    ann.type("+stat creature=werewolf")
    ann.type("+shift cri")
    assert bob.heard() == "[Form] Ann shifts to crinos form."
    assert "Strength 1 (now 5), Dexterity 1 (now 2), Stamina 1 (now 4)" in ann.type("+sheet")


def test_every_way_to_write_damage(table):
    ann = table.ann
    for line in ("Ann=2l", "Ann = 2 lethal", "Ann/lethal=2", "/l Ann=2"):
        table.st.type(f"+hurt {line}")
        assert "0 bashing, 2 lethal, 0 aggravated" in ann.type("+health"), line
        table.st.type("+heal Ann=all")


def test_the_sum_of_wounds_is_not_split_across_lines(table):
    assert "0 bashing, 2 lethal, 0 aggravated." in table.ann.type("+hurt 2l")


def test_damage_on_a_full_track_upgrades_a_box(table):
    table.ann.type("+hurt 9b")
    assert "5 bashing, 2 lethal, 0 aggravated" in table.ann.type("+health")


def test_the_dying_wait_for_a_storyteller_even_one_who_is_away(table):
    ann, st = table.ann, table.st
    st.log_out()
    assert "dying" in ann.type("+hurt 8l")
    assert "cannot act" in ann.type("+roll 3")
    assert "Ann is dying, and awaits a ruling" in flat(st.log_in())
    assert "Incapacitated" in st.type("+health/revive Ann")


def test_a_vampire_heals_by_spending_blood(table):
    ann = table.ann
    ann.type("+stat creature=vampire, blood=10")
    ann.type("+hurt 2l")
    ann.type("+hurt 1a")
    assert "Blood 8/10" in ann.type("+heal 2l")
    assert "Blood 3/10" in ann.type("+heal 1 agg")


def test_spending_and_regaining(table):
    ann, bob, st = table.ann, table.bob, table.st
    ann.type("+stat creature=vampire, blood=10, willpower=5")
    ann.type("+spend willpower=2/to hold the door")
    assert bob.heard() == '[Spend] Ann spends 2 Willpower for "to hold the door".'
    for line, left in (("blood", 9), ("2 blood", 7), ("blood 2", 5)):
        assert f"Blood {left}/10" in ann.type(f"+spend {line}")
    assert bob.heard() == ""
    assert "Ann spends 2 Blood" in st.heard()
    assert "regains 2, and has Willpower 5/5" in st.type("+gain Ann/wp=9")


def test_resolving_a_condition_earns_a_beat_and_removing_it_does_not(table):
    ann, st = table.ann, table.st
    for verb, beats in (("remove", 0), ("resolve", 1)):
        st.type("+condition/add Ann=shaken")
        assert "Ann is Shaken" in ann.type("+condition")
        st.type(f"+condition/{verb} Ann=shaken")
        assert (ann.character.conditions, ann.character.beats) == ((), beats)


def test_everyone_concerned_hears_once_of_a_hunt(table):
    ann, st, admin = table.ann, table.st, table.admin
    line = "[Condition] Ann is Hunted (The Sheriff)."
    assert st.type("+condition/add Ann=Hunted/The Sheriff") == line
    assert (ann.heard(), admin.heard()) == (line, line)


def test_frustration_names_its_tactic_and_stacks(table):
    ann = table.ann
    for _ in range(2):
        table.st.type("+condition/add Ann=frustrated/exo/Shade")
    assert [held.tactic for held in ann.character.conditions] == ["Exorcism"] * 2


@pytest.mark.parametrize(
    ("name", "source"), [("Cowed", "Bob"), ("Hunted", "Bob"), ("Frustrated", "Exorcism/Bob")]
)
def test_a_condition_can_be_given_its_source_later(table, name, source):
    ann, _ = table.ann, table.bob
    assert "It has no source" in table.st.type(f"+condition/add Ann={name}")
    assert f"Ann is {name}" in ann.type("+condition")
    table.load("Ann", 6, 6, 6)
    assert "3 successes" in ann.type("+roll dex + 2 at Bob")
    table.st.type(f"+condition/add Ann={name}/{source}")
    assert [held.source for held in ann.character.conditions] == ["Bob"]


def test_a_storyteller_who_heals_too_much_heals_what_there_is(table):
    table.ann.type("+hurt 2l")
    assert "Ann heals 2 lethal" in table.st.type("+heal Ann=7l")
    assert table.ann.character.wounds.total == 0


def test_potency_is_short_for_supernatural_potency(table):
    assert "Supernatural Potency 3, Potence 1" in table.st.type("+stat potency=3, potence=1")


def test_a_rule_is_headed_by_its_name_in_words(table):
    assert table.ann.type("+rule dangersense").startswith("Danger Sense")
