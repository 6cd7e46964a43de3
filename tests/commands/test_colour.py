"""Colour reaches each reader in their own form, and neither forges a line nor hides one."""

import re
from dataclasses import replace

import pytest
from evennia.utils.ansi import parse_ansi
from evennia.utils.create import create_channel
from hypothesis import given
from hypothesis import strategies as some

from harness.characters import quickly
from harness.table import flat, uncolored
from maple_shade.wording.block_data import as_data, packed, unpacked
from maple_shade.wording.blocks import MessageKind, Speech
from maple_shade.wording.colour_codes import MOST_CHANGES, coloured, with_codes
from maple_shade.wording.colours import MARK, PLAIN, colourless, lines_of_runs
from maple_shade.wording.layout import Screen, render
from maple_shade.wording.player_text import spoken
from maple_shade.wording.scenes.log import LoggedPose, as_text, replayed
from maple_shade.world.community import overheard
from maple_shade.world.kernel import messages

RED, RESET = "\x1b[31m", "\x1b[0m"
JOINERS = "\u200d" * 200
_PIECES = (
    *("%cr", "%ch", "%cu", "%cn", "%cx", "%cX", "%ci", "%cf", "[ansi(c,", ")]", "%r", "%t", "%%"),
    *("[", "<", "Health]", "OOC>", "Roll #9]", "|", "l", "c", "{", " ", "\u200d", "e.org/"),
)
hostile = some.lists(some.sampled_from(_PIECES), max_size=25).map("".join)


def shape(typed):
    """As {classes:words}, to compare by eye."""
    return "\n".join(
        "".join(f"{{{style.names}:{words}}}" if style != PLAIN else words for words, style in runs)
        for runs in lines_of_runs(coloured(typed))
    ).replace("ink-", "")


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("a %chb%cn c", "a {bright:b} c"),
        ("%xh%xra%xgb", "{red bright:a}{green bright:b}"),
        (
            "a [ansi(hr,b, c [ansi(u,d)]e)] f",
            "a {red bright:b, c }{red bright underline:d}{red bright:e} f",
        ),
        ("%cba%rb", "{blue:a}\n{blue:b}"),
        ("%cx%cXa%cn%cw%cW%ci%cfb", "{grey:a}b"),
        ("%x196a%x<#0000ff>b%x<0 200 0>c%x244d", "{red:a}{blue:b}{green:c}d"),
        ("[ansi(+darkred/+white,a)][ansi(#00ffff,b)][ansi(gB,c)]", "{red:a}{cyan:b}{green:c}"),
        ("%%cr %[ansi(r,a)] 100%cotton %c3 %n", "%cr [ansi(r,a)] 100%cotton %c3 %n"),
        ("[ansi(r,open, and (shut)", "[ansi(r,open, and (shut)"),
        ("%cghttps://e.org/%cb%cc%cf%cn.", "{green:https://e.org/%cb%cc%cf}."),
        ("[ansi(b,https://e.org/a)].", "{blue:https://e.org/a}."),
        (f"{PLAIN.mark}\U000e0048a\x1b[31mb", "ab"),
    ],
)
def test_codes_are_read(typed, shown):
    assert shape(typed) == shown


@given(
    some.lists(some.sampled_from(["%r", "%%", "%b", "a", " ", "e.org/", ":", "http"])).map("".join)
)
@quickly
def test_text_with_no_colour_reads_as_any_other(typed):
    assert coloured(typed) == spoken(typed)


def test_past_so_many_changes_the_rest_is_plain():
    text = coloured("%cra%cgb" * MOST_CHANGES)
    assert len(MARK.findall(text)) == MOST_CHANGES + 1
    assert text.endswith(PLAIN.mark + "ab" * (MOST_CHANGES // 2))


@quickly
@given(hostile)
def test_no_colour_forges_hides_or_bleeds(typed):
    speech = Speech(f"Ann {coloured(typed)}", "[Page]")
    markup = render([speech], Screen())
    for line in parse_ansi(markup).split("\n"):
        codes = re.findall(r"\x1b\[([0-9;]*)m", line.replace("\x1b[1m\x1b[30m", ""))
        assert set(codes) <= {"0", "1", "4", "31", "36"}
        assert codes[-1] == "0"
    shown = uncolored(markup)
    assert not re.search(r"\[Roll|(?<!\[Page\] > )(\[Health|<OOC>)|\|l[cute]", shown)
    assert shown == uncolored(render([speech], Screen(linear=True))) or "  > " in shown
    assert as_data([speech])[0]["lines"] == [line[7:] for line in shown.split("\n")]


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("%cc[Health]%cn Z", "> [Health] Z"),
        ("%cy[Ro%cyll %cr#9]%cn Z", "(Roll #9) Z"),
        ("a%t%t%t[%ccHealth%cn] Z", "a            (Health) Z"),
        ("a <O%crO%cgC> Z", "a (OOC) Z"),
        ("a \uff3b\u200d\u0397ealth\uff3d Z", "a (\u200d\u0397ealth) Z"),
        ("a" + "%t" * 500 + "Z", "a" + " " * 76 + "Z"),
        (f"a [{JOINERS}Health] <O{JOINERS}OC> Z", f"a ({JOINERS}Health) (O{JOINERS}OC) Z"),
        ("a e.org/[Health] Z", "a e.org/%5BHealth%5D Z"),
        ("a [sic] <grin> <3 [1] [Y] \u300c\u732b\u300d \u00abNON\u00bb",) * 2,
    ],
)
def test_no_tag_survives_where_a_client_could_start_a_line(typed, shown):
    assert uncolored(render([Speech(coloured(typed))], Screen())) == shown


