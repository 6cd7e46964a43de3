"""The file, the history and the rules in force agree, whatever goes wrong."""

import errno
import itertools
import os
import stat
from contextlib import suppress
from dataclasses import replace

import pytest

from harness.faults import disk_full
from harness.table import flat
from maple_shade.world import house_rules, rule_uses
from maple_shade.world.amendments import changing, history
from maple_shade.world.kernel import clock, outage, storing
from maple_shade.world.models import RulesVersion

STAKE = '[gear.stake]\nkind = "melee"\nprice = 5\n'
RIDING = '[traits.Riding]\nkind = "skill"\n'
OWLSIGHT = '[traits.Owlsight]\nkind = "merit"\ncost = 1\n'


def typed(table, rest):
    return flat(table.admin.type(f"+houserule{rest}"))


def everything(file):
    return (
        {path.name: path.read_bytes() for path in file.parent.iterdir()},
        house_rules.book().settings,
        clock.state().ratio,
        RulesVersion.objects.count(),
    )


def start():
    assert house_rules.load() == []
    changing.note_start()


def test_a_hand_edit_is_kept_and_gets_a_version_of_its_own(table, file):
    file.write_text("paycheck_days = 3  # mine\n")
    assert "an edit that is not in force" in typed(table, "")
    said = typed(table, "/set tactic_cost=5")
    assert "by hand is now in force too, as version 2. Settings: paycheck_days is now 3" in said
    assert file.read_text() == "paycheck_days = 3  # mine\ntactic_cost = 5\n"
    typed(table, "/revert 2")
    assert file.read_text() == "paycheck_days = 3  # mine\n"


def test_revert_waits_for_a_hand_edit_to_be_put_in_force(table, file):
    typed(table, "/set tactic_cost=5")
    file.write_text("tactic_cost = 6\n")
    assert "reverting would lose that" in typed(table, "/revert 1")
    assert "tactic_cost is now 6 (was 5)" in typed(table, "/reload")
    assert "outside the game. Admin put it in force." in typed(table, "/history 3")


@pytest.mark.parametrize("bad", ["tactic_cots = 6\n", "tactic_cost = \n"])
@pytest.mark.parametrize("rest", ["/set paycheck_days=3", "/reload", "/revert 1"])
def test_a_bad_hand_edit_is_left_as_it_is(table, file, bad, rest):
    typed(table, "/set tactic_cost=5")
    file.write_text(bad)
    before = everything(file)
    assert "has been edited outside the game" in typed(table, rest)
    assert everything(file) == before


def test_a_bad_hand_edit_can_be_mended_and_stays_in_the_history(table, file):
    file.write_text("tactic_cots = 6\npaycheck_days = 3\n")
    assert "paycheck_days is now 3" in typed(table, "/remove tactic_cots")
    assert "Version 2 (never in force)" in typed(table, "/history")
    assert bytes(history.numbered(2).content) == b"tactic_cots = 6\npaycheck_days = 3\n"
    assert "cannot be put in force: tactic_cots" in typed(table, "/revert 2")


def test_a_hand_edit_in_the_midst_of_a_change_wins(table, file, monkeypatch):
    check = changing.check

    def edited_meanwhile(content):
        file.write_text("paycheck_days = 3\n")
        return check(content)

    monkeypatch.setattr(changing, "check", edited_meanwhile)
    assert "changed house_rules.toml meanwhile" in typed(table, "/set tactic_cost=5")
    assert file.read_text() == "paycheck_days = 3\n"
    assert (house_rules.book().settings.tactic_cost, RulesVersion.objects.count()) == (3, 0)


def test_a_start_adds_a_hand_edit_to_the_history_once(table, file):
    start()
    file.write_text(STAKE)
    start()
    start()
    assert [one.changes for one in history.latest(9)] == [
        ["gear.stake: added, with kind melee; price 5."],
        [],
    ]


def test_a_full_database_at_any_write_changes_nothing(table, file, monkeypatch):
    table.house("# Ours.\n")
    admin = table.admin
    before = everything(file)
    for room in itertools.count():
        monkeypatch.setattr(outage, "current", None)
        with disk_full(after=room):
            admin.unread.clear()
            admin.send("+houserule/set time_ratio=5")
        table.faults.clear()
        said = admin.heard()
        if "is in force" in said:
            break
        assert "cannot save" in said
        assert everything(file) == before
    assert room > 4


def test_a_full_disk_at_any_step_of_the_files_changes_nothing(table, file, monkeypatch):
    table.house("# Ours.\n")
    before, sync = everything(file), os.fsync
    for room in itertools.count():
        calls = itertools.count()

        def filling(descriptor, room=room, calls=calls):
            if next(calls) == room:
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
            sync(descriptor)

        monkeypatch.setattr(os, "fsync", filling)
        said = typed(table, "/set time_ratio=5")
        if "is in force" in said:
            break
        assert "cannot be written: no space left on device" in said
        assert everything(file) == before
    assert room == 6


