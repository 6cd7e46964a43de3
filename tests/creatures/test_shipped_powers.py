"""The game's own powers, through the command handler."""

import pytest
from ambush.stakeout import Stakeout

from harness.characters import BOOK
from harness.table import flat
from maple_shade.rules import power_index
from maple_shade.rules.character import Wounds
from maple_shade.rules.results import Telling

pytestmark = pytest.mark.slow

USERS = {
    "Disciplines": "creature=vampire",
    "Paths": "creature=vampire, thaumaturgy=5",
    "Gifts": "creature=werewolf, rank=5, rage=5, gnosis=5",
    "Spheres": "creature=mage, arete=5, quintessence=5",
    "Lores": "creature=demon, faith=5, torment=1",
    "Arts": "creature=changeling, glamour=5, actor realm=3",
    "Numina": "creature=numina user",
}
POOLS = ("Willpower", "Rage")
ABLE = "str=3, dex=3, sta=3, cha=3, man=3, app=3, per=3, int=3, wits=3, willpower=5"


def marks(table):
    both = (table.ann.character, table.bob.character)
    return [(who.wounds, who.lasting) for who in both], [*map(both[1].points, POOLS)]


@pytest.mark.parametrize("group", power_index.by_group(BOOK))
def test_every_power_can_be_used_and_does_what_its_row_says(table, group):
    ann, bob, st = table.ann, table.bob, table.st
    every = power_index.by_group(BOOK)[group]
    rated = {name for power in every for name in power.row.needs}
    known = [f"{name}=5" for name in rated] + [f"{one.name}=1" for one in every if one.row.learned]
    st.type(f"+stat Ann/{USERS[group]}, {ABLE}")
    for at in range(0, len(known), 20):
        st.type(f"+stat Ann/{', '.join(known[at : at + 20])}")
    st.type("+stat Bob/creature=werewolf")
    st.type("+hurt Ann=1b")
    st.type("+hurt Bob=1b")
    before = marks(table)
    for power in every:
        bob.type("+allow Ann")
        table.load("Ann", *[9] * 40)
        table.load("Bob", *[2] * 10)
        on = "" if power.row.reach == "self" else " on Bob"
        reply = flat(ann.type(f"+use {power.name}{on}"))
        assert reply.startswith("[Power]"), reply
        results = (*power.on_self, *power.on_target)
        told = [one.text for one in results if isinstance(one, Telling)]
        assert all(text in reply for text in told), reply
        if len(told) < len(results):
            assert marks(table) != before or "stunned" in reply, reply
        st.type("+undo")
        assert marks(table) == before


@pytest.fixture
def street(table):
    """Ann creeps up with 5 dice, and Bob watches with 5."""
    return Stakeout(table)


def test_obfuscate_adds_its_dots_and_its_invisibility_takes_3_from_the_difficulty(street):
    street.staff("+stat Ann/creature=vampire, obfuscate=2")
    street.does("Ann", "+use unseen presence")
    # 5 + 2 dice at 3 give three successes, and Bob gets one at 6.
    street.load(Ann="3 3 3 2 2 2 2", Bob="6 5 5 5 5")
    reply = street.does("Ann", "+ambush Bob")
    assert "difficulty 3 (loaded): 3 3 3 2 2 2 2 -> 3 successes" in reply
    assert "difficulty 6 (loaded): 6 5 5 5 5 -> 1 success" in flat(street.st.heard())


def test_the_blur_raises_the_defenders_difficulty_by_1_and_does_nothing_else(street):
    street.staff("+stat Ann/creature=werewolf, rank=1, manipulation=1, blur of the milky way=1")
    street.load(Ann="8 7 7 7")
    street.does("Ann", "+use blur")
    # Ann is still at 6 with 5 dice, and of Bob's only the 7 counts.
    street.load(Ann="6 6 6 5 5", Bob="7 6 6 6 6")
    assert "difficulty 6 (loaded): 6 6 6 5 5 -> 3" in street.does("Ann", "+ambush Bob")
    assert "difficulty 7 (loaded): 7 6 6 6 6 -> 1 success" in flat(street.st.heard())


def test_sharpened_senses_help_perception_but_not_danger_sense(street):
    street.staff("+stat Bob/creature=vampire, auspex=2, danger sense=2")
    street.does("Bob", "+use sharpened senses")
    assert "-2 Sharpened Senses (powers) = 4" in street.does("Bob", "+odds per + alertness")
    street.table.load("Bob", 9, 8, 8, 8, 8, 8, 8)
    street.staff("+dangersense/auspex Bob=subtle")
    street.table.thrown("Bob")
    assert "1 success" in street.staff("+why S1")


def fight(table, ann: str, bob: str) -> None:
    for name in ("Ann", "Bob"):
        table.player(name)
    table.st.type(f"+stat Ann/dex=2, brawl=1, {ann}")
    table.st.type(f"+stat Bob/dex=2, {bob}")
    table.load("Ann", 9)
    table.load("Bob", 2)
    table.st.type("+combat/start Ann, Bob")


