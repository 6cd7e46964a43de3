"""What any account could once type to stall the game."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from evennia.scripts.tickerhandler import TICKER_HANDLER
from evennia.server import inputfuncs
from evennia.utils import create

from harness.table import flat
from maple_shade.world.models import Scene, SceneLine


@pytest.fixture
def no_index(table, monkeypatch):
    monkeypatch.delattr("evennia.commands.default.help.help_search_with_index")


@pytest.mark.usefixtures("no_index")
@pytest.mark.parametrize(
    ("line", "reply"),
    [
        ("help " + "abcdefgh~9 " * 20, "at most 100 characters"),
        ("help abcdefgh~9 abcdefgh~9", "Type help to see what there is"),
        ("help invetory", "Did you mean inventory?"),
        ("help invent", "Shows your inventory"),
        ("help i", "Shows your inventory"),
        ("help xterm256", "It comes up in color"),
        ("help comms", "channel"),
        ("help @spawn", "No help"),
    ],
)
def test_help_finds_things_without_evennias_index(table, line, reply):
    assert reply in flat(table.ann.type(line))


@pytest.mark.usefixtures("no_index")
def test_a_written_topic_is_listed_and_found_by_those_who_may_read_it(table, bea):
    bea.type("sethelp mill;old mill=It burned in 1911.")
    bea.type("sethelp culprit,lore,read:perm(Builder)=The mayor did it.")
    assert "burned" in table.ann.type("help old mill")
    assert "Topics mill" in flat(table.ann.type("help"))
    assert "mayor did" in bea.type("help culprit")
    for query in ("culprit", "culpri", "mayor"):
        assert flat(table.ann.type(f"help {query}")).endswith("Type help to see what there is.")


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("option screenwidth=5000000", "from 10 to 500"),
        ("option screenheight=0", "from 10 to 500"),
        ("option encoding=hex", "cannot use that encoding"),
        ("option encoding=idna", "cannot use that encoding"),
        ("option clientname=" + "x" * 100, "at most 80 characters"),
        ("look " + "a " * 200, "at most 200 characters"),
        ("look #²", "plain digits"),
        ("style timezone", "missing"),
        ("@channel/sub a,b,c,d,e,f", "at most 5 channels"),
    ],
)
def test_past_a_limit_it_is_refused(table, line, why):
    flags = dict(table.ann.session.protocol_flags)
    assert why in flat(table.ann.type(line))
    assert table.ann.session.protocol_flags == flags


def test_a_client_that_claims_a_huge_window_gets_no_huge_lines(table):
    table.ann.session.protocol_flags["SCREENWIDTH"] = {0: 65_535}
    assert table.ann.type("help look").splitlines()[0] == "-" * 78
    assert max(map(len, table.ann.type("color truecolor").splitlines())) == 500


def test_evennias_tables_fit_and_have_a_linear_form(table):
    table.admin.type("@create lamp")
    table.admin.type("@desc lamp=|rBrass.")
    assert flat(table.admin.type("inventory")).endswith("a lamp |rBrass.")
    assert max(map(len, table.ann.type("style").splitlines())) <= 78
    table.ann.type("option screenreader=on")
    assert "SCREENREADER: Value True." in table.ann.type("option")


def test_a_channel_takes_a_message_full_of_commas(table):
    channel = create.create_channel("Public", aliases=["pub"], locks="listen:all();send:all()")
    for player in (table.ann, table.bob):
        channel.connect(player.account)
    table.ann.type("pub one, two")
    table.ann.type("@channel pub " + "a, " * 50 + "end")
    assert flat(table.bob.heard()) == "[Public] Ann: one, two [Public] Ann: " + "a, " * 50 + "end"


def test_link_markup_is_defused_on_the_way_out_and_never_parsed_on_the_way_in(table):
    assert inputfuncs._maybe_strip_incoming_mxp("|lca|ltb|le") == "|lca|ltb|le"
    table.ann.session.msg("|lc+undo|ltclick|le")
    assert table.ann.heard() == "¦lc+undo¦ltclick¦le"


def test_a_channels_history_is_paged_text(table, settings, tmp_path):
    settings.LOG_DIR = tmp_path
    create.create_channel("Public", locks="listen:all();send:all()")
    lines = (f"\n26-12-25 [-] Bob: n{number} {'word ' * 300}|n" for number in range(30))
    (tmp_path / "channel_public.log").write_text("".join(lines))
    pages = table.ann.type("@channel/history Public=5") + table.ann.type("+more")
    assert re.findall("n([0-9]+)", pages) == [str(number) for number in range(5, 25)]
    assert "Nothing more" in table.ann.type("@channel/history Public=" + "9" * 40)


def test_looking_at_things_stores_nothing_and_plurals_still_work(table):
    table.ann.heard()
    table.admin.type("@create/drop crate, crate")
    with CaptureQueriesContext(connection) as queries:
        assert "two crates" in table.ann.type("look")
    assert not [query for query in queries if query["sql"].startswith(("INSERT", "DELETE"))]
    assert "pick up two crates" in table.ann.type("get 2 crates")


def test_a_long_log_comes_a_page_at_a_time_whole_and_in_order(table):
    ann = table.ann
    ann.type("+scene/start")
    scene = Scene.objects.get()
    SceneLine.objects.bulk_create(
        SceneLine(scene=scene, moment=0, kind="pose", text=f"n{number} " + "word " * 100)
        for number in range(250)
    )
    pages = [ann.type("+scene/log")]
    assert "Ann says" in ann.type("say In between.")
    while pages[-1].endswith("[More] To read on: +more"):
        pages.append(ann.type("more"))
    assert max(map(len, pages)) < 20_000
    numbers = [word for page in pages for word in page.split() if word[1:].isdigit()]
    assert numbers == [f"n{number}" for number in range(250)]
    assert ann.type("+more") == "There is no more to read."


def sent(player, name, *args, **options):
    player.unread.clear()
    player.session.data_in(**{name: [list(args), options]})
    return player.heard()


def test_a_client_cannot_run_a_command_as_a_bot_would(table):
    ann, bob = table.ann, table.bob
    assert sent(ann, "bot_data_in", "x", raw_string="say Hello.") == ""
    assert bob.heard() == ""


def test_out_of_band_messages_are_bounded_too(table):
    ann = table.ann
    sent(ann, "client_options", screenwidth=5_000_000)
    assert ann.session.protocol_flags["SCREENWIDTH"] == {0: 500}
    assert "is refused" in sent(ann, "client_options", screenwidth="wide")
    assert "is refused" in sent(ann, "echo", "x" * 2000)
    assert "is refused" in sent(ann, "webclient_options", hoard="x")
    assert "no repeating" in sent(ann, "repeat", callback="test1", interval=5)
    assert TICKER_HANDLER.all_display() == []
    assert sent(ann, "no_such_message", "x") == ""


def test_any_long_table_is_paged_under_its_own_header(table, monkeypatch):
    monkeypatch.setattr("maple_shade.commands.paging.MOST_LINES", 25)
    first, second = table.ann.type("+shop"), table.ann.type("+more")
    assert "knife" in first
    assert "silencer" not in first
    assert second.split()[0] == "Item"
    assert "silencer" in second
