import pytest

from harness.table import flat


@pytest.fixture
def ann(table):
    """Approved with Resources 3, and so $4,000."""
    table.ann.type("+stat resources=3")
    table.st.type("+approve Ann")
    return table.ann


def test_starting_money_and_paychecks_by_resources(table):
    paid = {0: (0, 0), 1: (1000, 200), 2: (3000, 400), 3: (4000, 600), 4: (4000, 800)}
    paid[5] = (4000, 1000)
    for dots, (starting, _) in paid.items():
        for line in ("+npc/create No{0}", "+stat No{0}/resources={0}", "+approve No{0}"):
            table.st.type(line.format(dots))
        assert table.sheet(f"No{dots}").balance == starting * 100
    table.st.type("+time/advance 7 days")
    for dots, amounts in paid.items():
        assert table.sheet(f"No{dots}").balance == sum(amounts) * 100


def test_a_paycheck_follows_the_rating_then_held_and_the_setting(table):
    table.house("paycheck_days = 10")
    ann, st = table.ann, table.st
    for line in ("+approve Ann", "+stat Ann/resources=5", "+time/advance 9 days"):
        st.type(line)
    assert "Ann has $0 Next payday $1,000 in 1 day" in flat(ann.type("+money"))
    st.type("+time/advance 1 day")
    assert ann.sheet.balance == 1000_00


def test_amounts_read_as_people_type_them(ann):
    for amount, left in (("$1,200", "$2,800"), ("1200", "$1,600"), ("12.50", "$1,587.50")):
        assert f"leaves {left}." in ann.type(f"+money/spend {amount}=rent")
    assert "-$12.50 rent" in flat(ann.type("+money"))


def test_a_long_ledger_opens_with_what_came_before(table, ann):
    table.st.type("+time/advance 16 weeks")
    assert "Before these $4,600" in flat(ann.type("+money"))
    assert ann.type("+money/all").count("Paycheck") == 16


@pytest.mark.parametrize(
    ("papers", "allowed"),
    [("certification=1", False), ("certification=2", True), ("firearms license=1", True)],
)
def test_a_firearm_takes_papers(table, ann, papers, allowed):
    table.st.type(f"+stat Ann/{papers}")
    ann.type("+buy rifle")
    assert ann.character.carries("rifle") is allowed
    assert ann.sheet.balance == (3200_00 if allowed else 4000_00)


def test_the_shop_sells_what_the_rules_need(table):
    shop = table.ann.type("+shop")
    for item in (
        *("taser", "scope", "silencer", "riot shield", "ghillie suit", "protective charms"),
        *("exorcism supplies", "fine exorcism supplies", "warding supplies"),
        *("fine warding supplies", "sample of <bane>"),
    ):
        assert f"\n  {item} " in shop


def test_wielding_wearing_and_carrying(ann):
    for item in ("knife", "axe", "buckler", "kevlar", "sample of Salt"):
        ann.type(f"+buy {item}")
    assert "+wear kevlar vest" in ann.type("+wield kevlar")
    assert "carrying the sample of salt is enough" in ann.type("+wear sample")
    for line in ("+wield knife", "+wield buckler", "+wield axe", "+wear kevlar"):
        ann.type(line)
    carried = flat(ann.type("+gear"))
    for part in ("knife carried", "axe wielded", "buckler wielded", "kevlar vest worn"):
        assert part in carried
    assert flat(ann.type("inventory")) == carried
    assert "-1 kevlar vest" in ann.type("+odds dex")
    ann.type("+stow kevlar")
    assert "kevlar" not in ann.type("+odds dex")


def test_gear_stays_with_its_buyer_unless_a_storyteller_moves_it(table, ann):
    bob = table.bob
    ann.type("+buy knife")
    for line in ("give knife=Bob", "give knife to Bob", "drop knife"):
        assert "stays with its owner" in ann.type(line)
    table.st.type("+gear/move Ann/knife=Bob")
    assert (ann.character.carries("knife"), bob.character.carries("knife")) == (False, True)


def test_an_ordinary_object_can_be_handed_on_whatever_its_name(table):
    bob = table.bob
    table.admin.type("@create money clip")
    table.admin.type("give money clip=Bob")
    assert "money clip" in bob.type("inventory")


def test_selling_is_explained_and_buys_nothing(table):
    ann = table.ann
    table.st.type("+money/grant Ann=100/found")
    before = table.snapshot()
    assert "cannot be sold" in ann.type("+sell knife")
    assert table.snapshot() == before


def test_remove_takes_off_what_is_worn(table):
    ann = table.ann
    table.st.type("+gear/give Ann=kevlar vest")
    ann.type("+wear kevlar")
    assert "put away the kevlar vest" in ann.type("+remove kevlar")
