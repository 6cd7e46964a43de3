"""What is waiting for a storyteller."""

from harness.table import flat
from maple_shade.wording.records.waiting import Errand
from maple_shade.world.kernel import hooks


def test_each_subject_says_what_waits_until_it_is_answered(table, read):
    ann, st = table.ann, table.st
    assert st.type("+waiting") == "Nothing is waiting for you."
    st.type("+hurt Ann=9l")
    table.bob.type("+request Rent=How much is it?")
    table.cal.type("mail Sam=Hello/Are you there?")
    ann.sheet.change(submitted=True)
    for told in (flat(st.type("+waiting")), read("/records/", st)):
        for part in ("Ann is dying", "+health/revive Ann", "from Bob: Rent", "1 unread letter"):
            assert part in told
        assert "Sheets to review (1) Ann, human" in told
    st.type("+health/revive Ann")
    st.type("+jobs/close 1=Nothing.")
    assert not {"dying.", "Rent."} & {*st.type("+waiting").split()}


def test_a_report_for_admins_waits_for_them_alone(table, read):
    admin, st = table.admin, table.st
    table.ann.type("+report/admin Sam was rude.")
    assert "Nothing is waiting" in st.type("+waiting")
    assert "Nothing is waiting" in read("/records/", st)
    admin.log_out()
    assert "from Ann" in read("/records/", admin)


def test_a_subject_can_add_to_it(table, read, monkeypatch):
    monkeypatch.setattr(hooks, "waiting", hooks.Hook())
    hooks.waiting.add(lambda reader: [Errand("Omens", f"A <crow> for {reader.sheet.name}.")])
    assert "Omens (1) A <crow> for Sam." in read("/records/", table.st)


def test_a_request_whose_owner_has_stepped_down_waits_for_the_rest(table):
    admin, st = table.admin, table.st
    table.ann.type("+request Rent=How much is it?")
    st.type("+jobs/take 1")
    assert "Rent" not in admin.type("+waiting")
    admin.type("+storyteller/remove Sam")
    assert "Rent" in admin.type("+waiting")
