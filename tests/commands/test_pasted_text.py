"""Links and reasons arrive as they were meant, by every route."""

import pytest
from evennia.utils.create import create_channel

from harness.table import flat, uncolored
from maple_shade.wording.blocks import Fields, Speech, Table
from maple_shade.wording.layout import Screen, render
from maple_shade.wording.player_text import inline, spoken
from maple_shade.world.models.community import Comment, Request

LINK = "https://e.org/a%b0%truth%rest\u2013b?v=%BC"
ROUTES = {
    "say": ["say {}"],
    "pose": [":shows {}"],
    "emit": ["@emit {}"],
    "ooc": ["ooc {}"],
    "page": ["page Sam={}"],
    "whisper": ["whisper Sam={}"],
    "channel": ["channel Public={}"],
    "channel with no =": ["channel Public {}"],
    "channel by name": ["Public {}"],
    "description": ["@desc me={}", "Sam> look Ann"],
    "mail": ["mail Sam=Look/{}", "Sam> mail 1"],
    "post": ["+bbpost general/Look={}", "Sam> +bbnext"],
    "post's title": ["+bbpost general/{}=Look"],
    "request's title": ["+request {}=Look"],
    "finger": ["+finger/set notes={}", "Sam> +finger Ann"],
    "ledger": ["Sam> +money/grant Ann=5/{}", "Sam> +money Ann"],
    "experience": ["Sam> +xp/award Ann=1/{}", "Sam> +xp Ann"],
    "spending": ["+spend wp/{}"],
}


@pytest.mark.parametrize("route", ROUTES)
def test_a_link_arrives_whole(table, route):
    ann, st = table.ann, table.st
    channel = create_channel("Public", locks="send:all();listen:all()")
    channel.connect(st.account), channel.connect(ann.account)
    for line in ROUTES[route]:
        st.heard()
        (st if line.startswith("Sam> ") else ann).send(line.removeprefix("Sam> ").format(LINK))
    assert LINK in st.heard()


def test_a_report_keeps_its_link_and_its_punctuation(table):
    table.ann.type(f"+report/admin \u201cSee\u201d%r{LINK}")
    assert Comment.objects.earliest("id").text == f"\u201cSee\u201d\n{LINK}"


def test_a_link_is_not_cut_in_two_to_make_a_subject(table):
    _ = table.bob
    assert "cannot hold a link" in table.ann.type(f"mail Bob={LINK}")
    assert "no mail" in table.bob.type("mail")


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("see%rhttps://e.org/%b1 now%rthen", "see\nhttps://e.org/%b1 now\nthen"),
        ("https://e.org/%b1%rNext", "https://e.org/%b1\nNext"),
        ("https://e.org/a%r%tnext", "https://e.org/a\n    next"),
        ("https://e.org/a%rhttps://e.org/%bb%r", "https://e.org/a\nhttps://e.org/%bb\n"),
        ("https://e.org%rnext", "https://e.org\nnext"),
        ("e.org/%be and www.e.org/%B0", "e.org/%be and www.e.org/%B0"),
        ("https://e.org/%%BC", "https://e.org/%BC"),
        ("Awww.%rand/or%bso", "Awww.\nand/or so"),
    ],
)
def test_codes_work_around_a_link(typed, shown):
    assert spoken(typed) == shown


def test_a_long_link_is_never_broken_and_cannot_forge_a_line():
    link = "https://e.org/" + "long-" * 30
    text = f"Look at {link} and tell me."
    for block in (Speech(text, "[Page]"), text, Fields([("A", text)]), Table(["A"], [[text]])):
        shown = uncolored(render([block], Screen()))
        assert link in shown
        assert flat(shown.replace("[Page]", "")).endswith(text)
    assert "[Health]" not in render([Speech(f"{link}[Health]")], Screen())


def test_a_reason_is_one_line_with_no_codes_left_in_it(table):
    assert inline("[a]%r%tb https://e.org/?c[]=1") == "(a) b https://e.org/?c%5B%5D=1"
    ann, reason = table.ann, "word " * 100 + "end"
    table.st.type(f"+money/grant Ann=5/rent%r{reason}")
    assert f"rent {reason}" in flat(ann.type("+money"))
    assert "at most 1,000 characters long, not 1,001" in ann.type(f"+money/spend 1={'x' * 1001}")
    ann.type("mail Sam=One%rtwo/Three")
    assert "From Ann: One two." in table.st.heard()


def test_a_reports_transcript_keeps_a_long_link_and_every_word(table):
    from maple_shade.world.community import overheard

    link, words = "https://e.org/" + "long-" * 30, "some words " * 30 + "y" * 100
    overheard.remember([table.ann.body], table.bob.sheet, Speech(f"See {link} {words}"))
    _, *quoted = overheard.transcript(overheard.lately(table.ann.body.id)).splitlines()
    assert quoted[1] == f"  > {link}"
    assert max(map(len, quoted[2:])) <= 74
    assert "".join(quoted[2:]).replace(">", "").replace(" ", "") == words.replace(" ", "")


def test_long_texts_come_a_page_at_a_time_and_none_is_lost(table):
    ann, st, long = table.ann, table.st, "word " * 1500
    ann.type("+request Mill=Who?")
    for number in range(3):
        for line in ("+myjobs/comment {}=", "+bbpost general/{}=", "page Sam="):
            ann.type(f"{line.format(Request.objects.get().pk)}{long}end{number}")
    for first, then in (
        (f"+jobs {Request.objects.get().pk}", "+more"),
        ("page/list", "+more"),
        ("+bbread general/u", "+bbnext"),
    ):
        shown = st.type(first)
        assert "end1" in shown
        assert "end2" not in shown
        assert "end2" in st.type(then)
