"""Awards to several, corrections, and purchases that wait for a storyteller."""

import pytest

from harness.live import running
from harness.table import flat
from maple_shade.world.models import Purchase, Sheet

QUEUED = 'xp_approval = ["power", "background", "merit"]\n'


def exact(sheet):
    """Their experience, which the ledger must sum to."""
    ledger = sum(line.beats for line in sheet.experience_lines.filter(void=False))
    assert ledger == 5 * sheet.experience + sheet.beats
    return sheet.experience


def state(player):
    return exact(player.sheet), player.character.rating("Auspex"), Purchase.objects.count()


@pytest.fixture
def ann(table):
    """With 10 of her 20 experience set aside for Auspex 3."""
    table.house(QUEUED)
    ann = table.ann
    table.st.type("+stat Ann/creature=vampire, clan=Toreador, auspex=2, experience=20")
    assert "waits for a storyteller" in flat(ann.type("+xp/spend auspex/my sire taught me"))
    return ann


def test_an_award_reaches_several_and_a_correction_is_all_or_nothing(table):
    ann, bob, st = table.ann, table.bob, table.st
    st.type("+xp/award here=2/the mill")
    assert "Bob" not in ann.heard()
    st.type("+xp/award Ann=1/more")
    assert "Bob has only 2" in st.type("+xp/award Ann, Bob=-3/too much")
    assert (exact(ann.sheet), exact(bob.sheet), exact(st.sheet)) == (3, 2, 0)
    assert "Bob loses 1 experience and 2 Beats" in st.type("+xp/award Ann, Bob=-7 beats/twice")
    assert (exact(bob.sheet), bob.sheet.beats, exact(ann.sheet)) == (0, 3, 1)


def test_with_no_setting_nothing_waits(table):
    ann = table.ann
    table.st.type("+stat Ann/experience=3")
    assert "You buy Allies 1" in ann.type("+xp/spend allies")


def test_own_prices_are_listed(table, ann):
    listed = flat(ann.type("+xp/cost"))
    assert "Disciplines, favoured 10 5 x rating Disciplines 10 7 x rating" in listed
    assert "Favoured: " in listed
    assert "Spheres" not in listed


def test_a_purchase_waits_and_is_approved(table, ann):
    assert "Ann asks to buy Auspex 3 for 10 experience (my sire" in flat(table.st.heard())
    assert state(ann) == (10, 2, 1)
    assert "You buy Occult 1" in ann.type("+xp/spend occult")
    assert "Ann Auspex 3 10" in flat(table.st.type("+xp/queue"))
    table.st.type("+xp/approve ann")
    assert "Auspex 3 is approved" in ann.heard()
    assert state(ann) == (7, 3, 0)
    assert "No purchase" in table.st.type("+xp/approve ann")


def test_what_is_set_aside_cannot_be_spent_again(table, ann):
    assert "already" in flat(ann.type("+xp/spend auspex"))
    ann.type("+xp/spend celerity")
    assert "and Ann has 0" in ann.type("+xp/spend occult")
    ann.type("+cell/create Vigil")
    assert "has 0 experience" in ann.type("+tactic/buy exorcism")
    assert "20 more is set aside" in flat(table.st.type("+xp/award Ann=-1/oops"))
    assert "Which one?" in table.st.type("+xp/approve Ann")
    assert "Which one?" in ann.type("+xp/withdraw")
    ann.type("+xp/withdraw cel")
    assert state(ann) == (10, 2, 1)


def test_nobody_else_sees_or_settles_it(table, ann):
    bob, number = table.bob, Purchase.objects.get().pk
    for line in ("/queue", "/queue Ann", " Ann", f"/withdraw {number}", "/withdraw"):
        assert "Auspex" not in bob.type(f"+xp{line}")
    for line in (f"/approve {number}", f"/deny {number}=no"):
        assert "Only a storyteller" in ann.type(f"+xp{line}")
    assert state(ann) == (10, 2, 1)


