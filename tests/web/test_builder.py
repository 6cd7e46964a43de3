"""The character builder, by plain form posts."""

import pytest

from harness.characters import BOOK
from maple_shade.rules import chargen
from maple_shade.world.creation.backgrounds import background_of
from maple_shade.world.models import Entry

PAGE = "/sheet/build/"
STORY = "She came for a <b>funeral</b>.\r\n\r\nShe is 100%right."
SAVED = STORY.replace("\r\n", "\n")


@pytest.fixture
def builder(tab, eve):
    return tab(eve, PAGE)


def test_a_newcomer_is_led_to_it(visit, eve):
    assert PAGE in visit("/").text
    assert PAGE in visit("/sheet/", eve).text
    assert PAGE in eve.type("+chargen")
    assert visit(PAGE).status_code == 302


def test_a_vampire_from_blank_to_submitted(table, eve, builder):
    assert "set:Clan" not in builder.form.options
    assert "You have no reflection." in builder.send(Creature="vampire")
    builder.send("submit")
    assert not eve.sheet.submitted
    assert "Physical: 5 of 7 left. 15 freebie points left." in builder.send(Strength=3)
    builder.send(Clan="Brujah", Potence=2, Conscience=3, Courage=4, Lucky=3, Enemy=2)
    assert [builder.form.values[f"set:{one}"] for one in ("Humanity", "Willpower")] == ["4", "4"]
    assert "14 freebie points left" in builder.words
    typed = {"draft": STORY, "specialty-in": "Brawl", "specialty": "Bars"}
    assert "Submitted." in builder.send("submit", typed, Concept="Bouncer, retired")
    who = eve.character
    assert (who.chose("Concept"), who.specialties) == ("Bouncer, retired", {"Brawl": ("Bars",)})
    assert (eve.sheet.submitted, background_of(eve.sheet)) == (True, SAVED)
    assert "+stat Strength=3 (on the site)" in table.st.type("+journal Eve")
    builder.send("remove-specialty:Brawl=Bars", Lucky=0)
    assert (eve.character.specialties, eve.character.rating("Lucky")) == ({}, 0)


@pytest.mark.parametrize("creature", BOOK.creatures)
def test_every_field_sets_what_it_is_named_for(eve, builder, creature):
    builder.send(Creature=creature)
    options = builder.form.options
    choices = {f"set:{name}" for name in BOOK.creatures[creature].choices} & set(options)
    builder.send(fields={field: options[field][0] for field in choices})
    form = builder.form
    # The least that differs. A checkbox has only the value of its tick.
    rated = {
        field: next(one for one in values if one != form.values[field])
        for field, values in form.options.items()
        if field.removeprefix("set:") in BOOK.traits
    }
    builder.send(fields=rated)
    assert {field: builder.form.values[field] for field in rated} == rated
    assert not list(chargen.too_high(eve.character))


def test_a_house_s_own_creature_needs_no_code(table, eve, tab):
    table.house(
        """
        [creatures.selkie]
        about = "A seal who walks."
        body = "supernatural"
        choices = ["Shore"]
        powers = "Songs"
        sections = { Songs = { written_in = true } }
        [choices.Shore.options]
        Orkney = { note = "You pine inland.", favours = ["Tide"] }
        [traits]
        Tide = { kind = "power", group = "Songs" }
        """
    )
    builder = tab(eve, PAGE)
    assert "A seal who walks." in builder.words
    assert "You pine inland. Favours Tide." in builder.send(Creature="selkie")
    written = {"new:Songs": "Low Keening", "level:Songs": "2"}
    assert "Songs: 0 of 3 left" in builder.send(fields=written, Shore="Orkney", Tide=2)
    assert "Low Keening, level 2" in builder.words
    builder.send("remove-power:Low Keening")
    assert eve.character.written_in == ()


def test_only_the_listed_gifts_within_one_s_rank_are_offered(table, eve, builder):
    table.house(
        """
        [powers]
        "Soft Tread" = { learned = true, group = "Gifts", level = 1, about = "No twig snaps." }
        "Long Howl" = { learned = true, group = "Gifts", level = 2 }
        """
    )
    assert "Soft Tread Level 1. No twig snaps." in builder.send(Creature="werewolf")
    assert "more, not favoured" in builder.words
    assert "Long Howl" not in builder.words
    builder.send(fields={"set:Soft Tread": "1"})
    assert eve.character.rating("Soft Tread") == 1


def test_a_refused_part_leaves_the_rest_saved(eve, builder):
    builder.send(Creature="mage")
    words = builder.send("submit", {"draft": STORY}, Forces=3, Life=2, Arete=2, Wits=4)
    assert "Forces 3 needs Arete 3" in words
    assert [eve.character.rating(one) for one in ("Forces", "Life", "Wits")] == [0, 2, 4]
    assert (eve.sheet.submitted, background_of(eve.sheet)) == (False, SAVED)


