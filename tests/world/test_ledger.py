import random

from harness.table import flat

DEALINGS = (
    *("+approve {}", "+approve/revoke {}", "+stat {}/resources=5", "+stat {}/resources=0"),
    *("+money/grant {}=12.34/luck", "+money/take {}=900/fine", "+time/advance 5 days"),
    *("+undo", "+undo", "+undo {number}"),
)
PURCHASES = ("+buy sword", "+buy riot gear", "+money/spend 0.01=gum", "+money/spend 2,500=rent")


def test_the_ledger_always_sums_to_the_balance(table):
    chance, players, balances = random.Random(1), (table.ann, table.bob), set()
    for player in players:
        player.type("+stat resources=2")
    for turn in range(250):
        player = chance.choice(players)
        if chance.random() < 0.3:
            player.type(chance.choice(PURCHASES))
        else:
            number = chance.randint(1, turn // 2 + 1)
            table.st.type(chance.choice(DEALINGS).format(player.name, number=number))
        for sheet in (one.sheet for one in players):
            assert sheet.balance == sum(line.cents for line in sheet.ledger.filter(void=False)) >= 0
            balances.add(sheet.balance)
    assert len(balances) > 30


def test_no_route_moves_money(table):
    ann, bob = table.ann, table.bob
    ann.type("+stat resources=3")
    table.st.type("+approve Ann")
    ann.type("+buy knife")
    before = table.snapshot()
    for line in (
        *("+pay Bob=100", "pay Bob 100", "+money/give Bob=100", "+money/transfer Bob=100"),
        *("give 100 to Bob", "give Bob=100", "give $100=Bob", "give cash=Bob", "drop 100 dollars"),
    ):
        assert "money never passes" in flat(ann.type(line)), line
    for line in (
        *("+money/spend -100=refund", "+money/spend \u2212100=refund", "+money/spend $-1=refund"),
        *("+money/spend 0=x", "+money/spend 4000=too much", "+money/grant Bob=100/gift"),
        *("+sell knife", "+buy -1 knife", "give knife=Bob", "+approve me"),
    ):
        ann.type(line)
    for line in ("+approve Ann", "+money/grant Bob=-100/x", "+money/take Bob=-100/x"):
        table.st.type(line)
    assert table.snapshot() == before
    assert (bob.heard(), ann.body.contents) == ("", [])


def test_starting_money_is_paid_once_and_a_reopened_sheet_earns_nothing(table):
    ann, st = table.ann, table.st
    ann.type("+stat resources=1")
    st.type("+approve Ann")
    st.type("+approve/revoke Ann")
    ann.type("+stat resources=5")
    st.type("+time/advance 1 week")
    st.type("+approve Ann")
    assert ann.sheet.balance == 1000_00


def test_undoing_a_purchase_takes_the_item_back_with_the_refund(table):
    ann, bob, st = table.ann, table.bob, table.st
    st.type("+money/grant Ann=30/wages")
    ann.type("+buy knife")
    st.type("+gear/move Ann/knife=Bob")
    assert "cannot be undone" in st.type("+undo 2")
    st.type("+undo")
    st.type("+undo")
    assert (ann.sheet.balance, ann.character.gear, bob.character.gear) == (30_00, (), ())
