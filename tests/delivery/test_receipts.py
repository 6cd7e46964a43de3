"""A line from the web client takes effect once, or is handed back."""

import pytest

from harness import faults
from maple_shade.world.delivery import receipts
from maple_shade.world.kernel import outage
from maple_shade.world.models import KeptLine, Receipt, StoredRoll

KEY = "0123456789abcdef" * 2


@pytest.fixture
def ann(table, browser_of):
    made = browser_of(table.ann)
    table.bob.heard()
    return made


@pytest.mark.parametrize("line", [":waves.", "+roll 3", "page Bob=hi"])
def test_a_second_copy_is_answered_and_not_run(table, ann, line):
    assert ann.post(line, KEY) == "done"
    assert table.bob.heard()
    table.ann.log_out()
    table.ann.log_in("websocket")
    table.bob.heard()
    assert ann.post(line, KEY, age=3600) == "done"
    assert table.bob.heard() == ""


def test_what_a_line_said_is_stored_with_its_receipt(table, ann):
    ann.post(":waves.")
    assert KeptLine.objects.filter(body_id=table.bob.body.id, blocks__contains="waves").count() == 1


@pytest.mark.parametrize(
    "line",
    ["+roll dexterty", "xyzzy", "Quit stalling, he thinks.", "page Nobody=hi", "get " + "x" * 300],
)
def test_a_refusal_is_reported(ann, line):
    assert (ann.post(line, KEY), ann.post(line, KEY)) == ("refused", "refused")
    assert ann.post("look") == "done"


@pytest.mark.parametrize(
    ("given", "handling"),
    [
        ({"age": 59}, "done"),
        ({"age": 61}, "stale"),
        ({"age": 599, "talk": True}, "done"),
        ({"age": 601, "talk": True}, "stale"),
        ({"age": 6, "talk": True, "place": "Cellar"}, "stale"),
        ({"age": 6, "place": None}, "done"),
        ({"age": 1, "place": "Cellar"}, "done"),
        ({"who": "Bob"}, "stale"),
    ],
)
def test_a_line_goes_stale_with_time_place_or_character(table, ann, given, handling):
    assert ann.post("+roll 3", KEY, **given) == handling
    # A copy that lay in some buffer comes too late, however young it claims to be.
    assert ann.post("+roll 3", KEY) == handling
    assert StoredRoll.objects.count() == (handling == "done")


def test_a_command_goes_stale_when_the_fight_moves_on_but_talk_does_not(table, ann):
    table.bob.type("+combat/start Ann")
    assert ann.post("+declare dodge", age=20) == "stale"
    assert "the fight has moved on" in table.ann.heard()
    assert ann.post(":ducks.", age=20, talk=True) == "done"


def test_in_an_outage_a_change_is_handed_back_and_talk_still_goes_once(table, ann):
    with table.expecting_errors(), faults.disk_full():
        assert ann.post("+roll 3") == "refused"
        assert [ann.post(":waves.", KEY) for _ in range(2)] == ["done", "done"]
        assert table.bob.heard() == "Ann waves."
    outage.end()
    receipts.write()
    assert (Receipt.objects.get().key, StoredRoll.objects.count()) == (KEY, 0)
    assert KeptLine.objects.filter(blocks__contains="waves").count() == 2


@pytest.mark.parametrize(
    "line",
    [None, "look", {"key": "x"}, {"key": KEY, "text": "x" * 8001}, {"key": KEY, "text": ["look"]}],
)
def test_a_malformed_line_is_refused_in_words(ann, line):
    if isinstance(line, dict):
        line = {"text": "look", "age": 0, "talk": False, "who": "Ann", "place": None, **line}
    ((_, text, _),) = ann.call("maple_line", line)
    assert "That message is refused" in text
    assert not Receipt.objects.exists()


def test_a_stranger_is_answered_but_can_store_nothing(table, ann):
    table.ann.session.account = table.ann.session.puppet = None
    assert ann.post("look") == "stale"
    assert not Receipt.objects.exists()
    table.ann.session.account = table.ann.account


def test_receipts_are_kept_for_a_week(ann):
    ann.post("look")
    ann.post("look", KEY)
    Receipt.objects.exclude(key=KEY).update(made=receipts.real_now() - receipts.KEPT - 1)
    receipts.expire()
    assert Receipt.objects.get().key == KEY