def test_those_who_were_away_are_told(table, ann):
    table.st.log_out()
    table.wait(3600)
    assert "1 purchase" in table.st.log_in()
    ann.log_out()
    table.wait(3600)
    assert "Something is missing" in table.st.type("+xp/deny Ann")
    table.st.type("+xp/deny Ann=Find a teacher")
    assert "denied (Find a teacher)" in flat(ann.log_in())
    assert state(ann) == (20, 2, 0)


@pytest.mark.parametrize("answer", ["+xp/approve Ann", "+xp/deny Ann=no"])
def test_each_step_can_be_undone(table, ann, answer):
    table.st.type(answer)
    table.st.type("+undo")
    assert state(ann) == (10, 2, 1)
    table.st.type("+undo")
    assert state(ann) == (20, 2, 0)


def test_the_lower_price_is_paid(table, ann):
    st = table.st
    st.type("+stat Ann/clan=Brujah")
    assert "is now 14" in flat(st.type("+xp/queue"))
    st.type("+xp/approve Ann")
    assert state(ann) == (10, 3, 0)
    st.type("+xp/award Ann=11/more")
    ann.type("+xp/spend auspex")
    st.type("+stat Ann/clan=Tremere")
    assert "6 comes back" in flat(st.type("+xp/approve Ann"))
    assert state(ann) == (6, 4, 0)


@pytest.mark.parametrize("change", ["auspex=3", "auspex=1", "creature=mage"])
def test_a_sheet_that_changed_meanwhile_is_not_raised(table, ann, change):
    table.st.type(f"+stat Ann/{change}")
    before = state(ann)
    assert "cannot be approved" in flat(table.st.type("+xp/queue"))
    assert "+xp/deny" in table.st.type("+xp/approve Ann")
    assert state(ann) == before


def test_losing_approval_gives_it_back(table, ann):
    table.st.type("+approve/force Ann")
    table.st.type("+approve/revoke Ann")
    assert "no longer approved" in flat(ann.heard())
    assert state(ann) == (20, 2, 0)


def test_undoing_an_approval_gives_it_back(table, ann):
    table.st.type("+approve/force Ann")
    table.st.type("+undo")
    assert state(ann) == (20, 2, 0)


def test_a_deleted_character_leaves_the_queue(table, ann):
    ann.log_out()
    ann.body.delete()
    assert "No purchase" in table.st.type("+xp/queue")
    assert (exact(Sheet.objects.get(name="Ann")), Purchase.objects.count()) == (20, 0)


def test_a_written_in_gift_waits_as_a_power(table):
    table.house(QUEUED)
    bob = table.bob
    table.st.type("+stat Bob/creature=werewolf, experience=5")
    bob.type("+xp/spend gift Odd Thing 1")
    assert not bob.character.written_in
    table.st.type("+xp/approve Bob")
    assert [(one.name, one.level) for one in bob.character.written_in] == [("Odd Thing", 1)]


def test_a_trait_cannot_be_removed_from_under_a_purchase(table):
    table.house(f'{QUEUED}[traits.Boat]\nkind = "background"\n')
    ann = table.ann
    table.st.type("+stat Ann/experience=3")
    ann.type("+xp/spend boat")
    assert "Ann's waiting purchase" in flat(table.admin.type("+houserule/remove traits.Boat"))


@pytest.mark.live
@pytest.mark.slow
def test_a_new_game_queues_a_purchase_and_keeps_it_through_a_reload(tmp_path):
    with running(tmp_path / "game") as game:
        staff, ann = game.connect(), game.create("Ann")
        assert "xp_approval" in ann.type("+rule house")
        staff.type("+xp/award Ann=3/first night")
        assert "waits for a storyteller" in flat(ann.type("+xp/spend allies"))
        game.reload()
        assert "Allies 1 is approved" in flat(staff.type("+xp/approve Ann"))
        assert "has 0 experience" in ann.type("+xp")
