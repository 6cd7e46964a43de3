"""What each creature chooses, starts with and may take."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from harness.characters import BOOK, character, house, quickly
from harness.table import flat
from maple_shade.rules import chargen, creatures, eligibility, traits
from maple_shade.rules.refusal import Refusal
from maple_shade.syntax.pools import parse_pool
from maple_shade.syntax.sheets import read_values, trait_name


def stat(line, who=None, settled=False):
    who = who or character()
    entries = [piece.split("=") for piece in line.split(", ")]
    return traits.fill_in(who, read_values(who, entries), settled)


def allowance(who, name):
    return next(one for one in chargen.spending_of(who).allowances if one.name == name)


@pytest.mark.parametrize(
    ("dots", "pool", "a_turn"),
    [
        *zip(range(6), (10, 11, 12, 13, 14, 15), (1, 1, 1, 1, 2, 3), strict=True),
        *((6, 20, 4), (7, 30, 6), (8, 40, 8), (9, 50, 10)),
    ],
)
def test_generation_sets_the_blood_pool_and_the_points_a_turn(dots, pool, a_turn):
    who = stat(f"creature=vampire, generation={dots}")
    assert (who.points("Blood"), creatures.a_turn(who, "Blood")) == (pool, a_turn)


def test_a_blood_pool_that_was_set_by_hand_is_kept_unless_generation_outgrows_it():
    who = stat("creature=vampire, blood=12")
    assert stat("generation=1", who).rating("Blood") == 12
    assert stat("generation=4", who).rating("Blood") == 14


def test_a_house_figure_for_blood_moves_the_whole_scale():
    blank = character(book=house("creatures.vampire.pools.Blood = 8"))
    assert stat("creature=vampire, generation=2", blank).rating("Blood") == 10


@pytest.mark.parametrize("rage", range(1, 11))
def test_half_of_rage_rounded_up_can_be_spent_in_a_turn(rage):
    assert creatures.a_turn(character("werewolf", Rage=rage), "Rage") == (rage + 1) // 2


@pytest.mark.parametrize(
    ("line", "trait", "rating"),
    [
        *(
            (f"creature=werewolf, breed={name}", "Gnosis", n)
            for name, n in [("homid", 1), ("metis", 3), ("lupus", 5)]
        ),
        *(
            (f"creature=werewolf, auspice={name}", "Rage", n)
            for n, name in enumerate(("ragabash", "theurge", "philodox", "galliard", "ahroun"), 1)
        ),
        *(
            (f"creature=demon, house={name}", "Torment", 4)
            for name in ("devil", "devourer", "slayer")
        ),
        *(
            (f"creature=demon, house={name}", "Torment", 3)
            for name in ("scourge", "malefactor", "fiend", "defiler")
        ),
        ("creature=vampire, conscience=4, self-control=3", "Humanity", 7),
        ("creature=vampire, courage=4", "Willpower", 4),
        ("creature=ghoul, conscience=2", "Humanity", 3),
        ("creature=demon, conscience=1, conviction=3, courage=2", "Willpower", 5),
        ("creature=mage, avatar=3", "Quintessence", 3),
        ("creature=werewolf", "Rank", 1),
        ("breed=feline, kind=bastet, creature=fera", "Gnosis", 6),
    ],
)
def test_choices_and_virtues_give_starting_ratings(line, trait, rating):
    assert stat(line).rating(trait) == rating


def test_the_lists_are_as_long_as_the_rulebook_says():
    sizes = {
        name: len(BOOK.choices[name].options) for name in ("Clan", "Auspice", "Tribe", "House")
    }
    assert sizes == {"Clan": 14, "Auspice": 5, "Tribe": 13, "House": 7}
    assert len(BOOK.choices["Kind"].options) >= 3
    assert sum(trait.group == "Spheres" for trait in BOOK.traits.values()) == 9
    clans = BOOK.choices["Clan"].options
    assert all(
        len(row.favours) == 3 and row.note for name, row in clans.items() if name != "Caitiff"
    )


@quickly
@given(
    st.permutations(["clan=Brujah", "conscience=3", "self-control=2", "courage=5", "generation=3"])
)
def test_the_order_of_filling_in_does_not_matter(pieces):
    who = stat("creature=vampire")
    for piece in pieces:
        who = stat(piece, who)
    assert who == stat(", ".join(["creature=vampire", *pieces]))
    assert [who.rating(name) for name in ("Humanity", "Willpower", "Blood")] == [5, 5, 13]


def test_a_start_follows_a_change_of_mind_but_bought_dots_stay():
    who = stat("creature=werewolf, auspice=ahroun")
    assert stat("auspice=ragabash", who).rating("Rage") == 1
    assert stat("auspice=ragabash", stat("rage=7", who)).rating("Rage") == 7


def test_another_creature_takes_away_only_what_was_granted():
    who = stat("creature=mage", stat("creature=vampire, clan=Brujah, nature=Rebel, potence=2"))
    assert who.choices == {"Nature": "Rebel"}
    assert [who.rating(name) for name in ("Humanity", "Courage", "Potence", "Arete")] == [
        0,
        0,
        2,
        1,
    ]


def test_a_kind_of_fera_has_its_own_forms_and_breeds():
    who = stat("kind=corax", stat("creature=fera, breed=lupus, form=hispo"))
    assert (who.form, who.breed, who.kind.silver_bane) == ("homid", "homid", False)
    with pytest.raises(Refusal, match="No form"):
        stat("form=hispo", who)


def test_a_clans_weakness_is_the_vampires_and_not_the_ghouls():
    assert stat("creature=vampire, clan=Nosferatu, app=3").value("Appearance") == 0
    ghoul = stat("creature=ghoul, clan=Nosferatu, app=3")
    assert (ghoul.value("Appearance"), "Obfuscate" in creatures.favoured(ghoul)) == (3, True)


def test_an_old_sheet_keeps_its_ratings_and_gains_only_what_it_lacks():
    old = character("vampire", Willpower=6, Potence=2)
    assert eligibility.lacks(old) == ["Clan", "Conscience", "Self-Control", "Courage", "Humanity"]
    assert stat("str=3", old, settled=True).ratings == {**old.ratings, "Strength": 3}
    whole = stat("conscience=3, self-control=4, courage=3", stat("clan=Gangrel", old, True), True)
    assert (whole.rating("Humanity"), whole.rating("Willpower")) == (7, 6)
    assert eligibility.lacks(whole) == []
    assert stat("conscience=5", whole, settled=True).rating("Humanity") == 7


def test_free_disciplines_are_the_clans_and_any_others_take_freebies():
    brujah = stat("creature=vampire, clan=Brujah, celerity=2, dominate=1")
    spent = allowance(brujah, "Disciplines")
    assert (spent.left, spent.freebies) == (1, 7)
    spent = allowance(stat("clan=Caitiff", brujah), "Disciplines")
    assert (spent.left, spent.freebies) == (0, 0)


@pytest.mark.parametrize(
    ("line", "freebies"),
    [
        ("creature=vampire, conscience=4, self-control=4, courage=3", 2),
        ("creature=vampire, conscience=3, self-control=3, humanity=8", 4),
        ("creature=vampire, courage=3, willpower=6", 3),
        ("creature=vampire, brawl=5", 4),
        ("creature=vampire, clan=Tremere, thaumaturgy=3, path of blood=3", 0),
        ("creature=vampire, clan=Tremere, thaumaturgy=3, path of blood=2, lure=1", 4),
        ("creature=hunter, brawl=5", 0),
        ("creature=werewolf, auspice=theurge, rage=4, gnosis=3", 6),
        ("creature=mage, arete=3, forces=3, life=3, mind=1, resources=5, allies=2", 15),
        ("creature=demon, faith=4", 6),
        ("creature=changeling, seeming=grump, glamour=5, wayfare=4, actor=5, fae=1", 10),
    ],
)
def test_freebies_are_summed_at_each_creatures_prices(line, freebies):
    spending = chargen.spending_of(stat(line))
    assert spending.freebies - spending.freebies_left == freebies


@pytest.mark.parametrize(
    ("line", "fault"),
    [
        ("creature=mage, arete=4", "at most Arete 3"),
        ("creature=mage, forces=2", "Forces 2 needs Arete 2"),
        ("creature=mage, quintessence=9", "cannot have Quintessence"),
        ("creature=mage, celerity=1", "cannot have Celerity"),
        ("creature=ghoul, potence=2", "at most Potence 1"),
        ("creature=werewolf, rank=2", "at most Rank 1"),
        ("creature=werewolf, glory=4", "Renown takes 3 dots"),
        ("creature=werewolf, gift=Odd Thing 2", "needs Rank 2"),
        ("creature=demon, house=devil, torment=1", "Torment starts at 4"),
        ("creature=vampire, blood=30", "at most Blood 10"),
        ("creature=changeling", "Still to choose: Kith, Seeming and Court"),
    ],
)
def test_creation_finds_what_is_not_legal(line, fault):
    assert fault in " ".join(chargen.spending_of(stat(line)).problems)


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("dom", "Domain"),
        ("ob", "Obfuscate"),
        ("for", "Fortitude"),
        ("primal", "Primal-Urge"),
        ("ani", "Animal Ken"),
        ("domin", "Dominate"),
        ("self-control", "Self-Control"),
    ],
)
def test_a_prefix_means_what_it_did_before_the_creatures_traits_came(typed, name):
    assert trait_name(BOOK, typed) == name


def test_a_house_keeps_the_meaning_and_spelling_of_its_own_traits():
    book = house(
        """
        traits.dominate = { kind = "power" }
        traits.Gnosis = { kind = "core" }
        traits.Time = { kind = "skill" }
        traits.Clan = { kind = "background" }
        traits."Blur of the Milky Way" = { kind = "power" }
        templates.mage = { creature = "human", traits = { Wits = 4 } }
        """
    )
    assert "dominate" in book.choices["Clan"].options["Ventrue"].favours
    assert (book.traits["Time"].kind, book.traits["Time"].group) == ("skill", "")
    assert book.templates["mage"].traits == {"Wits": 4}
    human = character(book=book)
    assert eligibility.newly_barred(human, stat("time=2, gnosis=1, dominate=1", human)) == []
    both = stat("clan=2", stat("creature=vampire, clan=Brujah", human))
    assert (both.chose("Clan"), both.rating("Clan")) == ("Brujah", 2)


def test_a_creature_that_names_no_sections_can_take_any_power_as_before():
    revenant = character("revenant", book=house('creatures.revenant.body = "supernatural"'))
    assert eligibility.newly_barred(revenant, stat("potence=3", revenant)) == []
    assert allowance(stat("potence=3", revenant), "Powers").left == 0


@pytest.mark.parametrize(
    ("rules", "fault"),
    [
        ('creatures.mage.choices = ["Tradtion"]', 'Did you mean "Tradition"'),
        ('creatures.mage.powers = "Arts"', 'creatures.mage.powers: there is no "Arts"'),
        ('choices.Clan.options.Baali.favours = ["Daimoinon"]', 'there is no "Daimoinon"'),
        ('choices.Clan.options.Baali.effects = ["+1 dye"]', "choices.Clan.options.Baali.effects"),
        ("choices.Sect = {}", "it needs options"),
        ('creatures.mage.maxima.Arete = { by = "Arete", table = [1] }', "itself among them"),
        ('templates.thug.choices.Clan = "Bruja"', 'Did you mean "Brujah"'),
    ],
)
def test_a_fault_in_a_creatures_rows_is_named(rules, fault):
    with pytest.raises(Refusal) as refusal:
        house(rules)
    assert fault in str(refusal.value)


def test_a_player_takes_only_their_own_traits_and_a_storyteller_is_warned(table):
    table.ann.type("+stat creature=mage")
    reply = flat(table.ann.type("+stat celerity=1, forces=2, str=3"))
    assert "Celerity is for a ghoul or vampire, and Ann is a mage." in reply
    assert "Forces 2 needs Arete 2" in reply
    assert table.ann.character.rating("Strength") == 1
    assert "has no Clan" in table.ann.type("+stat clan=Brujah")
    assert "Warning: Celerity is for a" in table.st.type("+stat Ann/celerity=2")
    assert "Celerity 1" in table.ann.type("+stat celerity=1"), "what she has is hers to lower"


def test_only_a_storyteller_makes_an_elder(table):
    assert "storyteller's to give" in table.ann.type("+stat creature=vampire, generation=6")
    table.st.type("+stat Ann/creature=vampire, generation=6")
    sheet = flat(table.ann.type("+sheet"))
    assert "Generation 6 (7th)" in sheet
    assert "Blood 20/20 (4 a turn)" in sheet


def test_a_gift_that_no_table_has_is_written_in_proved_and_taken_away(table):
    table.ann.type("+stat creature=werewolf")
    assert "put its level after it" in flat(table.ann.type("+stat gift=Quiet Paws"))
    assert "is a trait already" in table.ann.type("+stat gift=Brawl 1")
    assert "cannot be a power's name" in table.ann.type("+stat gift=|rRed 1")
    table.ann.type("+stat gift=Quiet Paws 1, gift=Loud Paws 1")
    assert "Gifts Quiet Paws (level 1), Loud Paws (level 1)" in flat(table.ann.type("+sheet"))
    assert "Ann has Quiet Paws (level 1)" in table.ann.type("+prove quiet paws")
    table.ann.type("+stat gift=quiet paws 0")
    assert [one.name for one in table.ann.character.written_in] == ["Loud Paws"]
    assert "has no Gifts" in table.bob.type("+stat gift=Quiet Paws 1")


def test_an_old_approved_sheet_shows_what_it_lacks_and_stays_approved(table):
    table.st.type(f"+approve/force {table.ann.name}")
    table.ann.sheet.store(replace(table.ann.character, creature="vampire"))
    sheet = flat(table.ann.type("+sheet"))
    assert ", approved" in sheet
    assert "Still lacks Clan, Conscience, Self-Control, Courage, Humanity" in sheet


def test_an_option_that_a_sheet_has_cannot_be_removed(table):
    table.admin.type('+houserule/set choices.Clan.options.Baali={ note = "Faith burns." }')
    assert "Faith burns." in table.ann.type("+stat creature=vampire, clan=baali")
    reply = flat(table.admin.type("+houserule/remove choices.Clan.options.Baali"))
    assert 'it lacks "Baali", but Ann\'s sheet still uses that' in reply


def test_every_list_can_be_read(table):
    table.ann.type("+stat creature=werewolf")
    named = flat(table.ann.type("+stat/list")).partition(": ")[2].rstrip(".").split(", ")
    assert {"auspice", "gifts", "merits"} <= set(named)
    for name in (*named, "clans", "spheres", "concept"):
        assert "No list" not in table.ann.type(f"+stat/list {name}")
    assert "ahroun Starts with Rage 5." in flat(table.ann.type("+stat/list auspice"))
    assert "Generation" not in table.ann.type("+stat/list backgrounds")
    assert "Did you mean Tribe" in table.ann.type("+stat/list tribbe")


@pytest.mark.parametrize(
    ("typed", "title"),
    [("e", "Exorcism"), ("ex", "Exorcism"), ("res", "Resources"), ("exp", "Experience")],
)
def test_a_short_form_of_a_rule_means_what_it_did_in_the_first_release(table, typed, title):
    assert table.ann.type(f"+rule {typed}").strip().startswith(title)


@pytest.mark.parametrize(("typed", "name"), [("self", "Self-Control"), ("hu", "Humanity")])
def test_in_a_pool_a_prefix_means_the_trait_that_gives_dice(typed, name):
    assert parse_pool(BOOK, typed).traits == [name]
    with pytest.raises(Refusal, match="is a Merit"):
        parse_pool(BOOK, "self-confident")


def test_an_entitys_rank_is_its_own(table):
    table.st.type("+entity/create Shade=kind ghost, rank 1, bane salt")
    assert flat(table.st.type("+stat Shade/rank=3")) == "[Sheet] Shade now has Rank 3."
