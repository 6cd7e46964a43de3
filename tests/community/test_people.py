import time

from harness.table import flat


def test_who_lists_the_connected_players_however_it_is_typed(table):
    table.st.type("+npc/create Rocco")
    table.cal.log_out()
    table.bob.type("+finger/set doing=Open for scenes")
    table.bob.session.cmd_last_visible = time.time() - 3600
    assert {flat(table.ann.type(line)) for line in ("who", "+who", "@who", "/who", "WHO")} == {
        "3 players connected Name On for Idle Standing Doing "
        "Ann 0m Bob 0m 1h Open for scenes Sam 0m storyteller"
    }


def test_where_groups_players_by_room(table, room):
    room("Lounge", table.bob, table.cal, ooc=True)
    table.st.type("+npc/create Rocco")
    assert flat(table.ann.type("+where")).endswith("Parlor Ann, Sam Lounge (OOC) Bob, Cal")


def test_a_hidden_sniper_looks_just_like_one_who_chose_to_be_unfindable(table, room, hide):
    ann, bob, st = table.ann, table.bob, table.st
    room("Rooftop", bob)

    def views():
        return [ann.type(line) for line in ("+where", "+who", "+finger Bob", "+join Bob")]

    bob.type("+where/hide")
    by_choice = views()
    assert "Rooftop" not in "".join(by_choice)
    bob.type("+where/show")
    assert "Rooftop" in ann.type("+finger Bob")
    mask = hide(bob)
    assert views() == by_choice
    assert "Bob" not in ann.type(f"+finger {mask}")
    assert "Rooftop Bob (unfindable)" in flat(st.type("+where"))


def test_finger_shows_what_a_player_sets(table):
    ann, bob = table.ann, table.bob
    bob.type("+finger/set pron=he/him")
    bob.type("+finger/set hooks=Runs the diner.")
    assert "Only a storyteller" in ann.type("+finger/set Bob/hooks=Smells.")
    assert "Choose from Full name" in ann.type("+finger/set age=30")
    assert "at most 40" in bob.type(f"+finger/set pronouns={'x' * 41}")
    assert "Pronouns he/him Hooks Runs the diner." in flat(ann.type("+finger bob"))
    table.st.type("+finger/set Bob/hooks=")
    bob.log_out()
    shown = ann.type("+finger bob")
    assert "last on" in shown
    assert "Hooks" not in shown


def test_an_npc_elsewhere_cannot_be_found_out(table, room):
    room("Cellar", table.st)
    lines = ("+finger Rocco", "+meet Rocco", "+ignore Rocco", "mail Rocco=Hi/there")
    before = [table.ann.type(line) for line in lines]
    table.st.type("+npc/create Rocco")
    assert [table.ann.type(line) for line in lines] == before
    assert "An NPC cannot" in table.st.type("+as Rocco=+bbpost 2/Hi=there")


def test_staff_lists_those_who_are_away_too(table):
    table.st.log_out()
    table.player("Bea", "Builder")
    table.player("Admin", "Admin")
    shown = flat(table.ann.type("+staff"))
    assert "Admin admin connected Bea builder connected Sam storyteller last on" in shown
    assert "Ann" not in shown
