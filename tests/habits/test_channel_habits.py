"""`pub off` and its kin, on a public channel and on a group's."""

import pytest

from harness.table import flat


@pytest.fixture
def vigil(table, public):
    table.ann.type("+cell/create Night Watch")
    table.st.type("+cell/add Night Watch=Bob")
    assert "You are on Night Watch" in table.ann.type("addcom watch=night")
    table.bob.heard()


@pytest.mark.parametrize(
    ("way_in", "tag"),
    [
        *((way_in, "[Public]") for way_in in ("pub", "+PUBL", "channel pub")),
        *((way_in, "[Cell: Night Watch]") for way_in in ("watch", "+night watch", "+chat")),
    ],
)
def test_requests_are_done_and_never_said(table, vigil, way_in, tag):
    ann, bob = table.ann, table.bob
    theirs = "pub" if tag == "[Public]" else "+chat"
    for remark in ("one", "two", "off to bed", "who?", "last night", "why"):
        ann.type(f"{way_in} {remark}")
        assert bob.heard() == f"{tag} Ann: {remark}"
    recalled = ann.type(f"{way_in} last 2")
    assert (recalled.count("Ann:"), "last night" in recalled) == (2, True)
    assert ann.type(f"{way_in} LAST").count("Ann:") == 6
    assert "Bob" in ann.type(f"{way_in} who")
    for slip in ("of", "offf", "woh", "wjo", "lsat 5", "list"):
        assert "Not sent: did you mean" in ann.type(f"{way_in} {slip}")
    for count in ("five", "0", "5x", "-1", "201"):
        assert "from 1 to 200" in ann.type(f"{way_in} last {count}")
    ann.type(f"{way_in} off")
    assert not bob.heard()
    bob.type(f"{theirs} Anyone?")
    assert not ann.heard()
    ann.type(f"{way_in} on")
    assert not bob.heard()
    bob.type(f"{theirs} Anyone?")
    assert ann.heard() == f"{tag} Bob: Anyone?"


def test_after_a_typed_equals_the_word_is_said(table, vigil):
    for line in ("channel Public=off", "+pub=off", "+nig =off", "+chat night=off", "@chat pub=off"):
        table.ann.type(line)
        assert table.bob.heard().endswith("] Ann: off"), line


def test_a_pose_is_recalled_as_it_was_heard(table, public):
    table.ann.type("+pub :waves.")
    assert table.bob.heard() == "[Public] Ann waves."
    assert table.bob.type("pub last 1").endswith("[Log] Ann waves.")


def test_short_forms_come_and_go(table, vigil):
    ann, bob = table.ann, table.bob
    ann.type("addcom pb=Public")
    assert "Public on pb, pub, public Night Watch on watch" in flat(ann.type("comlist"))
    assert "still on Public" in ann.type("delcom pub")
    assert "You have left Public" in ann.type("delcom pb")
    assert "Ann" not in bob.type("pub who")
    assert "No command" in ann.type("pub hi")
    assert "listening to Public" in ann.type("pub on")
    ann.type("allcom off")
    assert "Public off pub, public Night Watch off" in flat(ann.type("comlist"))
    assert "Ann" not in bob.type("pub who")
    ann.type("allcom on")
    assert " off " not in flat(ann.type("comlist"))
    ann.type("delcom watch")
    assert "Night Watch on" in flat(ann.type("comlist"))
    assert "Ann:" not in ann.type("watch hi")


def test_a_short_form_cannot_catch_what_is_meant_for_something_else(table, vigil, way):
    way("gate")
    for short in ("p", "pm", "page", "n", "gate", "watch", "a b", "$1", "x" * 16):
        assert "You are on" not in table.ann.type(f"addcom {short}=Public"), short
    assert "pub, public Night" in flat(table.ann.type("comlist"))


@pytest.mark.parametrize("name", ["Pm", "Pag", "Rol"])
def test_nor_can_a_groups_name(table, name):
    table.bob.type(f"+cell/create {name}")
    table.st.type(f"+cell/add {name}=Ann")
    assert table.cal
    table.bob.heard()
    table.ann.type(f"+{name} Cal=A secret.")
    assert not table.bob.heard()


def test_a_channel_that_is_not_theirs_reads_as_none(table, vigil, public):
    cal = table.cal
    public.locks.add("listen:false()")
    for line in ("+pub hi", "pub who", "+night who", "+night hi"):
        assert "No command" in cal.type(line), line
    assert "No channel" in cal.type("addcom x=Night Watch")
    assert "none that you can hear" in cal.type("comlist")
    public.locks.add("listen:all()")
    public.ban(cal.account)
    for line in ("pub on", "addcom pb=Public"):
        assert "not allowed" in cal.type(line)
    assert not table.bob.heard()


def test_the_list_passes_over_a_channels_name(table, public):
    assert "Public" in table.ann.type("channel/list Public")