def test_two_changes_in_one_transaction_are_both_taken_back(table, file):
    table.house("# Ours.\n")
    admin = table.admin
    before = everything(file)
    with suppress(ZeroDivisionError), storing.all_or_nothing():
        admin.body.execute_cmd("+houserule/set tactic_cost=5")
        admin.body.execute_cmd("+houserule/set paycheck_days=5")
        assert file.read_text() == "# Ours.\ntactic_cost = 5\npaycheck_days = 5\n"
        raise ZeroDivisionError
    assert everything(file) == before


def test_a_link_stays_a_link_and_the_mode_is_kept(table, file, tmp_path):
    real = tmp_path / "rules.toml"
    real.touch()
    real.chmod(0o660)
    file.symlink_to(real)
    typed(table, "/set tactic_cost=5")
    assert (file.is_symlink(), real.read_text()) == (True, "tactic_cost = 5\n")
    assert stat.S_IMODE(real.stat().st_mode) == 0o660


@pytest.mark.parametrize(
    ("toml", "lines", "change", "said"),
    [
        (
            STAKE,
            ["+gear/give Ann=stake", "+gear/give Bob=stake"],
            "/remove gear.stake",
            "gear.stake: it is gone, but Ann's sheet and Bob's sheet still use it.",
        ),
        (OWLSIGHT, ["+stat Ann/Owlsight=1"], "/remove traits", "but Ann's sheet still uses it"),
        (RIDING, ["+effect Ann=Spurs: +1 Riding"], "/remove traits.riding", "Ann's sheet still"),
        (RIDING, ["+effect here=Paddock: +1 Riding"], "/remove traits.riding", "but room #"),
        (
            "[powers.Hex]\nlearned = true\n",
            ["+stat Ann/Hex=1"],
            "/remove powers.hex",
            "Ann's sheet still",
        ),
        ("", ["+stat Ann/dex=5"], "/set traits.dexterity.highest=4", "Ann's sheet at 5"),
        (
            '[creatures.changeling]\nbody = "mortal"\nforms = ["homid"]\n',
            ["+stat Ann/creature=changeling"],
            "/remove creatures.changeling.forms",
            'it lacks "homid", but Ann\'s sheet still uses that',
        ),
        (
            "[visibility.hail]\ndifficulty = 2\n",
            ["+visibility hail"],
            "/remove visibility.hail",
            "but room #",
        ),
        (
            "[manifestations.Bound]\n",
            ["+entity/create Shade=kind ghost, rank 1, bane salt", "+entity/manifest Shade=bound"],
            "/remove manifestations.bound",
            "the entity Shade still uses it",
        ),
        (
            STAKE,
            [
                *("+gear/give me=stake", "+wield stake", "+combat/start Admin, Ann, Bob"),
                *("+declare attack Ann", "+gear/take me=stake"),
            ],
            "/remove gear.stake",
            "a fight under way still uses it",
        ),
    ],
)
def test_what_would_break_is_named(table, file, toml, lines, change, said):
    table.house(toml)
    table.load("Ann", 10)
    table.load("Bob", 10)
    for line in lines:
        table.admin.type(line)
    before = everything(file)
    assert said in typed(table, change)
    assert everything(file) == before


def test_a_tactic_that_a_cell_knows_cannot_go(table):
    table.ann.type("+cell/create Vigil")
    table.st.type("+tactic/grant Vigil=exorcism")
    book = house_rules.book()
    without = replace(book, tactics={"Warding": book.tactics["Warding"]})
    assert rule_uses.in_words(rule_uses.breakages(without)) == [
        "tactics.Exorcism: it is gone, but the cell Vigil still uses it."
    ]


def test_what_fitted_badly_before_holds_up_no_other_change(table):
    table.ann.type("+stat dex=5")
    table.house("[traits.Dexterity]\nhighest = 4\n")
    assert "is in force" in typed(table, "/set tactic_cost=5")


def test_a_trait_that_was_taken_away_can_go_and_no_undo_brings_it_back(table):
    table.house(OWLSIGHT)
    ann = table.ann
    table.st.type("+stat Ann/Owlsight=1")
    table.st.type("+stat Ann/Owlsight=0")
    assert "traits.Owlsight: removed." in typed(table, "/remove traits.owlsight")
    assert ann.sheet.ratings == {}
    assert "cannot be undone" in table.st.type("+undo 2")
    assert "Strength" in ann.type("+sheet")


def test_no_undo_brings_back_gear_that_has_gone(table):
    table.house(STAKE)
    table.st.type("+gear/give me=stake")
    table.st.type("+gear/take me=stake")
    typed(table, "/remove gear.stake")
    assert "it would bring back gear.stake" in flat(table.st.type("+undo 2"))
    assert table.st.sheet.gear == []


def test_a_roll_outlives_a_trait_that_it_used(table):
    table.house(RIDING)
    table.ann.type("+stat lucky=3")
    table.load("Ann", 2, 9)
    table.ann.type("+roll dex + riding")
    typed(table, "/remove traits.riding")
    assert "Riding" in table.ann.type("+why")
    assert "made a mistake" not in table.ann.type("+lucky")
