"""Whom an undo tells, what it tells them, and which rolls their clients mark."""

from harness.table import flat


def news(table, *players):
    for player in players:
        player.heard()
    assert "is undone" in table.st.type("+undo")
    return [flat(player.heard()) for player in players]


def test_each_hears_what_they_had_a_part_in(table):
    ann, bob = table.ann, table.bob
    table.st.type("+hurt Ann=2l")
    assert news(table, ann, bob) == [
        "[Undo] Sam has undone a change to your sheet. Now you are unhurt.",
        "",
    ]
    table.st.type("+money/grant Ann=100/a find")
    ann.type("+buy knife")
    assert news(table, ann, bob) == [
        '[Undo] Sam has undone your "+buy knife". Now you no longer have knife; you have $100.',
        "",
    ]


def test_one_who_is_away_hears_on_their_return(table):
    ann = table.ann
    table.st.type("+condition/add Ann=Shaken")
    ann.log_out()
    table.st.type(f"+undo {table.snapshot()['entry'][-1]['id']}")
    assert "you no longer have Shaken" in flat(ann.log_in())


def test_fighters_hear_where_the_fight_is_back_to(table):
    ann, bob = table.ann, table.bob
    table.st.type("+combat/start Ann, Bob")
    table.st.type("+declare Ann, Bob=pass")
    ann.type("+combat/resolve")
    anns, bobs = news(table, ann, bob)
    assert 'your "+combat/resolve"' in anns
    assert "the last step of the fight, which is back in round 1" in bobs
    assert "+combat/resolve" not in bobs
    news(table)
    assert "the start of the fight" in news(table, bob)[0]


def test_actors_hear_of_their_tactic_and_members_of_their_cell(table, exorcism):
    table.bob.type("+tactic/join")
    table.ann.type("+tactic/cancel")
    assert news(table, table.bob, table.cal) == [
        "[Undo] Sam has undone the end of the Exorcism.",
        "",
    ]
    assert "the last step of the Exorcism" in news(table, table.ann)[0]
    assert "the opening of the Exorcism" in news(table, table.ann)[0]
    table.st.type("+tactic/grant Vigil=warding")
    assert news(table, table.bob, table.cal) == ["[Undo] Sam has undone a change to Vigil.", ""]


def test_an_undone_ambush_stays_a_secret(table, wire, sniper):
    table.st.type("+stat Bob/danger sense=2")
    table.load("Ann", *[9] * 6)
    table.load("Bob", *[2] * 9)
    table.ann.type("+ambush Bob=150 yards, prone")
    wire.watch(table.bob)
    assert 'your "+ambush Bob=150 yards, prone"' in news(table, table.ann)[0]
    assert wire.everything(table.bob) == []
    assert wire.ask(table.bob, "maple_void", "#S1", "#S2", "#S3")["void"] == {"rolls": []}


def test_void_rolls_are_sent_to_those_who_saw_them_and_can_be_asked_for(table, wire):
    ann, bob, cal = table.ann, table.bob, table.cal
    wire.watch(bob)
    wire.watch(cal)
    ann.type("+roll 2")
    ann.type("+roll 3=Bob")
    table.st.type("+undo")
    assert (wire.parts(bob), wire.parts(cal)) == ({"void": {"rolls": ["#2"]}}, {})
    asked = ("#1", "#2", "#9", "junk", None)
    assert wire.ask(bob, "maple_void", *asked)["void"] == {"rolls": ["#2"]}
    assert wire.ask(cal, "maple_void", *asked)["void"] == {"rolls": []}
