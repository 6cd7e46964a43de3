def test_the_mush_forms(table):
    ann, bob = table.ann, table.bob
    for line, seen in {
        "say Hello.": 'Ann says, "Hello."',
        '"Hello.': 'Ann says, "Hello."',
        '"Hello."': 'Ann says, "Hello."',
        "\u201cHello.": 'Ann says, "Hello."',
        ":waves.": "Ann waves.",
        "pose waves.": "Ann waves.",
        ";'s hat falls.": "Ann's hat falls.",
        "@emit Rain.": "Rain.",
        "\\Rain.": "Rain.",
        "\\\\Rain.": "Rain.",
        "ooc Back soon.": '<OOC> Ann says, "Back soon."',
        "ooc :nods.": "<OOC> Ann nods.",
        ":waits.%r%tA%bB, 5%%r": "Ann waits.\n    A B, 5%r",
        "whisper Bob, bob=Run.": '[Whisper] Ann whispers to Bob, "Run."',
        "page Bob=Free?": '[Page] Ann pages Bob, "Free?"',
        "page :nods.": "[Page] (To Bob) Ann nods.",
    }.items():
        assert (ann.type(line), bob.heard()) == (seen, seen), line


def test_thoughts_pages_and_whispers_reach_nobody_else(table):
    ann, _, st = table.ann, table.bob, table.st
    assert ann.type("think one%rtwo") == "one\ntwo"
    ann.type("page Bob=Psst.")
    ann.type("whisper Bob=Psst.")
    assert st.heard() == ""


def test_a_page_goes_to_all_or_none(table):
    ann, bob = table.ann, table.bob
    table.cal.log_out()
    bob.heard()
    assert ann.type("page Bob, Cal=Free?") == "Cal is not connected."
    assert bob.heard() == ""


def test_storytellers_see_who_wrote_an_emit(table):
    st = table.st
    table.ann.type("@emit Bob faints.")
    assert st.heard() == "Bob faints.\n[Emit] That was Ann."


def test_a_player_describes_only_themselves(table):
    ann, bob = table.ann, table.bob
    ann.type("@desc me=Tall.%rTired.")
    assert bob.type("look Ann") == "Ann\nTall.\nTired."
    assert "only yourself" in ann.type("@desc Bob=Short.")


def test_each_client_wraps_prose_itself(table):
    ann, bob = table.ann, table.bob
    bob.log_out()
    bob.log_in("webclient/websocket")
    assert ann.type(":talks" + " on and on" * 20) == bob.heard() == "Ann talks" + " on and on" * 20
