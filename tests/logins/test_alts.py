"""Several characters to an account."""

import pytest
from evennia.utils import create

from harness.table import flat
from maple_shade.world.kernel import alts
from maple_shade.world.models import Entry, Sheet


def with_alt(player, name="Zed", play=True):
    assert "Created" in player.type(f"+alts/create {name}")
    if play:
        assert f"You become {name}" in player.type(f"+alts/play {name}")
    return player


def retire(player, name=""):
    player.type(f"+retire {name}")
    return flat(player.type("yes"))


def test_the_limit_is_a_house_rule_and_spares_a_staff_character(table):
    table.house("most_characters = 2")
    ann, st = with_alt(table.ann), with_alt(with_alt(table.st, "Tam", False), "Uma", False)
    assert "2 characters, which is the most" in ann.type("+alts/create Yan")
    assert "3 characters, which is the most" in st.type("charcreate Yan")
    assert "You become Ann" in retire(ann)
    assert "Created" in ann.type("+alts/create Yan")


def test_only_the_owner_and_the_staff_learn_of_the_link(table):
    channel = create.create_channel("Public", locks="listen:all();send:all()")
    bob, st, ann = table.bob, table.st, with_alt(table.ann)
    for player in (ann, bob):
        channel.connect(player.account)
    bob.unread.clear()
    ann.type("@channel Public=hello")
    seen = bob.heard()
    assert "Zed: hello" in seen
    for line in ("+who", "+where", "+finger Zed", "@channel/who Public", "+alts Zed", "+staff"):
        seen += bob.type(line)
    assert "Ann" not in seen
    for told in (ann.type("+alts"), st.type("+alts Zed")):
        assert "Ann human not yet approved Zed human" in flat(told)


def test_a_staff_accounts_other_character_is_only_a_player(table, client):
    bob, root = table.bob, table.player("Root", "Developer", "Storyteller")
    root.account.is_superuser = True
    with_alt(root)
    assert "Only a storyteller" in root.type("+sheet Bob")
    for line in ("@py 1+1", "@dig Cellar", "ban Bob", "+alts Bob"):
        assert root.type(line) == bob.type(line)
    assert "Zed" not in bob.type("+staff")
    client.force_login(root.account)
    assert client.get("/approvals/").status_code == 403
    client.post("/characters/", {"character": table.sheet("Root").pk})
    assert client.get("/approvals/").status_code == 200
    root.type("+alts/play Root")
    assert "Bob" in root.type("+sheet Bob")
    assert "2" in root.type("@py 1+1")


def test_a_rank_goes_to_the_character_who_is_named(table):
    bob, ann = table.bob, with_alt(table.ann)
    table.admin.type("+storyteller Zed")
    assert "Strength" in ann.type("+sheet Bob")
    assert "Zed" in (staff := bob.type("+staff"))
    assert "Ann" not in staff
    assert "staff character" in ann.type("+retire")
    assert "Only an admin" in ann.type("+alts/staff Ann")
    table.admin.type("+alts/staff Ann")
    assert "Only a storyteller" in ann.type("+sheet Bob")


@pytest.mark.parametrize(
    "line",
    ["+money/grant Zed=50/a gift", "+xp/award Zed=3/a gift", "+as Thug=+gear/give Zed=knife"],
)
def test_a_storyteller_cannot_favour_their_own(table, line):
    st = with_alt(table.st, play=False)
    st.type("+npc/create Thug")
    before = table.snapshot()
    assert "another storyteller must" in flat(st.type(line))
    assert table.snapshot() == before
    table.admin.type(line)
    assert table.snapshot() != before


def test_they_cannot_share_a_cell_and_an_inviter_learns_nothing(table):
    ann, bob = table.ann, table.bob
    bob.type("+cell/create Vigil")
    table.st.type("+cell/add Vigil=Ann")
    with_alt(ann)
    assert "is invited" in bob.type("+cell/invite Zed")
    assert "cannot share a cell" in flat(ann.type("+cell/join"))
    assert "cannot share a cell" in flat(table.st.type("+cell/add Vigil=Zed"))


def test_nor_does_an_undo_put_them_in_one_cell(table):
    ann, st = table.ann, table.st
    table.bob.type("+cell/create Vigil")
    st.type("+cell/add Vigil=Ann")
    ann.type("+cell/leave")
    leaving = Entry.objects.get(line="+cell/leave")
    with_alt(ann)
    assert "Zed joins" in st.type("+cell/add Vigil=Zed")
    assert "cannot share a cell" in flat(st.type(f"+undo {leaving.pk}"))


def test_they_cannot_take_turns_in_a_fight(table):
    ann, bob, st = with_alt(table.ann, play=False), table.bob, table.st
    st.type(f"+combat/start Ann, Bob, {table.cal.name}")
    for line in ("+alts/play Zed", "@puppet Zed", "+retire"):
        assert "Ann is in a fight" in ann.type(line)
    ann.type("+combat/leave")
    st.type("+time/advance 1h")
    ann.type("+alts/play Zed")
    assert "cannot share a fight" in flat(ann.type("+combat/join"))
    assert bob.type("+combat/start Zed") == "Zed cannot be drawn into a fight just now."
    st.type("+combat/end")
    assert "Round 1" in bob.type("+combat/start Zed")


