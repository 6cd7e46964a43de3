"""Dice and the clock on a real server, over telnet, and across every kind of restart."""

import re
import time
from contextlib import contextmanager
from datetime import datetime, timedelta

import pytest

from harness.live import PASSWORD

pytestmark = pytest.mark.live


def ic_time(player):
    shown = re.search(r"It is (.*?)\.", player.type("+time"))[1]
    return datetime.strptime(shown, "%a %d %b %Y, %H:%M")


def test_a_player_fills_in_a_sheet_and_rolls(game):
    admin, ann, bob = game.connect(), game.create("Ann"), game.create("Bob")
    ann.type("+stat dex=4, firearms=2, willpower=5")
    admin.type("+dice/load Ann=10 9 9 9 9 3 1 1 3")
    rolled = ann.type("+roll dex+firearms vs 13")
    assert rolled.endswith("13 (9, threshold 4) (loaded): 10 9 9 9 9 3 -> 1 success")
    assert bob.heard().endswith(rolled)
    assert "4 Dexterity, +2 Firearms (traits) = 6" in ann.type("+why")
    assert ann.type("+roll/wp 3").endswith("1 1 3 -> 1 success")
    assert "0 loaded dice left, 0 real dice thrown" in admin.type("+dice Ann")
    admin.type("+undo")
    assert "Willpower 5/5" in ann.type("+sheet")
    bob.heard()
    ann.type(":waves.%r[Roll #9] Ann|/[Roll #9] Ann")
    assert bob.heard() == "Ann waves.\n(Roll #9) Ann|/(Roll #9) Ann"


@pytest.mark.slow
def test_a_reload_from_inside_a_game_just_started_keeps_to_its_own_log(game):
    admin = game.connect()
    admin.send("@reload")
    admin.expect("Server restarted")
    assert "[Roll #" in admin.type("+roll 3")
    assert not (game.data.root / "twistd.log").exists()


def test_the_first_room_shows_no_markup(game):
    assert "|" not in game.connect().type("look")


@contextmanager
def clock_and_pay_outliving_it(game, name):
    """Around a restart: the clock runs on meanwhile, and no paycheck is lost or paid again."""
    admin = game.connect()
    for line in (f"+npc/create {name}", f"+stat {name}/resources=1", f"+approve {name}"):
        admin.type(line)
    for line in ("+time/advance 1 week", "+time/ratio 60", "+time/resume"):
        admin.type(line)
    before, stopped = ic_time(admin), time.monotonic()
    yield
    away = timedelta(minutes=int(time.monotonic() - stopped))
    admin = game.connect()
    assert away <= ic_time(admin) - before < away + timedelta(hours=1)
    assert f"{name} has $1,200" in admin.type(f"+money {name}")
    admin.type("+time/advance 1 week")
    assert f"{name} has $1,400" in admin.type(f"+money {name}")
    admin.type("+time/pause")


@pytest.mark.slow
def test_down_and_up(game):
    with clock_and_pay_outliving_it(game, "Cal"):
        game.down()
        game.up()


@pytest.mark.slow
def test_a_reload_adopts_good_house_rules_and_keeps_them_over_bad_ones(game):
    with clock_and_pay_outliving_it(game, "Dan"):
        game.data.house_rules.write_text("threshold_from = 10\n")
        game.reload()
    admin = game.connect()
    game.data.house_rules.write_text("threshold_form = 11\n")
    try:
        # Unlike the launcher's, this reload does not check the file beforehand.
        admin.send("@reload")
        assert "threshold_form" in admin.expect(r"\[Rules\] house_rules.toml is not in force")
        assert "difficulty 10 (9, threshold 1)" in admin.type("+roll 3 vs 10")
    finally:
        game.data.house_rules.write_text("")


@pytest.mark.slow
def test_after_a_crash_missed_paydays_pay_in_order_and_the_clock_ticks(game):
    admin, eve = game.connect(), game.create("Eve")
    eve.type("+stat resources=2")
    for line in ("+time/ratio 1", "+time/resume", "+approve Eve", "+hurt Eve=3l"):
        admin.type(line)
    before = ic_time(admin)
    game.kill()
    down_for = timedelta(days=22)
    game.sql(f"UPDATE maple_shade_clock SET anchored_at = anchored_at - {down_for.total_seconds()}")
    game.up()

    eve = game.dial()
    eve.send(f"connect Eve {PASSWORD}")
    eve.expect("While you were away")
    news = re.findall(r"now \w+|paid \$\d+", eve.heard())
    # Injured heals in a week, Hurt in three days more, and Bruised in one.
    assert news[2:] == ["now Bruised", "now unhurt", "paid $400", "paid $400"]
    assert sorted(news[:2]) == ["now Hurt", "paid $400"]
    assert "Eve has $4,200" in eve.type("+money")
    assert down_for <= ic_time(eve) - before < down_for + timedelta(minutes=10)

    admin = game.connect()
    admin.type("+time/ratio 400")
    eve.send("+power Shroud=1 turn")
    # Nobody types now, so only the Script can end it.
    assert eve.expect("has ended").endswith("[Power] Shroud has ended.")
    admin.type("+time/pause")
