from harness.table import flat


def test_an_npc_is_made_from_its_template_and_rolls_under_both_names(table):
    ann, st = table.ann, table.st
    st.type("+npc/create Père Rocco=thug")
    assert "Père Rocco human unhurt Parlor" in flat(st.type("+npc"))
    table.load("Père Rocco", 6, 6, 2, 2, 2)
    shown = st.type("+as pere=+roll str + brawl")
    assert shown.startswith("[Roll #1] Père Rocco (run by Sam), Strength + Brawl")
    assert (shown.count("[Roll"), ann.heard()) == (1, shown)
    table.thrown("Père Rocco")
    assert "Sam as Père Rocco" in st.type("+journal")


def test_a_storyteller_sees_an_npcs_replies_in_another_room(table):
    st = table.st
    table.admin.type("@dig Yard=north,south")
    st.type("+npc/create Rocco")
    assert "Exits: south" in st.type("+as Rocco=north")
    table.admin.heard()
    assert st.type('+as Rocco="Cold out.') == 'Rocco says, "Cold out."'
    assert table.admin.heard() == ""
    assert "Did you mean Dexterity?" in st.type("+as Rocco=+roll dexterty")
    assert "One +as at a time" in st.type("+as Rocco=+as Rocco=look")


def test_an_npc_elsewhere_is_a_secret(table):
    table.admin.type("@dig/teleport Cellar")
    table.admin.type("+npc/create Rocco")
    for line in ("+rolls {}", "page {}=hi", "+roll 1={}"):
        unknown = table.ann.type(line.format("Roddy"))
        assert table.ann.type(line.format("Rocco")) == unknown.replace("Roddy", "Rocco")


def test_an_admin_makes_and_unmakes_a_storyteller_who_is_away(table):
    ann, admin = table.ann, table.admin
    ann.log_out()
    admin.type("+storyteller Ann")
    assert "Ann is now a storyteller" in ann.log_in()
    assert "The templates are" in ann.type("+npc")
    admin.type("+storyteller/remove Ann")
    assert "Only a storyteller" in ann.type("+npc")


def test_an_entity_is_listed_as_its_kind(table):
    table.st.type("+entity/create Shade=kind ghost, rank 1, bane salt")
    assert "Shade ghost unhurt" in " ".join(table.st.type("+npc").split())
