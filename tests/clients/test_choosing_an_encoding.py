"""`option encoding`, and what an account keeps of it."""

import pytest

from harness.door import Caller
from harness.table import PASSWORD, flat
from maple_shade.wording.encodings import CLIENT, STATED, read_in, unreadable, written_in

FUGUE = {CLIENT: "TINYFUGUE", STATED: "ascii"}
MUDLET = {CLIENT: "MUDLET", STATED: "utf-8"}


def logged_in(table, client, *first):
    table.player("Ann")
    caller = Caller(table, protocol_flags={"ENCODING": "utf-8", **client})
    caller.type(*first, f"connect Ann {PASSWORD}")
    assert caller.session.puppet
    return caller


def encoding_of(caller):
    return written_in(caller.session.protocol_flags)


def test_a_choice_is_kept_for_its_own_client_until_it_is_taken_back(table):
    logged_in(table, FUGUE, "option encoding=windows-1252")
    assert encoding_of(logged_in(table, MUDLET)) == "utf-8"
    assert encoding_of(logged_in(table, FUGUE | {STATED: "utf-8"})) == "utf-8"
    again = logged_in(table, FUGUE)
    assert "is cp1252, because you chose it" in again.type("option encoding")
    assert "from cp1252 to ascii" in again.type("option encoding=auto")
    assert encoding_of(logged_in(table, FUGUE)) == "ascii"


def test_a_choice_counts_even_if_the_client_names_itself_after_the_login(table):
    logged_in(table, FUGUE).type("option utf-8=on")
    late = logged_in(table, {})
    late.session.protocol_flags.update(FUGUE)
    assert encoding_of(late) == "utf-8"


def test_only_so_many_clients_are_remembered(table):
    ann = table.ann
    for letter in "ABCDEFGHIJKL":
        ann.session.protocol_flags[CLIENT] = letter
        ann.type("option encoding=ascii")
    assert [name[-1] for name in ann.account.db._saved_protocol_flags] == [*"CDEFGHIJKL"]


def test_saving_every_option_hands_nothing_of_one_client_to_the_next(table):
    mudlet = logged_in(table, MUDLET)
    mudlet.session.data_in(supports_set=[["Char 1", "Maple 1"], {}])
    assert "MAPLE_" not in mudlet.type("option/save")
    fugue = logged_in(table, FUGUE)
    assert "ENCODING ascii" in fugue.type("option")
    assert not {"MAPLE_PANEL", "MAPLE_STANDARD"} & fugue.session.protocol_flags.keys()


def test_an_encoding_that_an_earlier_release_saved_still_holds(table):
    table.ann.account.db._saved_protocol_flags = {"ENCODING": "latin-1"}
    assert encoding_of(logged_in(table, {})) == encoding_of(logged_in(table, FUGUE)) == "iso8859-1"
    assert encoding_of(logged_in(table, MUDLET)) == "utf-8"


def test_what_cannot_be_set_is_refused(table):
    assert "the only option is" in Caller(table).type("option screenwidth=50")
    assert "cannot use" in table.ann.type("option encoding=raw_unicode_escape")
    table.ann.log_out()
    table.ann.log_in("webclient/websocket")
    assert "no encoding to set" in flat(table.ann.type("option encoding=ascii"))
    assert not table.ann.account.db._saved_protocol_flags


def test_a_client_that_shows_only_ascii_may_still_send_utf_8():
    assert read_in(FUGUE) == "utf-8"


@pytest.mark.parametrize(
    ("line", "read_as", "cure"),
    [
        (b"caf\xe9", "utf-8", "cp1252"),
        ("”".encode(), "cp1252", "utf-8"),
        (b"\x81", "utf-8", "<name>"),
    ],
)
def test_the_cure_named_is_one_that_reads_the_line(line, read_as, cure):
    assert unreadable(line, read_as).endswith(f"option encoding={cure}")


def test_nobody_takes_a_name_that_would_be_folded_to_anothers(table):
    table.player("Ann")
    assert "is taken" in Caller(table).type(f"create Анн {PASSWORD}")
