"""Private words go only where they were meant to."""

import pytest

from harness import faults
from harness.table import flat

LINK = "https://example.org/watch?v=abc&t=1"


@pytest.fixture
def ann(table):
    """She last paged Bob. Cal, Mary Lou and Admin are connected too."""
    _ = table.bob, table.cal, table.admin, table.player("Mary Lou")
    table.ann.type("page Bob=first")
    table.bob.heard()
    return table.ann


def reached(table):
    return [name for name, player in table.players.items() if name != "Ann" and player.heard()]


@pytest.mark.parametrize(
    "text",
    [
        "admin Bob is bothering me",
        "Admin, Bob is bothering me",
        "cal: Bob is bothering me",
        "adm Bob is bothering me",
        "amdin Bob is bothering me",
        "mary lou Bob is bothering me",
        '"Mary Lou" Bob is bothering me',
        f"Cal {LINK}",
        "Cal",
        "to Cal Bob is bothering me",
        "staff Bob is bothering me",
        "#48 Bob is bothering me",
        "Ca Bob is bothering me",
        "Cla Bob is bothering me",
        "Bob Cal are you both free?",
    ],
)
def test_a_page_that_opens_with_another_name_is_held_back(table, ann, text):
    asked = ann.type(f"page {text}")
    assert "whom is it for?" in asked
    assert "to Bob: page =<text>" in asked
    assert reached(table) == []
    ann.type(f"page ={text}")
    assert text in flat(table.bob.heard())


def test_so_is_one_that_opens_with_the_name_of_someone_away(table, ann):
    table.cal.log_out()
    reached(table)
    assert "page Cal=<text>" in ann.type("page Cal Bob is bothering me")
    assert reached(table) == []


@pytest.mark.parametrize(
    ("typed", "sent"),
    [
        ("are you free?", '"are you free?"'),
        ("me too", '"me too"'),
        ("to be fair, no", '"to be fair, no"'),
        ("Bob, are you free?", '"Bob, are you free?"'),
        ("bob are you free?", '"are you free?"'),
        ("Bob", '"Bob"'),
        (LINK, f'"{LINK}"'),
        (f"see {LINK}", f'"see {LINK}"'),
        ("try watch?v=abc", '"try watch?v=abc"'),
        (f"Bob={LINK}", f'"{LINK}"'),
        (":thinks 2+2=4", "Ann thinks 2+2=4"),
        ("/shrug", '"/shrug"'),
    ],
)
def test_anything_else_goes_to_whoever_was_paged_last(table, ann, typed, sent):
    ann.type(f"page {typed}")
    assert table.bob.heard().endswith(sent)
    assert reached(table) == []


def test_a_first_page_needs_no_equals_sign(table):
    bob, admin = table.bob, table.admin
    table.ann.type("page admin Bob is bothering me")
    assert (admin.heard(), bob.heard()) == ('[Page] Ann pages Admin, "Bob is bothering me"', "")


@pytest.mark.parametrize("missed", ["page Nobody=help", "page admin help", "page admin="])
def test_the_sequel_to_a_refused_page_does_not_go_to_the_one_before(table, ann, missed):
    ann.type(missed)
    assert "Not sent" in ann.type("page he will not leave me alone")
    assert reached(table) == []
    ann.type("page =anyway")
    ann.type("page as I was saying")
    assert "as I was saying" in table.bob.heard()


@pytest.mark.parametrize("command", ["page {}=hi", "whisper {}=hi", "mail {}=hi/there"])
@pytest.mark.parametrize(
    "names", ["Cal Mary Lou", "mary lou cal", "ca, mar", '"Mary Lou" Cal', "Cal Cal, Mary Lou"]
)
def test_names_take_spaces_commas_or_quotes(table, ann, command, names):
    ann.type(command.format(names))
    assert reached(table) == ["Cal", "Mary Lou"]


def test_a_list_that_reads_two_ways_or_holds_a_slip_reaches_nobody(table, ann):
    _ = table.player("Mary"), table.player("Lou"), table.player("Bob Calloway")
    assert "Did you mean Admin?" in ann.type("page Cal Admn=hi")
    assert 'If "adm" is Admin' in ann.type("page Cal adm=hi")
    assert "Cal, Mary and Lou, or else Cal and Mary Lou" in flat(ann.type("page Cal Mary Lou=hi"))
    assert "Bob and Cal, or else Bob Calloway" in flat(ann.type("page Bob Cal=hi"))
    assert "page =<text>" in flat(ann.type("page so 2+2=4"))
    assert reached(table) == []


def test_listing_and_replying(table, ann):
    bob, cal = table.bob, table.cal
    assert "paged nobody" in cal.type("page")
    assert "no pages" in cal.type("page/list")
    assert "Nobody has paged you" in cal.type("page/reply hello")
    cal.type("page Ann=second")
    bob.type("page Cal=not for Ann")
    assert "You last paged Bob." in ann.type("page/last")
    ann.type("page/r Bob says third")
    assert 'Ann pages Cal, "Bob says third"' in cal.heard()
    pages = [line for line in ann.type("page/list").splitlines() if line.startswith("[Page]")]
    assert [line.split('"')[1] for line in pages] == ["first", "second", "Bob says third"]
    assert ann.type("p/list 1").count("[Page]") == 1
    assert "from 1 to 50" in ann.type("page/list 51")
    assert "No switch" in ann.type("page/Cal hello")


def test_whom_one_paged_last_outlasts_a_restart_and_a_change_of_name(table, ann):
    ann.body.nattributes.clear()
    table.bob.body.key, table.cal.body.key = "Robert", "Bob"
    ann.type("page still there?")
    assert reached(table) == ["Bob"]


def test_whom_one_paged_last_holds_while_nothing_can_be_stored(table, ann):
    with table.expecting_errors(), faults.disk_full():
        ann.type("page Cal=one")
        ann.type("page two")
    assert "two" in table.cal.heard()
    assert table.bob.heard() == ""


def test_an_ignored_page_is_neither_listed_nor_answered(table, ann):
    cal = table.cal
    cal.type("+ignore Ann")
    assert ann.type("page Bob Cal=hi") == '[Page] Ann pages Bob and Cal, "hi"'
    assert cal.heard() == ""
    assert "no pages" in cal.type("page/list")
    assert "Nobody has paged you" in cal.type("page/reply what?")


def test_no_form_of_page_links_a_sniper_to_their_mask(table, hide):
    ann, sam = table.ann, table.player("Sam")
    mask = hide(sam)
    seen = [ann.type(f"page {mask}=Who is there?")]
    sam.body.nattributes.clear()
    sam.type("page Ann=Nobody.")
    seen += [ann.heard(), *map(ann.type, ("page/reply Liar.", "page/last", "page/list"))]
    assert all(mask in text and "Sam" not in text for text in seen)
    assert "whom is it for?" in ann.type("page Sam is that you?")
    assert mask not in ann.type("page s=Hello.") + ann.type("+ignore s")


def test_a_new_hiding_place_owes_nothing_to_the_last(table, hide):
    ann, bob = table.ann, table.bob
    mask = hide(bob)
    ann.type(f"page {mask}=Who is there?")
    bob.type("/cnpc/remove")
    assert ann.type("page Hello?") == f"{mask} is gone."
    hide(bob)
    assert "Bob pages Ann" in bob.type("page Ann=About Friday.")
