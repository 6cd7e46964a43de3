"""Gear that no shop sells, and of which there is one."""

import pytest

from harness.table import flat
from maple_shade.rules.loading import load_rulebook
from maple_shade.rules.refusal import Refusal

RULES = """
[gear.moonblade]
kind = "melee"
damage = 4
effects = ["+2 dice to Melee"]
about = "cold to the touch"
camouflage_in = ["forest"]
unique = true

[templates.knight]
gear = ["moonblade", "knife"]

[ready_made.exorcist]
shopping = ["moonblade", "knife"]
"""


@pytest.fixture
def st(table):
    table.house(RULES)
    table.ann.type("look")
    table.bob.type("look")
    return table.st


def carried(table, name):
    return [item.name for item in table.sheet(name).character.gear]


def test_only_unique_gear_can_do_without_a_price():
    assert load_rulebook(RULES.encode()).gear["moonblade"].unique
    with pytest.raises(Refusal, match="moonblade: a new entry needs price, or unique = true"):
        load_rulebook(RULES.replace("unique = true", "").encode())


def test_a_player_gets_the_same_answers_as_in_a_game_without_it(table):
    ann = table.ann
    table.st.type("+terrain forest")
    ann.type("+scene/start Raid")
    ann.type("+npc/create Rocco")
    lines = (
        *("+shop", "+shop melee", "+shop moon", "+rule gear", "help gear", "+terrain"),
        *("+buy moonblade", "+buy moon", "+buy moonblaid", "+wield moonblade", "+gear/unique"),
        *("+gear/give Rocco=moonblade", "+gear/give Rocco=moonblaid", "+gear/give me=moonblade"),
        "+as Rocco=+buy moonblade",
    )
    without = [ann.type(line) for line in lines]
    table.house(RULES)
    assert [ann.type(line) for line in lines] == without
    taken = flat(ann.type("+chargen/take/force exorcist"))
    assert "+buy what you need: knife." in taken


def test_the_site_shows_it_to_its_holder_alone(table, st, client):
    st.type("+gear/give Ann=moonblade")
    page = client.get("/rules/gear/").text
    assert "knife" in page
    assert "moonblade" not in page
    client.force_login(table.ann.account)
    assert "cold to the touch" in client.get("/sheet/").text


def test_a_priced_item_made_unique_leaves_the_shop_and_its_owners_keep_it(table):
    ann, st = table.ann, table.st
    for line in ("+gear/give Ann=axe", "+gear/give me=axe", "+money/grant me=500/pay"):
        st.type(line)
    table.house("gear.axe.unique = true")
    assert "No item" in st.type("+buy axe")
    assert "axe Ann and Sam" in flat(st.type("+gear/unique"))
    assert "You wield the axe" in ann.type("+wield axe")
    assert "is undone" in st.type("+undo")


def test_a_storyteller_gives_it_and_its_holder_reads_and_uses_it(table, st):
    ann = table.ann
    assert "moonblade nobody unique; Strength +4 lethal" in flat(st.type("+gear/unique"))
    st.type("+gear/give Ann=moon")
    assert "moonblade Ann unique" in flat(st.type("+gear/unique"))
    assert "unique; Strength +4 lethal; +2 dice to Melee; cold to the touch" in flat(
        ann.type("+gear")
    )
    ann.type("+stat melee=1")
    ann.type("+wield moonblade")
    table.load("Ann", 7, 7, 7)
    assert "3 successes" in ann.type("+roll melee")
    table.thrown("Ann")


def test_there_is_no_second(table, st):
    st.type("+gear/give Ann=moonblade")
    before = table.snapshot()
    for line in ("+gear/give Bob=moonblade", "+gear/give Ann=moonblade", "+npc/create Kay=knight"):
        assert flat(st.type(line)) == (
            "There is only one moonblade, and Ann has it. "
            "To pass it on: +gear/move Ann/moonblade=<name>"
        )
    assert table.snapshot() == before
    st.type("+gear/move Ann/moonblade=Bob")
    assert (carried(table, "Ann"), carried(table, "Bob")) == ([], ["moonblade"])
    st.type("+undo")
    assert (carried(table, "Ann"), carried(table, "Bob")) == (["moonblade"], [])


def test_a_group_cannot_be_made_with_one_each(table, st):
    before = table.snapshot()
    assert "only one moonblade" in st.type("+npc/create 2 Kay=knight")
    assert table.snapshot() == before


@pytest.mark.parametrize("loss", ["+gear/take Kay=moonblade", "+npc/delete Kay"])
def test_an_undo_makes_no_second(table, st, loss):
    for line in ("+npc/create Kay=knight", loss, "+gear/give Bob=moonblade"):
        st.type(line)
    before = table.snapshot()
    assert "a second moonblade, for Bob and Kay" in flat(st.type("+undo 2"))
    assert table.snapshot() == before
    st.type("+gear/take Bob=moonblade")
    st.type("+undo 2")
    assert "moonblade Kay" in flat(st.type("+gear/unique"))


def test_a_runners_npc_gets_none_by_any_way(table, st):
    table.ann.type("+scene/start Raid")
    table.ann.type("+npc/create Kay=knight")
    assert "cannot hold unique gear" in st.type("+gear/give Kay=moonblade")
    st.type("+gear/give Bob=moonblade")
    assert "cannot hold unique gear" in st.type("+gear/move Bob/moonblade=Kay")
    assert (carried(table, "Kay"), carried(table, "Bob")) == (["knife"], ["moonblade"])


def test_a_game_with_none_says_so(table):
    assert "No gear is unique" in table.st.type("+gear/unique")


def test_an_admin_writes_one_in_the_game_and_players_do_not_read_of_it(table):
    ann, admin = table.ann, table.admin
    before = ann.type("+rule house")
    assert "needs price, or unique" in flat(admin.type('+houserule/set gear.fang.kind="melee"'))
    admin.type('+houserule/set gear.fang={ kind = "melee", unique = true }')
    assert (ann.heard(), ann.type("+rule house")) == ("", before)
    assert "fang" in table.st.type("+rule house")
    assert "None" not in admin.type("+houserule gear.fang")
    assert "needs price" in flat(admin.type("+houserule/set gear.fang.unique=false"))
    assert "fang nobody" in flat(admin.type("+gear/unique"))
