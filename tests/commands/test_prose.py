"""Prose that is typed without a mark runs nothing, and is offered as a pose."""

from pathlib import Path

import pytest
from django.conf import settings
from django.utils.module_loading import import_string
from evennia.utils.create import create_channel, create_object

from harness.commands import examples, ours, usable
from harness.table import PASSWORD, flat
from maple_shade.commands.community.unsent import MOST_KEPT, HeldBack

# A phone's real say reads the same, so these are said.
SAID = {"Say the word and she would run.", "Say it was the wind. It would be easier."}
# These get a command's own reply, which nobody else sees.
ANSWERED = {
    "Help me, the writing on the mirror reads.",
    "Password protected, of course.",
    "Drop cloths cover the furniture",
    "Time drags",
    "Think twice",
    "Hold still",
    "Money talks",
}
ANSWERED_FOR_BUILDERS = {"Open water lies beyond the reeds"}


def lines_of(name):
    lines = Path(__file__).with_name(name).read_text().splitlines()
    return [line for line in lines if not line.startswith("#")]


def furnished(table, *permissions):
    """Ann, with a channel and some exits."""
    ann = table.player("Ann", *permissions)
    create_channel("Public", aliases=["pub"], locks="send:all();listen:all()").connect(ann.account)
    yard = create_object(settings.BASE_ROOM_TYPECLASS, key="Yard", nohome=True)
    for name in ("out", "down", "up", "north", "east", "in"):
        create_object(settings.BASE_EXIT_TYPECLASS, name, table.room, destination=yard)
    ann.type("look")
    return ann


def is_held(player, line):
    """Without running it."""
    filled = player.body.nicks.nickreplace(line, categories="inputline")
    merged = player.account.cmdset.current + player.body.cmdset.current
    matches = import_string(settings.COMMAND_PARSER)(filled, merged, player.body)
    return any(isinstance(match[2], HeldBack) for match in matches)


@pytest.mark.parametrize(
    ("rank", "more"), [("Player", set()), ("Developer", ANSWERED_FOR_BUILDERS)]
)
def test_the_openings_of_poses_run_nothing_and_are_offered(table, rank, more):
    ann, bob, overheard, unoffered = furnished(table, rank), table.bob, set(), set()
    for line in lines_of("openings.txt"):
        if "+unsent/" not in ann.type(line):
            unoffered.add(line)
        if bob.heard():
            overheard.add(line)
    assert overheard == SAID
    assert unoffered == SAID | ANSWERED | more
    assert ann.body.location == table.room


def test_commands_run_in_any_case(table):
    ann = furnished(table, "Developer")
    helped = [line for command in ours(ann) for line in examples(command)]
    lines = [*lines_of("meant_as_commands.txt"), *helped, *(line.lstrip("+@") for line in helped)]
    forms = {form for line in lines for form in (line, line[0].upper() + line[1:], line.upper())}
    assert len(helped) > 100
    assert sorted(form for form in forms if is_held(ann, form)) == []


def test_no_name_of_any_command_runs_a_sentence(table):
    ann = furnished(table, "Developer")
    names = {name.lstrip("+@/") for one in usable(ann) for name in (one.key, *one.aliases)}
    lines = [f"{name.title()} the rest, she thinks." for name in sorted(names) if name.isalpha()]
    no_words = ("Desc", "Ooc", "Py", "Semipose", "Setdesc")
    ran = [
        line
        for line in lines
        if line.split()[0] not in no_words and "+unsent" not in ann.type(line)
    ]
    assert len(lines) > 200
    assert ran == []


@pytest.mark.parametrize(
    ("typed", "first", "seen"),
    [
        ("Quit stalling, he thinks.", "emit", "Quit stalling, he thinks."),
        ("nods to Bob.%rTwice.", "pose", "Ann nods to Bob.\nTwice."),
        ("Ann walks in.", "pose", "Ann walks in."),
        ("Ann's hands shake.", "pose", "Ann's hands shake."),
        ('"Run," she says, |rsoftly|n.', "emit", '"Run," she says, |rsoftly|n.'),
    ],
)
def test_the_first_offer_sends_it_as_fits_and_once(table, typed, first, seen):
    ann, bob = table.ann, table.bob
    assert ann.type(typed).partition("+unsent/")[2].startswith(f"{first} 1")
    ann.type("+rol 3")
    ann.log_out()
    ann.log_in()
    bob.heard()
    ann.type(f"+unsent/{first}")
    assert bob.heard() == seen
    assert "No such line" in ann.type(f"+unsent/{first} 1")
    assert not bob.heard()


def test_a_phones_capital_goes_when_the_name_is_put_in_front(table):
    assert "Ann nods slowly." in table.ann.type("Nods slowly.")
    assert table.ann.type("+unsent/pose") == "Ann nods slowly."


def test_it_can_be_run_after_all_but_only_once(table):
    ann = furnished(table)
    ann.type("Say something, she tells herself.")
    assert ann.type("+unsent/run") == 'Ann says, "something, she tells herself."'
    assert "run already" in ann.type("+unsent/run")
    assert "Say something, she tells herself." in ann.type("+unsent")
    ann.type("Public opinion has turned against her.")
    assert "[Public] Ann: opinion has turned" in ann.type("+unsent/run")
    assert "was not run" in ann.type("Say something, she tells herself.")
    ann.type("Quit for now.")
    ann.type("+unsent/run")
    assert not ann.account.sessions.count()


def test_the_latest_are_kept_by_number(table):
    ann = table.ann
    for number in range(1, MOST_KEPT + 2):
        ann.type(f"The clock strikes {number}.")
    assert "No such line" in ann.type("+unsent/emit 1")
    assert ann.type("+unsent/emit 2") == "The clock strikes 2."
    assert "forgotten" in ann.type("+unsent/drop")
    assert "No such line" in ann.type("+unsent/emit")
    assert "Nothing of yours" in table.bob.type("+unsent")


@pytest.mark.parametrize(
    "line",
    [
        f"connect Ann {PASSWORD}",
        f"conect Ann {PASSWORD}!",
        f"login Ann {PASSWORD}",
        f"pasword {PASSWORD} = new one.",
        f"Password {PASSWORD} Another1!",
        f"pgae Bob={PASSWORD} is my secret.",
    ],
)
def test_a_slip_that_may_hold_a_secret_is_not_kept(table, line):
    assert "harbor" not in table.ann.type(line) + table.ann.type("+unsent")
    assert "Nothing of yours" in table.ann.type("+unsent")


def test_an_npc_and_an_account_run_no_sentence_either(table):
    table.st.type("+npc/create Rocco=thug")
    assert "was not run" in flat(table.st.type("+as Rocco=Drop the gun, he says."))
    table.ann.account.unpuppet_object(table.ann.session)
    assert "takes nothing" in table.ann.type("Quit stalling, he thinks.")
    assert table.ann.account.sessions.count()
