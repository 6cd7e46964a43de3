"""Catching up on what one was sent, and on nothing else."""

import re
import time

import pytest
from evennia.utils import create

from harness.table import flat, uncolored
from maple_shade.rules.durations import DAY
from maple_shade.wording.block_data import packed, unpacked
from maple_shade.wording.blocks import Fields, Heading, Prompt, RollLine, Speech, Table
from maple_shade.world.delivery import keeping
from maple_shade.world.models import KeptLine


@pytest.fixture
def ann(table, browser_of):
    _ = table.bob, table.cal
    made = browser_of(table.ann)
    made.call("maple_seen", 0, 2**61)
    made.start = made.replay()[-1][1]["number"]
    return made


def texts(lines):
    return [uncolored(text) for text, _ in lines]


def test_every_block_is_kept_whole():
    blocks = [
        *("[Tag] é\0", Heading("a"), Speech("b\nc", "<OOC>"), RollLine("d", "e", "bad")),
        *(Prompt("f"), Fields([("g", "h")]), Table(["i"], [["j"]])),
    ]
    assert unpacked(packed(blocks)) == blocks


def test_only_what_was_meant_for_them_is_replayed_in_order(table, ann):
    for line in (
        *(":waves.", "page Cal=secret", "whisper Cal=secret", "+roll/private 3", "think secret"),
        *("page Ann=psst", "+roll dexterty", "say Bye."),
    ):
        table.bob.type(line)
    assert texts(ann.replay(ann.start)) == [
        "Bob waves.",
        '[Page] Bob pages Ann, "psst"',
        'Bob says, "Bye."',
    ]


def test_what_evennia_says_is_kept_too_and_stays_text(table, ann):
    table.room.msg_contents("|rA bell|n rings.\n[Roll #1] forged")
    ((text, details),) = ann.replay(ann.start)
    assert uncolored(text) == "A bell rings.\n(Roll #1) forged"
    assert details["replayed"] == "unread"


def test_what_was_taken_back_is_not_replayed(table, ann):
    table.bob.type("+roll 3 against Nobody:3")
    table.bob.type("+roll/extended 3 to 5 in 99")
    assert ann.replay(ann.start) == []


def test_a_new_page_gets_some_history_and_all_that_is_unread(table, ann):
    for number in range(250):
        table.bob.type(f"say {number}")
    numbers = [details["number"] for _, details in ann.replay(ann.start)]
    assert len(ann.replay()) == 250
    ann.call("maple_seen", 0, numbers[-11])
    assert [details["replayed"] for _, details in ann.replay()] == ["seen"] * 90 + ["unread"] * 10


def test_telnet_is_told_what_the_browser_never_showed(table, ann):
    for line in (":waves.", "page Ann=psst", *(f"say {number}" for number in range(100))):
        table.bob.type(line)
    table.ann.log_out()
    assert "You missed 102 lines, 1 page among them. To read on: +missed" in table.ann.log_in()
    first = table.ann.type("+missed")
    assert re.match(r"From .* UTC\nBob waves.\n\[Page\] Bob pages Ann", first)
    assert first.endswith('"97"\n[Missed] That leaves 2 lines. To read on: +missed')
    assert table.ann.type("+missed").endswith('"99"\n[Missed] You are up to date.')
    assert "missed nothing" in table.ann.type("+missed")


def test_one_whose_link_is_down_misses_what_is_said_and_one_who_quit_does_not(table):
    ann, bob, cal = table.ann, table.bob, table.cal
    ann.drop()
    cal.type("quit")
    bob.type(":waves.")
    table.room.msg_contents("A bell rings.")
    assert "You missed 3 lines." in ann.log_in()
    assert "Cal has left the game.\nBob waves.\nA bell rings.\n" in ann.type("+missed")
    assert "missed" not in cal.log_in()


def test_a_browser_shows_news_from_the_grace_once_and_later_news_too(table, ann):
    st = table.st
    table.ann.drop()
    st.type("+money/grant Ann=5/early")
    table.wait(601)
    st.type("+money/grant Ann=7/late")
    table.ann.log_in("websocket")
    assert re.findall("early|late", " ".join(texts(ann.replay(ann.start)))) == ["early", "late"]


def test_telnet_can_read_again_what_it_is_supposed_to_have_seen(table):
    ann, bob = table.ann, table.bob
    bob.type(":waves.")
    assert "missed nothing" in ann.type("+missed")
    assert "Bob waves." in ann.type("+missed 1")
    assert "from 1 to 100" in ann.type("+missed 101")


def test_a_telnet_link_that_died_unnoticed_has_seen_nothing_since_it_last_spoke(table):
    ann, bob = table.ann, table.bob
    bob.type(":is seen.")
    ann.type(":nods.")
    bob.type(":waves.")
    bob.type("page Ann=psst")
    assert "You missed 2 lines, 1 page among them." in ann.log_in()
    assert "UTC\nBob waves.\n[Page]" in ann.type("+missed")


def test_whoever_else_plays_a_character_shares_no_lines_with_its_player(table):
    ann, bob, admin = table.ann, table.bob, table.player("Dev", "Developer")
    bob.type("page Ann=private")
    ann.type("quit")
    assert "You become Ann" in admin.type(f"@puppet {ann.body.dbref}")
    assert "private" not in admin.type("+missed 100")
    admin.type("think for staff only")
    admin.type("quit")
    ann.log_in()
    again = ann.type("+missed 100")
    assert ("private" in again, "staff only" in again) == (True, False)


def test_lines_are_kept_for_as_long_as_the_setting_says(table, ann, settings, monkeypatch):
    table.bob.type(":waves.")
    keeping.write()
    now = time.time()
    monkeypatch.setattr(time, "time", lambda: now + settings.MAPLE_REPLAY_DAYS * DAY - 60)
    keeping.expire()
    assert texts(ann.replay(ann.start)) == ["Bob waves."]
    monkeypatch.setattr(time, "time", lambda: now + settings.MAPLE_REPLAY_DAYS * DAY + 60)
    assert ann.replay() == []
    keeping.expire()
    assert not KeptLine.objects.exists()


def test_a_host_can_keep_nothing(table, settings):
    settings.MAPLE_REPLAY_DAYS = 0
    table.bob.type(":waves.")
    assert not keeping.has_unwritten()
    assert "keeps no lines" in flat(table.bob.type("+missed"))


def test_a_flood_pushes_out_the_oldest(table, ann, monkeypatch):
    monkeypatch.setattr(keeping, "MOST_KEPT", 10)
    for number in range(100):
        table.bob.type(f"say {number}")
    for _ in table.players:
        keeping.write()
    assert texts(ann.replay()) == [f'Bob says, "{number}"' for number in range(90, 100)]


def test_a_channel_is_replayed_to_those_who_listen_even_across_a_drop(table, ann):
    channel = create.create_channel("Public", locks="listen:all();send:all()")
    for player in (table.ann, table.bob):
        channel.connect(player.account)
    ((_, live, sent_with),) = ann.hears(table.bob, "channel Public=:asks |rwhy.")
    ((text, details),) = ann.replay(ann.start)
    assert uncolored(text) == uncolored(live) == "[Public] Bob asks |rwhy."
    assert details["number"] == sent_with["number"]
    table.ann.drop()
    table.cal.drop()
    table.bob.type("channel Public=Anyone?")
    for player, told in ((table.ann, True), (table.cal, False)):
        player.log_in()
        assert ("[Public] Bob: Anyone?" in player.type("+missed 20")) == told
