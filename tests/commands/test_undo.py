from harness.table import flat

UNDOABLE = """
    +roll/wp 3 | +roll 2 against Ann/wp:2 | +roll/extended/wp 3 to 5 | +chance | +lucky
    +stat Ann/dex=3, creature=vampire | +specialty Ann/dex=Quick | +shift crinos
    +hurt Ann=9l | +heal Ann=1b | +health/dead Ann | +spend rage | +gain Ann/willpower
    +condition/add Ann=Demoralized | +condition/resolve Ann=Shaken | +approve Ann
    +approve/revoke me | +power Might=2 turns, str +1 | +power/end Shroud
    +money/spend 5=pie | +money/grant Ann=5/luck | +money/take me=5/fine | +buy axe
    +wield knife | +gear/give Ann=rifle | +gear/take me=knife | +gear/move me/knife=Ann
    +npc/create Vic=cop | +npc/delete Rocco | +as Rocco=+roll/wp 3
"""


def test_undo_restores_every_table_after_each_kind_of_command(table):
    st = table.st
    table.ann.type("+spend willpower")
    table.load("Sam", 2)
    for line in (
        "+stat creature=werewolf, resources=3, lucky=1",
        "+approve me",
        "+buy knife",
        "+power Shroud=3 turns",
        "+hurt Ann=1b",
        "+condition/add Ann=Shaken",
        "+npc/create Rocco=thug",
        "+roll 1",
    ):
        st.type(line)
    before, present = table.snapshot(records=False), set(table.room.contents)
    for line in UNDOABLE.strip().replace("\n", "|").split("|"):
        reply = st.type(line)
        assert table.snapshot(records=False) != before, reply
        assert line.split("=")[-1].strip() in flat(st.type("+undo"))
        assert table.snapshot(records=False) == before, line
        assert set(table.room.contents) == present, line


def test_an_undone_roll_is_void_and_keeps_its_number(table):
    ann = table.ann
    ann.type("+roll 3")
    table.st.type("+undo")
    assert ann.heard().splitlines() == [
        '[Undo] Sam has undone your "+roll 3".',
        "[Undo] Sam has undone roll #1, now void.",
    ]
    assert "(void)" in ann.type("+rolls")
    assert "Void" in ann.type("+why 1")
    assert ann.type("+roll 3").startswith("[Roll #2]")


def test_undo_refuses_when_overtaken_and_says_by_what(table):
    ann, st = table.ann, table.st
    ann.type("+hurt 1b")
    ann.type("+hurt 1l")
    before = table.snapshot()
    assert "(Ann: +hurt 1l) has since changed the same record. First +undo 2." in flat(
        st.type("+undo 1")
    )
    assert table.snapshot() == before
    st.type("+undo")
    st.type("+undo")
    assert ann.character.wounds.total == 0
    assert "already undone" in st.type("+undo 1")


def test_undo_leaves_a_later_change_to_something_else(table):
    ann = table.ann
    ann.type("+hurt 1b")
    ann.type("+stat dex=3")
    table.st.type("+undo 1")
    assert (ann.character.wounds.total, ann.character.rating("Dexterity")) == (0, 3)


def test_neither_time_nor_what_it_has_overtaken_is_undone(table):
    table.ann.type("+hurt 2b")
    table.st.type("+time/advance 1h")
    assert "cannot be undone" in table.st.type("+undo")
    assert "time passes" in flat(table.st.type("+undo 1"))
    assert table.ann.character.wounds.bashing == 1


def test_timers_that_an_undo_brings_back_catch_up(table):
    ann, st = table.ann, table.st
    ann.type("+hurt 3b")
    st.type("+heal Ann=all")
    st.type("+time/advance 2h")
    st.type("+undo 2")
    assert "You heal 2 bashing levels" in ann.type("+time")
    assert ann.character.wounds.bashing == 1


def test_a_deleted_npc_does_not_come_back_to_a_name_that_is_taken(table):
    for line in ("+npc/create Rocco", "+npc/delete Rocco", "+npc/create Rocco"):
        table.st.type(line)
    assert "The name Rocco is taken" in table.st.type("+undo 2")


def test_a_bare_undo_keeps_to_the_room(table):
    admin = table.player("Bea", "Admin")
    table.ann.type("+hurt 1b")
    admin.type("@dig/teleport Yard")
    assert "Nothing has been done here" in admin.type("+undo")


def test_a_claim_is_shown_to_storytellers_who_can_overrule_it(table):
    ann, bob, st = table.ann, table.bob, table.st
    ann.type("+power Might=2 turns, str +2")
    assert flat(st.heard()).endswith("Strength +2. To overrule it: +undo 1")
    assert bob.heard() == ""
    assert "Claimed uses Might" in flat(st.type("+journal Ann"))
    st.type("+undo 1")
    assert ann.character.powers == ()


def test_the_journal_says_who_changed_what_from_what(table):
    ann, st = table.ann, table.st
    st.type("+money/grant Ann=100/wages")
    for line in ("+buy knife", "+wield knife", "+specialty dex=Quick"):
        ann.type(line)
    st.type("+hurt Ann=2l")
    table.bob.type("+hurt 1b")
    shown = flat(st.type("+journal Ann"))
    for part in (
        "Entry 1, Sam: +money/grant Ann=100/wages",
        "balance $100 to $70, gear +knife",
        "gear knife (in use no to yes)",
        "specialties (Dexterity +Quick)",
        "wounds (lethal 0 to 2)",
    ):
        assert part in shown
    assert "Bob" not in shown
    assert "Bob: +hurt 1b" in st.type("+journal")