def test_what_is_refused_stays_in_its_box_however_often_it_is_sent(eve, builder):
    typed = {"draft": "x" * 20_001, "specialty": "Bars"}
    builder.send(fields=typed, Concept="y" * 41)
    words = builder.send_again()
    assert "at most 20,000" in words
    assert "Choose the Attribute or Ability" in words
    assert builder.form.values.items() >= {**typed, "set:Concept": "y" * 41}.items()


def test_sending_twice_does_nothing_twice(eve, builder):
    builder.send(Strength=3)
    eve.type("+stat strength=1")
    entries = Entry.objects.count()
    builder.send_again()
    assert (eve.character.rating("Strength"), Entry.objects.count()) == (1, entries)


def test_an_edit_made_elsewhere_is_not_overwritten(eve, builder):
    eve.type("+stat strength=4, wits=3")
    assert "Strength was changed elsewhere, to 4" in builder.send(Strength=2, Brawl=1)
    assert [eve.character.rating(one) for one in ("Strength", "Wits", "Brawl")] == [4, 3, 1]
    builder.send(Strength=2)
    assert eve.character.rating("Strength") == 2
    eve.type("+stat wits=2")
    assert "Look it over" in builder.send("submit")
    assert not eve.sheet.submitted


@pytest.mark.parametrize(("press", "kept"), [("use-mine", SAVED), ("use-theirs", "By telnet.")])
def test_two_backgrounds_wait_for_a_choice(eve, builder, press, kept):
    eve.type("+bg/set By telnet.")
    assert "By telnet." in builder.send(fields={"draft": STORY})
    builder.send(Strength=2)
    assert (background_of(eve.sheet), builder.form.values["draft"]) == ("By telnet.", STORY)
    assert "elsewhere" not in builder.send(press)
    assert background_of(eve.sheet) == kept


def test_a_change_of_creature_shows_what_is_left_over(eve, builder):
    eve.type("+stat creature=werewolf, gift=Quiet Paws 1, totem=2, rage=6, brawl=2")
    builder.reload()
    words = builder.send(Creature="mage")
    assert "Left over" in words
    assert all(one in words for one in ("Totem 2", "Rage 6", "Quiet Paws 1"))
    assert "cannot have" not in builder.send("remove-left-overs")
    assert (eve.character.rating("Brawl"), eve.character.written_in) == (2, ())
    builder.send(Creature="werewolf")
    assert eve.character.rating("Rage") == 3


def test_a_ready_made_asks_before_it_replaces_work(eve, builder):
    builder.send("take:veteran", {"draft": STORY})
    builder.send(Brawl=1)
    assert "That would replace" in builder.send("take:exorcist")
    assert eve.character.rating("Occult") == 2
    builder.send("retake:exorcist")
    assert (eve.character.rating("Occult"), background_of(eve.sheet)) == (4, SAVED)


def test_a_doctored_form_gains_nothing(table, eve, builder):
    builder.form.values |= {"set:Experience": "50", "set:Celerity": "5", "set:Strength": "99"}
    builder.form.values["drawn"] = (
        '{"draft": "", "set:Experience": "0", "set:Celerity": "0", "set:Strength": "1"}'
    )
    before = eve.character
    assert "no place for Experience" in builder.send()
    for field, value in (("sheet", table.bob.sheet.pk), ("drawn", "[" * 9000), ("ticket", "")):
        builder.reload()
        assert "funeral" in builder.send(fields={field: value, "draft": STORY}, Wits=2)
        assert builder.response.status_code in (400, 409)
    assert (eve.character, background_of(eve.sheet)) == (before, "")


def test_approval_locks_it_and_hands_back_the_text(table, eve, builder):
    table.st.type("+approve Eve")
    words = builder.send(fields={"draft": STORY}, Strength=5)
    assert "Eve is approved" in words
    assert "funeral" in words
    assert (eve.character.rating("Strength"), background_of(eve.sheet)) == (1, "")


def test_signing_out_does_not_lose_the_text(builder):
    builder.client.logout()
    assert "funeral" in builder.send(fields={"draft": STORY})


def test_the_background_is_text_and_on_its_owner_s_sheet_alone(table, eve, builder, visit):
    builder.send(fields={"draft": f"</textarea>{STORY}"})
    assert "<b>funeral" not in builder.response.text
    assert "&lt;b&gt;funeral" in visit("/sheet/", eve).text
    assert "funeral" not in visit("/sheet/", table.bob).text + visit(PAGE, table.bob).text
    records = "/admin/maple_shade/writtenbackground/"
    assert visit(records, table.bob).status_code == 302
    assert "funeral" in visit(records, table.st).text