def test_ignoring_goes_from_account_to_account(table):
    ann, bob = table.ann, table.bob
    ann.type("+ignore Bob")
    with_alt(ann), with_alt(bob, "Yan")
    ann.unread.clear()
    bob.type("page Zed=It's me again.")
    assert "again" not in ann.heard()
    assert ann.type("+ignore") == "You are ignoring Bob."
    assert "already" not in ann.type("+ignore Yan")
    ann.type("+ignore/remove Bob"), ann.type("+ignore/remove Yan")
    bob.type("page Zed=Once more.")
    assert "Once more" in ann.heard()


def test_banning_a_character_bans_the_account(table):
    dev, ann = table.player("Dev", "Developer"), with_alt(table.ann)
    assert "This puts out Ann" in dev.type("ban Zed")
    dev.type("y")
    assert type(ann.account).is_banned("Ann")
    assert "Lift the ban on ann" in dev.type("unban Zed")


@pytest.mark.parametrize("command", ["+retire", "chardelete Ann"])
def test_retiring_keeps_the_sheet_and_its_rolls(table, client, command):
    ann, bob = table.ann, table.bob
    for line in ("+stat strength=4", "+roll strength", command):
        ann.type(line)
    assert "+alts/create <name>" in ann.type("yes")
    assert "Ann" not in bob.type("look").replace("Bob", "") + bob.type("+who")
    assert "retired" in ann.type("+alts/sheet Ann")
    assert "retired" in table.st.type("+alts/sheet Ann")
    assert "no character" in bob.type("+alts/sheet Ann")
    assert ann.type("ic Ann") == "Ann is retired."
    client.force_login(ann.account)
    client.post("/characters/", {"character": ann.sheet.pk})
    assert "Strength" in client.get("/rolls/").text
    assert client.post("/characters/", {"character": bob.sheet.pk}).status_code == 404
    with_alt(ann, "Ann")
    assert [one.retired for one in Sheet.objects.filter(name="Ann").order_by("id")] == [True, False]


def test_a_storyteller_retires_someone_whose_link_is_down(table):
    ann, bob = table.ann, table.bob
    assert "no character" in bob.type("+retire Ann")
    ann.drop()
    assert retire(table.st, "Ann") == "Ann has left the game. [Retire] Ann is retired."
    assert ann.body.location is None
    assert "You have no character" in ann.log_in()
    assert "outranks" in table.st.type(f"+retire {table.admin.name}")


def test_a_sheet_from_an_older_game_finds_its_account(table):
    ann = table.ann
    ann.sheet.change(account=None)
    alts.note_all_owners()
    assert ann.sheet.account == ann.account


def test_a_rank_that_is_taken_away_stays_with_no_character(table):
    admin, ann, st = table.admin, with_alt(table.ann), table.st
    admin.type("+storyteller Zed")
    assert "+alts/staff Ann" in flat(admin.type("+storyteller Ann"))
    retire(st)
    with_alt(st, "Tam")
    for player, name in ((ann, "Zed"), (st, "Tam")):
        assert "Only a storyteller" not in player.type("+jobs")
        admin.type(f"+storyteller/remove {name}")
        assert "Only a storyteller" in player.type("+jobs")


def test_nor_can_a_storyteller_answer_their_own_or_reward_their_cell(table):
    st = with_alt(table.st)
    for line in ("+cell/create Vigil", "+request Gun=May I?", "+alts/play Sam"):
        st.type(line)
    st.type("+entity/create Shade=kind ghost, rank 2, bane salt")
    for line in ("+jobs/close 1=Yes.", "+tactic/grant Vigil=exorcism", "+banes/reveal Vigil=Shade"):
        assert "another storyteller must" in flat(st.type(line))


def test_neither_time_online_nor_a_channels_history_links_them(table):
    ann, bob = table.ann, table.bob
    ann.session.conn_time -= 5 * 3600
    assert "5h" in bob.type("who")
    with_alt(ann)
    assert "5h" not in bob.type("who")
    bob.type("+cell/create Vigil")
    table.st.type("+cell/add Vigil=Zed")
    ann.type("+chat Hello")
    bob.type("+ignore Ann")
    assert "Zed: Hello" in flat(bob.type("+chat/history"))


def test_retired_by_another_they_choose_when_to_go_on_and_only_a_report_stays_open(table):
    bob, st, ann = table.bob, table.st, with_alt(table.ann, play=False)
    ann.type("+request/plot Gun=May I?")
    ann.type("+report Cal is rude.")
    retire(st, "Ann")
    assert "To go on: +alts/play Zed" in ann.heard()
    assert "Zed" not in bob.heard()
    assert "A report" in (left := st.type("+jobs"))
    assert "Gun" not in left
    assert "Ann (retired)" in st.type("+jobs 2")