TREMERE = "creature=vampire, thaumaturgy=2, path of blood=2, willpower=4"


def test_blood_rage_is_a_touch_that_does_no_damage_and_then_willpower_at_5(table):
    fight(table, TREMERE, "creature=vampire")
    table.bob.type("+pass")
    table.ann.type("+use blood rage on Bob")
    # The touch, Willpower, and the next round's initiative.
    table.load("Ann", 6, 6, 6, 5, 5, 4, 4, 9)
    table.load("Bob", 2)
    table.st.type("+combat/resolve")
    table.thrown("Ann", "Bob")
    ann, bob = table.ann.character, table.bob.character
    assert (ann.points("Blood"), bob.points("Blood"), bob.wounds) == (9, 8, Wounds())


def test_a_dodged_blood_rage_is_never_rolled(table):
    fight(table, TREMERE, "creature=vampire")
    table.bob.type("+dodge")
    table.ann.type("+use blood rage on Bob")
    table.load("Ann", 6, 2, 2, 9)
    table.load("Bob", 6, 2, 2)
    table.st.type("+combat/resolve")
    table.thrown("Ann", "Bob")
    assert (table.ann.character.points("Blood"), table.bob.character.points("Blood")) == (9, 10)


def test_the_lore_of_the_flesh_needs_a_touch_in_a_fight(table):
    fight(table, "creature=demon, torment=4, lore of the flesh=3, int=2, medicine=1", "str=2")
    table.bob.type("+pass")
    table.ann.type("+use manipulate flesh on Bob")
    table.load("Ann", 6, 2, 2, 7, 7, 2, 9)
    table.load("Bob", 2)
    table.st.type("+combat/resolve")
    table.thrown("Ann", "Bob")
    assert (table.bob.character.value("Strength"), table.bob.character.wounds) == (4, Wounds())


def test_a_power_of_two_turns_lasts_twenty_minutes_outside_a_fight(table):
    ann = table.ann
    table.st.type("+stat Ann/creature=fera, kind=Bastet, rank=2, first slash=1")
    ann.type("+use first slash")
    table.st.type("+time/advance 19 minutes")
    assert "+10 initiative" in flat(ann.type("+effect"))
    table.st.type("+time/advance 1 minute")
    assert not ann.character.lasting


def test_a_powers_page_gives_its_level_and_says_whose_figures_they_are(table):
    for line in ("+powers blur", "+rule blur", "help blur"):
        page = flat(table.ann.type(line))
        assert "Level 1, among Gifts" in page
        assert "Taught to ragabash" in page
        assert "Ruling. These figures are this game's own" in page
    assert "Ruling" not in table.ann.type("+powers resist pain")


def test_powers_are_listed_by_what_they_come_under(table):
    ann = table.ann
    assert len(ann.type("+powers/all").splitlines()) < 12
    assert "Cloak of Shadows (1), Unseen Presence (2)" in flat(ann.type("+powers disciplines"))
    assert "2 Unseen Presence" in flat(ann.type("+powers obf"))
    assert "1 Razor Claws" in flat(ann.type("+powers ahroun"))
    assert "Shield the Mind" in ann.type("+powers mind")
    assert "See +powers Celerity" in ann.type("+use celerity")
    table.st.type("+stat Ann/creature=ghoul, potence=1")
    assert "Potence 1 counts by itself" in ann.type("+powers")


def test_the_rules_index_stays_short_and_a_tactic_keeps_its_short_form(table):
    assert "Razor Claws" not in flat(table.ann.type("+rule"))
    for line in ("+rule fie", "+rule fi", "help fiel"):
        assert table.ann.type(line).startswith("Field Surgery")


def test_a_ready_made_character_is_taken_by_its_creatures_name_and_can_use_its_powers(table):
    ann = table.ann
    assert "Choose from exorcist, counselor" in flat(ann.type("+chargen/take hunter"))
    assert "You are now the warrior" in ann.type("+chargen/take werewolf")
    assert "ignore wounds" in flat(ann.type("+use resist pain"))
    assert ann.character.points("Willpower") == 6


def test_the_site_shelves_powers_by_group(table, client):
    page = client.get("/rules/").content.decode()
    assert page.index("Gifts by name") < page.index("Razor Claws") < page.index("Lores by name")
    page = client.get("/rules/razor-claws/").content.decode()
    assert "Gifts by name" in page
    assert "Lores by name" not in page


def test_a_healing_that_finds_nothing_to_heal_says_so(table):
    table.ann.type("+stat creature=fera, kind=Bastet, gift=Lick Wounds")
    table.st.type("+hurt Ann=1a")
    assert "Ann heals nothing." in table.ann.type("+use lick wounds on Ann")
