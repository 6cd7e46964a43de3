import pytest

from harness.table import flat
from maple_shade.world.community import arrival, requests
from maple_shade.world.kernel import schedule


@pytest.fixture
def asked(table):
    table.player("Sam", "Storyteller")
    table.player("Bob")
    assert "Request 1" in table.ann.type("+request The mill=Who owned it?%rAnd when?")
    return table


def test_a_request_is_answered_and_closed_with_notices_both_ways(asked):
    ann, st = asked.ann, asked.st
    assert "Ann opens request 1, The mill" in st.heard()
    assert asked.bob.heard() == ""
    assert "open, unread" in st.type("+jobs")
    assert "Who owned it?\nAnd when?" in st.type("+jobs 1")
    assert "unread" not in st.type("+jobs")
    st.type("+jobs/comment 1=Roll for it.")
    assert "Sam comments on request 1" in ann.heard()
    ann.type("+myjobs/comment 1=Will do.")
    assert "Ann comments on request 1" in st.heard()
    assert "unread" in ann.type("+myjobs")
    st.type("+jobs/close 1=The Harlans, until 1952.")
    assert "no open requests" in st.type("+jobs")
    assert "closed, unread" in ann.type("+myjobs")
    assert "The Harlans" in ann.type("+myjobs 1")
    assert "no open requests" in ann.type("+myjobs")
    assert "Reopen it first" in ann.type("+myjobs/comment 1=Thanks")
    ann.type("+myjobs/reopen 1=And since?")
    assert "Ann reopens request 1" in st.heard()
    assert "The mill" in st.type("+jobs")


def test_a_note_leaves_no_trace_for_the_player(asked):
    before = asked.ann.type("+myjobs"), asked.ann.type("+myjobs 1")
    asked.st.type("+jobs/note 1=It is haunted.")
    assert asked.ann.heard() == ""
    assert arrival.waiting_for(asked.ann.sheet) == []
    assert (asked.ann.type("+myjobs"), asked.ann.type("+myjobs 1")) == before
    assert "It is haunted." in asked.st.type("+jobs 1")


def test_those_who_are_away_hear_at_login(asked):
    asked.ann.log_out()
    asked.st.type("+jobs/close 1=Done.")
    assert "Sam closes request 1" in flat(asked.ann.log_in())
    assert "news on 1 request" in arrival.waiting_for(asked.ann.sheet)[0]
    asked.st.log_out()
    asked.ann.type("+request Another=Please")
    asked.st.log_in()
    assert arrival.waiting_for(asked.st.sheet) == ["[Request] 1 open request, 1 unread: +jobs"]


def test_an_assigned_request_is_news_to_its_storyteller_alone(asked):
    tess = asked.player("Tess", "Storyteller")
    tess.log_out()
    assert "assigned to Tess" in asked.st.type("+jobs/assign 1=Tess")
    asked.ann.type("+myjobs/comment 1=Any news?")
    assert asked.st.heard() == ""
    assert "Ann comments on request 1" in flat(tess.log_in())
    assert "with Tess" in tess.type("+jobs/mine")
    assert "no assigned requests" in asked.st.type("+jobs/mine")
    assert "assigned to nobody" in tess.type("+jobs/assign 1=nobody")


def test_only_a_roll_that_one_saw_can_be_attached_and_an_undo_shows(asked):
    asked.load("Ann", 8, 9)
    asked.ann.type("+roll 2")
    asked.bob.type("+roll/private 3")
    assert "seen no roll #2" in asked.ann.type("+myjobs/roll 1=2")
    asked.ann.type("+myjobs/roll 1=#1")
    assert "8 9 -> 2 successes" in asked.st.type("+jobs 1")
    assert "only the staff" in flat(asked.st.type("+jobs/roll 1=2"))
    assert "[Roll #2]" in asked.st.type("+jobs 1")
    assert "[Roll #2]" not in asked.ann.type("+myjobs 1")
    asked.st.type("+undo")
    asked.st.type("+undo")
    assert "void): 8 9" in asked.ann.type("+myjobs 1")


MISTAKES = [
    ("ann", "+request Only a title", "<title>=<text>"),
    ("ann", "+request Title=%r", "<title>=<text>"),
    ("ann", f"+request {'x' * 61}=text", "at most 60"),
    ("ann", "+jobs", "Only a storyteller"),
    ("ann", "+jobs/note 1=mine", "Only a storyteller"),
    ("ann", "+myjobs/reopen 1", "open already"),
    ("ann", "+myjobs one", "whole number"),
    ("bob", "+myjobs 1", "no request 1"),
    ("bob", "+myjobs/close 1", "no request 1"),
    ("st", "+jobs/assign 1=Bob", "Bob is no storyteller"),
]


def test_a_mistake_names_its_cause_and_changes_nothing(asked):
    before = asked.snapshot()
    for who, line, cause in MISTAKES:
        assert cause in flat(getattr(asked, who).type(line)), line
    assert asked.snapshot() == before


def test_a_flood_of_requests_is_refused_but_a_report_still_goes(asked, monkeypatch):
    monkeypatch.setattr(requests, "MOST_OPEN", 1)
    assert "open already" in asked.ann.type("+request More=More")
    assert "Your report" in asked.ann.type("+report Bob is rude.")


def test_closing_by_kind_leaves_other_requests_open(asked):
    with schedule.acting(asked.st.body, "approves"):
        requests.open_request(asked.ann.sheet, "Approve Ann", "Ready.", kind="approval")
        requests.close_open(asked.ann.sheet, "approval", "Approved.")
    assert "Approve Ann" not in asked.st.type("+jobs")
    assert "The mill" in asked.st.type("+jobs")
    assert "Sam closes it" in asked.ann.type("+myjobs 2")
