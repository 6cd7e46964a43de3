import os
import re
import subprocess
import sys
from contextlib import suppress
from datetime import timedelta

import pytest

from harness.faults import disk_full
from maple_shade import api
from maple_shade.world import recording


def test_it_can_be_imported_before_django_is_set_up(tmp_path):
    code = "import sys, maple_shade.api; assert 'evennia' not in sys.modules"
    bare = {name: value for name, value in os.environ.items() if name != "DJANGO_SETTINGS_MODULE"}
    done = subprocess.run([sys.executable, "-c", code], cwd=tmp_path, env=bare, capture_output=True)
    assert done.returncode == 0, done.stderr


def test_traits_are_set_and_read(host):
    ann = host().ann
    changed = api.set_traits(ann.body, {"dex": 4, "Virtue": "Hope"})
    assert (changed.rating("Dexterity"), changed.virtue) == (4, "Hope")
    assert api.sheet(ann.body) == changed == ann.character


def test_a_roll_uses_the_sheet_and_is_shown_and_explained(host):
    table = host("dice")
    ann, bob = table.ann, table.bob
    willpower = api.set_traits(ann.body, {"dex": 2, "firearms": 1}).points("Willpower")
    table.load("Ann", 8, 9, 7)
    made = api.roll(ann.body, "dex + firearms vs 8", "wp")
    table.thrown("Ann")
    assert (made.successes, made.verdict) == (3, api.Verdict.SUCCESS)
    assert api.sheet(ann.body).points("Willpower") == willpower - 1
    assert "[Roll #1]" in bob.heard()
    assert "Firearms" in bob.type("+why 1")


def test_a_roll_can_be_private_or_made_for_someone_logged_out(host):
    table = host("dice")
    ann, bob = table.ann, table.bob
    table.load("Ann", 9, 2, 3, 10, 2)
    assert api.roll(ann.body, "2", "9", private=True).throw.again == (3,)
    assert "[Roll #1]" in ann.heard()
    assert bob.heard() == ""
    ann.log_out()
    assert api.roll(ann.body, "2 vs 6").successes == 1
    assert "You have seen no roll" in bob.type("+why 2")


def test_hurting_tells_the_player_and_heals_on_the_clock(host):
    table = host()
    ann = table.ann
    assert api.hurt(ann.body, 2, "bashing").wounds.bashing == 2
    assert "Ann takes 2 bashing" in ann.heard()
    table.st.type("+time/advance 30 days")
    assert api.sheet(ann.body).wounds.total == 0


def test_now_is_the_ic_time(host):
    st = host().st
    before = api.now()
    st.type("+time/advance 90m")
    assert api.now() - before == timedelta(minutes=90)
    assert f"{api.now():%b %Y, %H:%M}" in st.type("+time")
    with api.action(st.body, "waits"):
        assert api.now() - before == timedelta(minutes=90)


@pytest.mark.parametrize(
    ("call", "why"),
    [
        (lambda body: api.roll(body, "dexterty"), "Dexterity"),
        (lambda body: api.roll(body, "3", "loud"), "No switch"),
        (lambda body: api.roll(body, "3 at Bob"), "only a pool"),
        (lambda body: api.hurt(body, -1, "lethal"), "from 1 to 100"),
        (lambda body: api.hurt(body, 1.5, "lethal"), "whole number"),
        (lambda body: api.hurt(body, 1, "fire"), "No damage type"),
        (lambda body: api.set_traits(body, {"dex": 3, "str": 99}), "Strength"),
        (lambda body: api.sheet(body.location), "Parlor has no sheet"),
        (lambda body: api.sheet(None), "has no sheet"),
    ],
)
def test_a_refusal_changes_nothing(host, call, why):
    table = host()
    body, before = table.ann.body, table.snapshot()
    with pytest.raises(api.Refusal, match=why):
        call(body)
    assert table.snapshot() == before


def test_an_error_undoes_the_whole_action_and_nobody_hears_of_it(host):
    table = host()
    ann, later = table.ann, []
    ann.heard()
    before = table.snapshot()

    def trap():
        with api.action(ann.body, "springs a trap"):
            api.roll(ann.body, "3")
            api.hurt(ann.body, 1, "lethal")
            api.after_commit(lambda: later.append(1))
            raise KeyError

    with pytest.raises(KeyError):
        trap()
    assert (table.snapshot(), ann.heard(), later) == (before, "", [])


def test_the_pages_command_is_one_action_that_undo_reverses(host, example):
    table = host(own=[example("CmdClimb")])
    ann, st = table.ann, table.st
    table.load("Ann", 9, 2)
    assert "You reach the top." in ann.type("climb")
    before = table.snapshot(records=False)
    assert "takes 2 bashing" in ann.type("climb")
    assert "climbs the wall" in st.type("+journal")
    st.type("+undo")
    assert table.snapshot(records=False) == before


def test_a_refusal_caught_inside_an_action_takes_back_only_its_own_part(host):
    table = host("dice")
    ann, st, later = table.ann, table.st, []
    st.heard()
    before = table.snapshot(records=False)

    def fall():
        with api.action(ann.body, "falls"):
            api.hurt(ann.body, 3, "lethal")
            api.set_traits(st.body, {"dex": 5})
            api.roll(ann.body, "3")
            recording.claim("to be unseen")
            recording.current().final = True
            api.after_commit(lambda: later.append("fell"))
            ann.body.db.fallen = True
            raise api.Refusal("The rope holds.")

    with api.action(ann.body, "climbs"):
        api.hurt(ann.body, 1, "bashing")
        with pytest.raises(api.Refusal):
            fall()
        assert api.sheet(ann.body).wounds.total == 1
        assert api.sheet(st.body).rating("Dexterity") == 1
        api.hurt(ann.body, 1, "bashing")
        api.after_commit(lambda: later.append("climbed"))
    assert (ann.character.wounds.bashing, ann.character.wounds.total) == (2, 2)
    assert (later, ann.body.db.fallen, st.heard()) == (["climbed"], None, "")
    assert re.findall(r"\[\w+[^,]*", ann.heard()) == ["[Health] Ann takes 1 bashing"] * 2
    assert "You have seen no roll" in ann.type("+why 1")
    st.type("+undo")
    assert table.snapshot(records=False) == before


def test_a_storage_fault_is_a_refusal_that_no_action_can_catch_and_carry_on_from(host):
    table = host()
    body, before = table.ann.body, table.snapshot()

    def carry_on():
        with api.action(body, "climbs"):
            api.hurt(body, 1, "bashing")
            with disk_full(), suppress(api.Refusal):
                api.hurt(body, 1, "lethal")

    with pytest.raises(api.Refusal, match="its disk is full"):
        carry_on()
    assert table.snapshot() == before