def test_a_marked_tag_has_no_colour():
    assert render([Speech(coloured("%ch%cc[Health]%cn Z"))], Screen()) == "> [Health] Z|n"


@pytest.mark.parametrize("tag", ["(Roll #3)", "[Roll #3]", "{Health}", "(%cr\u200d%ccHealth)"])
def test_a_line_with_a_round_tag_in_the_games_cyan_has_no_colour(tag):
    markup = render([Speech(coloured(f"Ann waves.%t%ch%cc{tag}%cn %cg5 successes"))], Screen())
    assert "|" not in markup.removesuffix("|n")
    assert "|!C" in render([Speech(coloured("%ccAnn (softly)%cn sees (Bob)"))], Screen())


ROUTES = {
    "say": ["say {}"],
    "pose": [":{}"],
    "emit": ["@emit {}"],
    "ooc": ["ooc :{}"],
    "page": ["page Sam={}"],
    "whisper": ["whisper Sam={}"],
    "channel": ["channel Public={}"],
    "description": ["@desc me={}", "Sam> look Ann"],
    "room": ["Admin> @desc here={}", "Sam> look"],
    "mail": ["mail Sam=Look/{}", "Sam> mail 1"],
    "post": ["+bbpost general/Look={}", "Sam> +bbnext"],
    "recap": ["+scene/start", ":{}", "Sam> +scene/recap"],
    "replay": [":{}", "Sam> +missed 5"],
}


@pytest.mark.parametrize("route", ROUTES)
def test_colour_arrives(table, route):
    people = {"Sam": table.st, "Admin": table.admin, "": table.ann}
    create_channel("Public", locks="send:all();listen:all()").connect(table.st.account)
    for line in ROUTES[route]:
        table.st.heard()
        name, _, typed = line.rpartition("> ")
        people[name].send(typed.format("an an[ansi(r,gry)] look"))
    assert f"an an{RED}gry{RESET} look" in parse_ansi("".join(table.st.unread))


def test_a_tag_cannot_begin_a_channels_line_where_a_long_name_would_wrap_it(table):
    create_channel("Public", locks="send:all();listen:all()").connect(table.ann.account)
    assert table.ann.type("channel Public=%cc[Health] Z") == "[Public] Ann: (Health) Z"


def test_a_description_keeps_its_tabs(table):
    table.ann.type("@desc me=%crTall.%r%tCoat:%twet.")
    assert "Tall.\n    Coat:    wet." in table.ann.type("look me")


def test_only_those_who_want_colour_get_it(table):
    speech = Speech(coloured("a %crb"))
    assert render([speech], Screen(linear=True)) == "a b|n"
    assert unpacked(packed([speech])) == [speech]
    assert as_data([speech]) == [
        {"type": "speech", "tag": "", "lines": ["a b"], "runs": [[["a ", ""], ["b", "ink-red"]]]}
    ]
    table.ann.type("option nocolor=on")
    browser = replace(messages.screen_of(table.ann.session), wraps_itself=True)
    assert messages.drawn([speech], MessageKind.POSE, 1, browser)[1]["blocks"] == as_data(
        [Speech("a b")]
    )
    assert as_text(LoggedPose(speech.text, "Ann", False, False, None)) == "a b"


def test_a_search_a_report_and_a_typo_go_by_the_words(table):
    ann, st = table.ann, table.st
    ann.type("+scene/start")
    ann.type(":sees a %crlan%cgtern%cn, and %cbgos home.")
    assert "Ann sees a lantern, and gos home." in ann.type("+scene/search lantern")
    assert "sees a lamp, and" in ann.type("+scene/typo lantern=lamp")
    ann.send("+scene/typo gos=%crgoes")
    assert f"{RED}goes{RESET}\x1b[34m home." in parse_ansi("".join(ann.unread))
    assert "Ann sees a lantern" in overheard.transcript(overheard.lately(st.body.id))


def test_colour_cannot_make_a_pose_into_a_logged_roll():
    pose = LoggedPose(coloured("Ro%crll #9%cn: 5 successes"), "", False, False, None)
    assert uncolored(render(replayed(pose), Screen())) == '[Log] "Roll #9:" 5 successes'


@pytest.mark.parametrize("typed", ["a %ch%crb%cn c%rd", "%%cr %[ansi(r,a)] 5%%%cbx", "e.org/a%xbb"])
def test_a_pose_can_be_edited_with_its_codes(typed):
    assert coloured(with_codes(coloured(typed))) == coloured(typed)


def test_codes_alone_are_nothing_and_shape_no_sentence(table):
    ann = table.ann
    assert "nothing to send" in ann.type(":%cr%b[ansi(r,)]")
    assert ann.type(":%cr's coat") == "Ann's coat"
    assert ann.type('"%crHi"') == 'Ann says, "Hi"'
    table.admin.type("@create lamp")
    table.admin.type(f"@desc lamp=%cy{'Brass%r' * 20}")
    assert flat(table.admin.type("inventory")).endswith("a lamp " + "Brass " * 7 + "Brass...")


def test_the_help_is_found_and_its_examples_work(table):
    ann = table.ann
    assert re.search(r"%r, ansi", ann.type("help"))
    assert "help ansi" in ann.type("help color")
    for topic, shown in (("%r", "one\n    two"), ("ansi", "A red door, ajar.")):
        example = re.search(r"^  (think .*)", ann.type(f"help {topic}"), re.MULTILINE)[1]
        assert colourless(ann.type(example)) == shown
